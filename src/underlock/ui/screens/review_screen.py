"""The moments of a run, each in its own position."""

from collections.abc import Callable, Sequence

from underlock.core.doors.wards import wards_of
from underlock.core.model.ruleset import Ruleset
from underlock.narration.builds import foe_rules
from underlock.play.playback import Playback
from underlock.play.played_game import Entry
from underlock.play.review import Review
from underlock.ui.app import App, Screen
from underlock.ui.board.board import draw_board
from underlock.ui.board.overlay import Overlay
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, paragraph
from underlock.ui.keys import VERTICAL
from underlock.ui.layout import draw_footer
from underlock.ui.mouse import MouseKind, Target, linked
from underlock.ui.panels.hero import status_row
from underlock.ui.panels.menu import menu_row, window
from underlock.ui.places import lay_out
from underlock.ui.screens.scene import Scene


class ReviewScreen(Screen):
    scrolls = True

    def __init__(self, app: App, review: Review, play_on: Callable[[Playback, int], None]) -> None:
        super().__init__(app)
        self.review, self.play_on = review, play_on
        self.index = self.page = 0

    def log(self) -> Sequence[Entry]:
        return self.review.playback.log[: self.review.moments[self.index].turn + 1]

    def rules(self) -> Ruleset:
        return self.review.playback.rules

    def draw(self, canvas: Canvas) -> None:
        review, keys, layout = self.review, self.app.bindings, lay_out(canvas.width, canvas.height)
        moment, telling = review.moments[self.index], review.tellings[self.index]
        view, right = review.playback.views[moment.turn], layout.scene._replace(h=layout.map.h)
        canvas.row(1, 0, status_row(view, canvas.width - 2), canvas.width - 1)
        # The words take the place of whichever panel matters less.
        if view.foe or (view.door and not wards_of(view.door)):
            Scene(view).draw(canvas, right, keys)
            canvas.targets.clear()  # it is only a picture here
            more = self._draw_words(canvas, layout.map)
        else:
            draw_board(canvas, layout.map, view, Overlay(cursor=moment.at, lit=telling.evidence))
            more = self._draw_words(canvas, right)
        top = layout.map.y + layout.map.h
        below = Rect(1, top, min(canvas.width - 2, 100), canvas.height - 1 - top)
        rows = [
            linked(
                menu_row(str(index + 1), each.title, review.place(index), below.w, selected=index == self.index),
                "pick",
                index,
            )
            for index, each in enumerate(review.tellings)
        ]
        canvas.rows(below, window(rows, self.index, below.h))
        hints = [
            ("↑↓", "moment"),
            *([("PgDn", "read on")] if more else []),
            ("Enter", "play from here"),
            ("Esc", "back"),
        ]
        draw_footer(canvas, hints, keys.always())

    def _draw_words(self, canvas: Canvas, rect: Rect) -> bool:
        """Returns whether they take more than one page."""
        review = self.review
        moment, telling = review.moments[self.index], review.tellings[self.index]
        ink = "good" if moment.kind == "deduction" else "tip"
        inner = canvas.box(rect, f"{ink} dim", [(f"Review: {self.index + 1} of {len(review.moments)}", f"{ink} bold")])
        rules = foe_rules(view, view.foe) if (view := review.playback.views[moment.turn]).foe else []
        texts = [(telling.title + ".", "bold"), *((line, "") for line in telling.lines)]
        texts += [(f"{name}: {text}", "quiet") for name, text in rules]
        rows: list[Row] = [row for text, style in texts for row in (*paragraph(text, style, inner.w), ())][:-1]
        pages = -(-len(rows) // inner.h)
        canvas.rows(inner, rows[self.page % pages * inner.h :])
        return pages > 1

    def act(self, action: str, key: str) -> bool:
        count = len(self.review.moments)
        if action.isdigit() and 1 <= int(action) <= count:
            self.index, self.page = int(action) - 1, 0
        elif action in VERTICAL:
            self.index, self.page = (self.index + VERTICAL[action]) % count, 0
        elif action in ("page_up", "page_down", "east", "west"):
            self.page += 1 if action in ("page_down", "east") else -1
        elif action == "enter":
            self.play_on(self.review.playback, self.review.moments[self.index].turn)
            if self.app.session:  # so that the advice is still there to follow
                self.app.session.notify(" ".join(self.review.tellings[self.index].lines[1:]))
        elif action == "escape" and self.app.screens[1:]:
            self.app.screens.pop()
        elif action == "escape":
            self.app.done = True
        else:
            return False
        return True

    def point(self, kind: MouseKind, target: Target) -> None:
        if target.kind == "pick" and kind == "click":
            self.index, self.page = int(target.value), 0
