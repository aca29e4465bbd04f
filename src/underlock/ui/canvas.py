"""A frame as a grid of cells. Nothing can be drawn outside it, and no control character gets into it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from underlock.ui.cells import RIGHT_HALF, Row, Span, cells, clip, row_width, spelt


class Rect(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    def inset(self, across: int, down: int) -> "Rect":
        return Rect(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)


class _Codes(dict[str, str]):
    """One character for each style, so that the styles of a row are a string too."""

    def __missing__(self, style: str) -> str:
        self[style] = code = chr(len(self))
        STYLES[code] = style
        return code


STYLES: dict[str, str] = {}  # by their codes
CODES = _Codes()


@lru_cache(maxsize=512)
def _flattened(row: tuple[Span, ...]) -> tuple[str, str]:
    """Most rows of a frame were in the one before, so this is mostly remembered."""
    chars = styles = ""
    for text, style in row:
        parts = cells(text)
        chars += parts
        styles += CODES[style] * len(parts)
    return chars, styles


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.chars = [" " * width] * height
        self.styles = [CODES[""] * width] * height

    def put(self, x: int, y: int, text: str, style: str = "", right: int | None = None) -> None:
        self.row(x, y, ((text, style),), right)

    def row(self, x: int, y: int, row: Row, right: int | None = None) -> None:
        """Write from column x, stopping before column `right`."""
        chars, styles = _flattened(tuple(row))
        room = (self.width if right is None or right > self.width else right) - x
        if chars and 0 <= y < self.height and x >= 0 and room > 0:
            if len(chars) > room:
                chars, styles = chars[: room - (chars[room] == RIGHT_HALF)].ljust(room), styles[:room]
            self.blit(x, y, chars, styles)

    def blit(self, x: int, y: int, chars: str, styles: str) -> None:
        """Copy cells that are known to fit."""
        old, end = self.chars[y], x + len(chars)
        if RIGHT_HALF in old:  # half of a wide character cannot stand alone
            for edge in (x, end):
                if old[edge : edge + 1] == RIGHT_HALF:
                    old = f"{old[: edge - 1]}  {old[edge + 1 :]}"
        self.chars[y] = f"{old[:x]}{chars}{old[end:]}"
        old = self.styles[y]
        self.styles[y] = f"{old[:x]}{styles}{old[end:]}"

    def rows(self, rect: Rect, rows: Iterable[Row]) -> None:
        for y, row in zip(range(rect.y, rect.y + rect.h), rows, strict=False):
            self.row(rect.x, y, row, rect.x + rect.w)

    def box(self, rect: Rect, style: str, title: Row = (), aside: Row = (), foot: Row = ()) -> Rect:
        """A panel's frame, with a title and an aside on top and a note below. Returns the space inside."""
        x, y, w, h = rect
        self.put(x, y, f"╭{'─' * (w - 2)}╮", style)
        self.put(x, y + h - 1, f"╰{'─' * (w - 2)}╯", style)
        side, inks = f"│{' ' * (w - 2)}│", f"{CODES[style]}{CODES[''] * (w - 2)}{CODES[style]}"
        for line in range(y + 1, y + h - 1):
            self.blit(x, line, side, inks)
        taken = row_width(aside) + 2 if aside else 0
        if aside:
            self.row(x + w - 1 - taken, y, [(" ", ""), *aside, (" ", "")])
        for line, row, most in ((y, title, w - 4 - taken), (y + h - 1, foot, w - 4)):
            if row:
                last = clip(row[-1][0], most - row_width(row[:-1])), row[-1][1]
                self.row(x + 1, line, [(" ", ""), *row[:-1], last, (" ", "")])
        return rect.inset(2, 1)

    def text(self) -> str:
        return "\n".join(spelt(row).rstrip() for row in self.chars)
