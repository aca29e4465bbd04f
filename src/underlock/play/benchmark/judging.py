"""Judging a bot's steps. A step is the naming of a room that the map does not show."""

from typing import Literal

from msgspec import Struct

from underlock.core.doors.wards import wards_of
from underlock.core.knowledge.position import Position
from underlock.core.model.commands import FORCE, HINT, Ambush, Choose, Command, Go, Try
from underlock.core.model.state import State
from underlock.core.model.view import View
from underlock.core.puzzle.grid import room_name
from underlock.core.space import Pos

Verdict = Literal["proved", "guessed", "wrong", "aided"]


class Step(Struct, frozen=True):
    turn: int
    room: str
    named: int
    verdict: Verdict


def namings(view: View, command: Command) -> list[tuple[Pos, int]]:
    """The rooms that a legal command names, each with its threat."""
    if isinstance(command, Choose) and view.choice and view.choice.at:
        return [(view.choice.at, command.number - 1)] if command.number < len(view.choice.options) else []
    if isinstance(command, Try) and view.door:
        # After a miss, the lock itself has told something of the wards. So only the first try is judged.
        threats = map(int, view.door.options[command.number - 1].split())
        return [] if view.door.tries else list(zip(wards_of(view.door), threats, strict=True))
    if isinstance(command, Go | Ambush) and (way := view.room.way(command.direction)) and not way.door:
        is_new = not any(room.at == way.to and room.visited for room in view.rooms)
        return [(way.to, command.threat if isinstance(command, Ambush) else 0)] * is_new
    return []


class Judge:
    def __init__(self, start: State) -> None:
        monsters = start.rules.monsters
        self._truth = {room.at: monsters[room.foe.monster].threat if room.foe else 0 for room in start.world.rooms}
        self.steps: list[Step] = []
        self.aided = False

    def note(self, shown: View, view: View, command: Command) -> None:
        """Judge a legal command that is about to be played in `view`.

        `shown` is what the bot had in front of it. A shortcut may have turned up more clues since, which it never saw.
        """
        self.aided |= command in (HINT, FORCE)
        for at, threat in namings(view, command):
            verdict: Verdict
            if threat != self._truth[at]:
                verdict = "wrong"
            elif at in shown.known:
                continue
            elif self.aided:
                verdict = "aided"
            else:
                verdict = "proved" if Position(shown).is_certain(at, threat) else "guessed"
            self.steps.append(Step(view.turn, room_name(at), threat, verdict))

    def is_solved(self, end: View) -> bool:
        all_proved = all(step.verdict == "proved" for step in self.steps)
        return end.sheet.called and all_proved and not self.aided and not end.sheet.slips
