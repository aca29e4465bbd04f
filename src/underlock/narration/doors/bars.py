"""The barred door. The cursor points at a cell. While its bar is gripped, `picked` is the bar and its shift so far."""

from underlock.core.doors.bars import Piece, bar_in_words, bar_name, position, shown
from underlock.core.doors.generated import members
from underlock.core.model.facts import Reply
from underlock.core.model.view import DoorView
from underlock.narration.doors.looks import Cursor, Pressed
from underlock.narration.doors.puzzle_lock import PuzzleLockLooks, Spans, as_part, words_of
from underlock.text import listed, plural

_PITCH = 5
_NUMBERS = {"one": "1", "two": "2", "three": "3", "north": "up", "south": "down", "west": "left", "east": "right"}


def _filled(door: DoorView, cursor: Cursor) -> list[tuple[int, ...]]:
    """The cells of each bar, with the gripped one where it is being held."""
    frame, now = position(door)
    offsets = frame.offsets(now)
    if cursor.picked:
        offsets[cursor.picked[0]] += cursor.picked[1]
    return [members(places[offset]) for places, offset in zip(frame.cells, offsets, strict=True)]


def _pointed(door: DoorView, cursor: Cursor) -> int | None:
    return next((bar for bar, own in enumerate(_filled(door, cursor)) if cursor.pointed in own), None)


def _shifts(door: DoorView) -> list[tuple[int, ...]]:
    """The bar and shift of each option."""
    frame, now = position(door)
    return [slide[:2] for slide in frame.slides(now)]


def _parts(index: int, bar: Piece, parted: bool) -> list[str]:
    """A bar, cut into the cells that it fills. An upright one stops short if it must be parted from one below."""
    if bar.upright:
        return [f" █{index}█ ", *[" ███ "] * (bar.length - 2), " ▀▀▀ " if parted else " ███ "]
    inside = bar.length * _PITCH - 4
    whole = f" [{str(index).center(inside, '═')}] " if index else " ██BOLT██ "
    return [whole[start : start + _PITCH] for start in range(0, len(whole), _PITCH)]


def _engraved(row: Spans) -> Spans:
    """Lettering on a solid bar is drawn in reverse, so that it makes no hole in the bar."""
    return [(char, f"{ink} reverse" if char.isalnum() and "█" in part else ink) for part, ink in row for char in part]


def _signs(door: DoorView, cursor: Cursor) -> list[tuple[int, int, tuple[str, str]]]:
    """The cells before and after which the selection is marked, and with what. A gripped bar shows how it slides."""
    bar = _pointed(door, cursor)
    own = (cursor.pointed,) if bar is None else _filled(door, cursor)[bar]
    if bar is None or not shown(door).bars[bar].upright:
        return [(own[0], own[-1], ("←", "→") if cursor.picked else ("▶", "◀"))]
    if cursor.picked:
        return [(own[0], own[0], ("↑", "↑")), (own[-1], own[-1], ("↓", "↓"))]
    return [(cursor.pointed, cursor.pointed, ("▶", "◀"))]


class _Bars(PuzzleLockLooks):
    kind, name = "bars", "Barred door"
    success = "The bolt shoots out like a cat let off a lap, and the door opens."

    def examine(self, size: int) -> str:
        return "Slide bars lengthwise to clear the bolt's way out. Any slide is a try."

    def clue(self, answer: Reply) -> str:
        assert isinstance(answer, int)
        return f"{plural(answer, 'bar')} in the way"

    def hint(self, size: int, known: tuple[int, ...]) -> str:
        return f"for par, start with {bar_in_words(known[0])}"

    def state(self, door: DoorView) -> list[str]:
        puzzle, (frame, now) = shown(door), position(door)
        side = frame.side
        lines = [f"The frame is {side} by {side}, from the top left. The way out is right of row {puzzle.bars[0].row}."]
        for index, bar in enumerate(puzzle.bars):
            lane, first = (bar.column, bar.row) if bar.upright else (bar.row, bar.column)
            lies = "stands in column {}, rows {} to {}" if bar.upright else "lies in row {}, columns {} to {}"
            farthest = {move.direction: move.distance for move in puzzle.moves if move.bar == bar.name}
            room = listed([f"{way} {distance}" for way, distance in farthest.items()], "or")
            can = f"has room to go {room}" if room else "is stuck"
            where = lies.format(lane, first, first + bar.length - 1)
            lines.append(f"{bar_in_words(index).capitalize()} {where}, and {can}.")
        lines += [f"A fixed stud blocks column {stud.column}, row {stud.row}." for stud in puzzle.studs]
        return [*lines, f"In the bolt's way: {listed([bar_name(bar) for bar in frame.in_the_way(now)])}."]

    def how_to_type(self, door: DoorView) -> str:
        return f"Type a bar, a direction and a distance, as in {door.options[-1]}"

    def read(self, door: DoorView, text: str) -> int | None:
        words = " ".join(_NUMBERS.get(word, word) for word in words_of(text, "try", "slide", "the", "bar", "by"))
        # The distance may be left out where there is only one.
        found = [n for n, label in enumerate(door.options, 1) if words in (own := label.removeprefix("bar "), own[:-2])]
        return found[0] if len(found) == 1 else None

    def ready(self, door: DoorView, cursor: Cursor) -> int | None:
        shifts = _shifts(door)
        return shifts.index(cursor.picked) + 1 if cursor.picked in shifts else None

    def label(self, door: DoorView, cursor: Cursor) -> str:
        if option := self.ready(door, cursor):
            return self.action(door.options[option - 1]).capitalize()
        if (bar := _pointed(door, cursor)) is None:
            return "A stud: it never moves" if position(door)[0].studs >> cursor.pointed & 1 else "Point at a bar"
        if all(other != bar for other, _ in _shifts(door)):
            return f"{bar_in_words(bar).capitalize()} is stuck"
        arrows = "↑ ↓" if shown(door).bars[bar].upright else "← →"
        return f"Slide {bar_in_words(bar)} with {arrows}" if cursor.picked else f"Grip {bar_in_words(bar)}"

    def keys(self, door: DoorView, cursor: Cursor) -> list[tuple[str, str]]:
        if not cursor.picked:
            return [("←↑↓→", "point"), (f"Enter 0-{len(shown(door).bars) - 1}", "grip")]
        arrows = "↑↓" if shown(door).bars[cursor.picked[0]].upright else "←→"
        return [(arrows, "slide, for free"), ("Enter", "set it" if self.ready(door, cursor) else "let go")]

    def settle(self, door: DoorView, cursor: Cursor) -> Cursor:
        return Cursor(cursor.pointed if door.tries else _filled(door, Cursor())[0][-1])

    def move(self, door: DoorView, cursor: Cursor, across: int, down: int) -> Cursor | None:
        side = shown(door).columns
        if cursor.picked:
            bar, shift = cursor.picked
            step, stride = (down, side) if shown(door).bars[bar].upright else (across, 1)
            fits = not shift + step or (bar, shift + step) in _shifts(door)
            return Cursor(cursor.pointed + step * stride, (bar, shift + step)) if fits else cursor
        # One press leaves a bar, however long that is.
        own = next((own for own in _filled(door, cursor) if cursor.pointed in own), (cursor.pointed,))
        row, column = divmod(cursor.pointed, side)
        while row * side + column in own:
            row, column = row + down, (column + across) % side
        return Cursor(row * side + column) if 0 <= row < side else None

    def press(self, door: DoorView, cursor: Cursor) -> Pressed:
        bar = _pointed(door, cursor)
        grips = not cursor.picked and any(other == bar for other, _ in _shifts(door))
        return Cursor(cursor.pointed, (bar or 0, 0) if grips else ()), self.ready(door, cursor)

    def digit(self, door: DoorView, cursor: Cursor, digit: int) -> Pressed:
        filled = _filled(door, Cursor())
        return self.press(door, Cursor(filled[digit][0])) if digit < len(filled) else (cursor, None)

    def click(self, door: DoorView, cursor: Cursor, part: int, *, backwards: bool = False) -> Pressed:
        """The parts are the cells. A gripped bar slides, for free, until it covers the cell. Otherwise it grips."""
        slides = [Cursor(part, slide) for slide in _shifts(door) if slide[:1] == cursor.picked[:1]]
        if slides and part not in _filled(door, Cursor())[cursor.picked[0]]:
            for held in sorted(slides, key=lambda held: abs(held.picked[1])):
                if part in _filled(door, held)[held.picked[0]]:
                    return held, None
        return self.press(door, Cursor(part))

    def undo(self, door: DoorView, cursor: Cursor) -> Cursor:
        return Cursor(_filled(door, Cursor())[cursor.picked[0]][0])

    def drawing(self, door: DoorView, cursor: Cursor, pointing: bool, height: int) -> list[Spans]:
        side = shown(door).columns
        edge, out = ("   ", " → out") if side == 5 else ("", "→ out")  # the wide frame fills the panel
        grid, chosen = [("  ·  ", "quiet dim")] * side**2, _pointed(door, cursor) if pointing else None
        for stud in members(position(door)[0].studs):
            grid[stud] = " (×) ", "stone bold"
        bars = list(zip(shown(door).bars, _filled(door, cursor), strict=True))
        tops = [own[0] for bar, own in bars if bar.upright]
        for index, (bar, own) in enumerate(bars):
            ink = "gold bold" if index == chosen else "blood bold" if not index else "iron" if bar.upright else "wood"
            for cell, part in zip(own, _parts(index, bar, own[-1] + side in tops), strict=True):
                grid[cell] = part, ink
        if pointing:
            for first, last, (before, after) in _signs(door, cursor):
                grid[first] = before + grid[first][0][1:], "gold bold"
                grid[last] = grid[last][0][:-1] + after, "gold bold"
        rows: list[Spans] = [[(f"{edge}┏{'━' * side * _PITCH}┓", "stone")]]
        for row in range(side):
            wall = {-1: ("┗━", "stone"), 0: (out, "good bold"), 1: ("┏━", "stone")}.get(
                row + 1 - shown(door).bars[0].row
            )
            parts = [
                span for cell in range(row * side, (row + 1) * side) for span in as_part(_engraved([grid[cell]]), cell)
            ]
            rows.append([(f"{edge}┃", "stone"), *parts, wall or ("┃", "stone")])
        return [*([[]] if height > side + 3 else []), *rows, [(f"{edge}┗{'━' * side * _PITCH}┛", "stone")]]


LOOKS = _Bars()
