"""Measuring, clipping and wrapping text by terminal cells."""

import re
from collections.abc import Sequence
from functools import lru_cache

import wcwidth

from underlock.text import harmless

Span = tuple[str, str]  # text, and its style
Row = Sequence[Span]

# Anything but ASCII and the narrow signs that the game itself draws with.
_COMPLEX = re.compile("[^ -~¹²³·°≈•…×←-↓\u2500-\u25cf]")
_MOST = 4000  # characters; no panel holds more


RIGHT_HALF = "\0"  # of a wide character
_PRIVATE = range(0xE000, 0xF900)

# A cell is one character, so that a row is a string. A private-use character stands in for a complex one.
_stand_ins: dict[str, str] = {}
_originals: dict[int, str] = {ord(RIGHT_HALF): ""}


def _stand_in(grapheme: str) -> str:
    if grapheme not in _stand_ins and len(_stand_ins) < len(_PRIVATE):
        code = _PRIVATE[len(_stand_ins)]
        _stand_ins[grapheme], _originals[code] = chr(code), grapheme
    return _stand_ins.get(grapheme, "?")


@lru_cache(maxsize=1024)
def _complex_cells(text: str) -> str:
    graphemes = wcwidth.iter_graphemes(harmless(text[:_MOST]))
    return "".join([
        grapheme if is_simple(grapheme) else (_stand_in(grapheme) + RIGHT_HALF)[: max(0, wcwidth.width(grapheme))]
        for grapheme in graphemes
    ])  # fmt: skip


def is_simple(text: str) -> bool:
    """Whether each character is known to take one cell."""
    return not _COMPLEX.search(text)


def cells(text: str) -> str:
    """The text as one character for each cell, and with no control characters."""
    return _complex_cells(text) if _COMPLEX.search(text) else text


def spelt(row: str) -> str:
    """From cells back to text."""
    return row.translate(_originals)


@lru_cache(maxsize=512)
def width(text: str) -> int:
    return len(cells(text))


def clip(text: str, most: int) -> str:
    parts = cells(text)
    if len(parts) <= most:
        return text
    return spelt(parts[: most - 1 - (parts[most - 1] == RIGHT_HALF)]) + "…" if most > 1 else ""


@lru_cache(maxsize=512)
def wrap(text: str, most: int) -> tuple[str, ...]:
    return tuple(row[0][0] for row in flow(((text, ""),), most))


@lru_cache(maxsize=256)
def flow(spans: tuple[Span, ...], most: int) -> tuple[Row, ...]:
    """Styled phrases as one wrapped paragraph. Library wrappers take one style, and ten times as long."""
    rows: list[list[Span]] = [[]]
    used = 0
    for text, style in spans:
        line, measure = "", len if is_simple(text) else width
        for word in harmless(text[:_MOST]).split():
            for piece in wcwidth.wrap(word, most) if measure(word) > most else (word,):
                size = measure(piece)
                if used and used + 1 + size > most:
                    rows[-1] += [(line, style)] if line else []
                    rows.append([])
                    line, used = "", 0
                line += " " + piece if used else piece
                used += size + bool(used)
        rows[-1] += [(line, style)] if line else []
    return tuple(row for row in rows if row)


def paragraph(text: str, style: str, most: int) -> list[Row]:
    return [[(line, style)] for line in wrap(text, most)]


def row_width(row: Row) -> int:
    return sum([width(text) for text, _ in row])


def centred(row: Row, most: int) -> Row:
    return [(" " * ((most - row_width(row)) // 2), ""), *row]


def spread(left: Row, right: Row, most: int) -> Row:
    """A row with `left` at one end and `right` at the other. The last span of `left` is clipped if they do not fit."""
    spare = most - row_width(right) - row_width(left[:-1])
    text, style = left[-1]
    text = clip(text, spare - bool(right))
    return [*left[:-1], (text + " " * (spare - width(text)), style), *right]
