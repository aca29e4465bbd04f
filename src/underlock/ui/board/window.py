"""Which rooms of a level are on show, and how large each is. A level larger than its panel scrolls."""

from functools import lru_cache

from msgspec import Struct

from underlock.core.model.facts import Floor
from underlock.core.space import Pos

# A room's width and height. One column or row stands between two rooms, for the wall.
_SIZES = (
    (17, 7), (15, 6), (13, 6), (15, 5), (13, 5), (11, 5), (11, 4), (9, 4),
    (11, 3), (9, 3), (7, 3), (7, 2), (5, 2), (5, 1),
)  # fmt: skip


class Window(Struct, frozen=True):
    storey: int
    left: int
    top: int
    columns: int
    rows: int
    room_width: int
    room_height: int
    beyond: str  # an arrow for each side on which there is more

    @property
    def width(self) -> int:
        """With the outer walls."""
        return self.columns * (self.room_width + 1) + 1

    @property
    def height(self) -> int:
        return self.rows * (self.room_height + 1) + 1

    def corner(self, at: Pos) -> tuple[int, int] | None:
        """Where the walls to the north and west of a room meet, if the room is on show."""
        column, row = at[0] - self.left, at[1] - self.top
        if at[2] != self.storey or not (0 <= column < self.columns and 0 <= row < self.rows):
            return None
        return column * (self.room_width + 1), row * (self.room_height + 1)


def window_on(floor: Floor, focus: Pos, across: int, down: int) -> Window:
    size, (columns, rows) = _fit(floor.width, floor.height, across, down)
    left, top = _scroll(focus[0], columns, floor.width), _scroll(focus[1], rows, floor.height)
    hidden = left, top, floor.height - top - rows, floor.width - left - columns
    beyond = "".join(arrow for arrow, count in zip("←↑↓→", hidden, strict=True) if count)
    return Window(focus[2], left, top, columns, rows, *size, beyond)


@lru_cache(maxsize=8)
def _fit(width: int, height: int, across: int, down: int) -> tuple[tuple[int, int], tuple[int, int]]:
    """The size of a room, and the columns and rows of rooms that then fit."""

    def fitting(size: tuple[int, int]) -> tuple[int, int]:
        return min(width, (across - 1) // (size[0] + 1)), min(height, max(1, (down - 1) // (size[1] + 1)))

    whole = [size for size in _SIZES if fitting(size) == (width, height)]
    # A level that must scroll anyway keeps rooms of two rows, unless that would leave most of its height off the panel.
    size = whole[0] if whole else _SIZES[-2 if fitting(_SIZES[-2])[1] == height else -1]
    return size, fitting(size)


def _scroll(focus: int, shown: int, size: int) -> int:
    """The first room on show. It moves in jumps, so that most steps leave the board still."""
    jump = max(1, shown // 2)
    return max(0, min(size - shown, (focus - (shown - jump) // 2) // jump * jump))
