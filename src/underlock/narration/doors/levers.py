"""The lever door."""

from underlock.core.model.facts import Reply
from underlock.core.model.things import Picture
from underlock.core.model.view import DoorView
from underlock.narration.doors.looks import Cursor, Looks, pointer
from underlock.text import listed, plural


class _Levers(Looks):
    kind, name = "levers", "Lever door"
    success = "Every lever stands up, and the door opens."

    def examine(self, size: int) -> str:
        return "Each lever flips its neighbours too. Get them all up."

    def clue(self, answer: Reply) -> str:
        assert isinstance(answer, int)
        return f"{plural(answer, 'lever')} up"

    def hint(self, size: int, known: tuple[int, ...]) -> str:
        return f"from the start, pull {listed([str(n) for n, pull in enumerate(known, 1) if pull])}"

    def state(self, door: DoorView) -> list[str]:
        levers = [f"{number} {'up' if up else 'down'}" for number, up in enumerate(door.marks, 1)]
        return [f"Levers: {', '.join(levers)}."]

    def history(self, door: DoorView) -> list[tuple[str, str]]:
        return []  # the levers show all that the tries have done

    def picture(self, door: DoorView, cursor: Cursor | None) -> Picture:
        rows = (
            "".join(("     ", "  ■  ")[up] for up in door.marks),
            "".join(("     ", "  │  ")[up] for up in door.marks),
            "".join(f"═({lever})═" for lever in range(1, door.size + 1)),
            "".join(("  │  ", "     ")[up] for up in door.marks),
            "".join(("  •  ", "     ")[up] for up in door.marks),
            pointer(door.size, 5, cursor),
        )
        return Picture(rows, "iron", (("gold", "▲"), ("moss", "■"), ("blood", "•"), ("bone", "123456")))


LOOKS = _Levers()
