"""Whole-screen pages of text: the log, the high scores and the like."""

from collections.abc import Callable, Sequence

from underlock.narration.story import Line
from underlock.play.played_game import Entry
from underlock.ui.app import App, Screen
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, paragraph, width
from underlock.ui.keys import KEYPAD, VERTICAL
from underlock.ui.layout import draw_footer
from underlock.ui.panels.log import entry_rows

_FAR = 1_000_000


class Page(Screen):
    scrolls = True

    def __init__(
        self, app: App, title: str, rows: Callable[[int], Sequence[Row]], first: int = 0, action: str = ""
    ) -> None:
        """`action` is the action that opened this page. Its key also closes the page."""
        super().__init__(app)
        self.action = action
        self.more: Callable[[], None] | None = None
        self.title, self.rows, self.first = title, rows, first

    def draw(self, canvas: Canvas) -> None:
        size = min(canvas.width, 110)
        inner = canvas.box(
            Rect((canvas.width - size) // 2, 0, size, canvas.height - 1), "gold dim", [(self.title, "gold bold")]
        )
        rows = self.rows(inner.w)
        self.first = max(0, min(self.first, len(rows) - inner.h))
        canvas.rows(inner, rows[self.first :])
        scrolls = [("↑↓ PgUp PgDn", "scroll")] if len(rows) > inner.h else []
        draw_footer(
            canvas,
            [*scrolls, *([("Tab", "more rules")] if self.more else []), ("Esc", "back")],
            [(self.app.bindings.key("quit"), "quit")],
        )

    def act(self, action: str, key: str) -> bool:
        page, action = self.app.size[1] - 4, KEYPAD.get(action, action)
        jumps = {**VERTICAL, "page_up": -page, "page_down": page, "home": -_FAR, "end": _FAR}
        if action in jumps:
            self.first += jumps[action]
        elif action in ("escape", "enter", self.action or "escape"):
            self.app.screens.pop()
        elif self.more and (key == "tab" or action == "east"):
            self.more()
        else:
            return False
        return True


def show_log(app: App, log: Sequence[Entry]) -> None:
    entries = log or [(Line("Nothing has happened yet."),)]
    app.screens.append(
        Page(app, "Log", lambda most: [row for entry in entries for row in entry_rows(entry, most)], _FAR, "log")
    )


def show_lines(app: App, title: str, lines: Sequence[str]) -> None:
    """A line that is not indented is a heading."""

    def rows(most: int) -> list[Row]:
        return [row for line in lines for row in _line_rows(line, most)]

    app.screens.append(Page(app, title, rows))


def _line_rows(line: str, most: int) -> list[Row]:
    if not line.startswith(" "):
        return [[(line, "gold bold")]]
    return [[(line, "")]] if width(line) <= most else [[("  ", ""), *row] for row in paragraph(line, "", most - 2)]
