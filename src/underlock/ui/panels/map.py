"""The map: walls and floors under fog, lit by the hero's lamp. It scrolls when it is larger than its panel."""

from collections.abc import Sequence

from underlock.core.space import Pos, distance
from underlock.core.view import RoomView, View, WayView
from underlock.ui.canvas import CODES, STYLES, Canvas, Rect
from underlock.ui.cells import Row, Span, cells, clip, width
from underlock.ui.panels.marks import MEANINGS, Marks, legend, room_marks

# By the walls that meet there: 1 north, 2 south, 4 east, 8 west.
_JUNCTIONS = "▪┃┃┃━┗┏┣━┛┓┫━┻┳╋"
_PITCHES = (
    (20, 6),
    (16, 6),
    (14, 6),
    (14, 4),
    (12, 4),
    (11, 4),
    (10, 4),
    (9, 4),
    (8, 3),
    (7, 3),
    (7, 2),
    (6, 2),
    (5, 2),
)
_ARROWS = {"north": "↑", "south": "↓", "east": "→", "west": "←"}


def draw_map(canvas: Canvas, rect: Rect, view: View, cursor: Pos | None = None, rooms: Sequence[RoomView] = ()) -> None:
    """With `rooms`, those are drawn instead of the known ones."""
    floor, focus = view.floor, cursor or view.at
    aside: Row = [(f"draught {_ARROWS[floor.draught]}", "ice")] if floor.draught else []
    if focus[2] or (not floor.draught and any(way.to[2] for room in view.rooms[:200] for way in room.ways)):
        aside = [(f"storey {focus[2]:+}" if focus[2] else "storey 0", "ice")]
    canvas.box(rect, f"{floor.colour} dim", [(floor.title, f"{floor.colour} bold")], aside)
    inner = rect.inset(1, 1)
    sheet = _Sheet(view, focus, inner.w, inner.h - 2)
    here = {room.at: room for room in rooms or view.rooms if room.at[2] == focus[2] and sheet.shows(room.at)}
    for room in sorted(here.values(), key=lambda room: -distance(room.at, view.at)):
        sheet.room(room)
    sheet.corners()
    for at, marks in room_marks(view, here).items():
        if at[2] == focus[2] and sheet.shows(at):
            sheet.mark(at, marks)
    if cursor:
        sheet.point(cursor)
    key = legend(sheet.glyphs, inner.w - 1)[: max(2, inner.h - len(sheet.chars))]
    top = inner.y + max(0, inner.h - max(2, len(key)) - len(sheet.chars)) // 2
    for y, (chars, styles) in enumerate(zip(sheet.chars, sheet.styles, strict=True), top):
        canvas.blit(inner.x + (inner.w - len(chars)) // 2, y, "".join(chars), "".join(styles))
    canvas.rows(Rect(inner.x + 1, inner.y + inner.h - len(key), inner.w - 1, len(key)), key)
    if more := sheet.beyond():
        canvas.put(rect.x + 2, rect.y + rect.h - 1, f" more {more} ", "quiet")


class _Sheet:
    """The rooms that fit, as cells. Each has its north and west wall; the last row and column close them."""

    def __init__(self, view: View, focus: Pos, across: int, down: int) -> None:
        floor = self.floor = view.floor
        self.view = view
        fitting = (p for p in _PITCHES if floor.width * p[0] < across and floor.height * p[1] < down)
        self.dx, self.dy = dx, dy = next(fitting, _PITCHES[-1])
        self.columns, self.rows = min(floor.width, (across - 1) // dx), min(floor.height, (down - 1) // dy)
        self.left = _scroll(focus[0], self.columns, floor.width)
        self.top = _scroll(focus[1], self.rows, floor.height)
        size = self.columns * dx + 1
        self.chars = [["░"] * size for _ in range(self.rows * dy + 1)]
        self.styles = [[CODES["fog"]] * size for _ in self.chars]
        self.glyphs: dict[str, Span] = {}  # by their meaning
        self._arms: dict[tuple[int, int], int] = {}
        oil = view.hero.oil
        self._reach = 2 if oil is None or oil >= 20 else 1 if oil >= 8 else 0 if oil else -1

    def shows(self, at: Pos) -> bool:
        return 0 <= at[0] - self.left < self.columns and 0 <= at[1] - self.top < self.rows

    def beyond(self) -> str:
        hidden = (
            self.left,
            self.top,
            self.floor.height - self.top - self.rows,
            self.floor.width - self.left - self.columns,
        )
        return "".join(arrow for arrow, count in zip("←↑↓→", hidden, strict=True) if count)

    def _origin(self, at: Pos) -> tuple[int, int]:
        return (at[0] - self.left) * self.dx, (at[1] - self.top) * self.dy

    def _glow(self, at: Pos) -> str:
        far = distance(at, self.view.at)
        return f"glow{1 + self._reach - far}" if far <= min(1, self._reach) else ""

    def _put(self, x: int, y: int, text: str, style: str) -> None:
        self.chars[y][x : x + len(text)] = text
        self.styles[y][x : x + len(text)] = CODES[style] * len(text)

    def room(self, room: RoomView) -> None:
        (x, y), dx, dy = self._origin(room.at), self.dx, self.dy
        lit = room.visited and distance(room.at, self.view.at) <= min(1, self._reach)
        wall = self.floor.colour + ("" if lit else " dim")
        glow = self._glow(room.at) if room.visited else ""
        for row in range(y + 1, y + dy):
            self._put(x + 1, row, (" " if room.visited or self.view.over else "░") * (dx - 1), glow or "fog")
        spill = f"glow{self._reach}" if room.at == self.view.at and self._reach > 0 else ""
        if dy > 3 and (room.visited or self.view.over):
            self._name(room, x + 1, y + dy // 2 + 1, f"{'' if lit else 'quiet dim'} {glow}")
        ways = {way.direction: way for way in room.ways}
        for row, way in ((y, ways.get("north")), (y + dy, ways.get("south"))):
            if self._side(x + 1, row, True, way, wall, spill):
                self._arms[x, row] = self._arms.get((x, row), 0) | 4
                self._arms[x + dx, row] = self._arms.get((x + dx, row), 0) | 8
        for column, way in ((x, ways.get("west")), (x + dx, ways.get("east"))):
            if self._side(column, y + 1, False, way, wall, spill):
                self._arms[column, y] = self._arms.get((column, y), 0) | 2
                self._arms[column, y + dy] = self._arms.get((column, y + dy), 0) | 1
        for corner in ((x, y), (x + dx, y), (x, y + dy), (x + dx, y + dy)):
            self._arms.setdefault(corner, 0)
            self.styles[corner[1]][corner[0]] = CODES[wall]

    def _name(self, room: RoomView, x: int, y: int, style: str) -> None:
        """Large rooms have space for their names: whole, or else the last word."""
        most = self.dx - 1
        name = room.name if width(room.name) <= most else clip(room.name.split()[-1], most)
        self._put(x + (most - width(name)) // 2, y, cells(name), style)

    def _side(self, x: int, y: int, across: bool, way: WayView | None, style: str, glow: str) -> bool:
        """One wall, doorway or door. Returns whether it reaches the corners."""
        size, line = (self.dx - 1, "━") if across else (self.dy - 1, "┃")
        text, solid = line * size, True
        if way and not way.door:
            # Small rooms have no space for door posts, so their whole side is open.
            post = (size // 4 if across else (size - 1) // 2) if self.dy > 3 else 0
            text, solid = line * post + " " * (size - 2 * post) + line * post, bool(post)
        if way and not way.door and not solid:
            style = glow  # light spills through
        if across:
            self._put(x, y, text, style)
        else:
            for row, char in enumerate(text, y):
                self.chars[row][x], self.styles[row][x] = char, CODES[style]
        if way and way.door:
            glyph = "V" if way.door.fuse else "D"
            self.glyphs[MEANINGS[glyph]] = glyph, "violet bold"
            self._put(x + (size - 1) // 2 * across, y + (size - 1) // 2 * (not across), glyph, "violet bold reverse")
        return solid

    def corners(self) -> None:
        for (x, y), arms in self._arms.items():
            self.chars[y][x] = _JUNCTIONS[arms]
            if not arms:
                self.styles[y][x] = CODES[f"{self.floor.colour} dim"]

    def mark(self, at: Pos, marks: Marks) -> None:
        x, y = self._origin(at)
        feature, occupant, ladder, figure = marks
        spans = [span for span in (feature, ladder, occupant, figure) if span]
        if not spans:
            return
        # The occupant keeps the middle, so that the hero does not jitter from room to room.
        before = bool(feature) + bool(ladder) if occupant else (len(spans) - 1) // 2
        x, y, inside = x + 1, y + self.dy // 2, self.dx - 1
        start = max(0, min((inside - 1) // 2 - before, inside - len(spans)))
        ground = STYLES[self.styles[y][x]] if self.chars[y][x] == " " else ""
        if not ground:
            self._put(x + max(0, start - 1), y, " " * (min(inside, start + len(spans) + 1) - max(0, start - 1)), "")
        for column, (glyph, style) in enumerate(spans, x + start):
            self._put(column, y, glyph, f"{style} {ground}" if ground.startswith("glow") else style)
            if (glyph, style) != figure:
                self.glyphs[MEANINGS[glyph]] = glyph, style
        if figure and not figure[1].startswith("bad"):
            self.glyphs["noise"] = figure[0], "fire bold"

    def point(self, at: Pos) -> None:
        x, y = self._origin(at)
        y += self.dy // 2
        self._put(x, y, "[", "key reverse")
        self._put(x + self.dx, y, "]", "key reverse")


def _scroll(focus: int, shown: int, size: int) -> int:
    """The first room on show. It moves in jumps, so that most steps leave the map still."""
    jump = max(1, shown // 2)
    return max(0, min(size - shown, (focus - (shown - jump) // 2) // jump * jump))
