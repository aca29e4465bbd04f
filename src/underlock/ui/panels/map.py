"""The map panel: the sheet of walls, lit by the hero's lamp, with its marks and its legend."""

from collections.abc import Sequence

from underlock.core.model.space import Pos
from underlock.core.model.view import RoomView, View
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row
from underlock.ui.panels.marks import legend, room_marks
from underlock.ui.panels.sheet import Sheet, Window


def _reach(oil: int | None) -> int:
    """How strong the lamp is, from 2 down to -1 for out."""
    return 2 if oil is None or oil >= 20 else 1 if oil >= 8 else 0 if oil else -1


def draw_map(canvas: Canvas, rect: Rect, view: View, cursor: Pos | None = None, rooms: Sequence[RoomView] = ()) -> None:
    """With `rooms`, those are drawn instead of the known ones."""
    floor, focus = view.floor, cursor or view.at
    aside: Row = [(f"way on: {floor.draught}", "ice")] if floor.draught else []
    if focus[2] or (not floor.draught and any(way.to[2] for room in view.rooms[:200] for way in room.ways)):
        aside = [(f"storey {focus[2]:+}" if focus[2] else "storey 0", "ice")]
    canvas.box(rect, f"{floor.colour} dim", [(floor.title, f"{floor.colour} bold")], aside)
    inner = rect.inset(1, 1)
    window = Window.around(floor, focus, inner.w, inner.h - 2, uncovered=bool(rooms))
    sheet = Sheet(window, rooms or view.rooms)
    sheet.light(view.at, _reach(view.hero.oil))
    sheet.mark(room_marks(view, sheet.rooms))
    if cursor:
        sheet.point(cursor)
    key = legend(sheet.glyphs, inner.w - 1)[: max(2, inner.h - len(sheet.chars))]
    top = inner.y + max(0, inner.h - max(2, len(key)) - len(sheet.chars)) // 2
    for y, (chars, styles) in enumerate(zip(sheet.chars, sheet.styles, strict=True), top):
        canvas.blit(inner.x + (inner.w - len(chars)) // 2, y, "".join(chars), "".join(styles))
    canvas.rows(Rect(inner.x + 1, inner.y + inner.h - len(key), inner.w - 1, len(key)), key)
    if more := window.beyond():
        canvas.put(rect.x + 2, rect.y + rect.h - 1, f" more {more} ", "quiet")
