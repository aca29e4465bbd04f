"""The arithmetic that the map does for the player: what is left of each clue, and where pencil marks cannot be
right.
"""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from underlock.core.knowledge.position import Position, facts_of
from underlock.core.model.view import CensusLine, View
from underlock.core.puzzle.clue import Clue, Remainder, remainder
from underlock.core.puzzle.grid import bit, room_name
from underlock.core.puzzle.solver import Step
from underlock.core.space import Pos


class Reckoning(Struct, frozen=True):
    known: dict[Pos, int]  # what the map itself says
    marks: dict[Pos, int]  # the pencil marks on rooms of which it says nothing
    left: dict[Clue, Remainder]  # each clue less all of those
    faults: dict[Pos, str]  # each room whose clue or mark is impossible, with the reason
    lairs: frozenset[Pos] = frozenset()  # a boss in its lair is not one of the kind that shares its threat
    slain: frozenset[Pos] = frozenset()

    def placed(self, threat: int, *, alive: bool = False) -> int:
        """How many monsters of a threat the map and the pencil have placed. Unless `alive`, the slain count too."""
        apart = self.lairs | self.slain if alive else self.lairs
        return sum(each == threat and at not in apart for at, each in (self.known | self.marks).items())


def reckon(view: View, marks: Mapping[Pos, int]) -> Reckoning:
    known, voices = view.known, view.floor.voices
    marks = {at: mark for at, mark in marks.items() if at not in known}
    both = known | marks
    lairs = frozenset([room.at for room in view.rooms if room.place == "lair"])
    slain = frozenset([room.at for room in view.rooms if room.slain])
    result = Reckoning(known, marks, {clue: remainder(clue, voices, both) for clue in view.clues}, {}, lairs, slain)
    for clue, left in result.left.items():
        if not left.totals:
            result.faults[clue.at] = _misfit(clue, left, view, both)
    if any(marks.values()):
        result.faults.update(_against_census(view, result))
    return result


def _misfit(clue: Clue, left: Remainder, view: View, both: Mapping[Pos, int]) -> str:
    adds = clue.adds(view.floor.voices)
    made = sum(room.weight * adds[both[room.at]] for room in clue.rooms if room.at in both)
    if (over := made + left.low - clue.totals[-1]) > 0:
        return f"Your marks make {over} more than {clue.name} hears."
    if left.rooms and made + left.high < clue.totals[0]:
        return f"Your marks leave {clue.name} too few rooms for what it hears."
    return f"Your marks do not make what {clue.name} hears."


def _against_census(view: View, reckoning: Reckoning) -> Iterator[tuple[Pos, str]]:
    facts = facts_of(view)
    for at, threat in reckoning.marks.items():
        kind = facts.kinds.get(threat)
        if kind is None or at not in facts.shape.cells:
            continue
        if kind.total is not None and reckoning.placed(threat) > kind.total:
            yield at, f"You have marked more of threat {threat} than the census has."
        elif kind.habit and not facts.homes[threat] & bit(facts.shape.cells[at]):
            yield at, f"{room_name(at)} cannot be a {threat}: the {kind.name} is {kind.habit.text}."


def homes(view: View, line: CensusLine) -> tuple[Pos, ...]:
    """The unvisited rooms where a kind's habit lets it live, going by the monsters that the map shows."""
    if line.is_boss and not view.floor.hunts:
        return tuple(room.at for room in view.rooms if room.place == "lair")
    position = Position(view)
    board = position.marked
    if line.threat in position.facts.habits:
        board ^= position.solver.strikes(Step("habit", (), line.threat), board)
    return position.shape.places(position.solver.spots(board, line.threat)) if line.left != 0 else ()
