"""Makes the frames in core/doors/bars_stock.py. From tests/: python -m soak.bars_stock 1200 (about an hour)

Hard frames are too rare to come upon by chance, so a frame is changed one bar at a time, and a change is kept unless
it shortens the longest way out. Each frame grows from a start of its own, so no two are of one family.
"""

import sys
import textwrap

from underlock.core.dice import stream
from underlock.core.doors.bars_hard import GRADES, is_hard
from underlock.core.doors.bars_search import Bar, cells, fitting_bars, stud_cells
from underlock.core.doors.bars_stock import spelt
from underlock.core.doors.bars_wide import WideFrame

SIDE = WideFrame.side


def refilled(dice, placed, studs):
    """These bars, each with its offset, and as many more as there should be."""
    placed, deck = list(placed), fitting_bars(placed[0][0], SIDE)
    filled = studs + sum(cells(bar, SIDE)[offset] for bar, offset in placed)
    for _ in range(200):
        bar = dice.pick(deck)
        offset = dice.below(SIDE - bar.length + 1)
        if len(placed) < WideFrame.most_bars and not filled & cells(bar, SIDE)[offset]:
            placed.append((bar, offset))
            filled |= cells(bar, SIDE)[offset]
    frame = WideFrame(tuple(bar for bar, _ in placed), studs)
    return frame.explore(frame.position([offset for _, offset in placed]))


def longest(frame):
    return max(frame.distances.values(), default=0)


def farthest(frame):
    return max(frame.distances, key=frame.distances.get)


def serves_every_grade(frame):
    return all(
        any(par in pars and is_hard(frame, now, par, grade) for now, par in frame.distances.items())
        for grade, (pars, _) in sorted(GRADES.items(), reverse=True)
    )


def grown(dice):
    bolt, enough = Bar(0, dice.roll(1, 2), 2), GRADES[5].pars.start
    studs = sum(1 << cell for cell in dice.shuffled(stud_cells(bolt, SIDE))[: dice.roll(1, 2)])
    frame = refilled(dice, [(bolt, 0)], studs)
    for _ in range(250):
        if not longest(frame):
            frame = refilled(dice, [(bolt, 0)], studs)
            continue
        placed = list(zip(frame.bars, frame.offsets(farthest(frame)), strict=True))
        del placed[dice.roll(1, len(placed) - 1)]
        other = refilled(dice, placed, studs)
        if set(other.bars) != set(frame.bars) and longest(other) >= min(longest(frame), enough):
            frame = other
            if longest(frame) >= enough and serves_every_grade(frame):
                return frame
    return None


def stocked(number):
    dice = stream(str(number), "bars")
    while not (frame := grown(dice)):
        pass
    return spelt(frame, farthest(frame))


if __name__ == "__main__":
    print(textwrap.fill(" ".join(map(stocked, range(int(sys.argv[1])))), 120))
