"""The end of a run: its cause, the last turns, the floor uncovered and the score."""

from collections.abc import Callable, Sequence
from functools import partial

from underlock.narration.obituary import itemised
from underlock.play.epilogue import Epilogue
from underlock.play.playback import Playback
from underlock.play.review import NOT_REVIEWED, NOTHING_TO_SAY
from underlock.play.session import Session
from underlock.text import listed, plural
from underlock.ui.animation import Animation, roll_call_frames
from underlock.ui.app import App, Screen
from underlock.ui.board.board import draw_board
from underlock.ui.board.overlay import Overlay
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, clip, paragraph, spread
from underlock.ui.emblems import DEATH, VICTORY
from underlock.ui.keys import KEYPAD, VERTICAL
from underlock.ui.layout import Hints, draw_footer
from underlock.ui.mouse import MouseKind, Target, linked
from underlock.ui.panels.hero import status_row
from underlock.ui.panels.log import log_rows
from underlock.ui.panels.menu import menu_row
from underlock.ui.panels.parts import FLAVOUR, GAP, PICTURE, SPACE, VITAL, Block, margin, picture_rows, stack
from underlock.ui.places import lay_out
from underlock.ui.screens.exits import Exits
from underlock.ui.screens.menus import Option
from underlock.ui.screens.pages import show_log
from underlock.ui.screens.review_screen import ReviewScreen

ROOMY = 26  # rows in the panel, from which everything has a row to itself


def spaced(rows: Sequence[Row], roomy: bool) -> list[Block]:
    """Rows that can be done without, and a gap after them if there are any and the panel has room."""
    return [(rows, FLAVOUR), *([GAP] if rows and roomy else [])]


class Ending(Screen):
    def __init__(
        self, app: App, session: Session, epilogue: Epilogue, exits: Exits, play_on: Callable[[Playback, int], None]
    ) -> None:
        super().__init__(app)
        self.session, self.epilogue, self._play_on = session, epilogue, play_on
        # Nothing is selected at first, so the Enter that ended the game cannot dismiss this too.
        self.index: int | None = None
        self._animation = Animation(app)
        if session.view.sheet.called:
            self._animation.start(roll_call_frames(session.view))
        self.options = [
            Option("Review", self._review, action="inventory"),
            Option("New run", partial(exits.again, False), action="new_run"),
            Option("Same seed", partial(exits.again, True), action="same_seed"),
            Option("Title menu", exits.title),
        ]

    def draw(self, canvas: Canvas) -> None:
        session, keys = self.session, self.app.bindings
        layout = lay_out(canvas.width, canvas.height)
        canvas.row(1, 0, self._status(canvas.width - 2), canvas.width - 1)
        draw_board(canvas, layout.map, session.view, self._animation.over(Overlay()), self.epilogue.rooms)
        self._draw_account(canvas, layout.scene._replace(h=layout.map.h))
        top = layout.map.y + layout.map.h
        below = Rect(1, top, canvas.width - 2, canvas.height - 1 - top)
        fixed = [row for text, style in self._notes() for row in paragraph(text, style, below.w)[:2]][: below.h]
        spare = below.h - len(fixed)
        canvas.rows(below, [*(self._recap(below.w, spare) if spare else []), *fixed])
        hints = [
            ("↑↓", "choose"),
            *([("Enter", "do it")] if self.index is not None else []),
            (keys.key("log"), "last turns"),
        ]
        draw_footer(canvas, [*hints, *self._seed()], keys.always())

    def tick(self) -> None:
        self._animation.tick()

    def _status(self, most: int) -> Row:
        return status_row(self.session.view, most)

    def _recap(self, most: int, height: int) -> Sequence[Row]:
        return log_rows(self.session.log, most, height)

    def _notes(self) -> list[Span]:
        """What stays in sight under the recap."""
        return [(self.session.warning, "bad bold reverse"), (self.epilogue.share, "tip bold")]

    def _seed(self) -> Hints:
        return [("seed", clip(self.session.seed, 20))]

    def _draw_account(self, canvas: Canvas, rect: Rect) -> None:
        view, won, epilogue = self.session.view, self.session.view.phase == "won", self.epilogue
        tone = "good" if won else "bad"
        title = [("You escaped" if won else "You died", f"{tone} bold")]
        rank = [(epilogue.rank, "quiet")] if epilogue.rank else []
        inner = canvas.box(rect, f"{tone} dim", title, [(plural(view.turn, "turn"), "quiet")], rank)
        roomy = inner.h >= ROOMY
        across = 1 if roomy else 2
        size = (inner.w - 2 * (across - 1)) // across
        cells = [
            [*spread([(source, "quiet")], [(f"{points} pts", "")], size), ("  ", "")]
            for source, points in itemised(view)
        ]
        table = [
            [span for cell in cells[first : first + across] for span in cell] for first in range(0, len(cells), across)
        ]
        rule: list[Row] = [[("─" * inner.w, "quiet dim")]] if roomy and table else []
        total = spread([("Final score", "bold")], [(plural(view.hero.score, "point"), "gold bold")], inner.w)
        build = f"{view.hero.name}, with {listed(view.hero.build)}." if roomy and view.hero.name else ""
        morgue = f"An account of this run: {epilogue.morgue}" if epilogue.morgue else ""
        blocks: list[Block] = [
            margin(inner.h),
            (picture_rows(VICTORY if won else DEATH, inner.w), PICTURE),
            GAP,
            *spaced(paragraph("" if won else f"{epilogue.cause}.", "bold", inner.w), roomy),  # the log says it too
            *spaced(paragraph(build, "quiet", inner.w), roomy),
            ([*table, *rule, total], VITAL),
            GAP,
            *spaced(self._review_rows(inner.w) if roomy else [], roomy),
            (paragraph(morgue, "quiet", inner.w), SPACE if roomy else FLAVOUR),
        ]
        canvas.rows(inner, stack(inner.h, blocks, self._menu_rows(inner.w)))

    def _review_rows(self, most: int) -> list[Row]:
        """What the review has found, once it has been worked out."""
        review = self.epilogue.review
        titles = [telling.title for telling in review.tellings[:5]] if review else []
        return (
            [[("In the review", "bold")], *([(clip(f"  {title}", most), "quiet")] for title in titles)]
            if titles
            else []
        )

    def _menu_rows(self, most: int) -> list[Row]:
        key, review = self.app.bindings.key, self.epilogue.review
        # A small window has no room for the review's titles, so what ended the run is told on its row.
        cause = f": {review.tellings[0].title}" if review and review.moments and review.moments[0].ended else ""
        labels = [clip(option.label + cause * (option.run == self._review), most - 4) for option in self.options]
        return [
            linked(
                menu_row(key(option.action) or " ", labels[index], "", most, selected=index == self.index),
                "pick",
                index,
            )
            for index, option in enumerate(self.options)
        ]

    def _review(self) -> None:
        self.epilogue.look_back()
        if (review := self.epilogue.review) and review.moments:
            self.app.screens.append(ReviewScreen(self.app, review, self._play_on))
        else:
            self.app.remark = NOTHING_TO_SAY if review else NOT_REVIEWED

    def point(self, kind: MouseKind, target: Target) -> None:
        # The first click only selects, so that the one which ended the game cannot dismiss this.
        if target.kind == "pick" and kind in ("hover", "click"):
            again, self.index = self.index == int(target.value), int(target.value)
            if again and kind == "click":
                self.act("enter", "")

    def act(self, action: str, key: str) -> bool:
        self._animation.stop()
        action = KEYPAD.get(action, action)
        chosen = next((option for option in self.options if action and option.action == action), None)
        if action in VERTICAL:
            self.index = 0 if self.index is None else (self.index + VERTICAL[action]) % len(self.options)
        elif action == "page_up":
            show_log(self.app, self.session.log)
        elif action == "enter" and self.index is not None:
            chosen = self.options[self.index]
        elif action == "enter":
            self.app.remark = "Choose with the arrows first."
        elif not chosen:
            return False
        if chosen and chosen.run:
            chosen.run()
        return True
