"""Every clue that still has something to tell, each lit in turn, and any two compared."""

from collections.abc import Callable

from underlock.core.puzzle.clue import Clue
from underlock.narration.floor import live_clues
from underlock.play.played_game import PlayedGame
from underlock.ui.app import App, Screen
from underlock.ui.board.overlay import Overlay, is_live, reckoned
from underlock.ui.canvas import Canvas
from underlock.ui.cells import Row, paragraph
from underlock.ui.keys import CLUES, KEYPAD, VERTICAL
from underlock.ui.layout import draw_footer, pencilled
from underlock.ui.mouse import MouseKind, Target, linked
from underlock.ui.panels.menu import window
from underlock.ui.panels.parts import VITAL, stack
from underlock.ui.panels.sums import clue_line, comparison_rows, short_name, sum_rows
from underlock.ui.screens.menus import Backdrop
from underlock.ui.screens.pointer import PIN

_FOR_THE_SUM = 6  # rows that the list leaves, so that it keeps still as the sums change


class ClueList(Screen):
    scrolls = True

    def __init__(
        self, app: App, session: PlayedGame, backdrop: Backdrop, look: Callable[[Clue, Clue | None], None]
    ) -> None:
        """`look` takes a clue, and any that is pinned, to the pencil."""
        super().__init__(app)
        self._view, self._backdrop, self._look = session.view, backdrop, look
        self._reckoning = reckoned(session.view, pencilled(Overlay(), session))
        self.clues = [clue for clue in live_clues(session.view, self._reckoning) if is_live(self._reckoning, clue)]
        self.index, self._scrolled = 0, False
        self.pinned: Clue | None = None

    def draw(self, canvas: Canvas) -> None:
        view, reckoning, keys = self._view, self._reckoning, self.app.bindings
        lit = tuple(dict.fromkeys([*self.clues[self.index : self.index + 1], *filter(None, [self.pinned])]))
        aside = [(f"pinned: {short_name(self.pinned)}", "violet")] if self.pinned else []
        inner = canvas.box(self._backdrop(canvas, Overlay(clues=lit)), "gold dim", [("Live clues", "gold bold")], aside)
        if not self.clues:
            canvas.rows(inner, paragraph("Every clue that you have is explained.", "quiet", inner.w))
            draw_footer(canvas, [("Esc", "back")], keys.always())
            return
        rows: list[Row] = []
        for index, clue in enumerate(self.clues):
            line = clue_line(view, reckoning, clue, inner.w - 1, lit=index == self.index)
            plain = [(text, style.partition(" @")[0]) for text, style in line]
            rows.append(linked([(">" if index == self.index else " ", "gold bold"), *plain], "pick", index))
        shown = window(rows, self.index, inner.h - _FOR_THE_SUM - 1)
        self._scrolled = len(shown) < len(rows)
        written = (
            comparison_rows(view, reckoning, lit[0], lit[1], inner.w)
            if lit[1:]
            else sum_rows(view, reckoning, lit[0], inner.w)
        )
        canvas.rows(inner, stack(inner.h, [([*shown, [("─" * inner.w, "quiet dim")], *written], VITAL)]))
        pin = PIN, "unpin" if self.pinned == lit[0] else "pin, to compare"
        draw_footer(canvas, [("↑↓", "light"), pin, ("Enter", "mark its rooms"), ("Esc", "back")], keys.always())

    def act(self, action: str, key: str) -> bool:
        action = KEYPAD.get(action, action)
        if action in ("escape", CLUES) or (action == "enter" and not self.clues):
            self.app.screens.pop()
        elif not self.clues:
            return False
        elif action in VERTICAL:
            self.index = (self.index + VERTICAL[action]) % len(self.clues)
        elif action in ("page_up", "page_down"):
            self.index = max(0, min(len(self.clues) - 1, self.index + (8 if action == "page_down" else -8)))
        elif key == PIN:
            self.pinned = None if self.pinned == self.clues[self.index] else self.clues[self.index]
        elif action in ("enter", "missile"):
            self.app.screens.pop()
            self._look(self.clues[self.index], self.pinned)
        else:
            return False
        return True

    def point(self, kind: MouseKind, target: Target) -> None:
        if target.kind == "pick" and (kind == "click" or not self._scrolled):
            self.index = int(target.value)
            if kind == "click":
                self.act("", PIN)
