"""Where each panel goes."""

from typing import NamedTuple

from underlock.core.model.view import View
from underlock.ui.canvas import Canvas, Rect

_SCENE_HEIGHT, _CENSUS_HEIGHT = 17, 10
_TALL_BOARD = 19  # six rooms of two rows each, with their walls


class Layout(NamedTuple):
    map: Rect
    scene: Rect
    census: Rect | None  # in a window that has room for it apart from the scene
    pack: Rect  # one row high where it is a line, and none where there is no room for it
    log: Rect


def lay_out(columns: int, rows: int, view: View | None = None) -> Layout:
    """The board's place depends on the window and the floor alone, so it stays still whatever happens on the floor."""
    side = max(40, min(60, columns * 2 // 5))
    options = view.stats.options if view else None
    log = 4 + (rows - 24) // 5 if rows < 38 else min(10, rows // 5 - 1)
    body = rows - 3 - log
    if view is None or (view.floor.height > 5 and view.floor.hears):
        body = max(body, _TALL_BOARD)
    census = min(_CENSUS_HEIGHT + 2 * (body > 36), body - _SCENE_HEIGHT) if options and options.has_pencil else 0
    census = census if census >= (10 if view and view.floor.hunts else 8) else 0
    pack = body - census - _SCENE_HEIGHT - (0 if census else 4) if options and options.has_inventory else 0
    pack = min(14, pack + 1) if pack >= 8 and rows >= 38 else 0
    line = int(rows - 2 - body > 3 and not pack and bool(options and options.has_inventory))
    body += bool(pack)
    census = 0 if view and view.foe else census  # a monster's rules need the room more
    left, scene = columns - side, body - census - pack
    return Layout(
        Rect(0, 1, left, body),
        Rect(left, 1, side, scene),
        Rect(left, 1 + scene, side, census) if census else None,
        Rect(left, 1 + scene + census, side, pack) if pack else Rect(1, 1 + body, columns - 2, line),
        Rect(1, 1 + body + line, columns - 2, rows - 2 - body - line),
    )


def is_scene_alone(canvas: Canvas, view: View) -> bool:
    """Whether the window has no room for the census beside the scene."""
    return lay_out(canvas.width, canvas.height, view).census is None
