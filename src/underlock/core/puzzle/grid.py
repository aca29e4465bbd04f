"""Sets of rooms, and what each room may hold, as integers.

The room in column x and row y is cell `y * width + x`. Every cell has five bits, one for each value that it may have:
0 for no monster, 1 to 3 for those threats, and 4 for a boss.

- A *board* has a bit for every value that is still possible. Reasoning only ever clears bits. A board with one bit in
  each cell is a *placing* of the monsters.
- A *mask* is a set of cells, and has the lowest bit of each. So `board >> value & shape.all` is the mask of the cells
  that may have a value, and `mask * EVERY` is all the bits of those cells.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from underlock.core.space import Pos

Relation = Literal["on", "beside", "around", "cross", "in line"]

BOSS = 4
BITS = 5
EVERY = (1 << BITS) - 1
VALUES_IN = [tuple(value for value in range(BITS) if domain >> value & 1) for domain in range(EVERY + 1)]

RELATED: dict[Relation, list[tuple[int, int]]] = {
    "on": [(0, 0)],
    "beside": [(0, -1), (0, 1), (1, 0), (-1, 0)],
    "around": [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y],
    "cross": [offset for far in (-2, -1, 1, 2) for offset in ((far, 0), (0, far))],
    "in line": [offset for far in range(-9, 10) if far for offset in ((far, 0), (0, far))],
}


def bit(cell: int, value: int = 0) -> int:
    return 1 << BITS * cell + value


def mask_of(cells: Iterable[int]) -> int:
    return sum({1 << BITS * cell for cell in cells})


@lru_cache(maxsize=1 << 11)
def cells_in(mask: int) -> tuple[int, ...]:
    cells = []
    while mask:
        lowest = mask & -mask
        cells.append(lowest.bit_length() // BITS)
        mask ^= lowest
    return tuple(cells)


def values_at(board: int, cell: int) -> tuple[int, ...]:
    return VALUES_IN[board >> BITS * cell & EVERY]


def only(board: int, cell: int, value: int) -> int:
    """The board without any other value in this cell."""
    return board & ~((EVERY ^ 1 << value) << BITS * cell)


def room_name(at: Pos) -> str:
    """As the map labels it: a letter for the column and a number for the row."""
    return f"{chr(ord('A') + at[0])}{at[1] + 1}"


class Shape:
    """The cells of a rectangular floor, and how they lie to each other. `annex` adds cells on other storeys."""

    def __init__(self, width: int, height: int, annex: tuple[Pos, ...] = ()) -> None:
        self.width, self.height = width, height
        ground = [(x, y, 0) for y in range(height) for x in range(width)]
        self.at: list[Pos] = [*ground, *annex]
        self.cells = {at: cell for cell, at in enumerate(self.at)}
        self.all = mask_of(range(len(self.at)))
        self.reach = {
            relation: [self.mask((x + dx, y + dy, z) for dx, dy in offsets) for x, y, z in self.at]
            for relation, offsets in RELATED.items()
        }
        edges = {at: (at[0] in (0, width - 1)) + (at[1] in (0, height - 1)) for at in ground}
        self.outer = self.mask(at for at, count in edges.items() if count)
        self.corners = self.mask(at for at, count in edges.items() if count == 2)
        self._low = self.all * (EVERY >> 1)

    def mask(self, places: Iterable[Pos]) -> int:
        """A place that is not on the floor is left out."""
        return mask_of(self.cells[at] for at in places if at in self.cells)

    def places(self, mask: int) -> tuple[Pos, ...]:
        return tuple([self.at[cell] for cell in cells_in(mask)])

    def spread(self, mask: int, relation: Relation) -> int:
        """Every cell that is in this relation to any of these."""
        reach, found = self.reach[relation], 0
        for cell in cells_in(mask):
            found |= reach[cell]
        return found

    def touched(self, bits: int) -> int:
        """The cells that have any of these bits."""
        # Adding 15 to the low four bits of a cell carries into the fifth unless they are all clear.
        return ((bits & self._low) + self._low | bits) >> 4 & self.all

    def open(self, board: int) -> int:
        """The cells with more than one value left. Every cell of the board must have at least one."""
        bits = board & board - self.all
        return ((bits & self._low) + self._low | bits) >> 4 & self.all  # `touched`, without the cost of a call

    def is_broken(self, board: int) -> bool:
        """Whether some cell has no value left."""
        return self.touched(board) != self.all


shape_of = lru_cache(maxsize=32)(Shape)
