"""Plain mode's `about X` and `help X`: a thing in sight, a command, or a word of the rules."""

import re

from underlock.cli import prose
from underlock.core.model.commands import Buy, Choose
from underlock.core.model.view import View
from underlock.narration.builds import glossary
from underlock.narration.cards import card_lines
from underlock.narration.help import more_rules, rules_in_brief
from underlock.narration.words import reworded
from underlock.play.played_game import PlayedGame
from underlock.text import excerpt
from underlock.ui.keys import Bindings
from underlock.ui.screens.about import about_options

_MOST_LINES = 4  # of the rules, for one word


def about(session: PlayedGame, text: str, keys: Bindings) -> list[str]:
    view, name = session.view, re.sub("^(the|an?) ", "", text)
    things = _things(view)
    if name.isdecimal():
        rows = dict(enumerate(prose.numbered_choices(view), 1))
        name = next((row.label.lower() for number, row in rows.items() if str(number) == name), name)
    word = re.compile(rf"\b{re.escape(name.removesuffix('s'))}(s|ed|ing)?\b", re.IGNORECASE)
    named = [label for label in things if label.lower() == name] or list(filter(word.search, things))
    if lines := [line for label in named for line in things[label]]:
        return lines
    rules = [line.strip() for line in more_rules(session.rules, view) if line.startswith(" ")]
    said = [*glossary([name], view.stats.options), *prose.commands(keys, view, is_saved=not session.is_lesson)]
    said = [*said, *rules_in_brief(session.rules, view), *rules]
    lines = list(dict.fromkeys(filter(word.search, said)))[:_MOST_LINES] if name.removesuffix("s") else []
    return lines or [f"Nothing here is called {excerpt(text)}. Type help commands, or rules."]


def _things(view: View) -> dict[str, list[str]]:
    """The lines for each thing, by its name."""
    options = view.stats.options
    things = {each.label: [f"{each.label}: {each.about}"] for each in about_options(view)} if options.builds else {}
    for trait in (trait for line in view.census for trait in line.foe.traits):
        things.setdefault(trait.name, [reworded(f"{trait.name}: {trait.text}", options)])
    for row in prose.numbered_choices(view):
        if view.choice and isinstance(row.command, Choose):
            card = view.choice.options[row.command.number - 1]
            first, *rest = card_lines(view, card) or [""]
            things[row.label] = [f"{row.label}: {first}", *rest, *glossary([card.text] * bool(card.item), options)]
        elif isinstance(row.command, Buy):
            things[row.label] = [f"{row.label}: {row.about}", *glossary([row.about], options)]
    return things
