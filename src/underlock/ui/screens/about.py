"""Asking about anything on the screen: a monster, a habit, a trait, a status, a tool or a relic."""

from underlock.core.knowledge.pencil import homes
from underlock.core.model.view import View
from underlock.narration.builds import build_entries, foe_rules, glossary, statuses
from underlock.narration.floor import foe_summary, turnkey_sentence
from underlock.ui.panels.marks import Overlay
from underlock.ui.screens.menus import Option


def about_options(view: View) -> list[Option]:
    options = []
    if foe := view.foe:
        options.append(Option(foe.name, about=f"{foe.text} {foe_summary(foe)}"))
        options += [Option(name.capitalize(), about=text[0].upper() + text[1:]) for name, text in foe_rules(view, foe)]
    options += [Option(name.capitalize(), about=text) for name, text in statuses(view)]
    offered = [line for card in (view.choice.options if view.choice else ()) for line in card.census]
    for line in offered or view.census:
        about = f"It is {line.habit}. {foe_summary(line.foe)}"
        lit = Overlay(lit=() if offered else tuple(homes(view, line)))
        options.append(Option(f"{line.threat} {line.name}", detail=f"×{line.left}", about=about, overlay=lit))
    if view.floor.omen:
        options.append(Option("The next floor", about=view.floor.omen))
    if view.turnkey:
        options.append(Option("The Turnkey", about=f"{turnkey_sentence(view)} Oil drives him off."))
    return options + [Option(name, about=" ".join([text, *glossary([text])])) for name, text in build_entries(view)]
