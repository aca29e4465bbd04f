"""Walking a floor as a player would who reasons, and never enters a room without knowing exactly what is in it."""

from collections.abc import Sequence

from msgspec import Struct

from underlock.core.floors.habits import Placed
from underlock.core.knowledge.grid import cells_in
from underlock.core.knowledge.solver import CENSUS, ONE_SUM, Board, Facts

_FEW_FIGHTS = 2


class Trial(Struct, frozen=True):
    fair: bool  # the walk reached the way on, and met no threat 3
    insights: int  # how often the walk was stuck until two sums, a habit or the census settled a room
    fights: int


def walk(facts: Facts, threats: Sequence[int], ways: Sequence[int], start: int, goal: int, shown: int) -> Trial:
    """`ways` gives each cell's neighbours as a mask, and `shown` is the cells whose threats the map gives."""
    board, shape = Board(facts), facts.shape
    for cell in cells_in(shown):
        board.limit(cell, 1 << threats[cell])
    hearing, (gx, gy, _) = shape.reach[facts.hearing], shape.at[goal]
    visited = reached = insights = fights = 0
    entering = 1 << start
    while True:
        for cell in cells_in(entering):
            board.limit(cell, 1 << threats[cell])
            board.hear(cell, sum([threats[other] for other in cells_in(hearing[cell])]))
            reached |= ways[cell]
        visited |= entering
        if reached >> goal & 1:
            return Trial(True, insights, fights)
        ahead = reached & ~visited
        board.settle(ONE_SUM)
        if not ahead & board.sure(0):
            unsettled = board.open
            board.settle(CENSUS)
            insights += bool(ahead & unsettled & ~board.open)
        if entering := ahead & board.sure(0):
            continue
        foes = cells_in(ahead & (board.sure(1) | board.sure(2)))
        if not foes:
            return Trial(False, insights, fights)
        entering = 1 << min(foes, key=lambda c: threats[c] + abs(shape.at[c][0] - gx) + abs(shape.at[c][1] - gy))
        fights += 1


def can_be_crossed(placed: Placed, ways: Sequence[int], start: int, goal: int) -> bool:
    """Whether one who knew every room could reach the way on past no threat 3, and with few fights."""
    monsters, barred = placed[1] | placed[2], placed[3] & ~(1 << goal)
    seen = entering = 1 << start
    for _ in range(_FEW_FIGHTS + 1):
        fights = 0
        while entering:
            ahead = 0
            for cell in cells_in(entering):
                ahead |= ways[cell]
            ahead &= ~seen & ~barred
            seen, fights, entering = seen | ahead, fights | ahead & monsters, ahead & ~monsters
        entering = fights
    return bool(seen >> goal & 1)
