"""The code door."""

from collections.abc import Sequence

from underlock.core.doors.listed import flipped
from underlock.core.doors.mechanism import options_done
from underlock.core.model.facts import Reply
from underlock.core.model.things import Picture
from underlock.core.model.view import DoorView
from underlock.narration.doors.looks import Cursor, Looks, framed, pointer
from underlock.text import plural


def _letters(marks: Sequence[int], gap: str = " ") -> str:
    return gap.join("OX"[mark] for mark in marks)


class _Code(Looks):
    kind, name = "code", "Code door"
    success = "The marks agree with a chime, and the door opens."

    def examine(self, size: int) -> str:
        return f"{size} keys each flip a mark, O or X. A count says how many match the code."

    def clue(self, answer: Reply) -> str:
        assert isinstance(answer, int)
        return f"{plural(answer, 'mark')} right"

    def hint(self, size: int, known: tuple[int, ...]) -> str:
        return f"the code begins {_letters(known)}"

    def state(self, door: DoorView) -> list[str]:
        return [f"The marks read {_letters(door.marks)}."]

    def history(self, door: DoorView) -> list[tuple[str, str]]:
        done = options_done(door.tries)
        return [
            (_letters(flipped(door.size, done[:count]), ""), f"{tried.clue} right")
            for count, tried in enumerate(door.tries, 1)
        ]

    def picture(self, door: DoorView, cursor: Cursor | None) -> Picture:
        rows = [
            "".join(f" ( {'OX'[mark]} ) " for mark in door.marks),
            "───────" * door.size,
            "".join(f"  [{key}]  " for key in range(1, door.size + 1)),
        ]
        accents = ("gold", "▲X"), ("ice", "O"), ("bone", "12345")
        return Picture(framed(rows, pointer(door.size, 7, cursor)), "iron", accents)


LOOKS = _Code()
