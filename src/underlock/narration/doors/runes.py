"""The rune door. The cursor points at a rune, and the third one picked makes the try."""

from underlock.core.doors.runes import RUNE_NAMES, RUNES_IN_ORDER, sequences
from underlock.core.model.facts import Reply
from underlock.core.model.things import Picture
from underlock.core.model.view import DoorView
from underlock.narration.doors.looks import Cursor, Looks, Pressed, pointer
from underlock.text import listed

_SIGNS = ("(O)", "(( ", ">*<", "≈≈≈")


class _Runes(Looks):
    kind, name, listed = "runes", "Rune door", False
    success = "The runes light one after another, and the door opens."

    def examine(self, size: int) -> str:
        return "Three different runes, in the right order, open it."

    def clue(self, answer: Reply) -> str:
        assert isinstance(answer, tuple)
        return f"{answer[0]} placed, {answer[1]} misplaced"

    def hint(self, size: int, known: tuple[int, ...]) -> str:
        return f"it begins {' '.join(RUNE_NAMES[rune] for rune in known)}"

    def how_to_type(self, door: DoorView) -> str:
        return f"Type three of {listed(RUNE_NAMES[: door.size])}, in order"

    def label(self, door: DoorView, cursor: Cursor) -> str:
        return f"Touch {RUNE_NAMES[cursor.pointed]} ({len(cursor.picked) + 1} of {RUNES_IN_ORDER})"

    def move(self, door: DoorView, cursor: Cursor, across: int, down: int) -> Cursor | None:
        if down:
            return None
        onward = ((cursor.pointed + across * steps) % door.size for steps in range(1, door.size + 1))
        return Cursor(next(rune for rune in onward if rune not in cursor.picked), cursor.picked)

    def press(self, door: DoorView, cursor: Cursor) -> Pressed:
        cursor = Cursor(cursor.pointed, (*cursor.picked, cursor.pointed))
        if len(cursor.picked) == RUNES_IN_ORDER:
            return Cursor(), sequences(door.size).index(cursor.picked) + 1
        return self.move(door, cursor, 1, 0) or cursor, None

    def digit(self, door: DoorView, cursor: Cursor, digit: int) -> Pressed:
        free = 0 < digit <= door.size and digit - 1 not in cursor.picked
        return self.press(door, Cursor(digit - 1, cursor.picked)) if free else (cursor, None)

    def picture(self, door: DoorView, cursor: Cursor | None) -> Picture:
        picked, size = cursor.picked if cursor else (), 7 * door.size
        slots = [*(RUNE_NAMES[rune] for rune in picked), *["····"] * (RUNES_IN_ORDER - len(picked))]
        rows = (
            "╔══════════════╗".center(size),
            f"║{' '.join(slot.center(4) for slot in slots)}║".center(size),
            "╚══════════════╝".center(size),
            "".join(sign.center(7) for sign in _SIGNS[: door.size]),
            "".join(name.center(7) for name in RUNE_NAMES[: door.size]),
            pointer(door.size, 7, cursor),
        )
        return Picture(rows, "bone", (("gold", "▲▼"), ("violet", "(O)>*<≈"), ("stone", "╔═╗║╚╝·")))


LOOKS = _Runes()
