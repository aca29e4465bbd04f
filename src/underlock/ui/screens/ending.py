"""The end of a run: its cause, the last turns, the floor uncovered and the score."""

from collections.abc import Callable
from functools import partial

from underlock.narration.obituary import itemised
from underlock.play.epilogue import Epilogue
from underlock.play.playback import Playback
from underlock.play.review import NOTHING_TO_SAY
from underlock.play.session import Session
from underlock.text import plural
from underlock.ui.app import App, Screen
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, clip, paragraph, spread
from underlock.ui.emblems import DEATH, VICTORY
from underlock.ui.keys import KEYPAD, VERTICAL
from underlock.ui.layout import draw_footer, lay_out
from underlock.ui.mouse import MouseKind, Target, linked
from underlock.ui.panels.hero import status_row
from underlock.ui.panels.log import log_rows
from underlock.ui.panels.map import draw_map
from underlock.ui.panels.marks import Overlay
from underlock.ui.panels.menu import menu_row
from underlock.ui.panels.parts import FLAVOUR, GAP, PICTURE, VITAL, Block, margin, picture_rows, stack
from underlock.ui.screens.exits import Exits
from underlock.ui.screens.menus import Option
from underlock.ui.screens.pages import show_log
from underlock.ui.screens.review_screen import ReviewScreen


class Ending(Screen):
    def __init__(
        self, app: App, session: Session, epilogue: Epilogue, exits: Exits, play_on: Callable[[Playback, int], None]
    ) -> None:
        super().__init__(app)
        self.session, self.epilogue, self._play_on = session, epilogue, play_on
        # Nothing is selected at first, so the Enter that ended the game cannot dismiss this too.
        self.index: int | None = None
        self.options = [
            Option("Review", self._review, action="inventory"),
            Option("New run", partial(exits.again, False), action="new_run"),
            Option("Same seed", partial(exits.again, True), action="same_seed"),
            Option("Title menu", exits.title),
        ]

    def draw(self, canvas: Canvas) -> None:
        session, epilogue, keys = self.session, self.epilogue, self.app.bindings
        layout = lay_out(canvas.width, canvas.height)
        canvas.row(1, 0, status_row(session.view, canvas.width - 2), canvas.width - 1)
        draw_map(canvas, layout.map, session.view, Overlay(), epilogue.rooms)
        self._draw_account(canvas, layout.scene._replace(h=layout.map.h))
        top = layout.map.y + layout.map.h
        below = Rect(1, top, canvas.width - 2, canvas.height - 1 - top)
        notes = [(session.warning, "bad bold reverse"), (epilogue.share, "tip bold")]
        fixed: list[Row] = [[(clip(text, below.w), style)] for text, style in notes if text]
        canvas.rows(below, [*log_rows(session.log, below.w, below.h - len(fixed)), *fixed])
        hints = [
            ("↑↓", "choose"),
            *([("Enter", "do it")] if self.index is not None else []),
            (keys.key("log"), "last turns"),
        ]
        draw_footer(canvas, [*hints, ("seed", clip(session.seed, 20))], keys.always())

    def _draw_account(self, canvas: Canvas, rect: Rect) -> None:
        view, won = self.session.view, self.session.view.phase == "won"
        tone = "good" if won else "bad"
        title = [("You escaped" if won else "You died", f"{tone} bold")]
        rank = [(self.epilogue.rank, "quiet")] if self.epilogue.rank else []
        inner = canvas.box(rect, f"{tone} dim", title, [(plural(view.turn, "turn"), "quiet")], rank)
        items = [[(source, "quiet"), (f" {points}", "")] for source, points in itemised(view)]
        across = 1 if inner.h > 22 else 2
        size = (inner.w - 3 * (across - 1)) // across
        cells = [[*spread(item[:1], item[1:], size), ("   ", "")] for item in items]
        table = [
            [span for cell in cells[first : first + across] for span in cell] for first in range(0, len(cells), across)
        ]
        blocks: list[Block] = [
            margin(inner.h),
            (picture_rows(VICTORY if won else DEATH, inner.w), PICTURE),
            GAP,
            (paragraph(f"{self.epilogue.cause}." if not won else "", "bold", inner.w), FLAVOUR),  # the log says it too
            ([*table, spread([("Final score", "bold")], [(str(view.hero.score), "gold bold")], inner.w)], VITAL),
            GAP,
            (
                paragraph(
                    f"An account of this run: {self.epilogue.morgue}" if self.epilogue.morgue else "", "quiet", inner.w
                ),
                FLAVOUR,
            ),
        ]
        menu = [
            linked(
                menu_row(
                    self.app.bindings.key(option.action) or " ", option.label, "", inner.w, selected=index == self.index
                ),
                "pick",
                index,
            )
            for index, option in enumerate(self.options)
        ]
        canvas.rows(inner, stack(inner.h, blocks, menu))

    def _review(self) -> None:
        self.epilogue.look_back()
        if (review := self.epilogue.review) and review.moments:
            self.app.screens.append(ReviewScreen(self.app, review, self._play_on))
        else:
            self.app.remark = NOTHING_TO_SAY if review else "This run cannot be reviewed here."

    def point(self, kind: MouseKind, target: Target) -> None:
        # The first click only selects, so that the one which ended the game cannot dismiss this.
        if target.kind == "pick" and kind in ("hover", "click"):
            again, self.index = self.index == int(target.value), int(target.value)
            if again and kind == "click":
                self.act("enter", "")

    def act(self, action: str, key: str) -> bool:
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
