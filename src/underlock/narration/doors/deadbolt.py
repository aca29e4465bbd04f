"""The deadbolt door."""

from underlock.core.doors.listed import flipped
from underlock.core.doors.mechanism import options_done
from underlock.core.model.facts import Reply
from underlock.core.model.things import Picture
from underlock.core.model.view import DoorView
from underlock.narration.doors.looks import Cursor, Looks, framed, pointer


class _Deadbolt(Looks):
    kind, name = "deadbolt", "Deadbolt door"
    success = "The last bolt slides back, and the door opens."

    def examine(self, size: int) -> str:
        return f"{size} bolts, each locked or not: you cannot see which. Unlock them all."

    def clue(self, answer: Reply) -> str:
        assert isinstance(answer, int)
        return f"{('none', 'one', 'two', 'three', 'four')[answer]} unlocked"

    def hint(self, size: int, known: tuple[int, ...]) -> str:
        bolts = [f"{number} is {'locked' if bolt else 'free'}" for number, bolt in enumerate(known, 1)]
        return f"at first, {', '.join(bolts)}"

    def history(self, door: DoorView) -> list[tuple[str, str]]:
        return [(f"{bolt}:", clue) for bolt, clue in super().history(door)]

    def picture(self, door: DoorView, cursor: Cursor | None) -> Picture:
        turned = flipped(door.size, options_done(door.tries))
        rows = [
            "".join(("  ▄█▄  ", " ▄▄▄▄▄ ")[turn] for turn in turned),
            "".join(("  ▀█▀  ", " ▀▀▀▀▀ ")[turn] for turn in turned),
            "".join(f"{bolt:^7}" for bolt in range(1, door.size + 1)),
        ]
        return Picture(framed(rows, pointer(door.size, 7, cursor)), "iron", (("gold", "▲▄█▀"), ("bone", "12345")))


LOOKS = _Deadbolt()
