"""Asking about anything on the screen: a monster, a habit, a trait, a status, a tool or a relic."""

from underlock.core.knowledge.pencil import homes
from underlock.core.model.view import CensusLine, View
from underlock.core.puzzle.grid import room_name
from underlock.narration import describe
from underlock.narration.builds import build_entries, capital, foe_rules, glossary, statuses
from underlock.narration.cards import card_text
from underlock.narration.floor import clue_sentence, foe_summary, noise_sentence, standing, turnkey_sentence
from underlock.narration.floor_rules import wards_in_brief
from underlock.narration.hunt import GUARDS, quarry, trick_here
from underlock.narration.story import the
from underlock.narration.words import reworded
from underlock.play.travel import plan_trip
from underlock.ui.board.overlay import Overlay, clues_at, listeners, reckoned
from underlock.ui.cells import Row
from underlock.ui.mouse import Target
from underlock.ui.panels import hunt
from underlock.ui.panels.floor_cards import count_of
from underlock.ui.panels.hero import OIL_NEEDED, oil_sentence
from underlock.ui.screens.menus import Option


def _about_kind(view: View, line: CensusLine) -> str:
    voice = f" It sounds like {line.voice}." if line.voice != line.threat else ""
    fight = foe_summary(line.foe) if view.stats.options.has_fights else line.foe.text
    return f"It {'can be' if line.habit == 'anywhere' else 'is'} {line.habit}.{voice} {fight}"


def about_options(view: View) -> list[Option]:
    options = []
    if foe := view.foe:
        options.append(Option(foe.name, about=f"{foe.text} {foe_summary(foe, is_met=True)}"))
        options += [Option(capital(name), about=capital(text)) for name, text in foe_rules(view, foe)]
    options += [Option(name.capitalize(), about=text) for name, text in statuses(view)]
    if quarry(view) and not view.foe:
        options.append(Option("The hunt", about=f"{hunt.goal(view)} {GUARDS} {hunt.what_the_rest_is_for(view)}"))
    offered = [line for card in (view.choice.options if view.choice else ()) for line in card.census]
    # The census would give the boss that is being fought the moves that it has lost.
    for line in dict.fromkeys(offered) or [line for line in view.census if not (foe and foe.name == line.name)]:
        about = _about_kind(view, line)
        lit = Overlay(clues=(), lit=() if offered else tuple(homes(view, line)))
        options.append(Option(f"{line.threat} {line.name}", detail=count_of(line), about=about, overlay=lit))
    traits = {trait.name: trait.text for line in offered for trait in line.foe.traits}
    options += [Option(name, about=text) for name, text in traits.items()]
    for card in view.choice.options if view.choice and not view.choice.gained else ():
        if card.item:
            text = card_text(view, card)
            options.append(Option(card.name, about=" ".join([text, *glossary([text], view.stats.options)])))
    for card in view.choice.options if offered and view.choice else ():
        if card.hearing:
            options.append(Option(f"Hearing in {the(card.name)}", about=f"{card.hearing.text} {card.hearing.trick}"))
    if (hears := view.floor.hears) and not offered:
        options.append(Option("What a room hears", about=f"{hears.text} {trick_here(view)}"))
    if view.wards and not offered and not foe:
        options.append(Option("Wards and the roll call", about=wards_in_brief(view)))
    if about := oil_sentence(view):
        options.append(Option(reworded(OIL_NEEDED, view.stats.options), about=about))
    if view.boss_ahead and not offered:
        options.append(Option(f"Next floor: {view.boss_ahead.name}", about=_about_kind(view, view.boss_ahead)))
    elif view.floor.omen:
        options.append(Option("The next floor", about=view.floor.omen))
    if view.turnkey:
        options.append(
            Option(reworded("The Turnkey", view.stats.options), about=f"{turnkey_sentence(view)} Oil drives him off.")
        )
    for option in options:
        option.about = reworded(option.about, view.stats.options)
    for name, text in build_entries(view):
        options.append(Option(name, about=" ".join([text, *glossary([text], view.stats.options)])))
    return options


def explanation(view: View, pencil: Overlay, target: Target) -> tuple[Row, Overlay]:
    """A line or two about what the mouse is over, and the rooms to light for it."""
    if target.kind == "ask":
        for option in about_options(view):
            if option.label.lower() == target.value.lower():
                return [(f"{option.label}:", "gold bold"), (option.about, "tip")], option.overlay
    if target.kind == "clue":
        clue = view.clues[int(target.value)]
        return [(clue_sentence(view, reckoned(view, pencil), clue), "tip")], Overlay(clues=(clue,))
    if target.kind != "room":
        return (), Overlay()
    at, reckoning = target.at, reckoned(view, pencil)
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
    own = clues_at(view, at)[:1]
    lit = () if own else tuple(clue.at for clue in listeners(view, at))
    return [(head, "gold bold"), (" ".join(facts), "tip")], Overlay(clues=own or None, lit=lit)
