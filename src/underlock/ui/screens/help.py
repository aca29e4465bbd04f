"""The help: a game's rules in brief, its keys and the signs of its map, on one screen."""

from functools import partial

from underlock.content.discover import DESCENT
from underlock.content.games import load_rules
from underlock.core.model.ruleset import Recipe, Ruleset
from underlock.core.model.view import View
from underlock.narration.help import more_rules, rules_at_hand
from underlock.ui.app import App
from underlock.ui.board.legend import legend
from underlock.ui.cells import Row, flow
from underlock.ui.keys import CLUES, LISTENING, Bindings, attack_keys
from underlock.ui.layout import Hints
from underlock.ui.screens.pages import Page, show_lines
from underlock.ui.screens.pointer import ERASE, KEEP, NOT, OR, PIN, SUPPOSE, UNDO


def show_help(app: App, rules: Ruleset | None) -> None:
    """With no game in hand, it is the help for the descent."""
    rules = rules or load_rules(DESCENT)
    view = app.session.view if app.session and app.session.rules is rules else None
    rows = partial(_rows, app.bindings, rules, view, not (app.session and app.session.is_lesson))
    page = Page(app, f"Help: the {rules.game}", rows, action="help")
    if more := more_rules(rules, view):
        page.more = partial(show_lines, app, "More rules", more)
    app.screens.append(page)


def _rows(keys: Bindings, rules: Ruleset, view: View | None, is_saved: bool, most: int) -> list[Row]:
    rows: list[Row] = []
    for rule in rules_at_hand(rules, view):
        first, _, rest = rule.partition(" ")
        rows += flow(((first, "bold"), (rest, "")), most)
    rows.append(())
    for topic, hints in _keys(keys, rules, view).items():
        rows.append(
            [(topic.ljust(7), "quiet"), *(span for key, does in hints for span in ((key, "key"), (f" {does}  ", "")))]
        )
    signs = legend(rules.options, most - 7)
    rows += [[("Board  " if not number else " " * 7, "quiet"), *row] for number, row in enumerate(signs)]
    mouse = "click a room, a choice or a key" + ("; right-click to mark" if rules.options.has_pencil else "")
    return [
        *rows,
        [("Mouse  ", "quiet"), (mouse, "")],
        (),
        [("Every turn is saved. " * is_saved + "Arrows, Enter and Esc alone can finish any game.", "quiet")],
    ]


def _keys(keys: Bindings, rules: Ruleset, view: View | None) -> dict[str, Hints]:
    """For each topic that the game has, its keys and what they do."""

    def named(*actions: str) -> list[tuple[str, str]]:
        return [(keys.key(action), action) for action in actions]

    walk, menu = (f"arrows {keys.movement()}", "walk"), ("Enter", "menu")
    always = [*named("inventory", "log"), (keys.key("quit"), "save and quit")]
    pencil = [(OR, "or"), (NOT, "not"), (UNDO, "undo"), (f"{SUPPOSE} {KEEP}", "suppose, keep"), (PIN, "pin")]
    if rules.options.walks_freely:
        return {
            "Point": [("arrows", "or a room's name, as c4"), ("Enter", "open it, or catch what you marked")],
            "Pencil": [("0-3", "mark"), (ERASE, "rub out"), *pencil],
            "Any": [("Esc", "menu"), *named("hint"), (keys.key("about"), "ask"), *named("log"), always[-1]],
        }
    if rules.options.has_pencil:
        hunts, listens = bool(view and view.floor.hunts), not view or bool(view.hero.instruments)
        return {
            "Move": [walk, (keys.key("missile"), "mark"), (keys.key("sword"), "ambush"), *named("look", "travel")],
            "Look": [("0-4" if hunts else "0-3", "mark"), *pencil],
            "Clues": [
                (" ".join(map(keys.key, LISTENING)), "instruments"),
                (keys.key(CLUES), "list them all"),
                (keys.key("finish"), "light this room's next"),
            ][0 if listens else 1 :],
            "Rooms": named("loot", "interact", "shop", "down", "hint"),
            "Fight": [
                (keys.key("sword"), "weapon"),
                ("1-3", "tools"),
                *named("drink", "run"),
                (keys.key("loot"), "line up"),
                (keys.key("finish"), "finish unhurt"),
            ],
            "Any": [menu, (keys.key("about"), "ask"), *always],
        }
    can_force = any(isinstance(stage, Recipe) for stage in rules.stages)  # only a recipe gives its doors a price
    forcing = [*named("force"), ("Esc", "step back")] if can_force else []
    topics: dict[str, Hints] = {
        "Move": [walk, *named("up", "down", "travel")],
        "Rooms": named("loot", "interact", "exit", "shop", "look"),
        "Fight": [*attack_keys(keys, rules.options), *named("drink", "run")],
        "Doors": [("arrows", "choose"), ("Enter", "try"), *forcing],
        "Any": [menu, *always],
    }
    unused = {"dungeon": ("Doors",), "maze": ("Fight", "Doors"), "escape": ("Move", "Rooms", "Fight")}
    return {topic: hints for topic, hints in topics.items() if topic not in unused.get(rules.game, ())}
