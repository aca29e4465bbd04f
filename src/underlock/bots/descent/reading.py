"""What a bot knows of its floor, and how much one more clue would tell it."""

from collections.abc import Mapping
from functools import cached_property

from underlock.bots.descent.style import Skills
from underlock.bots.odds import Chances
from underlock.core.knowledge.position import Position
from underlock.core.model.view import View
from underlock.core.puzzle.clue import Clue
from underlock.core.puzzle.grid import cells_in, mask_of, values_at
from underlock.core.puzzle.hearing import Acoustics, earshot
from underlock.core.puzzle.sums import Sum
from underlock.core.space import Pos

_HUNCH = 0.6  # how far a bot that does not reason goes by a clue
# By the number of open rooms in a clue: about how much of each room's doubt it takes away
_SHARE = (0, 1, 0.7, 0.5, 0.38, 0.3, 0.25, 0.21, 0.18)
_HEADS = 0.6  # a count of heads tells this much of what a sum does


class Reader:
    """It keeps its solver for a whole floor, since clues are only ever added and the solver remembers its steps."""

    def __init__(self, view: View, skills: Skills) -> None:
        self._skills, self._position = skills, Position(view)
        self.shape, self._solver = self._position.shape, self._position.solver
        self._sums: dict[Clue, Sum] = {}
        self._board, self._view, self._odds = self._position.facts.blank, view, list[Chances]()
        self._shown: dict[Pos, int] = {}
        self.read(view)

    def follows(self, view: View) -> bool:
        """Whether this is a later view of the same floor."""
        floor, was = view.floor, self._view.floor
        same = (view.hero.level, floor.title, floor.voices) == (self._view.hero.level, was.title, was.voices)
        return same and self._shown.items() <= view.shown.items() and self._sums.keys() <= set(view.clues)

    def read(self, view: View) -> None:
        cells, voices, methods = self.shape.cells, self._position.facts.voices, self._skills.methods
        for clue in view.clues:
            if clue not in self._sums:
                weights = {cells[room.at]: room.weight for room in clue.rooms}
                self._sums[clue] = Sum(weights, clue.adds(voices), clue.totals)
        self._view, self._shown, self._odds, board = view, view.shown, [], self._board
        for at, threat in (self._shown if methods else view.known).items():
            board = self._position.naming(board, at, threat)
        self._board = board = self._solver.settle(board, list(self._sums.values()), methods) or board
        self.open = self.shape.open(board)
        self._live = [
            (each.mask & self.open, clue.counts) for clue, each in self._sums.items() if each.mask & self.open
        ]

    def threat(self, at: Pos) -> int | None:
        """What lives there, or did, if that is certain."""
        values = values_at(self._board, self.shape.cells[at])
        return None if values[1:] else self._position.facts.threats[values[0]]

    def may_hold(self, threat: int) -> int:
        return self._position.facts.cells_with(self._board, threat)

    @property
    def odds(self) -> Chances:
        """Without reasoning, a room that a loud room hears is still likelier to hold something large."""
        if not self._odds:
            possible = {at: self._position.threats(self._board, at) for at in self.shape.at}
            self._odds.append(Chances(self._view, possible, 1 if self._skills.methods else _HUNCH))
        return self._odds[0]

    @cached_property
    def _earshot(self) -> list[int]:
        """A floor whose walls decide what is heard shows them all, so unknown walls do not matter."""
        view, shape = self._view, self.shape
        assert view.floor.hears
        ways = {room.at: shape.mask(way.to for way in room.ways) for room in view.rooms}
        floor = Acoustics(shape, [ways.get(at, 0) for at in shape.at], shape.mask(view.wards), 0, view.floor.draught)
        return [mask_of(cell for cell, _ in terms) for terms in earshot(view.floor.hears, floor)]

    def noise_at(self, at: Pos) -> tuple[int, bool]:
        """The cells that a room hears, and whether it counts heads."""
        floor = self._view.floor
        return self._earshot[self.shape.cells[at]], bool(floor.hears and floor.hears.counts_from(at in floor.tiles))

    def telling(self, heard: int, counts: bool, worths: Mapping[int, float]) -> float:
        """What a clue over these cells is likely to be worth, given what it is worth to settle each open cell."""
        rooms = heard & self.open
        if not rooms or (rooms, counts) in self._live:
            return 0
        if counts and not rooms & self.may_hold(0):
            return 0
        worth = _worth(rooms, worths)
        if self._skills.joins_clues:  # taking one clue from another leaves just the rooms that they do not share
            for other, alike in self._live:
                if alike == counts and other & rooms and (other ^ rooms).bit_count() < rooms.bit_count():
                    worth = max(worth, _worth(other ^ rooms, worths) + _worth(rooms & other, worths) / 3)
        return worth * (_HEADS if counts else 1)


def share(rooms: int) -> float:
    return _SHARE[rooms] if rooms < len(_SHARE) else 1.4 / rooms


def _worth(rooms: int, worths: Mapping[int, float]) -> float:
    return share(rooms.bit_count()) * sum([worths[cell] for cell in cells_in(rooms)])
