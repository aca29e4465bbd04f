"""The wait while a floor is dealt. The window can be resized or quit, and keys do not pile up for the floor."""

from collections.abc import Callable

from underlock.core.space import COMPASS
from underlock.play.dealer import Deal
from underlock.ui.app import App, Screen
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, centred
from underlock.ui.emblems import LOCK
from underlock.ui.layout import draw_footer
from underlock.ui.mouse import MouseKind, Target
from underlock.ui.panels.parts import picture_rows
from underlock.ui.panels.stairway import Below, draw_stairway

_FRAME_SECONDS, _PIPS = 0.08, 9
_STAIR_FRAMES = 14  # the stair is shown for this long even if the floor is ready, unless a key ends it
AT_ONCE = 0.04  # seconds. Work that is done within this needs no screen to wait on.


class Dealing(Screen):
    """`ready` is called as soon as the deal is done, and `then` once the screen has nothing more to show."""

    least = 0  # frames

    def __init__(self, app: App, deal: Deal, then: Callable[[], None], ready: Callable[[], None] | None = None) -> None:
        super().__init__(app)
        self.deal, self._then, self._ready = deal, then, ready
        self._frame, self._is_dealt, self._moves = 0, False, app.settings["animation"] == "on"
        self._pressed: set[str] = set()

    def open(self) -> None:
        self.app.screens.append(self)
        self.app.wake_in(0 if self.deal.done.is_set() else _FRAME_SECONDS)

    def tick(self) -> None:
        self._frame += self._moves
        if not self._finish(early=bool(self._pressed) or not self._moves or self._frame >= self.least):
            self.app.wake_in(_FRAME_SECONDS)

    def _finish(self, *, early: bool) -> bool:
        if not self._is_dealt and self.deal.done.is_set():
            self._is_dealt = True
            if self._ready:
                self._ready()
        if not (self._is_dealt and early):
            return False
        self.app.screens.remove(self)
        self.app.deadline = None
        self._then()
        if self._pressed:  # whoever is still typing has not seen the floor yet
            self.app.typeahead.distrust([*self._pressed, *COMPASS, *"0123456789", "enter"])
        return True

    def act(self, action: str, key: str) -> bool:
        self._pressed.add(action)
        self._finish(early=True)
        return True

    def point(self, kind: MouseKind, target: Target) -> None:
        if kind == "click":
            self._finish(early=True)


class DealingPuzzle(Dealing):
    def __init__(self, app: App, deal: Deal, then: Callable[[], None], words: str) -> None:
        super().__init__(app, deal, then)
        self._words = words

    def draw(self, canvas: Canvas) -> None:
        lit, most = self._frame % _PIPS, canvas.width
        pips = [("■ ", "gold") if pip == lit else ("· ", "quiet dim") for pip in range(_PIPS)]
        words: list[Row] = [[(self._words, "bold")], [("A hard one can take a few seconds.", "quiet")], (), pips]
        rows = [*picture_rows(LOCK, most), (), *(centred(row, most) for row in words)]
        canvas.rows(Rect(0, (canvas.height - 1 - len(rows)) // 2, most, len(rows)), rows)
        draw_footer(canvas, (), [(self.app.bindings.key("quit"), "quit")])


class Stairway(Dealing):
    least = _STAIR_FRAMES

    def __init__(
        self, app: App, deal: Deal, then: Callable[[], None], below: Below, ready: Callable[[], None] | None = None
    ) -> None:
        super().__init__(app, deal, then, ready)
        self._below = below

    def draw(self, canvas: Canvas) -> None:
        draw_stairway(canvas, self._below, self._frame)
        hints = [("Enter", "go on")] if self._is_dealt else []
        draw_footer(canvas, hints, [(self.app.bindings.key("quit"), "quit")])
