"""The locked door, and the places where its key may be."""

from underlock.core.doors.locked import HIDING_PLACES
from underlock.core.doors.mechanism import options_done
from underlock.core.model.facts import Reply
from underlock.core.model.things import Picture
from underlock.core.model.view import DoorView
from underlock.narration.doors.looks import Cursor, Looks, pointer

_PLACES = (
    ("     ", "     ", "▄▄▄▄▄"),
    (" \\|/ ", " ▀█▀ ", " ▐█▌ "),
    ("     ", " ▄▓▄ ", "▓▓▓▓▓"),
    ("     ", "┌───┐", "└───┘"),
    (" █▌  ", " █▌  ", " ███▄"),
)


class _Locked(Looks):
    kind, name = "locked", "Locked door"
    success = "There is the key. It turns, and the door opens."

    def examine(self, size: int) -> str:
        return "A locked door. Its key is hidden close by."

    def clue(self, answer: Reply) -> str:
        return "not there, look somewhere else"

    def hint(self, size: int, known: tuple[int, ...]) -> str:
        return self.action(HIDING_PLACES[known[0] - 1])

    def tell(self, door: DoorView) -> str:
        return f"The dust is disturbed by the {door.options[door.tell - 1]}." if door.tell else ""

    def history(self, door: DoorView) -> list[tuple[str, str]]:
        return [(option, "no") for option, _ in super().history(door)]

    def picture(self, door: DoorView, cursor: Cursor | None) -> Picture:
        tried, places = options_done(door.tries), []
        for option, art in enumerate(_PLACES[: door.size], 1):
            dust = "·" if option == door.tell else " "
            rows = [f" {row} " for row in art[:2]] + [f"{dust}{art[2]}{dust}"]
            places.append([*rows[1:], "   ×   "] if option in tried else rows)  # lifted, with nothing beneath
        size = 7 * door.size
        top = "║║║║║║║o║║".center(size), "╚════════╝".center(size)
        picture = (*top, *map("".join, zip(*places, strict=True)), pointer(door.size, 7, cursor))
        return Picture(picture, "wood", (("gold", "▲o·"), ("moss", "\\|/"), ("stone", "▓×")))


LOOKS = _Locked()
