"""What the review and the journal's techniques share: a list, and for each entry a proof to step through."""

from abc import abstractmethod
from collections.abc import Sequence

from underlock.core.knowledge.position import Proof
from underlock.play.second_try import SecondTry
from underlock.ui.app import App, Screen
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, paragraph
from underlock.ui.keys import HORIZONTAL, VERTICAL
from underlock.ui.layout import Hints
from underlock.ui.mouse import MouseKind, Target, linked
from underlock.ui.panels.menu import menu_row, window
from underlock.ui.panels.proof import last_frame, proof_rows
from underlock.ui.screens.second_try import SecondTryScreen

TRY = "t"


class Walkthrough(Screen):
    scrolls = True

    def __init__(self, app: App, entries: Sequence[tuple[str, str]]) -> None:
        """Each entry has a label and a detail."""
        super().__init__(app)
        self.entries = entries
        self.index = self.frame = self.page = 0
        self._pages = 1

    @property
    @abstractmethod
    def proof(self) -> Proof | None: ...

    @property
    def can_try(self) -> bool:
        return self.proof is not None

    @abstractmethod
    def second_try(self) -> SecondTry: ...

    def draw_list(self, canvas: Canvas, rect: Rect) -> None:
        rows = [
            linked(menu_row("", label, detail, rect.w, selected=index == self.index), "pick", index)
            for index, (label, detail) in enumerate(self.entries)
        ]
        # In so few rows, the signs that there is more would leave room for nothing else.
        first = max(0, min(self.index - rect.h // 2, len(rows) - rect.h))
        canvas.rows(rect, window(rows, self.index, rect.h) if rect.h > 4 else rows[first:])

    def draw_words(self, canvas: Canvas, inner: Rect, title: str, lead: Sequence[Span]) -> None:
        """The lead gives way to the steps of the proof."""
        rows: list[Row] = paragraph(title, "bold", inner.w)
        if self.proof and self.frame:
            rows += [(), *proof_rows(self.proof, self.frame, inner.w)]
        else:
            rows += [row for text, style in lead for row in ((), *paragraph(text, style, inner.w))]
        self._pages = -(-len(rows) // inner.h)
        canvas.rows(inner, rows[self.page % self._pages * inner.h :])

    def hints(self) -> Hints:
        hints = [("PgDn", "read on")] if self._pages > 1 else []
        if self.proof and self.frame < last_frame(self.proof):
            hints.append(("→", "next" if self.frame else "the proof"))
        return hints + [("←", "last")] * bool(self.frame) + [(TRY, "try it")] * self.can_try

    def act(self, action: str, key: str) -> bool:
        if key == TRY and self.can_try:
            self.app.screens.append(SecondTryScreen(self.app, self.second_try()))
        elif action.isdigit() and 1 <= int(action) <= len(self.entries):
            self._select(int(action) - 1)
        elif action in VERTICAL:
            self._select((self.index + VERTICAL[action]) % len(self.entries))
        elif action in HORIZONTAL and self.proof:
            self.frame, self.page = max(0, min(last_frame(self.proof), self.frame + HORIZONTAL[action])), 0
        elif action in ("page_up", "page_down", *HORIZONTAL):
            self.page += 1 if action in ("page_down", "east") else -1
        elif action == "escape" and self.app.screens[1:]:
            self.app.screens.pop()
        elif action == "escape":
            self.app.done = True
        else:
            return False
        return True

    def _select(self, index: int) -> None:
        self.index, self.frame, self.page = index, 0, 0

    def point(self, kind: MouseKind, target: Target) -> None:
        if target.kind == "pick" and kind == "click":
            self._select(int(target.value))
