"""A plan for a fight, in words and figures."""

from typing import NamedTuple

from underlock.core.knowledge.fight_plan import FightPlan, PlannedRound
from underlock.core.model.commands import DRINK, FLEE, Command, Try, Use, attack_commands
from underlock.core.model.events import (
    Attacked,
    Darkened,
    Drank,
    Fired,
    Interrupted,
    Poured,
    Revived,
    Struck,
    Tumbled,
    Turned,
)
from underlock.core.model.ruleset import Options
from underlock.core.model.view import View
from underlock.narration.builds import unwary_note
from underlock.narration.choices import fight_choices
from underlock.narration.story import effect_text
from underlock.narration.words import reworded
from underlock.text import listed, plural

NO_PLAN = "A plan can be made only in a fight that has no dice."
_OTHERS: dict[Command, str] = {DRINK: "Drink", FLEE: "Run"}


class Beat(NamedTuple):
    """One round of a timeline. A change is how far the round has moved the hit points beside it."""

    mine: str
    foe_change: int
    foe_hp: int
    theirs: str  # the move that it makes, or what becomes of that
    strikes: bool  # it makes its move
    change: int
    hp: int
    oil: int
    notes: tuple[str, ...] = ()
    turns: bool = False  # a boss begins a new phase


def command_name(view: View, command: Command) -> str:
    tools = dict(zip(attack_commands(view.stats.attacks), view.stats.attacks, strict=True))
    if isinstance(command, Try):
        return f"Tumbler {command.number}"
    return tools[command].name if command in tools else _OTHERS.get(command, str(command))


def beats(view: View, plan: FightPlan) -> list[Beat]:
    """`view` is the one that the plan begins from."""
    found, foe_hp, hp = [], view.foe.hp if view.foe else 0, view.hero.hp
    patterns = (view.foe.moves, *(phase.pattern for phase in view.foe.phases)) if view.foe else ()
    countering = {move.name for pattern in patterns for move in pattern if move.counters}
    for each in plan.rounds:
        strikes, turns = (any(isinstance(event, kind) for event in each.events) for kind in (Struck, Turned))
        notes = tuple(reworded(note, view.stats.options) for note in _notes(each, view.stats.options))
        if isinstance(each.command, Use) and _answer(each) in countering:
            notes += (f"{_answer(each).capitalize()}: double, against a tool.",)
        mine = command_name(view, each.command), each.foe_hp - foe_hp, each.foe_hp
        found.append(Beat(*mine, _answer(each), strikes, each.hp - hp, each.hp, each.oil, notes, turns))
        foe_hp, hp = each.foe_hp, each.hp
    return found


def _answer(played: PlannedRound) -> str:
    for event in played.events:
        if isinstance(event, Struck):
            return event.move
        if isinstance(event, Interrupted):
            return "delayed" if event.delayed else "stopped"
    return "" if played.foe_hp else "falls"


def _notes(played: PlannedRound, options: Options) -> list[str]:
    """Whatever explains a figure that the two moves alone would not give."""
    notes = []
    for event in played.events:
        match event:
            case Fired():
                notes.append(effect_text(event, options))
            case Attacked():
                notes += [unwary_note(options)] * event.off_guard + ["It blunts your weapon."] * event.guarded
            case Struck() if event.healed or event.snuffed:
                notes.append(f"It heals {event.healed}." if event.healed else f"It puts out {event.snuffed} oil.")
            case Drank():
                notes.append(f"The potion heals {event.healed}.")
            case Tumbled():
                notes.append(f"Tumblers up: {event.up} of {event.of}.")
            case Revived():
                notes.append(f"{event.item.name} breaks, and you rise.")
            case Poured():
                notes.append("You pour a flask.")
            case Darkened():
                notes.append("The lamp goes out.")
    return notes


def _broken(plan: FightPlan) -> list[str]:
    return [event.item.name for each in plan.rounds for event in each.events if isinstance(event, Revived)]


def expense(view: View, plan: FightPlan) -> tuple[int, ...]:
    """What two plans are compared by, with the least the best. A potion counts as the hit points that it holds."""
    hero = plan.view.hero
    hp = view.hero.hp - hero.hp + view.stats.healing * plan.commands.count(DRINK)
    oil = sum(each.oil_spent for each in plan.rounds)
    return len(_broken(plan)), hp, oil, view.hero.gold - hero.gold, len(plan.rounds)


def cost(view: View, plan: FightPlan) -> str:
    hero, potions = plan.view.hero, plan.commands.count(DRINK)
    oil = sum(each.oil_spent for each in plan.rounds)
    amounts = [(view.hero.hp - hero.hp, "HP"), (oil, "oil"), (view.hero.gold - hero.gold, "gold")]
    paid = [f"{amount} {unit}" for amount, unit in amounts if amount > 0]
    paid += [plural(potions, "potion")] * bool(potions) + _broken(plan)
    gained = listed([f"{-amount} {unit}" for amount, unit in amounts if amount < 0])
    return reworded((listed(paid) or "nothing") + (f", gaining {gained}" if gained else ""), view.stats.options)


def verdict(view: View, plan: FightPlan) -> str:
    count, paid = len(plan.rounds), cost(view, plan)
    if plan.end == "dead":
        return f"DEATH in round {count}."
    if plan.end == "slain":
        return f"Slain in round {count}, for {paid}."
    if plan.end == "fled":
        return f"You run in round {count}, for {paid}."
    so_far = f"So far it costs {paid}."
    if plan.end == "open":
        return so_far
    tumbled = plan.view.foe and plan.view.foe.status.tumblers[:1] == ((),)
    return f"{so_far} Play this to see {'its next setting' if tumbled else 'what follows'}."


def obstacle(plan: FightPlan, command: Command) -> str:
    """Why this command cannot come next."""
    view, number = plan.view, len(plan.rounds) + 1
    if plan.end != "open" or not view.foe:
        return f"The plan {'can see no further than' if plan.end == 'hidden' else 'ends in'} round {number - 1}."
    choice = next((choice for choice in fight_choices(view, view.foe) if choice.command == command), None)
    if command == DRINK:
        why = "you would be unhurt" if choice else "you would have no potion"
    elif command == FLEE:
        why = "there is nowhere to run to"
    elif choice and choice.wait:
        why = f"it must cool for {plural(choice.wait, 'more round')}"
    else:
        why = reworded("there would be too little oil", view.stats.options) if choice else "it is no move here"
    return f"{command_name(view, command)} cannot be round {number}: {why}."


def timeline(view: View, plan: FightPlan) -> list[str]:
    """A sentence for each round, and one for the end."""
    lines = []
    for number, beat in enumerate(beats(view, plan), 1):
        it = f"it {beat.foe_hp - beat.foe_change} to {beat.foe_hp}" if beat.foe_change else f"it stays at {beat.foe_hp}"
        you = f"you {beat.hp - beat.change} to {beat.hp}" if beat.change else f"you stay at {beat.hp}"
        answer = f"Its {beat.theirs}" if beat.strikes else f"Its move is {beat.theirs}" if beat.foe_hp else "It falls"
        parts = [
            f"Round {number}. {beat.mine}: {it}.",
            f"{answer}: {you}." if beat.theirs else f"{you.capitalize()}.",
            "" if view.hero.oil is None else reworded(f"{beat.oil} oil left.", view.stats.options),
            *beat.notes,
            "Its moves change." if beat.turns else "",
        ]
        lines.append(" ".join(filter(None, parts)))
    return [*lines, verdict(view, plan)]
