"""Rows that are not one to a line: several run together, or one is broken in two."""

from collections import Counter
from itertools import pairwise

from underlock.content.reading.cells import Row
from underlock.content.reading.figures import is_figure
from underlock.content.reading.source import Source
from underlock.text import excerpt

_WIDTHS = (2, 3, 4)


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
