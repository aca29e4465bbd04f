"""Which rooms of a level are on show, and how large each tile is. A map larger than its panel scrolls."""

from msgspec import Struct

from underlock.core.model.facts import Floor
from underlock.core.space import Pos

# A tile's width and height, and the length of a link across. A link down is one row.
_SIZES = (
    (17, 5, 3),
    (13, 5, 2),
    (15, 3, 3),
    (13, 3, 2),
    (11, 3, 2),
    (9, 3, 2),
    (9, 3, 1),
    (7, 3, 1),
    (7, 1, 2),
    (5, 1, 2),
    (5, 1, 1),
)


class Window(Struct, frozen=True):
    storey: int
    left: int
    top: int
    columns: int
    rows: int
    tile_width: int
    tile_height: int
    link: int
    beyond: str  # an arrow for each side on which there is more

    @property
    def width(self) -> int:
        return self.columns * (self.tile_width + self.link) - self.link

    @property
    def height(self) -> int:
        return self.rows * (self.tile_height + 1) - 1


def window_on(floor: Floor, focus: Pos, across: int, down: int) -> Window:
    def fitting(size: tuple[int, int, int]) -> tuple[int, int]:
        return min(floor.width, (across + size[2]) // (size[0] + size[2])), min(
            floor.height, (down + 1) // (size[1] + 1)
        )

    size = next((size for size in _SIZES if fitting(size) == (floor.width, floor.height)), _SIZES[-1])
    columns, rows = fitting(size)
    left, top = _scroll(focus[0], columns, floor.width), _scroll(focus[1], rows, floor.height)
    hidden = left, top, floor.height - top - rows, floor.width - left - columns
    beyond = "".join(arrow for arrow, count in zip("←↑↓→", hidden, strict=True) if count)
    return Window(focus[2], left, top, columns, rows, *size, beyond)


def _scroll(focus: int, shown: int, size: int) -> int:
    """The first room on show. It moves in jumps, so that most steps leave the map still."""
    jump = max(1, shown // 2)
    return max(0, min(size - shown, (focus - (shown - jump) // 2) // jump * jump))
