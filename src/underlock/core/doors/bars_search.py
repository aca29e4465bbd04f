"""How far every position of some bars is from a free bolt.

A position is a number with two bits for each bar's offset. A set of positions is an integer with a bit for each, so
one shift slides a bar in all of them at once. That is what makes it quick to find a frame with a long way out.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

SIDE = 5


class Bar(NamedTuple):
    upright: int
    lane: int  # its column if it is upright, and otherwise its row
    length: int


def bolts(side: int) -> list[Bar]:
    return [Bar(0, lane, 2) for lane in range(1, side - 1)]


@cache
def fitting_bars(bolt: Bar, side: int) -> tuple[Bar, ...]:
    """The bars that may go with a bolt, each as often as it is drawn. A level bar in its row could never leave it."""
    every = (Bar(upright, lane, length) for upright in (0, 1) for lane in range(side) for length in (2, 2, 2, 2, 3))
    return tuple(bar for bar in every if bar.upright or bar.lane != bolt.lane)


def stud_cells(bolt: Bar, side: int) -> list[int]:
    return [cell for cell in range(side * side) if cell // side != bolt.lane]


@cache
def cells(bar: Bar, side: int) -> tuple[int, ...]:
    """For each offset along its lane, a bit for each cell that it fills."""
    lane = [1 << (step * side + bar.lane if bar.upright else bar.lane * side + step) for step in range(side)]
    return tuple(sum(lane[offset : offset + bar.length]) for offset in range(side - bar.length + 1))


@cache
def _ahead(bolt: Bar, side: int) -> tuple[int, ...]:
    """For each offset of the bolt, the cells between it and the edge."""
    return tuple(cells(Bar(0, bolt.lane, side - end), side)[end] for end in range(bolt.length, side + 1))


@cache
def _with_offset(count: int, index: int, offsets: tuple[int, ...]) -> int:
    """The positions of so many bars in which one bar has any of these offsets."""
    run = 4**index
    found = sum(((1 << run) - 1) << offset * run for offset in offsets)
    for later in range(index + 1, count):
        found = sum(found << offset * 4**later for offset in range(4))
    return found


@lru_cache(maxsize=512)
def _touching(bar: Bar, filled: int) -> tuple[int, ...]:
    return tuple(offset for offset, own in enumerate(cells(bar, SIDE)) if own & filled)


class Frame:
    """Some bars, of which the first is the bolt, and a bit for each cell that a fixed stud fills."""

    side, bits = SIDE, 2
    most_bars = 7  # with the bolt; each one more makes the search four times as long

    def __init__(self, bars: tuple[Bar, ...], studs: int) -> None:
        self.bars, self.studs, self._ahead = bars, studs, _ahead(bars[0], self.side)
        self.cells = [cells(bar, self.side) for bar in bars]  # for each bar, at each offset
        self._shifts = range(0, self.bits * len(bars), self.bits)
        self.rings: list[int] = []  # the positions that are no slides from a free bolt, then one slide, and so on

    def position(self, offsets: Sequence[int]) -> int:
        return sum([offset << shift for shift, offset in zip(self._shifts, offsets, strict=True)])

    def offsets(self, now: int) -> list[int]:
        mask = (1 << self.bits) - 1
        return [now >> shift & mask for shift in self._shifts]

    def filled(self, offsets: Sequence[int]) -> int:
        filled = self.studs
        for places, offset in zip(self.cells, offsets, strict=True):
            filled |= places[offset]
        return filled

    def slides(self, now: int) -> list[tuple[int, int, int]]:
        """Each bar, how far right or down it may go, and the position then. Saved tries count along this list."""
        offsets = self.offsets(now)
        return self._slides(now, offsets, self.filled(offsets))

    def _slides(self, now: int, offsets: Sequence[int], filled: int) -> list[tuple[int, int, int]]:
        found = []
        for index, offset in enumerate(offsets):
            places = self.cells[index]
            others = filled ^ places[offset]
            for step, end in ((-1, -1), (1, len(places))):
                there = offset + step
                while there != end and not places[there] & others:
                    found.append((index, there - offset, now + (there - offset << self.bits * index)))
                    there += step
        return found

    def in_the_way(self, now: int) -> list[int]:
        offsets = self.offsets(now)
        return [index for index, offset in enumerate(offsets) if self.cells[index][offset] & self._ahead[offsets[0]]]

    def _meeting(self, index: int, filled: Sequence[int], other: int) -> int:
        """The positions in which a second bar lies on the cells given for each offset of a first."""
        count, found = len(self.bars), 0
        for offset, own in enumerate(filled):
            if touching := _touching(self.bars[other], own):
                found |= _with_offset(count, index, (offset,)) & _with_offset(count, other, touching)
        return found

    def search(self, farthest: int = 99) -> "Frame":
        """Fill in the rings. Every slide can be slid back, so they spread outward from the free positions."""
        count, every = len(self.bars), _with_offset(len(self.bars), 0, (0, 1, 2, 3))
        barred = blocked = 0
        for index, bar in enumerate(self.bars):
            barred |= _with_offset(count, index, (*_touching(bar, self.studs), *range(len(self.cells[index]), 4)))
            blocked |= self._meeting(0, self._ahead, index) if index else 0
        for index, other in combinations(range(count), 2):
            barred |= self._meeting(index, self.cells[index], other)
        legal = every ^ barred
        # For each bar, the positions from which it can take one step forward, and one step back.
        forward = [legal & _with_offset(count, n, (0, 1, 2)) & legal >> 4**n for n in range(count)]
        steps = [(4**n, ahead, ahead << 4**n) for n, ahead in enumerate(forward)]
        unseen = legal & blocked
        self.rings = [ring := legal ^ unseen]
        while len(self.rings) <= farthest:
            reached = 0
            for stride, ahead, behind in steps:
                sliding = ring
                while sliding := sliding & ahead:
                    reached |= (sliding := sliding << stride)
                sliding = ring
                while sliding := sliding & behind:
                    reached |= (sliding := sliding >> stride)
            if not (ring := reached & unseen):
                break
            unseen ^= ring
            self.rings.append(ring)
        return self

    def ring(self, distance: int) -> list[int]:
        """The positions that are so many slides from a free bolt."""
        positions, found = self.rings[distance], []
        while positions:
            found.append(positions.bit_length() - 1)
            positions ^= 1 << found[-1]
        return found

    def distance(self, now: int) -> int | None:
        rings = self.rings or self.search().rings  # most doors are only ever looked at and played
        return next((count for count, ring in enumerate(rings) if ring >> now & 1), None)

    def nearer(self, now: int, distance: int) -> list[tuple[int, int, int]]:
        """The slides that begin a shortest way."""
        return [slide for slide in self.slides(now) if self.rings[distance - 1] >> slide[2] & 1]

    def shortest_way(self, now: int) -> list[tuple[int, int, int]]:
        way = []
        for distance in range(self.distance(now) or 0, 0, -1):
            way.append(self.nearer(now, distance)[0])
            now = way[-1][2]
        return way


@lru_cache(maxsize=4)
def frame_of(bars: tuple[Bar, ...], studs: int) -> Frame:
    return Frame(bars, studs)
