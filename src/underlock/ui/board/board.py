"""Drawing the board in its panel."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from underlock.core.model.view import RoomView, View
from underlock.core.puzzle.grid import BOSS, room_name
from underlock.core.space import Pos
from underlock.narration.floor import way_out
from underlock.narration.hunt import quarry
from underlock.narration.threats import THREAT_INKS
from underlock.ui.board.overlay import Overlay
from underlock.ui.board.signs import Signs, token
from underlock.ui.board.tiles import Tile, tile_rows
from underlock.ui.board.walls import Edge, edge_of, upright, wall_row
from underlock.ui.board.window import Window, window_on
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, clip, paragraph, row_width
from underlock.ui.mouse import Target, room_target
from underlock.ui.per_view import per_view

_MARGIN = 2  # for the rows' numbers
_LETTERS = 26
_CAPTION_ROWS = 6  # kept for a lesson's words, so that the board stays still as they change


def draw_board(canvas: Canvas, rect: Rect, view: View, overlay: Overlay, rooms: Sequence[RoomView] = ()) -> None:
    """With `rooms`, those are drawn instead of the known ones, with all that is in them."""
    floor, focus = view.floor, overlay.cursor or view.at
    caption = paragraph(overlay.caption, "tip bold", rect.w - 2)
    kept = max(len(caption), _CAPTION_ROWS) if caption else 0
    window = window_on(floor, focus, rect.w - _MARGIN - 1, rect.h - kept)
    left = rect.x + _MARGIN + (rect.w - _MARGIN - window.width) // 2
    top = rect.y + (0 if caption else (rect.h - window.height) // 2)
    for y, row in enumerate(_rows(view, window, overlay, rooms, not canvas.is_ascii), top):
        canvas.row(left, y, row)
    canvas.targets += _room_targets(window, left, top)
    if overlay.cursor and (corner := window.corner(overlay.cursor)):
        _draw_cursor(canvas, left + corner[0], top + corner[1], window)
    # A pipe door names its tiles as the board names its rooms, so only one of the two has its letters up at a time.
    if floor.width <= _LETTERS and not (view.door and view.door.kind == "pipes"):
        _draw_labels(canvas, window, left, top, focus)
    if not overlay.hidden:  # a lesson's title is in the status line
        _draw_title(canvas, Rect(left + 1, top + window.height - 1, window.width - 2, 1), view, window)
    below = min(top + window.height + 1, rect.y + rect.h - kept)
    canvas.rows(Rect(rect.x + 1, below, rect.w - 2, len(caption)), caption)


def _rows(view: View, window: Window, overlay: Overlay, rooms: Sequence[RoomView], large: bool) -> list[Row]:
    known = {room.at: room for room in rooms or view.rooms if room.at[2] == window.storey}
    signs, (levels, sides) = Signs(view, known, overlay, bool(rooms)), _walls(view, window, rooms)
    columns, rows = range(window.left, window.left + window.columns), [levels[0]]
    for y, (edges, below) in enumerate(zip(sides, levels[1:], strict=True), window.top):
        tiles = tuple([signs.tile((x, y, window.storey)) for x in columns])
        rows += [*_band(tiles, edges, window.room_width, window.room_height, view.floor.colour, large), below]
    return rows


@per_view
def _walls(view: View, window: Window, rooms: Sequence[RoomView]) -> tuple[list[Row], list[tuple[Edge, ...]]]:
    """The rows that lie between rows of rooms, and the upright edges in each row of rooms."""
    floor, z = view.floor, window.storey
    known = {room.at: room for room in rooms or view.rooms}
    columns = range(window.left, window.left + window.columns)
    gap: Edge = "gap"
    nothing = (gap,) * (window.columns + 1)
    sides = [
        tuple([edge_of(known, floor, (x, y, z), (x + 1, y, z)) for x in range(window.left - 1, columns.stop)])
        for y in range(window.top, window.top + window.rows)
    ]
    levels = []
    for y, (above, below) in enumerate(pairwise([nothing, *sides, nothing]), window.top):
        level = tuple([edge_of(known, floor, (x, y - 1, z), (x, y, z)) for x in columns])
        levels.append(wall_row(level, above, below, window.room_width, floor.colour))
    return levels, sides


@lru_cache(maxsize=32)
def _band(
    tiles: tuple[Tile, ...], sides: tuple[Edge, ...], size: int, height: int, colour: str, large: bool
) -> list[Row]:
    """One row of rooms. It is cached, since most keys change few of them."""
    drawn, walls = [tile_rows(tile, size, height, large) for tile in tiles], [upright(side, colour) for side in sides]
    return [
        (walls[0], *(span for rows, wall in zip(drawn, walls[1:], strict=True) for span in (*rows[line], wall)))
        for line in range(height)
    ]


@lru_cache(maxsize=8)
def _room_targets(window: Window, left: int, top: int) -> list[tuple[Rect, Target]]:
    across, down = window.room_width + 1, window.room_height + 1
    return [
        (
            Rect(left + 1 + column * across, top + 1 + row * down, window.room_width, window.room_height),
            room_target((window.left + column, window.top + row, window.storey)),
        )
        for column in range(window.columns)
        for row in range(window.rows)
    ]


def _draw_labels(canvas: Canvas, window: Window, left: int, top: int, focus: Pos) -> None:
    for column in range(window.left, window.left + window.columns):
        x = left + (column - window.left) * (window.room_width + 1) + window.room_width // 2
        canvas.put(x, top, f" {room_name((column, 0, 0))[0]} ", "key" if column == focus[0] else "bone")
    for row in range(window.top, window.top + window.rows):
        y = top + 1 + (row - window.top) * (window.room_height + 1) + window.room_height // 2
        canvas.put(left - _MARGIN, y, f"{row + 1:<2}", "key" if row == focus[1] else "bone")


def _draw_title(canvas: Canvas, rect: Rect, view: View, window: Window) -> None:
    """In the bottom wall: the floor's name on the left, and what else is to be known of it on the right."""
    floor, space = view.floor, (" ", "")
    aside: list[Span] = []
    if window.beyond:
        aside = [(f"more {window.beyond}", "quiet")]
    elif quarry(view):
        aside = [("hunt ", THREAT_INKS[BOSS]), token(BOSS)]
    elif floor.omen or view.boss_ahead:
        aside = [("boss below", "bad")]
    elif window.storey or (not floor.draught and any(way.to[2] for room in view.rooms[:200] for way in room.ways)):
        aside = [(f"storey {window.storey:+}" if window.storey else "storey 0", "ice")]
    elif floor.draught and not any(room.place in ("stair", "exit") for room in view.rooms):
        aside = [(f"{way_out(view)}: {floor.draught}", "ice")]
    aside = [space, *aside, space] if aside else []
    if title := clip(floor.title, rect.w - 2 - row_width(aside)):
        canvas.row(rect.x, rect.y, [space, (title, f"{floor.colour} bold"), space])
    canvas.row(rect.x + rect.w - row_width(aside), rect.y, aside)


def _draw_cursor(canvas: Canvas, x: int, y: int, window: Window) -> None:
    """Corners only, so that the walls of the room can still be seen."""
    arm = "━" * max(1, window.room_width // 5)
    right, bottom = x + window.room_width + 1 - len(arm), y + window.room_height + 1
    for column, row, text in (
        (x, y, f"┏{arm}"),
        (right, y, f"{arm}┓"),
        (x, bottom, f"┗{arm}"),
        (right, bottom, f"{arm}┛"),
    ):
        for at, sign in enumerate(text, column):
            if not canvas.chars[row][at].isalpha():  # the word on a lock stays whole
                canvas.put(at, row, sign, "bone bold")
