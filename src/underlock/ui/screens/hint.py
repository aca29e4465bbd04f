"""The hint on a floor, a step at a time: where to look, which clues, the reasoning, and the answer."""

from underlock.core.knowledge.hints import Hint, next_hint
from underlock.narration.hints import hint_steps
from underlock.play.played_game import PlayedGame
from underlock.ui.app import App, Screen
from underlock.ui.canvas import Canvas
from underlock.ui.cells import Row, paragraph
from underlock.ui.keys import KEYPAD, VERTICAL
from underlock.ui.layout import draw_footer
from underlock.ui.panels.proof import lighting
from underlock.ui.screens.menus import Backdrop

_NEXT = ("which clues?", "why?", "the answer")


class HintScreen(Screen):
    scrolls = True

    def __init__(self, app: App, session: PlayedGame, backdrop: Backdrop, hint: Hint | None = None) -> None:
        super().__init__(app)
        self.session, self.backdrop = session, backdrop
        self.hint = hint or next_hint(session.view, session.marks, session.doubts)
        self.steps, self.shown = hint_steps(session.view, self.hint), 1
        self.first: int | None = None  # the top row, once the player has scrolled
        self.top = 0
        if self.hint.proof and self.hint.counts:
            session.count_hint(self.hint.proof.at, self.hint.proof.technique)

    def draw(self, canvas: Canvas) -> None:
        step, keys = self.steps[self.shown - 1], self.app.bindings
        rect = self.backdrop(canvas, lighting(step.at, step.clues))
        count = [(f"{self.shown} of {len(self.steps)}", "quiet")] if self.steps[1:] else []
        inner = canvas.box(rect, "tip dim", [("Hint", "tip bold")], count)
        rows: list[Row] = []
        for each in self.steps[: self.shown]:
            style, latest = "quiet" if each is not step else "bold" if each.answers else "", len(rows)
            rows += [row for line in each.lines for row in (*paragraph(line, style, inner.w), ())]
        self.top = max(0, min(latest if self.first is None else self.first, len(rows) - 1 - inner.h))
        canvas.rows(inner, rows[self.top :])
        hints = [("↑↓", "read on")] if len(rows) - 1 > inner.h else []
        if self.shown < len(self.steps):
            hints.append((keys.key("hint"), _NEXT[self.shown - 1]))
        elif step.answers:
            hints.append(("Enter", "mark it"))
        draw_footer(canvas, [*hints, ("Esc", "back")], [(keys.key("quit"), "quit")])

    def act(self, action: str, key: str) -> bool:
        action, proof = KEYPAD.get(action, action), self.hint.proof
        if action in VERTICAL:
            self.first = self.top + 3 * VERTICAL[action]
        elif action in ("hint", "enter") and self.shown < len(self.steps):
            self.shown, self.first = self.shown + 1, None
        elif action in ("enter", "escape", "hint"):
            if action == "enter" and proof and self.steps[-1].answers:
                self.session.pencil(proof.at, proof.threats)
            self.app.screens.pop()
        else:
            return False
        return True
