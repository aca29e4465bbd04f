"""The wait while a hard puzzle is dealt."""

from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from underlock.play.opening import Opening
from underlock.ui.app import App, Screen
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, centred
from underlock.ui.emblems import LOCK
from underlock.ui.layout import draw_footer
from underlock.ui.panels.parts import picture_rows

_FRAME_SECONDS, _PIPS = 0.1, 9


class Dealing(Screen):
    """A thread deals, so that the window can move, be resized or be quit, and keys do not pile up for the puzzle."""

    def __init__(self, app: App, opening: Opening, then: Callable[[], None]) -> None:
        super().__init__(app)
        self._opening, self._then, self._frame = opening, then, 0
        self.dealer = Thread(target=self._deal, daemon=True)
        self.dealer.start()
        app.wake_in(_FRAME_SECONDS)

    def _deal(self) -> None:
        with suppress(Exception):  # it is raised again when the run begins, where it can be reported
            _ = self._opening.dealt

    def tick(self) -> None:
        if self.dealer.is_alive():
            self._frame += self.app.settings["animation"] == "on"
            self.app.wake_in(_FRAME_SECONDS)
        else:
            self._then()

    def draw(self, canvas: Canvas) -> None:
        lit, most = self._frame % _PIPS, canvas.width
        pips = [("■ ", "gold") if pip == lit else ("· ", "quiet dim") for pip in range(_PIPS)]
        words: list[Row] = [[(self._opening.wait, "bold")], [("A hard one can take a few seconds.", "quiet")], (), pips]
        rows = [*picture_rows(LOCK, most), (), *(centred(row, most) for row in words)]
        canvas.rows(Rect(0, (canvas.height - 1 - len(rows)) // 2, most, len(rows)), rows)
        draw_footer(canvas, (), [(self.app.bindings.key("quit"), "quit")])

    def act(self, action: str, key: str) -> bool:
        return True
