"""A frame as a grid of cells. Nothing can be drawn outside it, and no control character gets into it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from underlock.ui.cells import RIGHT_HALF, Row, Span, cells, clip, row_width, spelt
from underlock.ui.mouse import Target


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


@lru_cache(maxsize=192)
def _flattened(row: tuple[Span, ...]) -> tuple[str, str, tuple[tuple[int, int, Target], ...]]:
    """A row's characters, style codes and mouse targets.

    It is cached, since most rows were in the previous frame too.
    """
    chars = styles = last = ""
    targets: list[tuple[int, int, Target]] = []
    for text, marked in row:
        parts, (style, _, target) = cells(text), marked.partition(" @")
        if target and target == last:  # one target for all the spans of a link
            targets[-1] = targets[-1][0], targets[-1][1] + len(parts), targets[-1][2]
        elif target:
            targets.append((len(chars), len(parts), Target(*target.split(":", 1))))
        last = target
        chars += parts
        styles += CODES[style] * len(parts)
    return chars, styles, tuple(targets)


class Canvas:
    def __init__(self, width: int, height: int, *, is_ascii: bool = False) -> None:
        self.width, self.height = width, height
        self.is_ascii = is_ascii  # it will be shown without block characters
        self.chars = [" " * width] * height
        self.styles = [CODES[""] * width] * height
        self.targets: list[tuple[Rect, Target]] = []  # the later lie over the earlier

    def copy_from(self, other: "Canvas") -> None:
        """Take all that is on another canvas of this size, in place of what is on this one."""
        self.chars, self.styles, self.targets = other.chars[:], other.styles[:], other.targets[:]

    def target_at(self, x: int, y: int) -> Target:
        hits = (target for r, target in reversed(self.targets) if r.x <= x < r.x + r.w and r.y <= y < r.y + r.h)
        return next(hits, Target())

    def put(self, x: int, y: int, text: str, style: str = "", right: int | None = None) -> None:
        self.row(x, y, ((text, style),), right)

    def row(self, x: int, y: int, row: Row, right: int | None = None) -> None:
        """Write from column x, stopping before column `right`."""
        chars, styles, targets = _flattened(tuple(row))
        room = (self.width if right is None or right > self.width else right) - x
        if chars and 0 <= y < self.height and x >= 0 and room > 0:
            if len(chars) > room:
                chars, styles = chars[: room - (chars[room] == RIGHT_HALF)].ljust(room), styles[:room]
            self.blit(x, y, chars, styles)
            if targets:
                self.targets += [(Rect(x + at, y, min(size, room - at), 1), target) for at, size, target in targets]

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
        self.targets.append((rect, Target()))
        side, inks = f"│{' ' * (w - 2)}│", f"{CODES[style]}{CODES[''] * (w - 2)}{CODES[style]}"
        for line in range(y + 1, y + h - 1):
            self.blit(x, line, side, inks)
        self.blit(x, y, *_edge("╭╮", w, style, tuple(title), tuple(aside)))
        self.blit(x, y + h - 1, *_edge("╰╯", w, style, tuple(foot), ()))
        return rect.inset(2, 1)

    def text(self) -> str:
        return "\n".join(spelt(row).rstrip() for row in self.chars)


@lru_cache(maxsize=64)
def _edge(corners: str, size: int, style: str, left: tuple[Span, ...], right: tuple[Span, ...]) -> tuple[str, str]:
    """The top or bottom of a frame. The label on the left gives way to the one on the right."""
    space = " ", ""
    right = (space, *right, space) if right else ()
    room = size - 2 - row_width(right)
    if left:
        left = space, *left[:-1], (clip(left[-1][0], room - 2 - row_width(left[:-1])), left[-1][1]), space
    line = "─" * (room - row_width(left)), style
    edge = Canvas(size, 1)
    edge.row(0, 0, ((corners[0], style), *left, line, *right))
    edge.put(size - 1, 0, corners[1], style)
    return edge.chars[0], edge.styles[0]
