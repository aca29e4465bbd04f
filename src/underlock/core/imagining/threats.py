"""Drawing a threat for every room of the ground, to fit all the noise, the habits and the census."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from itertools import accumulate

from underlock.core.dice import Dice
from underlock.core.floors.habits import habits_hold
from underlock.core.knowledge.deduce import board_of
from underlock.core.knowledge.grid import cells_in
from underlock.core.knowledge.solver import CENSUS, Board
from underlock.core.knowledge.sums import THREATS_IN, sums_of
from underlock.core.model.view import View

_MOST_TRIES = 5000


def draw_threats(view: View, calm: Collection[int], usual: Sequence[float], dice: Dice) -> list[int]:
    """Calm cells are left empty where they can be. With no census, `usual` is the share of rooms with each threat."""
    start = board_of(view)
    start.settle(CENSUS)
    for _ in range(_MOST_TRIES):
        board: Board | None = start
        for cell in sorted(dice.shuffled(cells_in(start.open)), key=lambda cell: cell not in calm):
            if board and board.open >> cell & 1:
                board = _with_one_more(board, cell, _order(board, cell, cell in calm, usual, dice))
        if board and (not view.census or habits_hold(board.facts, {threat: board.may[threat] for threat in (1, 2, 3)})):
            return [THREATS_IN[domain][0] for domain in board.domains]
    raise ValueError("No placing of monsters fits what this state shows.")


def _order(board: Board, cell: int, calm: bool, usual: Sequence[float], dice: Dice) -> list[int]:
    """The threats that a cell may hold, with the first drawn by how likely each is."""
    shares = list(usual)
    for threat in board.facts.totals:
        shares[threat] = board.unplaced(threat) / max(1, (board.may[threat] & board.open).bit_count())
    shares[0] = max(0.05, 1 - sum(shares[1:]))
    options = THREATS_IN[board.domains[cell]]
    ends = list(accumulate(1 + round(1000 * shares[threat]) for threat in options))
    first = options[0 if calm else bisect_right(ends, dice.below(ends[-1]))]
    return [first, *(threat for threat in options if threat != first)]


def _with_one_more(board: Board, cell: int, threats: list[int]) -> Board | None:
    """A copy of the board with the first of these threats that causes no contradiction in the cell, or None."""
    for threat in threats:
        trial = board.copy()
        trial.limit(cell, 1 << threat)
        trial.settle(CENSUS)
        if _is_possible(trial):
            return trial
    return None


def _is_possible(board: Board) -> bool:
    sums = map(board.left, board.sums)
    return (
        all(board.domains)
        and all(left >= 0 and sums_of(board.domains_of(cells)) >> left & 1 for cells, left in sums)
        and all(0 <= board.unplaced(t) <= (board.may[t] & board.open).bit_count() for t in board.facts.totals)
    )
