"""The combination door."""

from underlock.core.model.facts import Reply
from underlock.core.model.things import Picture
from underlock.core.model.view import DoorView
from underlock.narration.doors.looks import Cursor, Looks, Pressed, pointer


def _possible(door: DoorView) -> range:
    """The numbers on the dial that the clues and the note have not ruled out."""
    low, high = door.hint or (1, door.size)
    low = max([low, *(tried.option + 1 for tried in door.tries if tried.clue == "higher")])
    return range(low, min([high, *(tried.option - 1 for tried in door.tries if tried.clue == "lower")]) + 1)


class _Combo(Looks):
    kind, name, listed = "combo", "Combination door", False
    success = "Something heavy drops into place, and the door opens."

    def examine(self, size: int) -> str:
        return f"A brass dial, from 1 to {size}. One number opens it."

    def clue(self, answer: Reply) -> str:
        return "too low" if answer == "higher" else "too high"

    def hint(self, size: int, known: tuple[int, ...]) -> str:
        return f"it is from {known[0]} to {known[1]}"

    def how_to_type(self, door: DoorView) -> str:
        return "Turn the dial to that number"

    def settle(self, door: DoorView, cursor: Cursor) -> Cursor:
        left = _possible(door)
        return Cursor(max(left[0], min(left[-1], cursor.pointed + 1)) - 1)

    def digit(self, door: DoorView, cursor: Cursor, digit: int) -> Pressed:
        """A number on the dial may have two digits, so it waits for Enter."""
        typed = f"{cursor.typed}{digit}"
        typed = typed if 0 < int(typed) <= door.size else str(digit)
        return Cursor(max(1, min(door.size, int(typed))) - 1, typed=typed), None

    def picture(self, door: DoorView, cursor: Cursor | None) -> Picture:
        left, now = _possible(door), cursor or Cursor(door.tries[-1].option - 1 if door.tries else 0)
        a, b, c = ((now.pointed + offset) % door.size + 1 for offset in (-1, 0, 1))
        pitch = 3 if door.size <= 12 else 1
        marks = (("×" if n not in left else str(n) if pitch > 1 else "|") for n in range(1, door.size + 1))
        rows = (
            "▄▄▀▀▀▀▀▼▀▀▀▀▀▄▄",
            f"█ {a:>2}  [{b:^3}]  {c:<2} █",
            "▀▀▄▄▄▄▄▄▄▄▄▄▄▀▀",
            "".join(mark.center(pitch) for mark in marks),
            pointer(door.size, pitch, now),
            f"{left[0]} to {left[-1]}" if pitch == 1 and len(left) > 1 else "",
        )
        size, accents = max(map(len, rows)), (("gold", "▲▼"), ("bone", "0123456789|to"), ("quiet", "×"))
        return Picture(tuple(row.center(size) for row in rows if row), "wood", accents)


LOOKS = _Combo()
