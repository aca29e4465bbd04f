"""Drawing one room as a tile: a block once it has been visited, and fog until then."""

from functools import lru_cache
from typing import NamedTuple

from underlock.ui.cells import Row, Span, clip, width


class Tile(NamedTuple):
    """A room on the map, with one place for a sign and one for a number. In fog, the sign takes the middle."""

    seen: bool = False
    sign: Span | None = None
    number: Span | None = None
    name: str = ""
    ground: str = "tile"  # of a room that has been seen: how the lamp lights it
    lit: bool = False  # picked out, as a room that is heard or that proves something
    pointed: bool = False


@lru_cache(maxsize=128)
def tile_rows(tile: Tile, size: int, height: int, colour: str) -> tuple[Row, ...]:
    rows = _block(tile, size, height, colour) if tile.seen else _fog(tile, size, height)
    if tile.pointed:
        return tuple(
            [("".join(text for text, _ in row).replace("░", " ").replace("▒", " "), "key reverse")] for row in rows
        )
    return tuple(rows)


def _fog(tile: Tile, size: int, height: int) -> list[Row]:
    fog, style = ("▒", "tip dim") if tile.lit else ("░", "fog")
    rows: list[Row] = [[(fog * size, style)]] * height
    if tile.sign:
        text, ink = tile.sign
        text = text.center(3)
        side = fog * ((size - len(text)) // 2)
        rows[height // 2] = [(side, style), (text, ink), (side, style)]
    return rows


def _block(tile: Tile, size: int, height: int, colour: str) -> list[Row]:
    ground, inside = "picked" if tile.lit else tile.ground, size - 2
    # Where the terminal has background colours the block needs no brackets, so the "edge" style hides them.
    edge = f"{'tip bold' if tile.lit else colour + ' dim'} edge {ground}"
    (sign, sign_ink), (number, number_ink) = tile.sign or (" ", ""), tile.number or (" ", "")
    ends = "<>" if tile.lit else "[]"
    middle: Row = [
        (ends[0], edge),
        (sign, f"{sign_ink} {ground}"),
        (number.rjust(2), f"{number_ink} {ground}"),
        (ends[1], edge),
    ]
    if len(sign) > 1:  # a monster, whose braces take the place of the brackets
        middle = list(middle[1:3])
    pad = (" " * ((size - 5) // 2), ground)
    middle = [*middle[:1], pad, *middle[1:-1], pad, *middle[-1:]] if len(sign) == 1 else [pad, *middle, pad]
    if height == 1:
        return [middle]
    first, _, last = tile.name.rpartition(" ") if width(tile.name) > inside else ("", "", tile.name)
    names = {-1: first, 1: last}
    rows: list[Row] = []
    for line in range(-(height // 2), height // 2 + 1):
        name = clip(names.get(line, ""), inside)
        name = (" " * ((inside - width(name)) // 2) + name) if name else ""
        text = name + " " * (inside - width(name))
        rows.append(
            [(ends[0], edge), (text, f"{'bone' if ground == 'glow3' else 'quiet'} {ground}"), (ends[1], edge)]
            if line
            else middle
        )
    return rows
