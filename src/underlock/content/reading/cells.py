"""Splitting a table's lines into cells, whichever separator and quoting it uses."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice

from msgspec import Struct

from underlock.content.reading.figures import is_figure
from underlock.content.reading.source import Source, is_comment

MAX_ROWS = 10_000
MAX_PREAMBLE = 10  # rows of title and header

_SEPARATORS = "\t;,|"
_SAMPLE = 100


class Row(Struct):
    line: int
    cells: list[str]
    separator: str

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def read_rows(source: Source) -> list[Row] | None:
    """The rows that hold something, up to a little past the limit."""
    lines = source.lines()
    if lines is None:
        return None
    remaining: Iterator[tuple[int, str]]
    remaining = ((n, line) for n, line in enumerate(lines, 1) if line.strip(" \t,;") and not is_comment(line))
    body = list(islice(remaining, _SAMPLE))
    separator = ""
    if body and (declared := re.fullmatch('"?sep=(.)"?', body[0][1].strip(" "), re.IGNORECASE)):
        separator, body = declared[1], body[1:]
    if not separator or separator not in _SEPARATORS:
        separator = _best_separator([line for _, line in body])
    rows = []
    remaining = chain(body, remaining)
    for number, line in remaining:
        cells = _split_record(source, number, line, remaining, separator)
        row = Row(number, cells, separator)
        if len(cells) == 1 and any(other in line for other in _SEPARATORS):
            # A line typed into a file that was exported with another separator.
            other = _best_separator([line])
            if _fit(_split(line, other)) == 3:
                row = Row(number, _split(line, other), other)
        if row.cells and not (len(row.cells) == 1 and is_comment(row.cells[0])):
            rows.append(row)
        if len(rows) > MAX_ROWS + MAX_PREAMBLE:
            break
    margin = min((next(i for i, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    if margin:
        source.warn(rows[0].line, "The first column is empty, so the table is read from where it begins.")
    return [Row(row.line, row.cells[margin:], row.separator) for row in rows]


def _split(line: str, separator: str) -> list[str]:
    if '"' in line:
        try:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error:  # a quoted field of over 128 KiB
            cells = line.split(separator)
    else:
        cells = line.split(separator)
    cells = [" ".join(cell.split()) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _split_record(
    source: Source, number: int, line: str, remaining: Iterator[tuple[int, str]], separator: str
) -> list[str]:
    """A quoted field may run over a few lines."""
    if '"' not in line:
        return _split(line, separator)
    for _ in range(5):
        # If a quotation is still open, a separator added at the end is swallowed by it.
        if _split(f"{line}{separator}end", separator)[-1] == "end":
            return _split(line, separator)
        more = next(remaining, (0, ""))[1]
        if _fit(_split(more, separator)) == 3 and more.count('"') % 2 == 0:
            break  # that is a row of its own
        line += " " + more
    source.error(number, "A quotation mark is opened and never closed.")
    return []


def _fit(cells: list[str]) -> int:
    """How much these cells look like a row that was split in the right places."""
    if len(cells) < 2:
        return 0
    if any(cell.endswith((",", ";")) for cell in cells[:1] + cells[-2:-1]) and len(cells) == 2:
        return 1
    return 3 if any(map(is_figure, cells[1:])) else 2


def _best_separator(lines: list[str]) -> str:
    def merit(separator: str) -> tuple[int, int]:
        rows = [_split(line[:2000], separator) for line in lines]
        leftovers = sum(cell.endswith((",", ";")) for row in rows for cell in row)
        return sum(map(_fit, rows)), -leftovers

    present = [separator for separator in _SEPARATORS if any(separator in line for line in lines)]
    return max(present, key=merit, default=",")
