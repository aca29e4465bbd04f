"""A list to choose from, wherever it is drawn."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from underlock.ui.app import App, Screen
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, paragraph, width
from underlock.ui.keys import VERTICAL
from underlock.ui.layout import draw_footer
from underlock.ui.panels.marks import Overlay
from underlock.ui.panels.menu import menu_row, window
from underlock.ui.panels.parts import USEFUL, stack

# Draws what lies behind a menu, with some rooms picked out on the map, and says where the menu goes.
Backdrop = Callable[[Canvas, Overlay], Rect]


class Option(Struct):
    label: str
    run: Callable[[], object] | None = None
    detail: str = ""
    about: str = ""
    action: str = ""  # whose key is its shortcut
    enabled: bool = True
    stays: bool = False  # the menu stays open
    overlay: Overlay = Overlay()


class Menu(Screen):
    def __init__(
        self, app: App, title: str, options: Callable[[], Sequence[Option]], backdrop: Backdrop, intro: str = ""
    ) -> None:
        super().__init__(app)
        self.title, self.options, self.backdrop, self.intro = title, options, backdrop, intro
        self.index = 0

    def open(self) -> None:
        self.app.screens.append(self)

    def draw(self, canvas: Canvas) -> None:
        options = self.options()
        self.index = min(self.index, len(options) - 1)
        chosen = options[self.index]
        inner = canvas.box(self.backdrop(canvas, chosen.overlay), "gold dim", [(self.title, "gold bold")])
        keys = [self.app.bindings.key(option.action) for option in options]
        rows = [
            menu_row(
                key or " " * any(keys),
                option.label,
                option.detail,
                inner.w,
                selected=option is chosen,
                enabled=option.enabled,
            )
            for key, option in zip(keys, options, strict=True)
        ]
        # A label that had to give way to its cost is spelt out below.
        cut = width(chosen.label + chosen.detail) + 3 + 2 * any(keys) > inner.w
        about = paragraph((f"{chosen.label}. " if cut else "") + chosen.about, "quiet", inner.w)[: inner.h - 6]
        intro: list[Row] = [*paragraph(self.intro, "", inner.w)[: inner.h - 4], *([()] if self.intro else [])]
        reserved = max(len(about), 3 * any(option.about for option in options))
        shown = window(rows, self.index, max(3, inner.h - len(intro) - reserved - bool(reserved)))
        canvas.rows(inner, stack(inner.h, [([*intro, *shown], USEFUL)], about))
        draw_footer(
            canvas, [("↑↓", "choose"), ("Enter", "do it"), ("Esc", "back")], [(self.app.bindings.key("quit"), "quit")]
        )

    def act(self, action: str, key: str) -> None:
        options = self.options()
        jumps = {**VERTICAL, "page_up": -8, "page_down": 8, "home": -len(options), "end": len(options)}
        if action in VERTICAL:
            self.index = (self.index + jumps[action]) % len(options)
        elif action in jumps:
            self.index = max(0, min(len(options) - 1, self.index + jumps[action]))
        elif action == "escape":
            self.back()
        elif action == "enter":
            self._run(options[min(self.index, len(options) - 1)])
        elif action and (option := next((option for option in options if option.action == action), None)):
            self._run(option)

    def back(self) -> None:
        self.app.screens.pop()

    def _run(self, option: Option) -> None:
        if not option.stays:
            self.app.screens.pop()
        if option.run:
            option.run()


def confirm(app: App, question: str, yes: str, run: Callable[[], object], backdrop: Backdrop) -> None:
    """No is selected first, so a key that is held down cannot say yes."""
    Menu(app, "Are you sure?", lambda: [Option("No"), Option(yes, run)], backdrop, question).open()


def centre(canvas: Canvas, overlay: Overlay) -> Rect:
    """The backdrop of a menu that stands alone."""
    return Rect((canvas.width - 76) // 2, (canvas.height - 18) // 2, 76, 17)
