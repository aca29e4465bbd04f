"""Positions and the six directions."""

from typing import Literal

Direction = Literal["north", "south", "east", "west", "up", "down"]
Pos = tuple[int, int, int]  # column from the west, row from the north, storey

OFFSETS: dict[Direction, Pos] = {
    "north": (0, -1, 0),
    "south": (0, 1, 0),
    "east": (1, 0, 0),
    "west": (-1, 0, 0),
    "up": (0, 0, 1),
    "down": (0, 0, -1),
}
OPPOSITE: dict[Direction, Direction] = {
    "north": "south",
    "south": "north",
    "east": "west",
    "west": "east",
    "up": "down",
    "down": "up",
}
DIRECTIONS = tuple(OFFSETS)
COMPASS = DIRECTIONS[:4]
HEADINGS = {offset: direction for direction, offset in OFFSETS.items()}


def toward(at: Pos, direction: Direction) -> Pos:
    dx, dy, dz = OFFSETS[direction]
    return at[0] + dx, at[1] + dy, at[2] + dz


def heading(origin: Pos, neighbour: Pos) -> Direction:
    return HEADINGS[neighbour[0] - origin[0], neighbour[1] - origin[1], neighbour[2] - origin[2]]


def around(at: Pos) -> tuple[Pos, ...]:
    """The four positions beside this one, on its storey."""
    x, y, z = at
    return (x, y - 1, z), (x, y + 1, z), (x + 1, y, z), (x - 1, y, z)


def distance(a: Pos, b: Pos) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) + abs(a[2] - b[2])


def is_around(a: Pos, b: Pos) -> bool:
    """Whether one is among the eight rooms around the other."""
    return a[2] == b[2] and max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1
