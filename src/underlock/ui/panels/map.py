"""The map panel: a tile for each room and a link for each passage, over the census or the legend."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from underlock.core.model.view import RoomView, View
from underlock.core.puzzle.grid import room_name
from underlock.core.space import Pos
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, paragraph
from underlock.ui.mouse import Target, room_target
from underlock.ui.panels.census import facts_rows
from underlock.ui.panels.marks import DOOR_STYLE, MEANINGS, Overlay, door_glyph, glyphs_on, legend, tiles_of
from underlock.ui.panels.tiles import Tile, tile_rows
from underlock.ui.panels.window import Window, window_on


class _Same(Struct, frozen=True, eq=False):
    """A view that is equal only to itself, since comparing two in full would take as long as drawing one."""

    view: View

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.view is self.view

    def __hash__(self) -> int:
        return id(self.view)


def draw_map(canvas: Canvas, rect: Rect, view: View, overlay: Overlay, rooms: Sequence[RoomView] = ()) -> None:
    """With `rooms`, those are drawn instead of the known ones."""
    canvas.paste(_panel(rect, _Same(view), overlay, tuple(rooms)), rect)


@lru_cache(maxsize=1)
def _panel(rect: Rect, same: _Same, overlay: Overlay, rooms: tuple[RoomView, ...]) -> Canvas:
    """Draw the map panel. It is cached, since most keys only move a selection and change none of the arguments."""
    canvas, view = Canvas(rect.x + rect.w, rect.y + rect.h), same.view
    floor, focus, inner = view.floor, overlay.cursor or view.at, rect.inset(1, 1)
    canvas.box(rect, f"{floor.colour} dim", [(floor.title, f"{floor.colour} bold")], _aside(view, focus), _boss(view))
    labelled = bool(view.census)
    below = facts_rows(view, inner.w, inner.h) if labelled else []
    if overlay.caption:
        caption: list[Row] = [[(" ", ""), *row] for row in paragraph(overlay.caption, "tip bold", inner.w - 2)]
        below = [*caption, *([()] if below else []), *below]
    reserved = len(below) if labelled else 2
    window = window_on(floor, focus, inner.w - 2 * labelled, inner.h - reserved - labelled)
    known = {room.at: room for room in rooms or view.rooms if room.at[2] == window.storey}
    tiles = tiles_of(view, known, overlay, uncovered=bool(rooms))
    links = _links(window, known, floor.colour)
    spare = inner.h - window.height - labelled - len(below)
    glyphs = glyphs_on(tile for at, tile in tiles.items() if at[2] == window.storey)
    glyphs |= {MEANINGS[glyph]: (glyph, DOOR_STYLE) for glyph, _ in links.values() if glyph in MEANINGS}
    key = legend(glyphs, inner.w - 1, view.stats.options)[: 0 if overlay.caption else spare]
    below = [*([(" ", ""), *row] for row in key), *below]
    left = inner.x + (inner.w - window.width + 2 * labelled) // 2
    top = inner.y + labelled + max(0, spare - max(len(key), 3 if labelled else 2)) // 2
    for y, row in enumerate(_rows(window, tiles, links, floor.colour), top):
        canvas.row(left, y, row)
    canvas.targets += _room_targets(window, left, top)
    if labelled:
        _draw_labels(canvas, window, left, top, focus)
    canvas.rows(Rect(inner.x, inner.y + inner.h - len(below), inner.w, len(below)), below)
    if window.beyond and not labelled:
        canvas.put(rect.x + 2, rect.y + rect.h - 1, f" more {window.beyond} ", "quiet")
    return canvas


@lru_cache(maxsize=8)
def _room_targets(window: Window, left: int, top: int) -> list[tuple[Rect, Target]]:
    across, down = window.tile_width + window.link, window.tile_height + 1
    return [
        (
            Rect(left + column * across, top + row * down, window.tile_width, window.tile_height),
            room_target((window.left + column, window.top + row, window.storey)),
        )
        for column in range(window.columns)
        for row in range(window.rows)
    ]


def _aside(view: View, focus: Pos) -> Row:
    if view.census:
        if view.floor.omen:
            return [("boss below", "bad")]
        return [("hears 2 each way", "ice")] if view.stats.options.hearing == "cross" else []
    if focus[2] or (not view.floor.draught and any(way.to[2] for room in view.rooms[:200] for way in room.ways)):
        return [(f"storey {focus[2]:+}" if focus[2] else "storey 0", "ice")]
    return [(f"way on: {view.floor.draught}", "ice")] if view.floor.draught else []


def _boss(view: View) -> Row:
    return [
        span for line in view.census if line.is_boss and line.left for span in (("W3 ", "bad bold"), (line.name, ""))
    ]


def _links(window: Window, rooms: dict[Pos, RoomView], colour: str) -> dict[tuple[int, int, bool], Span]:
    """The links between rooms, keyed by the room to their west or north and by whether they are horizontal.

    A wall has no link.
    """
    links = {}
    for at, room in rooms.items():
        for way in (
            room.ways if -1 <= at[0] - window.left <= window.columns and -1 <= at[1] - window.top <= window.rows else ()
        ):
            if way.to[2] == at[2]:
                across = way.to[1] == at[1]
                plain = "─" if across else "│", colour if room.visited or way.to in rooms else f"{colour} dim"
                glyph = "#" if way.barred else door_glyph(way.door) if way.door else ""
                links[(*min(at, way.to)[:2], across)] = (glyph, f"{DOOR_STYLE} reverse") if glyph else plain
    return links


def _rows(
    window: Window, tiles: dict[Pos, Tile], links: dict[tuple[int, int, bool], Span], colour: str
) -> Iterator[Row]:
    fog, size, height, gap = Tile(), window.tile_width, window.tile_height, (" " * window.link, "")
    columns, last = range(window.left, window.left + window.columns), window.top + window.rows - 1
    for y in range(window.top, last + 1):
        drawn = [tile_rows(tiles.get((x, y, window.storey), fog), size, height, colour) for x in columns]
        for line in range(height):
            row: list[Span] = []
            for x, tile in zip(columns, drawn, strict=True):
                row += tile[line]
                if x != columns[-1]:
                    link = links.get((x, y, True)) if line == height // 2 else None
                    row += [gap] if link is None else _across(link, window.link, colour)
            yield row
        if y != last:
            row = []
            for x in columns:
                row += [(" " * (size // 2), ""), links.get((x, y, False), (" ", "")), (" " * (size // 2), ""), gap]
            yield row[:-1]


def _across(link: Span, length: int, colour: str) -> Row:
    if link[0] == "─":
        return [(link[0] * length, link[1])]
    return [("─" * ((length - 1) // 2), colour), link, ("─" * (length // 2), colour)]


def _draw_labels(canvas: Canvas, window: Window, left: int, top: int, focus: Pos) -> None:
    for column in range(window.columns):
        x, letter = left + column * (window.tile_width + window.link), room_name((window.left + column, 0, 0))[0]
        canvas.put(x + window.tile_width // 2, top - 1, letter, "bold" if window.left + column == focus[0] else "quiet")
    for row in range(window.rows):
        y = top + row * (window.tile_height + 1) + window.tile_height // 2
        canvas.put(left - 2, y, str(window.top + row + 1), "bold" if window.top + row == focus[1] else "quiet")
