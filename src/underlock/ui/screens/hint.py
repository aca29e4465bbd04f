"""The hint on a floor: the room that can be proved, the rooms that prove it, and why."""

from underlock.core.knowledge.grid import room_name
from underlock.core.knowledge.hints import next_proof
from underlock.narration.floor import proof_lines
from underlock.play.sitting import Sitting
from underlock.ui.app import App, Screen
from underlock.ui.canvas import Canvas
from underlock.ui.cells import paragraph
from underlock.ui.keys import KEYPAD, VERTICAL
from underlock.ui.layout import draw_footer
from underlock.ui.panels.marks import Overlay
from underlock.ui.screens.menus import Backdrop


class HintScreen(Screen):
    scrolls = True

    def __init__(self, app: App, session: Sitting, backdrop: Backdrop) -> None:
        super().__init__(app)
        self.session, self.backdrop, self.first = session, backdrop, 0
        self.proof = next_proof(session.view, session.marks)
        if self.proof:
            session.count_hint()

    @property
    def _exact(self) -> bool:
        return bool(self.proof and len(self.proof.threats) == 1)

    def draw(self, canvas: Canvas) -> None:
        proof = self.proof
        lines = proof_lines(self.session.view, self.session.marks, proof)
        proof = proof if proof and proof.why[-1] in lines else None
        rect = self.backdrop(canvas, Overlay(cursor=proof.at, lit=proof.evidence) if proof else Overlay())
        inner = canvas.box(rect, "tip dim", [(f"Hint: {room_name(proof.at)}" if proof else "Hint", "tip bold")])
        *steps, last = lines
        rows = [
            *(row for step in steps for row in (*paragraph(step, "", inner.w), ())),
            *paragraph(last, "bold", inner.w),
        ]
        self.first = max(0, min(self.first, len(rows) - inner.h))
        canvas.rows(inner, rows[self.first :])
        hints = [("↑↓", "read on")] if len(rows) > inner.h else []
        hints += [("Enter", "mark it" if self._exact else "back"), ("Esc", "back")]
        draw_footer(canvas, hints, [(self.app.bindings.key("quit"), "quit")])

    def act(self, action: str, key: str) -> bool:
        action = KEYPAD.get(action, action)
        if action in VERTICAL:
            self.first += 3 * VERTICAL[action]
        elif action in ("enter", "escape", "hint"):
            if action == "enter" and self.proof and (self._exact or self.proof.corrects):
                self.session.pencil(self.proof.at, self.proof.threats[0] if self._exact else None)
            self.app.screens.pop()
        else:
            return False
        return True
