"""The walls between rooms, and the corners where they meet."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from underlock.core.model.facts import Floor
from underlock.core.model.view import RoomView
from underlock.core.space import Direction, Pos
from underlock.ui.board.signs import DOOR_INK
from underlock.ui.cells import Row, Span

# `floor` is a way between two visited rooms. `gap` is any other way, or a place where nothing is known of a wall.
Edge = Literal["gap", "floor", "wall", "bricks", "lock", "barred"]

# By the walls that meet there: 1 north, 2 east, 4 south and 8 west.
_CORNERS = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
_BRICK_CORNERS = " ║═╚║║╔╠═╝═╩╗╣╦╬"
_ACROSS: tuple[Direction, Direction] = "east", "west"
_DOWN: tuple[Direction, Direction] = "south", "north"
_SOLID = ("wall", "bricks", "lock", "barred")


def edge_of(rooms: Mapping[Pos, RoomView], floor: Floor, at: Pos, other: Pos) -> Edge:
    """What lies between a room and the next one to the east or the south. Either may be off the level."""
    ours, theirs = rooms.get(at), rooms.get(other)
    if (ours and ours.place == "ward") or (theirs and theirs.place == "ward"):
        return "bricks"
    if at[0] < 0 or at[1] < 0 or other[0] >= floor.width or other[1] >= floor.height:
        return "wall"
    if not (ours or theirs):
        return "gap"
    direction, back = _ACROSS if at[1] == other[1] else _DOWN
    out, home = ours and ours.way(direction), theirs and theirs.way(back)
    if not (out or home):
        return "wall"
    if (out and out.barred) or (home and home.barred):
        return "barred"
    if (out and out.door) or (home and home.door):
        return "lock"
    return "floor" if ours and theirs and ours.visited and theirs.visited else "gap"


def upright(edge: Edge, colour: str) -> Span:
    """One cell of what stands between two rooms that are side by side."""
    signs: dict[Edge, Span] = {
        "gap": (" ", ""),
        "floor": (" ", "tile"),
        "wall": ("┃", colour),
        "bricks": ("║", "violet"),
        "lock": ("▒", DOOR_INK),
        "barred": ("#", DOOR_INK),
    }
    return signs[edge]


@lru_cache(maxsize=64)
def wall_row(level: tuple[Edge, ...], above: tuple[Edge, ...], below: tuple[Edge, ...], size: int, colour: str) -> Row:
    """The row between two rows of rooms. `above` and `below` are the upright edges that meet it, from either side."""
    row: list[Span] = []
    for column, (north, south) in enumerate(zip(above, below, strict=True)):
        west: Edge = level[column - 1] if column else "gap"
        east: Edge = level[column] if column < len(level) else "gap"
        row.append(_corner((north, east, south, west), colour))
        if column < len(level):
            row.append(_level(east, size, colour))
    return row


def _corner(edges: tuple[Edge, ...], colour: str) -> Span:
    if bricks := sum(1 << side for side, edge in enumerate(edges) if edge == "bricks"):
        return _BRICK_CORNERS[bricks], "violet"
    if walls := sum(1 << side for side, edge in enumerate(edges) if edge in _SOLID):
        return _CORNERS[walls], colour
    return " ", "tile" if all(edge == "floor" for edge in edges) else ""


def _level(edge: Edge, size: int, colour: str) -> Span:
    if edge in ("lock", "barred"):
        return ("lock" if edge == "lock" else "bars").center(size, "▒" if edge == "lock" else "#"), DOOR_INK
    sign, style = upright(edge, colour)
    return {"┃": "━", "║": "═"}.get(sign, sign) * size, style
