"""Choosing a puzzle: any hearing, at any of its grades."""

from collections.abc import Callable

from underlock.content.choices import PUZZLE
from underlock.core.puzzle.hearing import Hearing
from underlock.play.next_puzzle import hearings_of, next_puzzle
from underlock.play.request import Request
from underlock.play.results import bests, brief, is_clean
from underlock.storage import scores
from underlock.ui.app import App, Screen
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, paragraph
from underlock.ui.keys import HORIZONTAL, VERTICAL
from underlock.ui.layout import draw_footer
from underlock.ui.mouse import MouseKind, Target, linked
from underlock.ui.panels.menu import menu_row, window
from underlock.ui.panels.parts import FLAVOUR, GAP, PICTURE, VITAL, stack

_LIST = 24  # columns for the list of hearings
_GRADES = {1: "gentle", 2: "easy", 3: "middling", 4: "hard", 5: "hardest"}
_MOST_REACH = 2  # the picture shows this many rooms each way


class Hearings(Screen):
    scrolls = True

    def __init__(self, app: App, begin: Callable[[Request], None]) -> None:
        super().__init__(app)
        self.hearings, self.bests, self.begin = hearings_of(), bests(scores.history()[0]), begin
        name, self._wanted = next_puzzle()
        self.index = [each.name for each in self.hearings].index(name)

    @property
    def hearing(self) -> Hearing:
        return self.hearings[self.index]

    @property
    def grade(self) -> int:
        """Passing over a hearing that lacks the wanted grade does not lose it."""
        return min(self.hearing.grades, key=lambda grade: (abs(grade - self._wanted), grade))

    def draw(self, canvas: Canvas) -> None:
        width, height = min(canvas.width - 2, 96), min(canvas.height - 1, max(26, len(self.hearings) + 4))
        frame = Rect((canvas.width - width) // 2, (canvas.height - 1 - height) // 2, width, height)
        key = [("■", "good"), (" clean  ", "quiet"), ("•", "gold"), (" solved  ", "quiet"), ("· not yet", "quiet")]
        inner = canvas.box(frame, "gold dim", [("Choose a puzzle", "gold bold")], (), key)
        names = [linked(self._name_row(index), "pick", index) for index in range(len(self.hearings))]
        shown = window(names, self.index, inner.h - 1)
        heading = [("Grade".rjust(_LIST - 11) + "  1 2 3 4 5", "quiet")]
        canvas.rows(inner._replace(w=_LIST), [heading, *shown])
        side, hearing = Rect(inner.x + _LIST + 3, inner.y, inner.w - _LIST - 3, inner.h), self.hearing
        blocks = [
            ([[(hearing.name.capitalize(), "gold bold")], *paragraph(hearing.text, "", side.w)], VITAL),
            GAP,
            (_pattern_rows(hearing), PICTURE),
            GAP,
            (paragraph(hearing.trick, "quiet", side.w), FLAVOUR),
        ]
        canvas.rows(side, stack(side.h, blocks, [self._grade_row(grade, side.w) for grade in hearing.grades]))
        hints = [("↑↓", "hearing"), ("←", "easier"), ("→", "harder"), ("Enter", "play"), ("Esc", "back")]
        draw_footer(canvas, hints, [(self.app.bindings.key("quit"), "quit")])

    def _name_row(self, index: int) -> Row:
        hearing = self.hearings[index]

        def pip(grade: int) -> Span:
            if best := self.bests.get((hearing.name, grade)):
                return (" ■", "good") if is_clean(best) else (" •", "gold")
            return " ·" if grade in hearing.grades else "  ", "quiet"

        return [*menu_row("", hearing.name, "", _LIST - 10, selected=index == self.index), *map(pip, _GRADES)]

    def _grade_row(self, grade: int, most: int) -> Row:
        best = self.bests.get((self.hearing.name, grade))
        record = f"best {brief(best)} " if best else ""
        label = f"Grade {grade}" + ("" if len(record) > most - 20 else f", {_GRADES[grade]}")
        return linked(menu_row("", label, record[: most - 10], most, selected=grade == self.grade), "grade", grade)

    def act(self, action: str, key: str) -> bool:
        grades = self.hearing.grades
        if action in VERTICAL:
            self.index = (self.index + VERTICAL[action]) % len(self.hearings)
        elif action in ("page_up", "home", "page_down", "end"):
            self.index = 0 if action in ("page_up", "home") else len(self.hearings) - 1
        elif action in HORIZONTAL:
            self._wanted = grades[max(0, min(len(grades) - 1, grades.index(self.grade) + HORIZONTAL[action]))]
        elif action in map(str, grades):
            self._wanted = int(action)
        elif action == "enter":
            self.begin(Request(PUZZLE, afresh=True, grade=self.grade, hearing=self.hearing.name))
        elif action == "escape":
            self.app.screens.pop()
        else:
            return False
        return True

    def point(self, kind: MouseKind, target: Target) -> None:
        # A hearing takes a click, since the pointer crosses others on its way to a grade.
        if target.kind == "pick" and kind == "click":
            self.index = int(target.value)
        elif target.kind == "grade" and kind in ("hover", "click"):
            self._wanted = int(target.value)
            if kind == "click":
                self.act("enter", "")


def _pattern_rows(hearing: Hearing) -> list[Row]:
    """The rooms that a listener hears, each with its weight, and beside them what the picture cannot show."""
    weights = {(dx, dy): weight for dx, dy, weight in hearing.pattern}
    span = range(-_MOST_REACH, _MOST_REACH + 1)

    def cell(dx: int, dy: int) -> Span:
        if weight := weights.get((dx, dy)):
            return f"{'■' if weight == 1 else weight:>2} ", "ice" if weight > 0 else "bad"
        return (" @ ", "gold bold") if dx == dy == 0 else (" · ", "quiet dim")

    notes = [
        "@ listens, ■ is heard",
        "and so on, further out" if any(dx not in span or dy not in span for dx, dy in weights) else "",
        "" if hearing.reach == "through walls" else hearing.reach,
        "turned to the stair" if hearing.turns else "",
        f"some rooms are {hearing.tiles}" if hearing.tiles else "",
        *(f"a {threat} adds {voice}" for threat, voice in hearing.voices),
        "" if hearing.shown == "exact" else f"shown {hearing.shown.replace('N', str(hearing.figure))}",
    ]
    beside = ["", *filter(None, notes), *[""] * len(span)]
    return [[*(cell(dx, dy) for dx in span), (f"   {note}", "quiet")] for dy, note in zip(span, beside, strict=False)]
