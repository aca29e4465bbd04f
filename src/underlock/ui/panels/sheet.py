"""Rooms as cells: walls and floors under fog. A map larger than its panel scrolls."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from underlock.core.model.facts import Floor
from underlock.core.model.space import Pos
from underlock.core.model.view import RoomView, WayView
from underlock.ui.canvas import CODES, STYLES
from underlock.ui.cells import Span, cells, clip, width
from underlock.ui.panels.marks import DOOR_STYLE, MEANINGS, Marks, door_glyph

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


class Window(Struct, frozen=True):
    """Which rooms are on show, and how many cells each takes."""

    floor: Floor
    storey: int
    left: int
    top: int
    columns: int
    rows: int
    dx: int
    dy: int
    uncovered: bool

    @staticmethod
    def around(floor: Floor, focus: Pos, across: int, down: int, *, uncovered: bool) -> "Window":
        fitting = (p for p in _PITCHES if floor.width * p[0] < across and floor.height * p[1] < down)
        dx, dy = next(fitting, _PITCHES[-1])
        columns, rows = min(floor.width, (across - 1) // dx), min(floor.height, (down - 1) // dy)
        left, top = _scroll(focus[0], columns, floor.width), _scroll(focus[1], rows, floor.height)
        return Window(floor, focus[2], left, top, columns, rows, dx, dy, uncovered)

    def origins(self) -> dict[Pos, tuple[int, int]]:
        """The rooms on show, each with its north-west corner."""
        return {
            (self.left + column, self.top + row, self.storey): (column * self.dx, row * self.dy)
            for column in range(self.columns)
            for row in range(self.rows)
        }

    def beyond(self) -> str:
        hidden = (
            self.left,
            self.top,
            self.floor.height - self.top - self.rows,
            self.floor.width - self.left - self.columns,
        )
        return "".join(arrow for arrow, count in zip("←↑↓→", hidden, strict=True) if count)


def _scroll(focus: int, shown: int, size: int) -> int:
    """The first room on show. It moves in jumps, so that most steps leave the map still."""
    jump = max(1, shown // 2)
    return max(0, min(size - shown, (focus - (shown - jump) // 2) // jump * jump))


class Sheet:
    """Each room has its north and west wall; the last row and column close them."""

    def __init__(self, window: Window, known: Sequence[RoomView]) -> None:
        self.window, self.origins = window, window.origins()
        size = window.columns * window.dx + 1
        self.chars = [["░"] * size for _ in range(window.rows * window.dy + 1)]
        self.styles = [[CODES["fog"]] * size for _ in self.chars]
        self.glyphs: dict[str, Span] = {}  # by their meaning
        self.rooms = {room.at: room for room in known if room.at in self.origins}
        self._arms: dict[tuple[int, int], int] = {}
        for room in self.rooms.values():
            self._inside(room, "", "quiet dim")
            self._walls(room)

    def _put(self, x: int, y: int, text: str, style: str) -> None:
        self.chars[y][x : x + len(text)] = text
        self.styles[y][x : x + len(text)] = CODES[style] * len(text)

    def _inside(self, room: RoomView, glow: str, lettering: str) -> None:
        window = self.window
        (x, y), most, seen = self.origins[room.at], window.dx - 1, room.visited or window.uncovered
        for row in range(y + 1, y + window.dy):
            self._put(x + 1, row, (" " if seen else "░") * most, glow or "fog")
        if window.dy > 3 and seen:  # large rooms have space for their names, around the row of marks
            first, _, last = room.name.rpartition(" ") if width(room.name) >= most else ("", "", room.name)
            for row, part in ((-1, clip(first, most)), (1, clip(last, most))):
                self._put(
                    x + 1 + (most - width(part)) // 2, y + window.dy // 2 + row, cells(part), f"{lettering} {glow}"
                )

    def _walls(self, room: RoomView) -> None:
        (x, y), dx, dy = self.origins[room.at], self.window.dx, self.window.dy
        style, seen = f"{self.window.floor.colour} dim", room.visited or self.window.uncovered
        for across, way, first, last in (
            (True, room.way("north"), (x, y), (x + dx, y)),
            (True, room.way("south"), (x, y + dy), (x + dx, y + dy)),
            (False, room.way("west"), (x, y), (x, y + dy)),
            (False, room.way("east"), (x + dx, y), (x + dx, y + dy)),
        ):
            solid = self._side(first[0] + across, first[1] + (not across), across, way, style, seen)
            for corner, arm in zip((first, last), (4, 8) if across else (2, 1), strict=True):
                self._arms[corner] = self._arms.get(corner, 0) | arm * solid
                self._put(*corner, _JUNCTIONS[self._arms[corner]], style)

    def _side(self, x: int, y: int, across: bool, way: WayView | None, style: str, seen: bool) -> bool:
        """One wall, doorway or door. Returns whether it reaches the corners."""
        size, line = (self.window.dx - 1, "━") if across else (self.window.dy - 1, "┃")
        text = line * size
        if way and not way.door:
            # Small rooms have no space for door posts, so their whole side is open.
            post = (size // 4 if across else (size - 1) // 2) if self.window.dy > 2 else 0
            text = line * post + " " * (size - 2 * post) + line * post
        for row, part in enumerate([text] if across else text, y):
            if seen or part.strip():  # a room that is only on the map keeps its fog
                self._put(x, row, part, style if part.strip() else "fog")
        if way and way.door:
            glyph, middle = door_glyph(way.door), (size - 1) // 2
            self.glyphs[MEANINGS[glyph]] = glyph, DOOR_STYLE
            self._put(x + middle * across, y + middle * (not across), glyph, f"{DOOR_STYLE} reverse")
        return text[0] != " "

    def light(self, lamp: Pos, reach: int) -> None:
        """The hero's room glows, and with a strong lamp so do the visited ones that open off it."""
        window = self.window
        dim, lit = CODES[f"{window.floor.colour} dim"], CODES[window.floor.colour]
        beside = [way.to for way in self.rooms[lamp].ways if not way.door] if lamp in self.rooms else []
        for at in (*beside, lamp) if reach > 0 else (lamp,) * (reach == 0):
            room = self.rooms.get(at)
            if room and room.visited:
                self._inside(room, f"glow{reach + (at == lamp)}", "")
                x, y = self.origins[at]
                span, spill = slice(x, x + window.dx + 1), CODES[f"glow{reach}" if at == lamp and reach else "fog"]
                changes = {ord(dim): lit, ord(CODES["fog"]): spill}  # light spills through its open sides
                for styles in self.styles[y : y + window.dy + 1]:
                    styles[span] = "".join(styles[span]).translate(changes)

    def mark(self, rooms: dict[Pos, Marks]) -> None:
        inside, middle = self.window.dx - 1, self.window.dy // 2
        for at, marks in rooms.items():
            if any(marks) and (origin := self.origins.get(at)):
                x, chars, styles = origin[0] + 1, self.chars[origin[1] + middle], self.styles[origin[1] + middle]
                start, letters, inks, glyphs = _lettered(marks, inside, STYLES[styles[x]] if chars[x] == " " else None)
                span = slice(x + start, x + start + len(letters))
                chars[span], styles[span] = letters, inks
                self.glyphs |= glyphs

    def point(self, at: Pos) -> None:
        x, y = self.origins[at]
        y += self.window.dy // 2
        self._put(x, y, "[", "key reverse")
        self._put(x + self.window.dx, y, "]", "key reverse")


@lru_cache(maxsize=512)
def _lettered(marks: Marks, inside: int, ground: str | None) -> tuple[int, str, str, dict[str, Span]]:
    """Where in a room its marks begin, their cells, and their entries in the legend. In fog there is no ground."""
    feature, occupant, ladder, figure = marks
    spans = [span for span in (feature, ladder, occupant, figure) if span]
    glyphs = {MEANINGS[span[0]]: span for span in (feature, ladder, occupant) if span}
    if figure and not figure[1].startswith("bad"):
        glyphs["noise"] = figure[0], "fire bold"
    # The occupant keeps the middle, so that the hero does not jitter from room to room.
    before = bool(feature) + bool(ladder) if occupant else (len(spans) - 1) // 2
    start = max(0, min((inside - 1) // 2 - before, inside - len(spans)))
    if spans and ground is None:  # a clearing around them
        margin = min(1, start)
        start, spans = start - margin, [*[(" ", "")] * margin, *spans, (" ", "")][: inside - start + margin]
    glow = f" {ground}" if ground and ground.startswith("glow") else ""
    return start, "".join(glyph for glyph, _ in spans), "".join(CODES[style + glow] for _, style in spans), glyphs
