"""What the mouse does, and what on the screen it can point at.

A span's style may end in a target, as in "bold @pick:3". The canvas remembers where each was drawn, so that no screen
has to work out where its rows have landed.
"""

from typing import Literal, NamedTuple

from underlock.core.space import Pos
from underlock.ui.cells import Row

MouseKind = Literal["click", "right", "hover", "wheel up", "wheel down"]


class Mouse(NamedTuple):
    kind: MouseKind
    x: int
    y: int


class Target(NamedTuple):
    """`key` presses a key, `pick` is a row or a card by its number, `part` is a part of a lock, `do` is a command,
    `room` is a room of the map, `clue` is a clue by its place in the view, `round` is a round of a plan and `ask`
    is something that can be explained.
    """

    kind: str = ""
    value: str = ""

    @property
    def at(self) -> Pos:
        x, y, z = map(int, self.value.split(","))
        return x, y, z


def room_target(at: Pos) -> Target:
    return Target("room", ",".join(map(str, at)))


def linked(row: Row, kind: str, value: object) -> Row:
    """The row as something to click."""
    return [(text, f"{style} @{kind}:{value}") for text, style in row]
