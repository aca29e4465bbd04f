"""The arithmetic that the map does for the player: the noise that is left, and where pencil marks cannot be right."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from underlock.core.knowledge.deduce import board_of, silences
from underlock.core.knowledge.grid import cells_in, room_name
from underlock.core.knowledge.noise import known_threats, unheard
from underlock.core.knowledge.solver import Step
from underlock.core.model.space import Pos
from underlock.core.model.view import CensusLine, View


class Reckoning(Struct, frozen=True):
    known: dict[Pos, int]  # what the map itself says
    marks: dict[Pos, int]  # the pencil marks on rooms of which it says nothing
    left: dict[Pos, int]  # for each visited room, its noise less the monsters met and pencilled
    unmarked: dict[Pos, list[Pos]]  # for each visited room, the unmarked rooms that could make its remaining noise
    faults: dict[Pos, str]  # each room whose noise or mark is impossible, with the reason


def reckon(view: View, marks: Mapping[Pos, int]) -> Reckoning:
    known = known_threats(view)
    marks = {at: mark for at, mark in marks.items() if at not in known}
    both = known | marks
    result = Reckoning(known, marks, {}, {}, {})
    for room in view.rooms:
        if room.noise is not None:
            left, unmarked = result.left[room.at], result.unmarked[room.at] = unheard(view, room, both)
            if left < 0:
                result.faults[room.at] = f"Your marks make {-left} more than the noise at {room_name(room.at)}."
            elif left > 3 * len(unmarked):
                result.faults[room.at] = f"Your marks leave {room_name(room.at)} too few rooms for its noise."
    if any(marks.values()):
        result.faults.update(_against_census(view, both, marks))
    return result


def _against_census(view: View, both: dict[Pos, int], marks: dict[Pos, int]) -> Iterator[tuple[Pos, str]]:
    facts = board_of(view).facts
    shape, lairs = facts.shape, [room.at for room in view.rooms if room.place == "lair"]
    for threat in (1, 2, 3):
        line = next((line for line in view.census if line.threat == threat and not line.is_boss), None)
        count = sum(mark == threat and at not in lairs for at, mark in both.items())
        for at in [at for at, mark in marks.items() if mark == threat]:
            if count > (line.left if line else 0):
                yield at, f"You have marked more of threat {threat} than the census has."
            elif line and not facts.home(threat) >> shape.cell(at) & 1:
                yield at, f"{room_name(at)} cannot be a {threat}: the {line.name} is {line.habit}."


def homes(view: View, line: CensusLine) -> list[Pos]:
    """The unvisited rooms where a kind's habit lets it live, going by the monsters that the map shows."""
    board = board_of(view)
    for step in silences(board):
        board.take(step)
    if line.is_boss:
        return [board.facts.shape.at[cell] for cell in cells_in(board.facts.boss)]
    if line.rule:
        board.take(Step("habit", line.threat))
    return [board.facts.shape.at[cell] for cell in cells_in(board.may[line.threat] & board.open)] if line.left else []
