"""A planned fight and the hero's build in words, and what each thing on the screen means."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from underlock.core.knowledge.forecast import answer_to, forecast, round_ahead
from underlock.core.model.commands import Command, Flee, attack_commands
from underlock.core.model.events import Attacked, Darkened, Fired, Interrupted, Revived, Struck, Tumbled
from underlock.core.model.ruleset import Options
from underlock.core.model.things import FALTER, Instrument, Move, Tool
from underlock.core.model.view import FoeView, View
from underlock.narration.story import effect_text, narrate, unwary
from underlock.narration.things import move_label, move_notes, tool_terms
from underlock.narration.words import reworded
from underlock.text import listed, plural

_STATUSES = {
    "stunned": "It will lose its next move.",
    "wary": "Its last move was cancelled or put off, so this one cannot be.",
    "off guard": "Your next hit does {times}. Fire and other effects are not multiplied.",
    "burn": "It takes this much before its next move, and then one less each round.",
    "bruise": "Your next hit does this much more.",
    "rage": "Each of its blows does this much more, as the row of moves shows.",
    "stored": "The next hit of your weapon does this much more, in this fight or a later one. It stops at {most}.",
}


WORDS = {
    "stor": "Stored damage is added to your weapon's next hit. You can store at most {most}.",
    # Older packs say that things burn oil, which is no fire on a monster.
    r"burns?\b(?![^.]*\boil\b)|burning": "Burning for N, it takes N before its next move, then 1 less each round.",
    "bruis": "A bruise is added to your next hit.",
    "off guard|distracted": "A distracted monster takes double from your next hit.",
    "off guard|distracted|hit.* double": "Bruises and stored damage are doubled with the hit. Fire and other"
    " effects are not doubled.",
    "delay|put its move off": "A move that is put off, or delayed, comes a round later.",
}
# The rules in full have their own sections for these.
_CARD_WORDS = {
    "guards": "A boss's guards are the monsters around it. Each one that is gone costs it a move.",
    "your first round": "As a rule, a fight's first round can take only part of a monster's HP.",
    "heads": "To count heads is to count monsters, whatever their threat.",
    "parry|barrier": "A parry or a barrier is a monster's move that blunts your weapon.",
    "two clues": "A room takes two clues if no clue proves it alone.",
}


def capital(name: str) -> str:
    """Unlike `str.capitalize`, it leaves HP as it is."""
    return name[:1].upper() + name[1:]


def glossary(texts: Iterable[str], options: Options) -> list[str]:
    """What the special words in these rules texts mean."""
    text = " ".join(texts).lower()
    meanings = word_meanings(options) | _CARD_WORDS
    return [meaning for word, meaning in meanings.items() if re.search(rf"\b(?:{word})", text)]


def word_meanings(options: Options) -> dict[str, str]:
    return {word: meaning.format(most=options.most_stored) for word, meaning in WORDS.items()}


def off_guard_damage(options: Options) -> str:
    return "double" if options.off_guard_multiplier == 2 else f"{options.off_guard_multiplier} times as much"


def statuses(view: View) -> list[tuple[str, str]]:
    """Each that is in force, as a label and its meaning."""
    foe, amounts = view.foe, {"stored": view.hero.stored}
    if foe:
        status = foe.status
        amounts = {
            "off guard": foe.off_guard,
            "burn": status.burn,
            "bruise": status.mark,
            "rage": status.rage,
        } | amounts
        amounts = {"stunned": status.stunned, "wary": status.wary, **amounts}
    times, labels = off_guard_damage(view.stats.options), {"off guard": unwary(view.stats.options)}
    return [
        (
            labels.get(name, name) if isinstance(amount, bool) else f"{name} {amount}",
            _STATUSES[name].format(times=times, most=view.stats.options.most_stored),
        )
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


def as_it_acts(view: View, foe: FoeView, beat: int) -> Move:
    """One of the monster's moves, without whatever a trait or a relic keeps it from doing in this fight."""
    move, stats = foe.moves[beat], view.stats
    if move.guards or move.fragile:
        weapon = next(c for c, tool in zip(attack_commands(stats.attacks), stats.attacks, strict=True) if tool.weapon)
        answer = answer_to(view, foe, beat, weapon)
        move = replace(move, guards=answer.blunted, fragile=move.fragile and answer.stopped)
    return move


def announced_notes(view: View, foe: FoeView) -> str:
    return move_notes((as_it_acts(view, foe, 0), *foe.moves[1:]))


def _can_be_cancelled(view: View, foe: FoeView, beat: int) -> bool:
    stats = replace(view.stats, attacks=(*view.stats.attacks, Tool("", cancels=True)))
    return answer_to(view, foe, beat, attack_commands(stats.attacks)[-1], stats).stopped


def _overruled_by(view: View, foe: FoeView, trigger: str) -> str:
    """The names of the traits and relics that have a say at this trigger."""
    things = (*foe.traits, *view.stats.sources)
    return listed([thing.name for thing in things if any(effect.when == trigger for effect in thing.effects)])


def move_meanings(view: View, foe: FoeView) -> list[tuple[str, str]]:
    """For each different move that does more than hurt. Each is played out, so that it agrees with the forecast."""
    meanings: dict[str, str] = {}
    for beat, move in enumerate(foe.moves):
        acts, cancellable = as_it_acts(view, foe, beat), move.readies and _can_be_cancelled(view, foe, beat)
        blunting, stopping = (_overruled_by(view, foe, trigger) for trigger in ("guard", "stop"))
        # A stunned monster loses just the one move, whatever else would have cancelled it.
        unless = ", but not while it is stunned" if foe.status.stunned and not beat else ""
        already = ", unless it is doubled already" * (foe.off_guard and not beat)
        share = "what" if move.heals == 100 else f"{move.heals}% of what"
        notes = [
            (acts.guards, f"as it strikes, your weapon's damage is divided by {view.stats.options.guard_divisor}"),
            (move.guards and not acts.guards and blunting, f"with {blunting}, it does not blunt your weapon"),
            (acts.fragile, "your weapon cancels it"),
            (cancellable, f"a tool that cancels it cancels the next move too{unless}"),
            (
                (move.fragile and not acts.fragile) or (move.readies and not cancellable),
                f"with {stopping}, it cannot be stopped" if stopping else "while it is wary, it cannot be stopped",
            ),
            (move.exposed, f"your hit does double as it makes this move{unless or already}"),
            (move.counters, "its blow is double if you use a tool"),
            (move.name == FALTER, "it is what is left of a move that went with a guard"),
            (move.heals, f"it heals by {share} it does to you"),
            (move.snuffs, f"it also puts out {move.snuffs} oil"),
        ]
        if said := [text for holds, text in notes if holds]:
            meanings.setdefault(move.name.capitalize(), f"{listed(said)}.")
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
    if foe.first_round and not foe.status.rounds:  # last, since a preview says it too if the panel runs short
        rules.append(("First round", f"it loses at most {foe.first_round} HP."))
    rules += move_meanings(view, foe) if moves else []
    return [(name, reworded(text, view.stats.options)) for name, text in rules]


def tumbler_line(foe: FoeView) -> str:
    ups = foe.status.tumblers[0] if foe.status.tumblers else ()
    return ", ".join(f"{number} {'up' if up else 'down'}" for number, up in enumerate(ups, 1))


def round_sentence(view: View, foe: FoeView, command: Command) -> str:
    """Exactly what the round will leave, and every effect that will fire in it."""
    outcome = round_ahead(view, foe, command)
    hero, left = outcome.fight.hero, outcome.fight.foe_hp
    it = "falls" if left <= 0 else "recovers" if isinstance(command, Flee) else _moved(foe.hp, left, "s")
    you = "die" if not hero.hp else "lose nothing" if hero.hp == view.hero.hp else _moved(view.hero.hp, hero.hp)
    parts = [f"It {it}, and you {you}."]
    if isinstance(command, Flee) and left > 0 and hero.hp:
        lost = "ambush" in forecast(view, command).forfeits
        parts.append("Your ambush is lost for good." if lost else "You cannot ambush it on your return.")
    goes_out = left > 0 and not outcome.fight.status.burn
    for event in outcome.events:
        if isinstance(event, Attacked) and event.damage:
            parts += _hit_notes(view, foe, event)
        if isinstance(event, Fired) and (event.source, event.action) == ("Fire", "deal") and goes_out:
            parts.append(f"Fire: it takes {event.amount}, and the fire goes out.")
        elif isinstance(event, Fired):
            parts.append(effect_text(event, view.stats.options))
        elif isinstance(event, Interrupted | Revived | Tumbled | Darkened):
            parts += [line.text for line in narrate((event,), view.stats.options)]
        elif isinstance(event, Attacked) and event.guarded:
            parts.append("It blunts your weapon.")
        elif isinstance(event, Struck) and (event.healed or event.snuffed):
            parts.append(f"It heals {event.healed}." if event.healed else f"It puts out {event.snuffed} oil.")
    return reworded(" ".join(parts), view.stats.options)


def _moved(before: int, after: int, ending: str = "") -> str:
    if before == after:
        return f"stay{ending} at {after}"
    return f"{'drop' if after < before else 'rise'}{ending} {before} → {after}"


def _hit_notes(view: View, foe: FoeView, hit: Attacked) -> list[str]:
    """What makes a hit more than its tool says, apart from effects, which speak for themselves."""
    move, options = foe.moves[0], view.stats.options
    is_weapon = any(tool.weapon and tool.name == hit.name for tool in view.stats.attacks)
    notes = (
        (foe.status.mark, f"Bruise: +{foe.status.mark} damage."),
        (is_weapon and view.hero.stored, f"Stored: +{view.hero.stored} damage."),
        (hit.off_guard, unwary_note(options)),
        (move.exposed and not foe.status.stunned, f"Its {move.name} leaves it open: the hit does double."),
    )
    return [note for holds, note in notes if holds]


def unwary_note(options: Options) -> str:
    return f"{unwary(options).capitalize()}: the hit does {off_guard_damage(options)}."


def tool_text(tool: Tool, options: Options) -> str:
    return reworded(tool.text if tool.weapon else f"{tool.text} ({tool_terms(tool)})", options)


def instrument_text(instrument: Instrument, options: Options) -> str:
    return reworded(f"{instrument.text} ({instrument.oil} oil a use)", options)


def build_entries(view: View) -> list[tuple[str, str]]:
    """The hero's weapon, tools, instruments, relics, rule and sentences, each with its rules text."""
    options = view.stats.options
    return [
        *((tool.name, tool_text(tool, options)) for tool in view.stats.attacks),
        *((each.name, instrument_text(each, options)) for each in view.hero.instruments),
        *((relic.name, reworded(relic.text, options)) for relic in view.hero.relics),
        *((trait.name, reworded(trait.text, options)) for trait in options.traits),
    ]
