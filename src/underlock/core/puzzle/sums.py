"""The solver's arithmetic: which values the rooms can have if several sums must all come right at once.

One sum is a knapsack. Going through the rooms in turn, keep the set of totals that those so far can make. Going back,
keep the set from which the rest can still reach a wanted total. A value is possible where the two sets meet. A set of
totals is an integer with a bit for each, so adding a voice to all of them is one shift.

Several sums are made into one by writing their totals as the digits of a single number. Each digit has room to spare
above its highest wanted total, and whatever lands there is dropped before it can carry into the next.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from underlock.core.puzzle.clue import Voices
from underlock.core.puzzle.grid import BITS, EVERY, VALUES_IN, cells_in, mask_of

# Past this many bits, sums are not taken together. Only three of a pack's very loud sums can need more.
_LARGEST = 1 << 22


class Sum:
    """A clue in terms of cells. `adds` is what each value adds, before its cell's weight."""

    __slots__ = ("_rests", "adds", "gives", "mask", "reads", "totals", "weights")

    def __init__(self, weights: Mapping[int, int], adds: Voices, totals: tuple[int, ...]) -> None:
        self.weights, self.adds, self.totals = weights, adds, totals
        self.mask = mask_of(weights)
        self.reads = self.mask * EVERY
        self.gives = {cell: _table(weight, adds) for cell, weight in weights.items()}
        self._rests: dict[int, _Rest] = {}

    def rest(self, board: int) -> "_Rest":
        """The sum without what its cells must add in any case. Every group that it is in asks, so it is remembered."""
        seen = board & self.reads
        if (rest := self._rests.get(seen)) is None:
            base = most = longest = 0
            rises: dict[int, tuple[int, ...]] = {}
            for cell, table in self.gives.items():
                least, spread, each = table[seen >> BITS * cell & EVERY]
                base += least
                if spread:
                    most += spread
                    rises[cell] = each
                    if spread > longest:
                        longest = spread
            totals = [total - base for total in self.totals if 0 <= total - base <= most]
            rest = self._rests[seen] = rises, totals, longest
        return rest

    def left(self, board: int, rooms: int) -> tuple[int, ...]:
        """The totals that are left for the cells of a mask. The sum's other cells must be settled."""
        settled = [self.gives[cell][board >> BITS * cell & EVERY][0] for cell in cells_in(self.mask & ~rooms)]
        return tuple([total - sum(settled) for total in self.totals])

    def makes(self, board: int, rooms: int) -> list[int]:
        """Every total that the cells of a mask can make, in rising order."""
        totals = {0}
        for cell in cells_in(rooms & self.mask):
            least, _, rises = self.gives[cell][board >> BITS * cell & EVERY]
            totals = {total + least + rise for total in totals for rise in rises}
        return sorted(totals)


_Gives = tuple[int, int, tuple[int, ...]]
# How far each value of each open cell is above its least, the totals that are wanted of them, and the furthest rise.
_Rest = tuple[dict[int, tuple[int, ...]], list[int], int]


@lru_cache(maxsize=256)
def _table(weight: int, adds: Voices) -> list[_Gives]:
    """For each domain: the least that the cell adds, the most above that, and how far above it each value is."""
    table: list[_Gives] = [(0, 0, ())]
    for values in VALUES_IN[1 : 1 << len(adds)]:
        amounts = [weight * adds[value] for value in values]
        table.append((min(amounts), max(amounts) - min(amounts), tuple([each - min(amounts) for each in amounts])))
    return table


@lru_cache(maxsize=1 << 12)
def _joined(shifts: tuple[int, ...] | None, rises: tuple[int, ...], place: int) -> tuple[int, ...]:
    """How far a cell's values move the totals, once it is in one more sum, whose digit is worth `place`."""
    return tuple([shift + rise * place for shift, rise in zip(shifts or [0] * len(rises), rises, strict=True)])


def impossible(sums: Sequence[Sum], board: int) -> int:
    """The bits of the board with which the sums cannot all come right. That is every bit if they never can."""
    shifts: dict[int, tuple[int, ...]] = {}  # for each open cell, how far each of its values moves the totals
    place = wanted = valid = 1
    for each in sums:
        rises, totals, longest = each.rest(board)
        if not totals:
            return board
        if place * (totals[-1] + longest + 1) > _LARGEST:
            return 0
        if place == 1:
            shifts.update(rises)
        else:
            for cell, moves in rises.items():
                shifts[cell] = _joined(shifts.get(cell), moves, place)
        lower, wanted = wanted, 0
        for total in totals:
            wanted |= lower << total * place
        for _ in range(totals[-1]):
            valid |= valid << place
        place *= totals[-1] + longest + 1
    made, before = 1, []
    for moves in shifts.values():
        before.append(made)
        onward = 0
        for shift in moves:
            onward |= made << shift
        made = onward & valid
    if not made & wanted:
        return board
    struck = 0
    for cell, moves in reversed(shifts.items()):
        made, back = before.pop(), 0
        for index, shift in enumerate(moves):
            if fitting := wanted >> shift & made:
                back |= fitting
            else:
                struck |= 1 << BITS * cell + VALUES_IN[board >> BITS * cell & EVERY][index]
        wanted = back
    return struck
