"""The plain door: push or pull."""

from underlock.core.doors.basic import WAYS
from underlock.core.doors.mechanism import options_done
from underlock.core.model.facts import Reply
from underlock.core.model.things import Picture
from underlock.core.model.view import DoorView
from underlock.narration.doors.looks import Cursor, Looks


class _Basic(Looks):
    kind, name = "basic", "Plain door"
    success = "The door swings open, as if it had never been difficult."

    def examine(self, size: int) -> str:
        return "An oak door with no lock. It is to be pushed, or else pulled."

    def clue(self, answer: Reply) -> str:
        return "try the other way"

    def hint(self, size: int, known: tuple[int, ...]) -> str:
        return self.action(WAYS[known[0] - 1])

    def tell(self, door: DoorView) -> str:
        wear = ("", "Hands have worn its middle smooth.", "Scuffs fan out across your side of the floor.")
        return wear[door.tell or 0]

    def history(self, door: DoorView) -> list[tuple[str, str]]:
        return [(option, "no") for option, _ in super().history(door)]

    def picture(self, door: DoorView, cursor: Cursor | None) -> Picture:
        tried, pointed = options_done(door.tries), cursor and cursor.pointed
        push, pull = (("×" if option in tried else " ") + word for option, word in enumerate(WAYS, 1))
        rows = (
            "         ▄▄█████▄▄",
            "        █║║║║║║║║║█",
            f"{push} → █║║║{'   ' if door.tell == 1 else '║║║'}║║║█ → {pull}",
            f"   {'▲' if pointed == 0 else ' '}    █║║║║║║║O║█      {'▲' if pointed == 1 else ' '}",
            "        █║║║║║║║║║█",
            "     ────" + ("≈≈≈≈≈≈≈≈≈" if door.tell == 2 else "─────────") + "────",
        )
        return Picture(rows, "wood", (("gold", "▲O≈"), ("stone", "█▄─"), ("quiet", "pushl→×")))


LOOKS = _Basic()
