"""A list to choose from, wherever it is drawn."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from underlock.ui.app import App, Screen
from underlock.ui.board.overlay import Overlay
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, paragraph, spread, width, wrap
from underlock.ui.keys import KEYPAD, VERTICAL
from underlock.ui.layout import draw_footer
from underlock.ui.mouse import MouseKind, Target, linked
from underlock.ui.panels.menu import menu_row, window
from underlock.ui.panels.parts import USEFUL, stack

# Draws what lies behind a menu, with some rooms picked out on the map, and says where the menu goes.
Backdrop = Callable[[Canvas, Overlay], Rect]


class Option(Struct):
    label: str
    run: Callable[[], object] | None = None
    detail: str = ""
    about: str = ""
    action: str = ""  # the key of this action is the option's shortcut
    enabled: bool = True
    stays: bool = False  # the menu stays open
    overlay: Overlay = Overlay()
    once: bool = False  # a second Enter must not do it again


class Menu(Screen):
    scrolls = True

    def __init__(
        self, app: App, title: str, options: Callable[[], Sequence[Option]], backdrop: Backdrop, intro: str = ""
    ) -> None:
        super().__init__(app)
        self.title, self.options, self.backdrop, self.intro = title, options, backdrop, intro
        self.index, self.asks = 0, bool(intro)
        self._scrolled = False

    def open(self) -> None:
        self.app.screens.append(self)

    def subject(self) -> object:
        return [option.label for option in self.options()]

    def draw(self, canvas: Canvas) -> None:
        options = self.options()
        self.index = min(self.index, len(options) - 1)
        chosen = options[self.index]
        inner = canvas.box(self.backdrop(canvas, chosen.overlay), "gold dim", [(self.title, "gold bold")])
        keys = [self.app.bindings.key(option.action) for option in options]
        abouts = [paragraph(option.about, "quiet", inner.w - 4) for option in options]
        # Where there is room, as in a shop, everything on offer can be read at once.
        spread_out = not self.intro and sum(len(about) + 1 for about in abouts) <= inner.h
        rows: list[Row] = []
        selected = 0
        for index, (key, option) in enumerate(zip(keys, options, strict=True)):
            selected = len(rows) if option is chosen else selected
            drawn = _option_rows(key or " " * any(keys), option, inner.w, selected=option is chosen)
            drawn += [[("    ", ""), *row] for row in abouts[index] if spread_out]
            rows += [linked(row, "pick", index) for row in drawn]
        about = [] if spread_out else paragraph(chosen.about, "quiet", inner.w)[: inner.h - 6]
        intro: list[Row] = [*paragraph(self.intro, "", inner.w)[: inner.h - 4], *([()] if self.intro else [])]
        reserved = max(len(about), 3 * (any(abouts) and not spread_out))
        shown = window(rows, selected, max(3, inner.h - len(intro) - reserved - bool(reserved)))
        self._scrolled = len(shown) < len(rows)
        canvas.rows(inner, stack(inner.h, [([*intro, *shown], USEFUL)], about))
        draw_footer(canvas, [("↑↓", "choose"), ("Enter", "do it"), ("Esc", "back")], self.app.bindings.always())

    def act(self, action: str, key: str) -> bool:
        options, action = self.options(), KEYPAD.get(action, action)
        jumps = {**VERTICAL, "page_up": -8, "page_down": 8, "home": -len(options), "end": len(options)}
        if action in VERTICAL:
            self.index = (self.index + jumps[action]) % len(options)
        elif action in jumps:
            self.index = max(0, min(len(options) - 1, self.index + jumps[action]))
        elif action == "escape":
            return self.back()
        elif action == "enter":
            self._run(options[min(self.index, len(options) - 1)])
        elif action and (option := next((option for option in options if option.action == action), None)):
            self._run(option)
        else:
            return False
        return True

    def point(self, kind: MouseKind, target: Target) -> None:
        # A long list scrolls with its selection, so hovering must not move that from under the pointer.
        if target.kind == "pick" and (kind == "click" or not self._scrolled):
            self.index = int(target.value)
            if kind == "click":
                self.act("enter", "")

    def back(self) -> bool:
        self.app.screens.pop()
        return True

    def _run(self, option: Option) -> None:
        if not option.stays:
            self.app.screens.pop()
        if option.run:
            option.run()
        # Where the row has gone or been used up, the next Enter must not fall on whatever takes its place.
        if option.stays and self.app.screens[-1] is self:
            labels = [each.label for each in self.options()]
            if option.once or labels[self.index : self.index + 1] != [option.label]:
                self.index = len(labels) - 1


def _option_rows(key: str, option: Option, most: int, *, selected: bool) -> list[Row]:
    """One row or, where the label would be cut, more."""
    indent = 2 + 2 * bool(key)
    if indent + width(option.label + option.detail) + bool(option.detail) <= most:
        return [menu_row(key, option.label, option.detail, most, selected=selected, enabled=option.enabled)]
    first, *rest = wrap(option.label, most - indent) or [""]
    rows = [menu_row(key, first, "", most, selected=selected, enabled=option.enabled)]
    rows += [[(" " * indent + line, "")] for line in rest]
    return [*rows, *([spread([("", "")], [(option.detail, "quiet")], most)] if option.detail else [])]


def confirm(app: App, question: str, yes: str, run: Callable[[], object], backdrop: Backdrop) -> None:
    """Ask for confirmation. "No" is selected at first, so that a held key cannot confirm."""
    Menu(app, "Are you sure?", lambda: [Option("No"), Option(yes, run)], backdrop, question).open()


def centre(canvas: Canvas, overlay: Overlay) -> Rect:
    """The backdrop of a menu that stands alone."""
    return Rect((canvas.width - 76) // 2, (canvas.height - 18) // 2, 76, 17)
