"""A table with named columns: its title and header, and what is missing or extra."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import TypeVar

from underlock.content.reading.cells import MAX_PREAMBLE, MAX_ROWS, Row, read_rows
from underlock.content.reading.figures import is_figure, read_figure
from underlock.content.reading.source import Source
from underlock.text import excerpt, listed, plural

T = TypeVar("T")
Headings = Mapping[str, tuple[str, ...]]  # for each column, the names that a header may give it

_TITLE = r"(the |my |list of )?(item|enemy|enemie|monster)s?( ?(list|table|names?))?:?"
_WIDTHS = (2, 3, 4)


def squashed(text: str) -> str:
    """Letters alone, in lower case, and without any remark in brackets."""
    return re.sub(r"\([^()]*\)|[\W_]", "", text.lower())


def without_remark(cell: str) -> str:
    return re.split(" (?:#|//)", cell, maxsplit=1)[0].rstrip(",; ")


class Table:
    def __init__(self, source: Source, headings: Headings, is_name: Callable[[str], bool]) -> None:
        self.source, self.headings = source, headings
        self.columns: dict[str, int] = {}  # empty where there is no header
        self.rows: list[Row] = []
        self._header_width = 0
        self._defaulted: dict[str, list[int]] = {}
        faults = len(source.report.errors)
        rows = read_rows(source)
        if rows is None:
            return
        rows = self._after_header(rows) if any(map(self._is_header, rows[:MAX_PREAMBLE])) else rows
        rows = one_to_a_row(source, without_broken_rows(source, rows), self._header_width)
        rows = rows if self.columns else self._after_title(rows, is_name)
        if len(rows) > 1 and squashed(rows[-1].cells[0][:60]) in ("total", "totals", "sum", "grandtotal"):
            source.warn(rows.pop().line, "Read as a spreadsheet's total, not as a row.")
        if len(rows) > MAX_ROWS:
            source.error(rows[MAX_ROWS].line, f"The table has more rows than the limit of {MAX_ROWS:,}.")
        elif rows:
            self.rows = rows
        elif len(source.report.errors) == faults:
            source.error(None, "The table is empty: it has no rows.")
        self.width = usual_width(rows)

    def _column_named(self, cell: str) -> str | None:
        word = squashed(cell[:60])
        return next((column for column, names in self.headings.items() if word in names), None)

    def _is_header(self, row: Row) -> bool:
        named = set(map(self._column_named, row.cells[:50])) - {None}
        if not named or any(map(is_figure, row.cells)):
            return False
        # One such word alone may be a name: "Monster,Grr,lots,p" is a row with a fault.
        return len(named) > 1 or "name" in map(squashed, row.cells) or (len(row.cells) == 2 and named != {"name"})

    def _after_header(self, rows: list[Row]) -> list[Row]:
        headers = [row for row in rows[:MAX_PREAMBLE] if self._is_header(row)]
        header = max(headers, key=lambda row: len(row.cells))
        at, self._header_width = rows.index(header), len(header.cells)
        for row in rows[:at]:
            if len(row.cells) == len(header.cells) and any(map(is_figure, row.cells[1:])):
                self.source.error(row.line, f"This row stands above the header, which is on line {header.line}.")
        # Where two headings could mean one column, the one that comes earlier in the column's list of names is used.
        claims = sorted(
            (self.headings[column].index(squashed(cell[:60])), index, column)
            for index, cell in enumerate(header.cells)
            if (column := self._column_named(cell))
        )
        for _, index, column in claims:
            first = self.columns.setdefault(column, index)
            if first != index and squashed(header.cells[first]) == squashed(header.cells[index]):
                self.source.error(header.line, f"Two columns are named {excerpt(header.cells[index])}.")
        if "name" not in self.columns and 0 not in self.columns.values():
            self.columns["name"] = 0
        if "name" not in self.columns:
            self.source.error(header.line, 'The header has no column called "name".')
            return []
        return [row for row in rows[at + 1 :] if row.cells != header.cells]

    def _after_title(self, rows: list[Row], is_name: Callable[[str], bool]) -> list[Row]:
        wide = 2 * sum(len(row.cells) > 1 for row in rows) >= len(rows)
        titles = 0
        for row in rows[: min(MAX_PREAMBLE, len(rows) - 1)]:
            text = row.cells[0]
            if len(row.cells) > 1 or is_name(text) or not (wide or re.fullmatch(_TITLE, text.lower())):
                break
            advice = " If it begins the row on the next line, join the two lines." if row.open_ended else ""
            self.source.warn(row.line, f"Read as a title, not as a row: {excerpt(text)}.{advice}")
            titles += 1
        return rows[titles:]

    def count(self, column: int, test: Callable[[str], bool]) -> int:
        """In how many rows the cell of this column passes the test."""
        return sum(test(without_remark(row.cell(column))) for row in self.rows if row.cell(column))

    def text(self, row: Row, column: str) -> str:
        return row.cell(self.columns.get(column))

    def name(self, row: Row) -> str:
        name = self.text(row, "name")
        if not name:
            self.source.error(row.line, "The row has no name.")
        elif len(row.cells) == 1 and is_figure(name):
            self.source.error(row.line, f"The row has no name, only the number {excerpt(name)}.")
        elif len(row.cells) == 1 and re.search(r"[:=] ?[0-9]+$|(?i:potion|gold) [0-9]+$", name):
            self.source.error(row.line, f"Put a comma between the name and the number in {excerpt(name)}.")
        return name

    def figure(self, row: Row, column: str, low: int, default: int) -> int:
        cell = without_remark(self.text(row, column))
        if not cell:
            self.default(row, column, default)
            return default
        after = row.cell(self.columns[column] + 1)
        overflow = len(row.cells) > self.width or after.startswith("0")
        try:
            if row.separator == "," and overflow and re.fullmatch("[0-9]{3}", after):
                raise ValueError(f'"{cell},{after}" could be one number or two. Write it with digits alone.')
            return read_figure(cell, column, low, comma_groups=row.separator == ",")
        except ValueError as error:
            self.source.error(row.line, str(error))
            return default

    def kind(self, row: Row, kinds: Mapping[str, T], advice: str) -> T | None:
        cell = without_remark(self.text(row, "type"))
        if cell and squashed(cell) not in kinds:
            self.source.error(row.line, f"Unknown type {excerpt(cell)}. Use {advice}.")
        return kinds.get(squashed(cell))

    def default(self, row: Row, column: str, default: object) -> None:
        self._defaulted.setdefault(f"No {column} is given, so it is {default}", []).append(row.line)

    def finish(self) -> None:
        """Warn, once for each cause, of what was defaulted and what was left unread."""
        used = set(self.columns.values())
        for row in self.rows:
            if extra := [str(i + 1) for i, cell in enumerate(row.cells[:20]) if cell and i not in used]:
                self._defaulted.setdefault(f"Extra column {listed(extra)} is ignored", []).append(row.line)
        for message, lines in self._defaulted.items():
            more = f" (here and in {plural(len(lines) - 1, 'more row')})" if len(lines) > 1 else ""
            self.source.warn(lines[0], f"{message}{more}.")


def usual_width(rows: list[Row]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0] if rows else 0


def one_to_a_row(source: Source, rows: list[Row], headed: int) -> list[Row]:
    """Part the lines that hold several rows. `headed` is the header's width, or 0 if there is none."""
    usual, parted = headed or usual_width(rows), []
    for row in rows:
        width = next((width for width in ([headed] if headed else _WIDTHS) if _repeats(row.cells, width)), 0)
        # Two rows on every line could equally be one row with extra columns, which gets its own warning.
        if width and (len(row.cells) > 2 * width or len(rows) == 1 or usual == width):
            starts = range(0, len(row.cells), width)
            source.warn(row.line, f"The line is read as {len(starts)} rows. Give each a line of its own.")
            parted += [Row(row.line, row.cells[start : start + width], row.separator) for start in starts]
        else:
            parted.append(row)
    return parted


def _repeats(cells: list[str], width: int) -> bool:
    """Whether the cells are groups of this width, each with a name first and numbers in the same places."""
    if len(cells) < 2 * width or len(cells) % width:
        return False
    shapes = {tuple(map(is_figure, cells[start : start + width])) for start in range(0, len(cells), width)}
    named = all(len(name) > 1 and not is_figure(name) for name in cells[::width])
    return named and len(shapes) == 1 and any(shapes.pop())


def without_broken_rows(source: Source, rows: list[Row]) -> list[Row]:
    """Report each row that stops at a separator and goes on in the next line, and leave both halves out."""
    widths, broken = Counter(len(row.cells) for row in rows), set()
    for first, second in pairwise(rows):
        whole = len(first.cells) + len(second.cells)
        # The second half alone may look like a short row, so there must be more whole rows than rows like it.
        fits = widths[whole] >= widths[len(second.cells)] or is_figure(second.cells[0])
        if first.open_ended and fits and first.line not in broken and not any(map(is_figure, first.cells)):
            broken |= {first.line, second.line}
            source.error(
                first.line,
                f"The row for {excerpt(first.cells[0])} seems to go on in line {second.line}. Join the two lines.",
            )
    return [row for row in rows if row.line not in broken]
