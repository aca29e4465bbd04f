"""A planned fight and the hero's build in words, and what each thing on the screen means."""

import re
from collections.abc import Iterable

from underlock.core.effects.synergy import works_with
from underlock.core.knowledge.forecast import round_ahead
from underlock.core.model.commands import Command, Flee
from underlock.core.model.events import Attacked, Darkened, Fired, Interrupted, Revived, Struck, Tumbled
from underlock.core.model.ruleset import Options
from underlock.core.model.stats import Stats
from underlock.core.model.things import Tool
from underlock.core.model.view import Card, ChoiceView, FoeView, View
from underlock.narration.story import narrate, the
from underlock.narration.things import move_label, tool_terms
from underlock.narration.words import reworded
from underlock.text import listed, plural

_STATUSES = {
    "stunned": "It will lose its next move.",
    "off guard": "Your next hit does double.",
    "burn": "It takes this much before its next move, and then one less each round.",
    "mark": "Your next hit does this much more.",
    "rage": "Each of its blows does this much more, as the row of moves shows.",
    "stored": "The next hit of your weapon does this much more, in this fight or a later one.",
}


WORDS = {
    "stor": "Stored damage is added to your weapon's next hit.",
    "burn": "Burn N deals N before its next move, then 1 less each round.",
    "mark": "A mark is added to your next hit.",
    "off guard": "Off guard, it takes double from your next hit.",
    "delay": "A delayed move comes a round later.",
}


def glossary(texts: Iterable[str]) -> list[str]:
    """What the special words in these rules texts mean."""
    text = " ".join(texts).lower()
    return [meaning for word, meaning in WORDS.items() if re.search(rf"\b{word}", text)]


def statuses(view: View) -> list[tuple[str, str]]:
    """Each that is in force, as a label and its meaning."""
    foe, amounts = view.foe, {"stored": view.hero.stored}
    if foe:
        status = foe.status
        amounts = {"off guard": foe.off_guard, "burn": status.burn, "mark": status.mark, "rage": status.rage} | amounts
        amounts = {"stunned": status.stunned, **amounts}
    return [
        (name if isinstance(amount, bool) else f"{name} {amount}", _STATUSES[name])
        for name, amount in amounts.items()
        if amount
    ]


def coming_moves(foe: FoeView) -> list[str]:
    """Each with the rage that will be added to it."""
    labels = []
    for number, move in enumerate(foe.moves):
        label = f"{move.name} {move.high + foe.status.rage}" if move.high else move.name
        labels.append(f"{label} (lost)" if foe.status.stunned and not number else label)
    return labels


def move_meanings(foe: FoeView, stats: Stats) -> list[tuple[str, str]]:
    """For each different move that does more than hurt."""
    meanings = {}
    for move in foe.moves:
        notes = [
            (move.guards, f"as it strikes, your weapon's damage is divided by {stats.options.guard_divisor}"),
            (move.fragile, "your weapon cancels it"),
            (move.readies, "a tool that cancels it cancels the next move too"),
            (move.heals, "it heals by what it does to you"),
            (move.snuffs, f"it also puts out {move.snuffs} oil"),
        ]
        if said := [text for holds, text in notes if holds]:
            meanings[move.name.capitalize()] = f"{listed(said)}."
    return list(meanings.items())


def foe_rules(view: View, foe: FoeView, *, moves: bool = True) -> list[tuple[str, str]]:
    """All that a fight turns on, apart from the numbers."""
    rules = [(trait.name, trait.text) for trait in foe.traits]
    if not foe.status.tumblers and any(e.when == "unlock" for trait in foe.traits for e in trait.effects):
        rules.append(("Tumblers", "it has no settings left."))
    if foe.status.tumblers:
        more = plural(len(foe.status.tumblers) - 1, "more setting")
        rules.append(("Tumblers", f"each flips its neighbours too. It has {more} after this one."))
    for phase in foe.phases[:1]:
        gains = [trait.name for trait in phase.traits if trait not in foe.traits]
        rules.append((f"At {phase.hp} HP", ", ".join([*map(move_label, phase.pattern), *gains]) + "."))
    rules += move_meanings(foe, view.stats) if moves else []
    return [(name, reworded(text, view.stats.options)) for name, text in rules]


def tumbler_line(foe: FoeView) -> str:
    ups = foe.status.tumblers[0] if foe.status.tumblers else ()
    return ", ".join(f"{number} {'up' if up else 'down'}" for number, up in enumerate(ups, 1))


def round_sentence(view: View, foe: FoeView, command: Command) -> str:
    """Exactly what the round will leave, and every effect that will fire in it."""
    outcome = round_ahead(view, foe, command)
    hero, left = outcome.fight.hero, outcome.fight.foe_hp
    you = (
        "You die"
        if not hero.hp
        else f"You {view.hero.hp} → {hero.hp}"
        if hero.hp != view.hero.hp
        else "You lose nothing"
    )
    it = (
        "it recovers" if isinstance(command, Flee) and left > 0 else f"it {foe.hp} → {left}" if left > 0 else "it falls"
    )
    parts = [f"{you}, {it}."]
    for event in outcome.events:
        if isinstance(event, Fired):
            parts.append(f"{event.source}: {event.text}.")
        elif isinstance(event, Interrupted | Revived | Tumbled | Darkened):
            parts += [line.text for line in narrate((event,), view.stats.options)]
        elif isinstance(event, Attacked) and event.guarded:
            parts.append("It blunts your weapon.")
        elif isinstance(event, Struck) and (event.healed or event.snuffed):
            parts.append(f"It heals {event.healed}." if event.healed else f"It puts out {event.snuffed} oil.")
    return reworded(" ".join(parts), view.stats.options)


def tool_text(tool: Tool, options: Options) -> str:
    return reworded(tool.text if tool.weapon else f"{tool.text} ({tool_terms(tool)})", options)


def card_text(card: Card, options: Options) -> str:
    return tool_text(card.item.tool, options) if card.item and card.item.tool else card.text


def card_synergy(view: View, card: Card) -> str:
    names = works_with(card.item, view.stats) if card.item else []
    return f"Works with {listed(names)}." if names else ""


def choice_title(choice: ChoiceView) -> str:
    if choice.gained:
        return f"Give up which tool for {the(choice.gained.name)}?"
    return "Which floor next?" if choice.kind == "floor" else "Choose one"


def build_entries(view: View) -> list[tuple[str, str]]:
    """The hero's weapon, tools, relics, rule and sentences, each with its rules text."""
    options = view.stats.options
    return [
        *((tool.name, tool_text(tool, options)) for tool in view.stats.attacks),
        *((relic.name, reworded(relic.text, options)) for relic in view.hero.relics),
        *((trait.name, reworded(trait.text, options)) for trait in options.traits),
    ]
