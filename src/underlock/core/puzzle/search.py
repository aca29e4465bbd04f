"""Finding a whole placing that fits a board, by trying a value and backing up when the solver finds it wrong."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from underlock.core.dice import Dice
from underlock.core.puzzle.grid import EVERY, bit, cells_in, only, values_at
from underlock.core.puzzle.solver import ONE_CLUE, Solver, counted
from underlock.core.puzzle.sums import Sum

Order = Callable[[int, int], Sequence[int]]  # from a board and a cell to its values, in the order in which to try them


def complete(solver: Solver, board: int, sums: Sequence[Sum], order: Order = values_at) -> int:
    """A placing that suits the board, the sums, the habits and the census, or 0 if there is none."""
    waiting, tried = [board], set[object]()
    while waiting:
        board = solver.settle(waiting.pop(), sums, (*ONE_CLUE, counted(1)))
        if not board or any(solver.strikes(solver.step("sums", (each,)), board) for each in sums):
            continue
        if not (unsettled := solver.shape.open(board)):
            return board
        live = solver.live(board, sums)
        # Without this, a dead end in one corner is found again for every way of filling the others.
        if (remains := _what_remains(solver, board, unsettled, live)) not in tried:
            tried.add(remains)
            # The tightest clue comes first, since a wrong value shows soonest there.
            cell = cells_in(min((rooms for _, rooms in live), key=int.bit_count, default=unsettled))[0]
            waiting += [only(board, cell, value) for value in reversed(order(board, cell))]
    return 0


def _what_remains(solver: Solver, board: int, unsettled: int, live: Sequence[tuple[Sum, int]]) -> object:
    """Boards for which this is equal can be finished in the same ways. A habit about other monsters reads them all."""
    if solver.facts.targets:
        return board
    totals = tuple([each.left(board, rooms) for each, rooms in live])
    return board & unsettled * EVERY, totals, tuple([solver.unplaced(board, value) for value in solver.facts.totals])


def by_chance(solver: Solver, dice: Dice, usual: Sequence[float] = (), calm: int = 0) -> Order:
    """An order whose first value is drawn by how likely each is.

    Where the census gives no total, `usual` is the share of rooms with each value. Calm cells are left empty if they
    can be.
    """

    def order(board: int, cell: int) -> list[int]:
        shares = [*usual, *[0.0] * (len(solver.facts.voices) - len(usual))]
        for value in solver.facts.totals:
            shares[value] = solver.unplaced(board, value) / max(1, solver.spots(board, value).bit_count())
        shares[0] = max(0.05, 1 - sum(shares[1:]))
        options = values_at(board, cell)
        ends = list(accumulate(1 + round(1000 * shares[value]) for value in options))
        first = options[0 if calm & bit(cell) else bisect_right(ends, dice.below(ends[-1]))]
        return [first, *(value for value in options if value != first)]

    return order


def is_certain(solver: Solver, board: int, sums: Sequence[Sum], cell: int, value: int) -> bool:
    """Whether a cell must have this value, by any reasoning at all."""
    others = board & ~bit(cell, value)
    return solver.shape.is_broken(others) or not complete(solver, others, sums)
