"""Measuring, clipping and wrapping text by terminal cells."""

import re
from collections.abc import Sequence
from functools import lru_cache

import wcwidth

from underlock.text import harmless

Span = tuple[str, str]  # text, and its style
Row = Sequence[Span]

# Anything but ASCII and the narrow signs that the game itself draws with.
_COMPLEX = re.compile("[^ -~·°≈•…×←-↓\u2500-\u25c6]")
_MOST = 4000  # characters; no panel holds more


@lru_cache(maxsize=1024)
def _graphemes(text: str) -> tuple[str, ...]:
    cells: list[str] = []
    for grapheme in wcwidth.iter_graphemes(harmless(text[:_MOST])):
        cells += [grapheme, ""][: max(0, wcwidth.width(grapheme))]
    return tuple(cells)


def cells(text: str) -> Sequence[str]:
    """One entry for each cell, with "" for the right half of a wide character, and no control characters."""
    return _graphemes(text) if _COMPLEX.search(text) else text


def width(text: str) -> int:
    return len(cells(text))


def clip(text: str, most: int) -> str:
    parts = cells(text)
    if len(parts) <= most:
        return text
    return "".join(parts[: most - 1 - (parts[most - 1] == "")]) + "…" if most > 1 else ""


@lru_cache(maxsize=512)
def wrap(text: str, most: int) -> tuple[str, ...]:
    return tuple(row[0][0] for row in flow(((text, ""),), most))


@lru_cache(maxsize=256)
def flow(spans: tuple[Span, ...], most: int) -> tuple[Row, ...]:
    """Styled phrases as one wrapped paragraph. Library wrappers take one style, and ten times as long."""
    rows: list[list[Span]] = [[]]
    used = 0
    for text, style in spans:
        line = ""
        for word in harmless(text[:_MOST]).split():
            for piece in wcwidth.wrap(word, most) if width(word) > most else (word,):
                size = width(piece)
                if used and used + 1 + size > most:
                    rows[-1] += [(line, style)] * bool(line)
                    rows.append([])
                    line, used = "", 0
                line += " " + piece if used else piece
                used += size + bool(used)
        rows[-1] += [(line, style)] * bool(line)
    return tuple(row for row in rows if row)


def paragraph(text: str, style: str, most: int) -> list[Row]:
    return [[(line, style)] for line in wrap(text, most)]


def row_width(row: Row) -> int:
    return sum([width(text) for text, _ in row])


def centred(row: Row, most: int) -> Row:
    return [(" " * ((most - row_width(row)) // 2), ""), *row]


def spread(left: Row, right: Row, most: int) -> Row:
    """One part at each end. The last span of the left gives way."""
    spare = most - row_width(right) - row_width(left[:-1])
    text, style = left[-1]
    text = clip(text, spare - bool(right))
    return [*left[:-1], (text + " " * (spare - width(text)), style), *right]
