"""Drawing all that surrounds the scene."""

from collections.abc import Sequence
from functools import lru_cache

from underlock.core.model.view import View
from underlock.narration.story import Line
from underlock.play.played_game import Entry, PlayedGame
from underlock.ui.board.board import draw_board
from underlock.ui.board.overlay import Overlay, reckoned
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, clip, flow, width
from underlock.ui.mouse import linked
from underlock.ui.panels.census import draw_census
from underlock.ui.panels.hero import draw_pack, pack_row, status_row
from underlock.ui.panels.log import log_rows
from underlock.ui.per_view import per_view
from underlock.ui.places import lay_out

Hints = Sequence[tuple[str, str]]  # a key, and what it does now

_KEY_NAMES = {
    "Enter": "enter",
    "Esc": "escape",
    "Bksp": "backspace",
    "Tab": "tab",
    "Space": "space",
    "PgDn": "pgdown",
    "↑": "up",
    "↓": "down",
    "←": "left",
    "→": "right",
}
_NO_OVERLAY = Overlay()


def pencilled(overlay: Overlay, session: PlayedGame) -> Overlay:
    notes = session.notes
    supposed = tuple(dict(notes.supposed or ()))
    return overlay._replace(marks=notes.marks, doubts=notes.doubts, supposed=supposed, hidden=session.hidden)


def draw_surroundings(
    canvas: Canvas,
    view: View,
    log: Sequence[Entry],
    warning: str = "",
    overlay: Overlay = _NO_OVERLAY,
    preview: Row = (),
) -> Rect:
    """Begin a frame with everything but the scene and the footer. Returns the scene's place.

    A preview of the selected choice goes above the log, and takes what it needs of the log's rows.
    """
    size = canvas.width, canvas.height
    drawn, scene = _surroundings(view, size, canvas.is_ascii, tuple(log), warning, overlay, tuple(preview))
    canvas.copy_from(drawn)
    return scene


@per_view
def _surroundings(
    view: View,
    size: tuple[int, int],
    is_ascii: bool,
    log: Sequence[Entry],
    warning: str,
    overlay: Overlay,
    preview: Row,
) -> tuple[Canvas, Rect]:
    canvas, layout = Canvas(*size, is_ascii=is_ascii), lay_out(*size, view)
    canvas.row(1, 0, status_row(view, canvas.width - 2, overlay.hidden), canvas.width - 1)
    draw_board(canvas, layout.map, view, overlay)
    if layout.census and "census" not in overlay.hidden:
        draw_census(canvas, layout.census, view, reckoned(view, overlay))
    below = layout.log
    if layout.pack.h > 1 and "fights" not in overlay.hidden:
        draw_pack(canvas, layout.pack, view)
    elif preview and layout.pack.h <= 1:
        below = Rect(below.x, below.y - layout.pack.h, below.w, below.h + layout.pack.h)
    elif "fights" not in overlay.hidden:
        canvas.rows(layout.pack, [pack_row(view, layout.pack.w)])
    rows: list[Row] = [[(clip(f" ! {warning} ", below.w), "bad bold reverse")]] if warning else []
    rows += flow(overlay.answer or tuple(preview), below.w)
    if view.stats.options.walks_freely:
        log = [kept for entry in log if (kept := tuple([line for line in entry if _is_news(view, line)]))]
    canvas.rows(below, [*rows, *(log_rows(log, below.w, below.h - len(rows)) if len(rows) < below.h else [])])
    return canvas, layout.scene


def _is_news(view: View, line: Line) -> bool:
    """In a puzzle the steps to a room are not the player's, and the hearing is always beside the board."""
    return line.tone != "quiet" and line.text != view.floor.hearing_text


def draw_footer(canvas: Canvas, hints: Hints, always: Hints = ()) -> None:
    """As many of the hints as fit, and then those that are always shown."""
    canvas.row(1, canvas.height - 1, _footer(tuple(hints), tuple(always), canvas.width), canvas.width - 1)


@lru_cache(maxsize=8)
def _footer(hints: Hints, always: Hints, most: int) -> Row:
    room = most - sum(width(key + does) + 3 for key, does in always)
    row: list[Span] = []
    for key, does in hints:
        if (size := width(key + does) + 3) <= room:
            row += _hint(key, does)
            room -= size
    for key, does in always:
        row += _hint(key, does)
    return tuple(row)


def _hint(key: str, does: str) -> Row:
    """One hint of the footer. If it names a single key, clicking it presses that key."""
    row, name = [(key, "key"), (f" {does}", "quiet")], _KEY_NAMES.get(key, key if len(key) == 1 else "")
    return [*(linked(row, "key", name) if name else row), ("  ", "quiet")]
