"""Where oil flows, and every way in which a board of pipes could carry it to the bolts."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

SIDES = ("north", "east", "south", "west")
WEST = 3
_MOST_WORK = 1200  # steps of the search; a board that takes more is not used

Tiles = tuple[int, ...]  # a bit for each open side of each tile
Route = tuple[tuple[int, int], ...]  # each tile that it uses, with the sides that must be open


def turned(tile: int, quarters: int) -> int:
    return (tile << quarters | tile >> 4 - quarters) & 15


# For each tile, the least of the ways in which it can lie, and the sets of sides that it can open all at once.
_SHAPE = [min(turned(tile, quarters) for quarters in range(4)) for tile in range(16)]
_CAN_OPEN = [{sides & turned(tile, quarters) for sides in range(16) for quarters in range(4)} for tile in range(16)]


@cache
def _neighbours(columns: int, rows: int) -> list[list[tuple[int, int, int]]]:
    """For each tile: the bit of a side, the tile beyond it, and the bit of the side that faces back."""
    return [
        [
            (1 << side, (y + down) * columns + x + across, turned(1 << side, 2))
            for side, (across, down) in enumerate(((0, -1), (1, 0), (0, 1), (-1, 0)))
            if 0 <= x + across < columns and 0 <= y + down < rows
        ]
        for y in range(rows)
        for x in range(columns)
    ]


class Plumbing(NamedTuple):
    """What never moves. The funnel pours in at the west side of its tile."""

    columns: int
    rows: int
    funnel: int
    bolts: tuple[tuple[int, int], ...]  # a tile and a side

    def oiled(self, tiles: Tiles) -> list[int]:
        """The tiles that the oil reaches, the nearest first."""
        near = _neighbours(self.columns, self.rows)
        reached = [self.funnel] if tiles[self.funnel] >> WEST & 1 else []
        for tile in reached:
            for side, other, back in near[tile]:
                if tiles[tile] & side and tiles[other] & back and other not in reached:
                    reached.append(other)
        return reached

    def fed(self, tiles: Tiles) -> list[bool]:
        oiled = self.oiled(tiles)
        return [tile in oiled and bool(tiles[tile] >> side & 1) for tile, side in self.bolts]


def wrong_tiles(route: Route, tiles: Sequence[int]) -> list[int]:
    return [tile for tile, sides in route if sides & ~tiles[tile]]


def routes(plumbing: Plumbing, tiles: Tiles) -> tuple[Route, ...]:
    """Every tree of pipe from the funnel to all the bolts. There are none if the search is too long."""
    return _routes(plumbing, tuple([_SHAPE[tile] for tile in tiles]))


@lru_cache(maxsize=4)
def _routes(plumbing: Plumbing, shapes: Tiles) -> tuple[Route, ...]:
    """Each bolt in turn is traced back until it meets the funnel's tile or the pipe of an earlier bolt."""
    near, can_open = _neighbours(plumbing.columns, plumbing.rows), [_CAN_OPEN[shape] for shape in shapes]
    needs, found, work = [0] * len(shapes), list[Route](), 0
    needs[plumbing.funnel] = 1 << WEST

    def serve(bolt: int) -> None:
        if bolt == len(plumbing.bolts):
            found.append(tuple([(tile, sides) for tile, sides in enumerate(needs) if sides]))
        else:
            tile, side = plumbing.bolts[bolt]
            trace(bolt, tile, 1 << side, 0)

    def trace(bolt: int, tile: int, entry: int, trail: int) -> None:
        nonlocal work
        work += 1
        if had := needs[tile]:
            if had | entry in can_open[tile]:
                needs[tile] = had | entry
                serve(bolt + 1)
        elif work <= _MOST_WORK:
            for side, other, back in near[tile]:
                if not trail >> other & 1 and side | entry in can_open[tile]:
                    needs[tile] = side | entry
                    trace(bolt, other, back, trail | 1 << tile)
        needs[tile] = had

    serve(0)
    return tuple(found) if work <= _MOST_WORK else ()
