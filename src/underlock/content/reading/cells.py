"""Splitting a table's lines into cells, whichever separator and quoting it uses."""

import csv
import re
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from underlock.content.reading.figures import is_figure
from underlock.content.reading.source import Source, is_comment
from underlock.text import excerpt

MAX_ROWS = 10_000
MAX_PREAMBLE = 10  # rows of title and header

_SEPARATORS = "\t;,|"
_SAMPLE = 100


class Row(Struct):
    line: int
    cells: list[str]
    separator: str
    open_ended: bool = False  # its line ends with the separator

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def read_rows(source: Source) -> list[Row] | None:
    """The rows that hold something, up to a little past the limit."""
    lines = source.lines()
    if lines is None:
        return None
    separator, at = _separator_of(lines)
    rows: list[Row] = []
    while at < len(lines) and len(rows) <= MAX_ROWS + MAX_PREAMBLE:
        number, line = at + 1, lines[at]
        if is_comment(line):
            cells, used = list[str](), 1
            _doubt_comment(source, number, line, separator)
        else:
            cells, used = _record(source, lines, at, separator) if line.strip(" \t,;") else ([], 1)
        at += used
        row = Row(number, cells, separator, line.rstrip(" ").endswith(separator))
        if len(cells) == 1 and any(other in line for other in _SEPARATORS):
            # A line typed into a file that was exported with another separator.
            other = _best_separator([line])
            if _fit(_split(line, other)) == 3:
                row = Row(number, _split(line, other), other)
        if row.cells and not (len(row.cells) == 1 and is_comment(row.cells[0])):
            rows.append(row)
    margin = min((next(i for i, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    if margin:
        source.warn(rows[0].line, "The first column is empty, so the table is read from where it begins.")
    return [replace(row, cells=row.cells[margin:]) for row in rows]


def _separator_of(lines: list[str]) -> tuple[str, int]:
    """The separator, and how many lines to pass over because they declare it."""
    body = list(
        islice(((n, line) for n, line in enumerate(lines, 1) if line.strip(" \t,;") and not is_comment(line)), _SAMPLE)
    )
    declared = re.fullmatch('"?sep=(.)"?', body[0][1].strip(" "), re.IGNORECASE) if body else None
    if declared and declared[1] in _SEPARATORS:
        return declared[1], body[0][0]
    return _best_separator([line for _, line in body[bool(declared) :]]), body[0][0] if declared else 0


def _doubt_comment(source: Source, number: int, line: str, separator: str) -> None:
    if _fit(_split(line[:2000], separator)) == 3 or re.match(r"\s*#[0-9]", line):
        message = f"{excerpt(line.strip())} has the shape of a row, but it is a comment and is left out."
        source.warn(number, f"{message} To begin a name with #, put the name in quotation marks.")


def _split(line: str, separator: str) -> list[str]:
    if '"' in line:
        try:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error:  # a quoted field of over 128 KiB
            cells = line.split(separator)
    else:
        cells = line.split(separator)
    return _tidied(cells)


def _record(source: Source, lines: list[str], at: int, separator: str) -> tuple[list[str], int]:
    """The cells of the row that begins on this line, and how many lines it takes. A quoted field may take many."""
    # If a quotation is still open, a separator added at the end is swallowed by it.
    if '"' not in lines[at] or _split(f"{lines[at]}{separator}end", separator)[-1] == "end":
        return _split(lines[at], separator), 1
    # Strict parsing tells a field of many lines from a quotation mark that was left open.
    onward = (re.sub(f'" +(?={re.escape(separator)}|$)', '"', lines[n]) + "\n" for n in range(at, len(lines)))
    reader = csv.reader(onward, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return _tidied(next(reader)), reader.line_num
    except csv.Error:
        source.error(at + 1, "A quotation mark is opened and never closed.")
        return [], 1


def _tidied(cells: list[str]) -> list[str]:
    cells = [" ".join(cell.split()) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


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
