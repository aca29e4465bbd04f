"""Drawing one room as a block of any size: a word along its top, and a figure in its middle."""

from functools import lru_cache
from typing import NamedTuple

from underlock.ui.cells import Row, Span, clip, width, wrap

# Where a terminal has no background colours, each ground is shown by a texture and an ink instead.
_TEXTURES = {
    "unknown": ("·", "fog"),
    "special": ("·", "fog"),
    "heard": ("░", "tip dim"),
    "pinned": ("/ ", "violet dim"),
    "shared": ("x ", "water"),
}

# Each sign is three cells high. A row of a glyph is ended by a bar.
_NUMERALS = {
    sign: glyph.split("|")
    for sign, glyph in {
        "0": "█▀█|█ █|▀▀▀", "1": "▄█ | █ |▀▀▀", "2": "▀▀█|█▀▀|▀▀▀", "3": "▀▀█| ▀█|▀▀▀", "4": "█ █|▀▀█|  ▀",
        "5": "█▀▀|▀▀█|▀▀▀", "6": "█▀▀|█▀█|▀▀▀", "7": "▀▀█|  █|  ▀", "8": "█▀█|█▀█|▀▀▀", "9": "█▀█|▀▀█|▀▀▀",
        "-": "  |▀▀|  ", "+": " ▄ |▀█▀|   ", "/": " █|▄▀|▀ ", "#": " |#| ",
    }.items()
}  # fmt: skip
# For each threat: the rows above and below its figure, and what stands on each side of the figure.
_SHAPES = {
    1: (" ▄███▄ ", "█", " ▀███▀ "),
    2: ("  ▄█▄  ", "▄", "▀▀▀▀▀▀▀"),
    3: ("▄▄▄▄▄▄▄", "█", "▀▀▀▀▀▀▀"),
    4: ("  ▄█▄  ", "█", "  ▀█▀  "),
}


class Tile(NamedTuple):
    ground: str = "unknown"
    word: Span | None = None
    weight: Span | None = None  # in the corner, for a room that is heard
    figure: Span | None = None
    is_noise: bool = False  # the figure is a clue's, and is drawn large where there is room
    threat: int = 0  # its shape is drawn large where there is room
    name: str = ""  # of the room or its monster, where there is room
    more: Span | None = None  # beside the figure, for a room that has other clues than its noise
    lurks: bool = False  # a monster is known to be there, which a figure alone would not tell from a noise


@lru_cache(maxsize=256)
def tile_rows(tile: Tile, size: int, height: int, large: bool) -> tuple[Row, ...]:
    """Without `large`, nothing is drawn with half blocks."""
    if height == 1:
        return (_line(tile, size, 0, _in_one_row(tile._replace(figure=tile.figure or tile.more), size)),)
    if tile.lurks and not tile.word and tile.figure:
        room = size - (width(tile.weight[0]) if tile.weight else 0)
        word = next((word for word in ("MONSTER", "FOE") if len(word) <= room), "")
        tile = tile._replace(word=(word, tile.figure[1]) if word else None)
    if tile.word and tile.weight and width(tile.word[0] + tile.weight[0]) > size:
        # The word keeps the top row, and the weight goes beside the figure.
        figure, weight = tile.figure or ("", ""), tile.weight
        if height == 2 and width(figure[0] + weight[0]) <= size:
            room = size - width(weight[0])
            below = [*_line(tile, room, 1, _figures(tile, room)), (weight[0], f"{weight[1]} {tile.ground}")]
            return _top(tile._replace(weight=None), size), below
    middle: list[Row] = [_figures(tile, size)] if tile.figure or tile.more else []
    if large and height > 3 and (drawn := _large(tile, size)):
        middle = drawn if not tile.more else [*drawn, [tile.more]] if height > 4 else middle
    spare = height - 1 - len(middle)
    # A name is whole, or its last word, or left out. In a small room it would be read with a figure, as "2 Cells".
    has_room = size > 6 and (height > 3 or not (tile.is_noise or tile.threat))
    forms = [wrap(name, size) for name in (tile.name, *tile.name.split()[-1:]) if has_room]
    fits = all(width(word) <= size for word in tile.name.split())
    names = next((lines for lines in forms if len(lines) <= min(2, spare) and fits), ())
    middle += [[(name, "quiet" if tile.ground in ("tile", "clear") else "stone")] for name in names]
    above = min((height - len(middle)) // 2, height - 1 - len(middle)) if middle else 1
    rows: list[Row] = [*[()] * max(0, above - 1), *middle]
    rows += [()] * (height - 1 - len(rows))
    return (_top(tile, size), *(_line(tile, size, line, row) for line, row in enumerate(rows, 1)))


def _figures(tile: Tile, size: int) -> Row:
    """Unless both fit with a cell to spare, the other clues are cut down to their sign, or rooms would run together."""
    if not (tile.figure and tile.more):
        return [span for span in (tile.figure, tile.more) if span]
    if width(tile.figure[0] + tile.more[0]) + 2 <= size:
        return [tile.figure, (" ", ""), tile.more]
    return [tile.figure, (tile.more[0][0], tile.more[1])][: 1 + (width(tile.figure[0]) < size)]


def _large(tile: Tile, size: int) -> list[Row]:
    text, style = tile.figure or ("", "")
    if tile.is_noise and set(text) <= set(_NUMERALS):
        rows = [" ".join(_NUMERALS[sign][line] for sign in text) for line in range(3)]
        return [[(row, style)] for row in rows] if len(rows[0]) <= size else []
    if tile.threat:
        top, side, bottom = _SHAPES[tile.threat]
        inside = "".join(sign for sign in text if sign.isascii()).center(3 if tile.threat in (2, 4) else 5)
        return [[(top, style)], [(side, style), (inside, f"{style} reverse"), (side, style)], [(bottom, style)]]
    return []


def _in_one_row(tile: Tile, size: int) -> Row:
    if tile.word and tile.figure and width(tile.figure[0]) + 2 <= size:
        room = size - width(tile.figure[0]) - 1
        return [
            (tile.word[0] if width(tile.word[0]) <= room else tile.word[0][0], tile.word[1]),
            (" ", ""),
            tile.figure,
        ]
    return [span] if (span := tile.figure or tile.word) else []


def _top(tile: Tile, size: int) -> Row:
    if not tile.weight:
        return _line(tile, size, 0, [(clip(tile.word[0], size), tile.word[1])] if tile.word else [])
    room = size - width(tile.weight[0])
    word = [(tile.word[0] if width(tile.word[0]) <= room else tile.word[0][0], tile.word[1])] if tile.word else []
    if size > 6:  # the word stays in the middle
        left = (
            _line(tile, size - 2 * width(tile.weight[0]), 0, word)
            if word and width(word[0][0]) <= 2 * room - size
            else None
        )
        if left:
            return [*_line(tile, size - room, 0, ()), *left, (tile.weight[0], f"{tile.weight[1]} {tile.ground}")]
    return [*_line(tile, room, 0, word), (tile.weight[0], f"{tile.weight[1]} {tile.ground}")]


def _line(tile: Tile, size: int, line: int, spans: Row) -> Row:
    """Spans in the middle of a row of the room's ground."""
    pattern, ink = _TEXTURES.get(tile.ground, (" ", ""))
    fill, style = (pattern * size)[line % len(pattern) :].ljust(size)[:size], f"{ink} edge {tile.ground}"
    if ink == "fog":  # it keeps off the sides, or the unknown rooms of a row would run together
        fill = f" {fill[1:-1]} "
    if not spans:
        return [(fill, style)]
    used = sum([width(text) for text, _ in spans])
    left = max(0, size - used) // 2
    # The texture keeps a cell clear of the words, so that they can be read without colour.
    before, after = fill[: max(0, left - 1)].ljust(left), fill[left + used + 1 :].rjust(max(0, size - used - left))
    return [(before, style), *[(text, f"{own} {tile.ground}") for text, own in spans], (after, style)]
