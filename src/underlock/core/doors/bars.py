"""Bars to slide along their length until nothing lies between the bolt and the east edge. One slide is one try.

A row of the layout is a `Bar` and its offset, and the first is the bolt; but the last row is the cells of the studs,
which never move. The secret is par. The clue counts the bars that are still in the bolt's way.
"""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from underlock.core.dice import Dice
from underlock.core.doors.bars_hard import hard_start
from underlock.core.doors.bars_search import SIDE, Bar, Frame, bolts, cells, fitting_bars, frame_of, stud_cells
from underlock.core.doors.bars_wide import WideFrame, wide_frame_of
from underlock.core.doors.generated import Generated, has_fumbled_enough, members
from underlock.core.model.facts import Reply
from underlock.core.model.things import Lock
from underlock.core.model.view import DoorView

WAYS = (("left", "right"), ("up", "down"))
# For grades 1 to 3: the bars beside the bolt, the studs, and the least and most par.
_GRADES = ((6, 0, 3, 3), (6, 2, 5, 5), (6, 2, 6, 8))


class Piece(Struct, frozen=True):
    name: str
    upright: bool
    column: int  # of its left end, from 1
    row: int  # of its top end, from 1
    length: int


class Stud(Struct, frozen=True):
    column: int
    row: int


class Slide(Struct, frozen=True):
    option: int
    bar: str
    direction: str
    distance: int


class BarsPuzzle(Struct, frozen=True):
    columns: int
    rows: int
    bars: tuple[Piece, ...]  # the first is the bolt
    studs: tuple[Stud, ...]
    moves: tuple[Slide, ...]


def bar_name(index: int) -> str:
    return f"bar {index}" if index else "bolt"


def _kind_of_frame(grade: int) -> type[Frame]:
    return WideFrame if grade > len(_GRADES) else Frame


def _start(layout: Sequence[tuple[int, ...]], grade: int) -> tuple[Frame, int]:
    *rows, studs = layout
    made = wide_frame_of if _kind_of_frame(grade) is WideFrame else frame_of
    frame = made(tuple(Bar(*row[:3]) for row in rows), sum(1 << cell for cell in studs))
    return frame, frame.position([row[3] for row in rows])


@lru_cache(maxsize=4096)
def _onward(frame: Frame, now: int, option: int) -> int:
    """The position after one slide. It is cached, since every view replays all the tries."""
    return frame.slides(now)[option - 1][2]


def _after(lock: Lock, done: Sequence[int]) -> tuple[Frame, int]:
    frame, now = _start(lock.layout, lock.size)
    for option in done:
        now = _onward(frame, now, option)
    return frame, now


def _moves(frame: Frame, now: int) -> tuple[Slide, ...]:
    return tuple(
        Slide(option, bar_name(bar), WAYS[frame.bars[bar].upright][shift > 0], abs(shift))
        for option, (bar, shift, _) in enumerate(frame.slides(now), 1)
    )


def bar_in_words(index: int) -> str:
    return bar_name(index) if index else "the bolt"


def shown(door: DoorView) -> BarsPuzzle:
    assert isinstance(door.puzzle, BarsPuzzle)
    return door.puzzle


def position(door: DoorView) -> tuple[Frame, int]:
    rows = [
        (1, bar.column - 1, bar.length, bar.row - 1) if bar.upright else (0, bar.row - 1, bar.length, bar.column - 1)
        for bar in shown(door).bars
    ]
    studs = tuple((stud.row - 1) * shown(door).columns + stud.column - 1 for stud in shown(door).studs)
    return _start([*rows, studs], door.size)


def _slides_each_once(frame: Frame, now: int, distance: int) -> bool:
    """Whether some shortest way slides no bar twice."""
    reached = {(now, 0)}
    for left in range(distance, 0, -1):
        reached = {
            (then, moved | 1 << bar)
            for here, moved in reached
            for bar, _, then in frame.nearer(here, left)
            if not moved >> bar & 1
        }
    return bool(reached)


def _grade_of(frame: Frame, now: int, distance: int) -> int:
    if not _slides_each_once(frame, now, distance):
        return 3
    making_room = distance - len(frame.in_the_way(now))
    return 2 if making_room >= 3 else 1 if making_room else 0


def _scattered(dice: Dice, count: int, studs: int) -> Frame:
    """Bars that are known to fit in the frame together. The first two can stand in the bolt's way."""
    bolt = dice.pick(bolts(SIDE))
    fixed = sum(1 << cell for cell in dice.shuffled(stud_cells(bolt, SIDE))[:studs])
    bars, filled, crossing = [bolt], cells(bolt, SIDE)[0] | fixed, dice.shuffled(range(bolt.length, SIDE))
    for _ in range(60):
        bar = dice.pick(fitting_bars(bolt, SIDE)) if len(bars) > 2 else Bar(1, crossing[len(bars) - 1], 2)
        if not filled & (own := dice.pick(cells(bar, SIDE))):
            bars.append(bar)
            filled |= own
            if len(bars) > count:
                break
    return Frame(tuple(bars), fixed)


def _lock(frame: Frame, now: int, par: int, grade: int) -> Lock:
    bolt, *rest = [(*bar, offset) for bar, offset in zip(frame.bars, frame.offsets(now), strict=True)]
    # Bars are numbered in reading order, which also hides how they were placed.
    rest.sort(key=lambda row: (row[3], row[1]) if row[0] else (row[1], row[3]))
    return Lock(Bars.kind, grade, (par,), (bolt, *rest, members(frame.studs)))


class Bars(Generated):
    kind = "bars"
    verb = "slide {}"
    most_draws, lucky = (100, 100, 100, 8, 8), (3, 48, 10, 1, 1)

    def draw(self, dice: Dice, grade: int) -> Lock | None:
        if grade > len(_GRADES):
            found = hard_start(dice, grade)
            return found and _lock(*found, grade)
        count, studs, least, most = _GRADES[grade - 1]
        frame = _scattered(dice, count, studs).search(most)
        starts = [(par, now) for par in range(least, len(frame.rings)) for now in frame.ring(par)]
        for _ in range(min(4, len(starts))):
            par, now = dice.pick(starts)
            if _grade_of(frame, now, par) == grade:
                return _lock(frame, now, par, grade)
        return None

    def is_sound(self, lock: Lock) -> bool:
        *rows, studs = lock.layout or [()]
        side, most = _kind_of_frame(lock.size).side, _kind_of_frame(lock.size).most_bars
        if lock.size not in self.sizes or not 1 < len(rows) <= most or any(len(row) != 4 for row in rows):
            return False
        bolt = Bar(*rows[0][:3])
        if bolt not in bolts(side) or any(row[:3] not in fitting_bars(bolt, side) for row in rows[1:]):
            return False
        if not all(0 <= offset <= side - length for *_, length, offset in rows):
            return False
        if len(set(studs) & set(stud_cells(bolt, side))) != len(studs):
            return False
        frame, now = _start(lock.layout, lock.size)
        overlap = frame.filled(frame.offsets(now)).bit_count() != len(studs) + sum(bar.length for bar in frame.bars)
        par = None if overlap else frame.distance(now)
        return bool(par) and lock.secret == (par,)

    def action(self, option: str) -> str:
        return self.verb.format(option.replace("bolt", "the bolt"))

    def options(self, lock: Lock, done: Sequence[int]) -> tuple[str, ...]:
        return tuple([f"{slide.bar} {slide.direction} {slide.distance}" for slide in _moves(*_after(lock, done))])

    def clue(self, lock: Lock, done: Sequence[int]) -> Reply | None:
        frame, now = _after(lock, done)
        return len(frame.in_the_way(now)) or None

    def par(self, lock: Lock) -> int:
        return lock.secret[0]

    def hint(self, lock: Lock) -> tuple[int, ...]:
        """The bar that a shortest way slides first, where 0 is the bolt."""
        frame, now = _start(lock.layout, lock.size)
        return frame.shortest_way(now)[0][:1]

    def puzzle(self, lock: Lock, done: Sequence[int]) -> BarsPuzzle:
        frame, now = _after(lock, done)
        pieces = []
        for index, (bar, offset) in enumerate(zip(frame.bars, frame.offsets(now), strict=True)):
            column, row = (bar.lane, offset) if bar.upright else (offset, bar.lane)
            pieces.append(Piece(bar_name(index), bool(bar.upright), column + 1, row + 1, bar.length))
        studs = tuple(Stud(cell % frame.side + 1, cell // frame.side + 1) for cell in members(frame.studs))
        return BarsPuzzle(frame.side, frame.side, tuple(pieces), studs, _moves(frame, now))

    def solve(self, door: DoorView) -> int:
        frame, now = position(door)
        return frame.slides(now).index(frame.shortest_way(now)[0]) + 1

    def guess(self, door: DoorView, dice: Dice) -> int:
        """A slide that clears a bar from the bolt's way if there is one, and otherwise any."""
        if has_fumbled_enough(door):
            return self.solve(door)
        frame, now = position(door)
        blocking = [len(frame.in_the_way(then)) for *_, then in frame.slides(now)]
        clearing = [option for option, count in enumerate(blocking, 1) if count < len(frame.in_the_way(now))]
        return dice.pick(clearing or range(1, len(blocking) + 1))
