"""A table with named columns: its title and header, and what is missing or extra."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from underlock.content.reading.cells import MAX_PREAMBLE, MAX_ROWS, Row, read_rows
from underlock.content.reading.figures import is_figure, read_figure
from underlock.content.reading.shapes import one_to_a_row, usual_width, without_broken_rows
from underlock.content.reading.source import Source
from underlock.text import excerpt, listed, plural

T = TypeVar("T")
Headings = Mapping[str, tuple[str, ...]]  # for each column, the names that a header may give it

_TITLE = r"(the |my |list of )?(item|enemy|enemie|monster)s?( ?(list|table|names?))?:?"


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
