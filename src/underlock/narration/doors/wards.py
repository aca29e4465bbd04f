"""The stair's lock: a dial for each ward. The cursor's `marks` are the dials, with -1 for one that is not set."""

from msgspec.structs import replace

from underlock.core.doors.wards import option_for, wards_of
from underlock.core.model.facts import Reply
from underlock.core.model.view import DoorView
from underlock.core.puzzle.grid import room_name
from underlock.narration.doors.looks import Cursor, Pressed
from underlock.narration.doors.puzzle_lock import POINTED, WIDTH, PuzzleLockLooks, Spans, as_part
from underlock.narration.threats import THREAT_INKS, THREAT_SHAPES
from underlock.text import listed

UNSET = -1
_FACES = 4


class _Wards(PuzzleLockLooks):
    kind, name, success = "wards", "Ward lock", "The dials fall into line, and the door is open."

    def examine(self, size: int) -> str:
        return "A dial for each ward. Set each to the threat of what lives there, or to 0 if nothing does."

    def clue(self, answer: Reply) -> str:
        return "no"

    def hint(self, size: int, known: tuple[int, ...]) -> str:
        return " ".join(map(str, known))

    def state(self, door: DoorView) -> list[str]:
        missed = [door.options[tried.option - 1] for tried in door.tries]
        dials = f"The dials are for {listed(list(map(room_name, wards_of(door))))}."
        return [dials, *([f"It is not {listed(missed, 'or')}."] if missed else [])]

    def how_to_type(self, door: DoorView) -> str:
        return f"Type the wards' threats in order, as in: {door.options[len(door.options) // 6]}"

    def read(self, door: DoorView, text: str) -> int | None:
        digits = "".join(text.replace(",", " ").split())
        return option_for(list(map(int, digits))) if len(digits) == door.size and set(digits) <= set("0123") else None

    def settle(self, door: DoorView, cursor: Cursor) -> Cursor:
        """It stays on the first dial, so that a whole combination can be typed whatever is marked."""
        return replace(cursor, marks=cursor.marks or (UNSET,) * door.size)

    def ready(self, door: DoorView, cursor: Cursor) -> int | None:
        """A combination that has missed is not offered again."""
        option = None if UNSET in cursor.marks else option_for(cursor.marks)
        return None if any(tried.option == option for tried in door.tries) else option

    def label(self, door: DoorView, cursor: Cursor) -> str:
        if UNSET in cursor.marks:
            return "Set every dial"
        return f"Try {' '.join(map(str, cursor.marks))}" if self.ready(door, cursor) else "That one has missed"

    def keys(self, door: DoorView, cursor: Cursor) -> list[tuple[str, str]]:
        return [
            ("←→", "dial"),
            ("0-3", "set"),
            ("↑", "turn"),
            *([("Enter", "try")] if self.ready(door, cursor) else []),
        ]

    def move(self, door: DoorView, cursor: Cursor, across: int, down: int) -> Cursor | None:
        if down:
            return _turned(cursor, cursor.pointed, 1) if down < 0 else None
        return replace(cursor, pointed=(cursor.pointed + across) % door.size)

    def press(self, door: DoorView, cursor: Cursor) -> Pressed:
        pointed = cursor.marks.index(UNSET) if UNSET in cursor.marks else cursor.pointed
        return replace(cursor, pointed=pointed), self.ready(door, cursor)

    def digit(self, door: DoorView, cursor: Cursor, digit: int) -> Pressed:
        if digit >= _FACES:
            return cursor, None
        return replace(_set(cursor, cursor.pointed, digit), pointed=(cursor.pointed + 1) % door.size), None

    def click(self, door: DoorView, cursor: Cursor, part: int, *, backwards: bool = False) -> Pressed:
        return _turned(cursor, part, -1 if backwards else 1), None

    def drawing(self, door: DoorView, cursor: Cursor, pointing: bool, height: int) -> list[Spans]:
        edge = " " * ((WIDTH - 9 * door.size) // 2), ""
        rows: list[list[tuple[str, str]]] = [[edge] for _ in range(7)]
        for part, (at, face) in enumerate(zip(wards_of(door), self.settle(door, cursor).marks, strict=True)):
            here = pointing and part == cursor.pointed
            frame, ink = "gold bold" if here else "iron", "quiet" if face == UNSET else f"{THREAT_INKS[face]} bold"
            before, after = ("" if face == UNSET else str((face + turn) % _FACES) for turn in (1, -1))
            shown = " ? " if face == UNSET else f"{THREAT_SHAPES[face]} {face}"
            cells: list[Spans] = [
                [(f"{room_name(at):^9}", "bold")],
                [(" ╔═════╗ ", frame)],
                [(" ║", frame), (f"{before:>4} ", "quiet dim"), ("║ ", frame)],
                [("═╣", frame), (f" {shown} ", POINTED if here else ink), ("╠═", frame)],
                [(" ║", frame), (f"{after:>4} ", "quiet dim"), ("║ ", frame)],
                [(" ╚═════╝ ", frame)],
                [(f"{'▲' if here else '':^9}", "gold bold")],
            ]
            for row, spans in zip(rows, cells, strict=True):
                row += as_part(spans, part)
        missed = ", ".join(door.options[tried.option - 1] for tried in door.tries[-4:])
        return [*rows, *([[("No: ", "bad bold"), (missed, "bad")]] if missed else [])]


def _set(cursor: Cursor, dial: int, face: int) -> Cursor:
    return replace(cursor, pointed=dial, marks=(*cursor.marks[:dial], face, *cursor.marks[dial + 1 :]))


def _turned(cursor: Cursor, dial: int, by: int) -> Cursor:
    return _set(cursor, dial, (cursor.marks[dial] + by) % _FACES)


LOOKS = _Wards()
