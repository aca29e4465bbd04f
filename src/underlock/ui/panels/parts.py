"""What several panels are made of: pictures, bars, and stacking blocks into too little room."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from underlock.core.model.things import Picture
from underlock.ui.cells import Row, Span, width

# A block is some rows and their importance. When not all blocks fit, the least important are dropped first.
Block = tuple[Sequence[Row], int]
SPACE, FLAVOUR, PICTURE, USEFUL, VITAL = range(5)
GAP: Block = ([()], SPACE)


def margin(height: int) -> Block:
    """An empty row, in a panel that is tall enough to spare one."""
    return GAP if height > 17 else ([], SPACE)


@lru_cache(maxsize=16)
def picture_rows(picture: Picture, most: int, shade: str = "") -> tuple[Row, ...]:
    inks = {char: ink for ink, chars in picture.accents for char in chars}
    indent = " " * ((most - max(map(width, picture.rows), default=0)) // 2)
    return tuple(((indent, ""), *_inked(row, inks, picture.ink, shade)) for row in picture.rows)


def _inked(row: str, inks: dict[str, str], base: str, shade: str) -> Iterator[Span]:
    """Spaces go with the mark before them, which keeps the runs long and the frames small."""
    drawing = row.lstrip()
    yield row[: len(row) - len(drawing)], ""
    for ink, run in groupby(re.findall(r"\S\s*", drawing), lambda mark: inks.get(mark[0], base)):
        yield "".join(run), f"{ink} {shade}"


def bar(value: int, most: int, size: int, style: str) -> Row:
    filled = min(size, -(-value * size // max(1, most)))
    return [("■" * filled, style), ("·" * (size - filled), "quiet dim")]


def stack(height: int, top: list[Block], bottom: Sequence[Row] = ()) -> list[Row]:
    """Blocks from the top, and rows that keep to the bottom."""
    room = height - len(bottom)
    kept: dict[int, Sequence[Row]] = {}
    for index in sorted(range(len(top)), key=lambda index: -top[index][1]):
        rows, weight = top[index]
        if len(rows) > room and weight >= USEFUL:
            rows = rows[: max(0, room)]
        elif len(rows) > room >= 4 and weight == PICTURE:
            rows = rows[(len(rows) - room) // 2 :][:room]
        if len(rows) <= room:
            kept[index] = rows
            room -= len(rows)
    return [*(row for index in sorted(kept) for row in kept[index]), *[()] * room, *bottom]
