"""Whole-screen pages of text: the help, the log and the high scores."""

from collections.abc import Callable, Sequence

from underlock.core.model.things import Relation
from underlock.narration.help import rules_in_brief
from underlock.play.boards import score_lines
from underlock.play.session import Entry
from underlock.ui.app import App, Screen
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, flow
from underlock.ui.keys import VERTICAL, Bindings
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
    def __init__(self, app: App, title: str, rows: Callable[[int], Sequence[Row]], first: int = 0) -> None:
        super().__init__(app)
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
        draw_footer(canvas, [*scrolls, ("Esc", "back")], [(self.app.bindings.key("quit"), "quit")])

    def act(self, action: str, key: str) -> None:
        page = self.app.size[1] - 4
        jumps = {**VERTICAL, "page_up": -page, "page_down": page, "home": -_FAR, "end": _FAR}
        if action in jumps:
            self.first += jumps[action]
        elif action in ("escape", "enter", "help", "log"):
            self.app.screens.pop()


def show_log(app: App, log: Sequence[Entry]) -> None:
    app.screens.append(Page(app, "Log", lambda most: [row for entry in log for row in entry_rows(entry, most)], _FAR))


def show_scores(app: App) -> None:
    rows = [[(line, "" if line.startswith(" ") else "gold bold")] for line in score_lines()]
    app.screens.append(Page(app, "High scores", lambda most: rows))


def show_help(app: App, game: str, hearing: Relation | None = None) -> None:
    app.screens.append(Page(app, f"Help: the {game}", lambda most: _help_rows(app.bindings, game, hearing, most)))


def _help_rows(keys: Bindings, game: str, hearing: Relation | None, most: int) -> list[Row]:
    rows: list[Row] = []
    for rule in rules_in_brief(game, hearing):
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
            ("0-3 arrow", "pencil"),
            (keys.key("look"), "look and pencil"),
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
    return [*rows, (), [("Every turn is saved. Arrows, Enter and Esc alone can finish any game.", "quiet")]]
