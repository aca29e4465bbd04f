"""Asking about anything on the screen: a monster, a habit, a trait, a status, a tool or a relic."""

from collections.abc import Mapping

from underlock.core.knowledge.pencil import homes, reckon
from underlock.core.model.view import View
from underlock.core.puzzle.grid import room_name
from underlock.core.space import Pos
from underlock.narration import describe
from underlock.narration.builds import build_entries, foe_rules, glossary, statuses
from underlock.narration.floor import foe_summary, noise_sentence, standing, turnkey_sentence
from underlock.narration.words import reworded
from underlock.play.travel import plan_trip
from underlock.ui.board.overlay import Overlay, clues_at, listeners
from underlock.ui.cells import Row
from underlock.ui.mouse import Target
from underlock.ui.screens.menus import Option


def about_options(view: View) -> list[Option]:
    options = []
    if foe := view.foe:
        options.append(Option(foe.name, about=f"{foe.text} {foe_summary(foe)}"))
        options += [Option(name.capitalize(), about=text[0].upper() + text[1:]) for name, text in foe_rules(view, foe)]
    options += [Option(name.capitalize(), about=text) for name, text in statuses(view)]
    offered = [line for card in (view.choice.options if view.choice else ()) for line in card.census]
    for line in offered or view.census:
        about = f"It is {line.habit}. {foe_summary(line.foe) if view.stats.options.has_fights else line.foe.text}"
        lit = Overlay(clues=(), lit=() if offered else tuple(homes(view, line)))
        options.append(Option(f"{line.threat} {line.name}", detail=f"×{line.left}", about=about, overlay=lit))
    if hears := view.floor.hears:
        options.append(Option("What a room hears", about=f"{hears.text} {hears.trick}"))
    if view.floor.omen:
        options.append(Option("The next floor", about=view.floor.omen))
    if view.turnkey:
        options.append(
            Option(reworded("The Turnkey", view.stats.options), about=f"{turnkey_sentence(view)} Oil drives him off.")
        )
    for option in options:
        option.about = reworded(option.about, view.stats.options)
    return options + [Option(name, about=" ".join([text, *glossary([text])])) for name, text in build_entries(view)]


def explanation(view: View, marks: Mapping[Pos, int], target: Target) -> tuple[Row, Overlay]:
    """A line or two about what the mouse is over, and the rooms to light for it."""
    if target.kind == "ask":
        for option in about_options(view):
            if option.label.lower() == target.value.lower():
                return [(f"{option.label}:", "gold bold"), (option.about, "tip")], option.overlay
    if target.kind != "room":
        return (), Overlay()
    at, reckoning = target.at, reckon(view, marks)
    room = next((room for room in view.rooms if room.at == at), None)
    if room and room.visited:
        name, facts = room.name, [noise_sentence(view, reckoning, room), *describe.contents(view, room)[:1]]
    elif view.stats.options.has_pencil:
        name = standing(view, reckoning, at).capitalize()
        facts = [reckoning.faults.get(at, ""), "" if at in reckoning.known else "Right-click to mark it."]
    else:
        name, facts = room.name if room else "Unexplored", [describe.unknown_room(view, at)]
    trip = plan_trip(view, at)
    facts.append(f"Click to go: {trip.cost}." if trip else "")
    head = f"{room_name(at)}, {name}." if view.floor.hears else f"{name}."
    own = clues_at(view, at)
    lit = () if own else tuple(clue.at for clue in listeners(view, at))
    return [(head, "gold bold"), (" ".join(facts), "tip")], Overlay(clues=own or None, lit=lit)
