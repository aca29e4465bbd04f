"""Sets of rooms as bit masks. The room in column x and row y is cell `y * width + x`, and its bit is `1 << cell`."""

from collections.abc import Iterable
from functools import lru_cache

from underlock.core.model.space import Pos
from underlock.core.model.things import Relation

_OFFSETS: dict[Relation, list[tuple[int, int]]] = {
    "on": [(0, 0)],
    "beside": [(0, -1), (0, 1), (1, 0), (-1, 0)],
    "around": [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y],
    "cross": [offset for far in (-2, -1, 1, 2) for offset in ((far, 0), (0, far))],
    "in line": [offset for far in range(-9, 10) if far for offset in ((far, 0), (0, far))],
}


# The rooms that each way of hearing takes in.
HEARD: dict[Relation, str] = {
    "beside": "the four rooms to the north, south, east and west",
    "around": "the eight rooms around",
    "cross": "the two nearest rooms in each of the four directions",
}


@lru_cache(maxsize=1 << 11)
def cells_in(mask: int) -> tuple[int, ...]:
    cells = []
    while mask:
        lowest = mask & -mask
        cells.append(lowest.bit_length() - 1)
        mask ^= lowest
    return tuple(cells)


@lru_cache(maxsize=256)
def related(at: Pos, relation: Relation, width: int, height: int) -> tuple[Pos, ...]:
    """The positions on this storey that are in this relation to one."""
    spots = ((at[0] + dx, at[1] + dy, at[2]) for dx, dy in _OFFSETS[relation])
    return tuple([spot for spot in spots if 0 <= spot[0] < width and 0 <= spot[1] < height])


def room_name(at: Pos) -> str:
    """As the map labels it: a letter for the column and a number for the row."""
    return f"{chr(ord('A') + at[0])}{at[1] + 1}"


class Shape:
    """The cells of a rectangular floor, and how they lie to each other."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.at: list[Pos] = [(x, y, 0) for y in range(height) for x in range(width)]
        self.all = (1 << width * height) - 1
        self.reach = {
            relation: [self.mask(related(at, relation, width, height)) for at in self.at] for relation in _OFFSETS
        }
        edges = {at: (at[0] in (0, width - 1)) + (at[1] in (0, height - 1)) for at in self.at}
        self.outer = self.mask(at for at, count in edges.items() if count)
        self.corners = self.mask(at for at, count in edges.items() if count == 2)

    def cell(self, at: Pos) -> int:
        return at[1] * self.width + at[0]

    def mask(self, places: Iterable[Pos]) -> int:
        return sum({1 << self.cell(at) for at in places})

    def spread(self, mask: int, relation: Relation) -> int:
        """Every cell that is in this relation to any of these."""
        reach, found = self.reach[relation], 0
        while mask:
            lowest = mask & -mask
            found |= reach[lowest.bit_length() - 1]
            mask ^= lowest
        return found


shape_of = lru_cache(maxsize=16)(Shape)
