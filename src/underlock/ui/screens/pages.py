"""Whole-screen pages of text: the help, the log and the high scores."""

from collections.abc import Callable, Sequence
from functools import partial

from underlock.content.discover import DESCENT
from underlock.core.model.ruleset import Options
from underlock.narration.help import MORE_RULES, rules_in_brief
from underlock.narration.story import Line
from underlock.play.sitting import Entry
from underlock.ui.app import App, Screen
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, flow, paragraph, width
from underlock.ui.keys import KEYPAD, VERTICAL, Bindings
from underlock.ui.layout import draw_footer
from underlock.ui.panels.log import entry_rows
from underlock.ui.panels.marks import MEANINGS, legend

_FAR = 1_000_000
_GLYPHS = {
    "descent": "@ 3 · {2} (2) !! ² ~ $ * ! D V % > W T",
    "delve": "@ 3 · ? {2} $ * ! D V % > W X ^ v H",
    "dungeon": "@ M $ *",
    "maze": "@ * X D ^ v H",
}


class Page(Screen):
    scrolls = True

    def __init__(
        self, app: App, title: str, rows: Callable[[int], Sequence[Row]], first: int = 0, action: str = ""
    ) -> None:
        """`action` opened it, and closes it too."""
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


def show_help(app: App, game: str, options: Options | None) -> None:
    page = Page(app, f"Help: the {game}", lambda most: _help_rows(app.bindings, game, options, most), action="help")
    if game == DESCENT:
        page.more = partial(show_lines, app, "More rules", MORE_RULES)
    app.screens.append(page)


def _help_rows(keys: Bindings, game: str, options: Options | None, most: int) -> list[Row]:
    rows: list[Row] = []
    for rule in rules_in_brief(game, options):
        first, _, rest = rule.partition(" ")
        rows += flow(((first, "bold"), (rest, "")), most)
    every = {
        "Move": [
            (f"arrows {keys.movement()}", "walk"),
            (keys.key("up"), "up"),
            (keys.key("down"), "down"),
            (keys.key("travel"), "travel"),
        ],
        "Rooms": [(keys.key(action), action) for action in ("loot", "interact", "exit", "shop", "look")],
        "Fight": [
            (keys.key(action), action) for action in ("sword", "missile", "fireball", "thunderclap", "drink", "run")
        ],
        "Doors": [
            ("arrows", "choose"),
            ("Enter", "try"),
            *([(keys.key("force"), "force"), ("Esc", "step back")] if game == "delve" else []),
        ],
        "Any": [
            ("Enter", "menu"),
            (keys.key("inventory"), "inventory"),
            (keys.key("log"), "log"),
            (keys.key("quit"), "save and quit"),
        ],
    }
    if game == "descent":
        every["Move"] = [
            every["Move"][0],
            (keys.key("missile"), "mark"),
            (keys.key("sword"), "ambush"),
            (keys.key("look"), "look"),
            every["Move"][3],
        ]
        every["Rooms"][2:] = [(keys.key(action), action) for action in ("shop", "down", "hint")]
        every["Fight"] = [
            (keys.key("sword"), "weapon"),
            ("1-3", "tools"),
            *every["Fight"][4:],
            (keys.key("finish"), "finish unhurt"),
        ]
        every["Any"].insert(1, (keys.key("about"), "ask"))
    unused = {
        "descent": ("Doors",),
        "dungeon": ("Doors",),
        "maze": ("Fight", "Doors"),
        "escape": ("Move", "Rooms", "Fight"),
    }.get(game, ())
    rows.append(())
    for topic, hints in every.items():
        if topic not in unused:
            row: list[Span] = [(topic.ljust(7), "quiet")]
            for key, does in hints:
                row += [(key, "key"), (f" {does}  ", "")]
            rows.append(row)
    glyphs = _GLYPHS.get(game, "@ D").split()
    map_key = legend({MEANINGS.get(glyph, "monster"): (glyph, "key") for glyph in glyphs}, most - 7)
    rows += [[("Map    " if not number else " " * 7, "quiet"), *row] for number, row in enumerate(map_key)]
    mouse = "click a room, a choice or a key" + ("; right-click to mark" if game == DESCENT else "")
    return [
        *rows,
        [("Mouse  ", "quiet"), (mouse, "")],
        (),
        [("Every turn is saved. Arrows, Enter and Esc alone can finish any game.", "quiet")],
    ]
