"""A frame as a grid of cells. Nothing can be drawn outside it, and no control character gets into it."""

from collections.abc import Iterable
from typing import NamedTuple

from underlock.ui.cells import Row, cells, clip, row_width


class Rect(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    def inset(self, across: int, down: int) -> "Rect":
        return Rect(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.chars = [[" "] * width for _ in range(height)]
        self.styles = [[""] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, style: str = "", right: int | None = None) -> int:
        """Write from column x, stopping before column `right`. Returns the column after the text."""
        parts = cells(text)
        right = self.width if right is None or right > self.width else right
        end = x + len(parts)
        if not (0 <= y < self.height and 0 <= x < right and parts):
            return end
        if end > right:
            parts, end = [*parts[: right - x - 1], parts[right - x - 1] if parts[right - x] else " "], right
        chars = self.chars[y]
        # Half of a wide character cannot stand alone.
        if not chars[x]:
            chars[x - 1] = " "
        if end < self.width and not chars[end]:
            chars[end] = " "
        chars[x:end] = parts
        self.styles[y][x:end] = [style] * (end - x)
        return end

    def row(self, x: int, y: int, row: Row, right: int | None = None) -> int:
        for text, style in row:
            x = self.put(x, y, text, style, right)
        return x

    def rows(self, rect: Rect, rows: Iterable[Row]) -> None:
        for y, row in zip(range(rect.y, rect.y + rect.h), rows, strict=False):
            self.row(rect.x, y, row, rect.x + rect.w)

    def blit(self, x: int, y: int, chars: list[str], styles: list[str]) -> None:
        """Copy a run of narrow cells that is known to fit."""
        self.chars[y][x : x + len(chars)] = chars
        self.styles[y][x : x + len(chars)] = styles

    def box(self, rect: Rect, style: str, title: Row = (), aside: Row = (), foot: Row = ()) -> Rect:
        """A panel's frame, with a title and an aside on top and a note below. Returns the space inside."""
        x, y, w, h = rect
        self.put(x, y, f"╭{'─' * (w - 2)}╮", style)
        self.put(x, y + h - 1, f"╰{'─' * (w - 2)}╯", style)
        for chars, styles in zip(self.chars[y + 1 : y + h - 1], self.styles[y + 1 : y + h - 1], strict=True):
            chars[x] = chars[x + w - 1] = "│"
            styles[x] = styles[x + w - 1] = style
        taken = row_width(aside) + 2 if aside else 0
        if aside:
            self.row(x + w - 1 - taken, y, [(" ", ""), *aside, (" ", "")])
        for line, row, most in ((y, title, w - 4 - taken), (y + h - 1, foot, w - 4)):
            if row:
                last = clip(row[-1][0], most - row_width(row[:-1])), row[-1][1]
                self.row(x + 1, line, [(" ", ""), *row[:-1], last, (" ", "")])
        return rect.inset(2, 1)

    def text(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self.chars)
