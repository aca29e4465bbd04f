"""Where each panel goes, and drawing all that surrounds the scene."""

from collections.abc import Sequence
from typing import NamedTuple

from underlock.core.model.view import View
from underlock.play.played_game import Entry
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, clip, flow, width
from underlock.ui.mouse import linked
from underlock.ui.panels.hero import draw_pack, pack_row, status_row
from underlock.ui.panels.log import log_rows
from underlock.ui.panels.map import draw_map
from underlock.ui.panels.marks import Overlay

Hints = Sequence[tuple[str, str]]  # a key, and what it does now

_KEY_NAMES = {
    "Enter": "enter",
    "Esc": "escape",
    "Tab": "tab",
    "Space": "space",
    "PgDn": "pgdown",
    "↑": "up",
    "↓": "down",
    "←": "left",
    "→": "right",
}
_SCENE_HEIGHT = 21
_NO_OVERLAY = Overlay()


class Layout(NamedTuple):
    map: Rect
    scene: Rect
    pack: Rect  # one row high where it is a line
    log: Rect


def lay_out(columns: int, rows: int) -> Layout:
    side = max(40, min(60, columns * 2 // 5))
    if rows >= 38:
        log = min(12, rows // 5 - 1)
        body = rows - 2 - log
        scene = min(body - 8, max(_SCENE_HEIGHT, body - 14))
        pack = Rect(columns - side, 1 + scene, side, body - scene)
    else:
        log = 4 + (rows - 24) // 3
        scene = body = rows - 3 - log
        pack = Rect(1, 1 + body, columns - 2, 1)
    return Layout(
        Rect(0, 1, columns - side, body),
        Rect(columns - side, 1, side, scene),
        pack,
        Rect(1, rows - 1 - log, columns - 2, log),
    )


def draw_surroundings(
    canvas: Canvas,
    view: View,
    log: Sequence[Entry],
    warning: str = "",
    overlay: Overlay = _NO_OVERLAY,
    preview: Row = (),
) -> Rect:
    """Everything but the scene and the footer. Returns the scene's place.

    A preview of the selected choice goes above the log, and takes what it needs of the log's rows.
    """
    layout = lay_out(canvas.width, canvas.height)
    canvas.row(1, 0, status_row(view, canvas.width - 2), canvas.width - 1)
    draw_map(canvas, layout.map, view, overlay)
    scene, below = layout.scene, layout.log
    if not view.stats.options.has_inventory:
        scene = scene._replace(h=layout.map.h)
    elif layout.pack.h > 1:
        draw_pack(canvas, layout.pack, view)
    elif preview:
        below = Rect(below.x, below.y - 1, below.w, below.h + 1)
    else:
        canvas.rows(layout.pack, [pack_row(view, layout.pack.w)])
    rows: list[Row] = [[(clip(f" ! {warning} ", below.w), "bad bold reverse")]] if warning else []
    rows += flow(overlay.answer or tuple(preview), below.w)
    canvas.rows(below, [*rows, *(log_rows(log, below.w, below.h - len(rows)) if len(rows) < below.h else [])])
    return scene


def draw_footer(canvas: Canvas, hints: Hints, always: Hints = ()) -> None:
    """As many of the hints as fit, and then those that are always shown."""
    room = canvas.width - sum(width(key + does) + 3 for key, does in always)
    row: list[Span] = []
    for key, does in hints:
        if (size := width(key + does) + 3) <= room:
            row += _hint(key, does)
            room -= size
    for key, does in always:
        row += _hint(key, does)
    canvas.row(1, canvas.height - 1, row, canvas.width - 1)


def _hint(key: str, does: str) -> Row:
    """One hint of the footer. If it names a single key, clicking it presses that key."""
    row, name = [(key, "key"), (f" {does}", "quiet")], _KEY_NAMES.get(key, key if len(key) == 1 else "")
    return [*(linked(row, "key", name) if name else row), ("  ", "quiet")]
