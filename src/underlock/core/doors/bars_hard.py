"""Bars of grades 4 and 5, where the way out leads through positions that look worse."""

from functools import cache
from typing import NamedTuple

from underlock.core.dice import Dice
from underlock.core.doors.bars_search import Frame
from underlock.core.doors.bars_stock import STOCK, frame_spelt
from underlock.core.doors.bars_wide import WideFrame
from underlock.core.doors.generated import members


class Grade(NamedTuple):
    pars: range
    setbacks: int  # that no shortest way avoids


GRADES = {4: Grade(range(8, 10), 1), 5: Grade(range(10, 13), 2)}
_STARTS = 20  # that are looked at in one frame


def _setbacks(frame: Frame, start: int, par: int) -> int:
    """The fewest slides, on any shortest way, that put more bars in the bolt's way than there were."""
    blocking = cache(lambda now: len(frame.in_the_way(now)))
    fewest = {start: 0}
    for left in range(par, 0, -1):
        onward: dict[int, int] = {}
        for now, count in fewest.items():
            for *_, then in frame.nearer(now, left):
                onward[then] = min(onward.get(then, par), count + (blocking(then) > blocking(now)))
        fewest = onward
    return min(fewest.values())


def is_hard(frame: Frame, start: int, par: int, grade: int) -> bool:
    """Whether it has its grade's setbacks, and at least half of the bars that can move first are the wrong ones."""
    movable, right = ({bar for bar, *_ in slides} for slides in (frame.slides(start), frame.nearer(start, par)))
    return len(movable) >= 2 * len(right) and _setbacks(frame, start, par) >= GRADES[grade].setbacks


def _flipped(frame: WideFrame, now: int) -> tuple[WideFrame, int]:
    """The same, upside down."""
    side, placed = frame.side, zip(frame.bars, frame.offsets(now), strict=True)
    bars = tuple(bar if bar.upright else bar._replace(lane=side - 1 - bar.lane) for bar in frame.bars)
    other = WideFrame(bars, sum(1 << (side - 1 - cell // side) * side + cell % side for cell in members(frame.studs)))
    return other, other.position([side - bar.length - offset if bar.upright else offset for bar, offset in placed])


def hard_start(dice: Dice, grade: int) -> tuple[Frame, int, int] | None:
    """A frame from the stock, any position in it that is of this grade, and its par."""
    frame, now = frame_spelt(dice.pick(STOCK))
    frame, now = _flipped(frame, now) if dice.below(2) else (frame, now)
    starts = [start for start in frame.explore(now).distances.items() if start[1] in GRADES[grade].pars]
    return next(((frame, *start) for start in dice.shuffled(starts)[:_STARTS] if is_hard(frame, *start, grade)), None)
