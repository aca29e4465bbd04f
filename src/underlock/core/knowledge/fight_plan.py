"""Where a line of commands would lead in a fight with no dice, worked out from the view alone."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from underlock.core.combat.plans import after_phases, oil_spent
from underlock.core.combat.round import Outcome, fight_commands, fighter_in
from underlock.core.effects.resolve import open_scope, watchers
from underlock.core.effects.scope import Fighter
from underlock.core.knowledge.forecast import round_ahead
from underlock.core.model.commands import DRINK, FLEE, Command, is_among, parse_command
from underlock.core.model.events import Events, Turned
from underlock.core.model.things import Item
from underlock.core.model.view import FoeView, View

PlanEnd = Literal["open", "slain", "dead", "fled", "hidden"]


class PlannedRound(Struct, frozen=True):
    command: Command
    events: Events
    # These three are what the round leaves, before anything that the monster drops.
    foe_hp: int
    hp: int
    oil: int
    oil_spent: int  # a flask that is poured does not make it less


class FightPlan(Struct, frozen=True):
    rounds: tuple[PlannedRound, ...]
    end: PlanEnd
    view: View  # the hero, the monster and the legal commands as the last round leaves them

    @property
    def commands(self) -> tuple[Command, ...]:
        return tuple([each.command for each in self.rounds])


def can_plan(view: View) -> bool:
    """Whether there is a fight, with no dice and no unknown moves."""
    return view.foe is not None and view.stats.options.exact_fights and view.stats.options.shows_patterns


def plan_fight(view: View, commands: Iterable[Command | str]) -> FightPlan:
    """It stops at the end of the fight, at what is hidden, or before a command that would be refused."""
    rounds: list[PlannedRound] = []
    end: PlanEnd = "open" if can_plan(view) else "hidden"
    for each in commands:
        command = parse_command(each) if isinstance(each, str) else each
        if end != "open" or not view.foe or not is_among(command, view.commands):
            break
        played, end, view = _round(view, view.foe, command)
        rounds.append(played)
    return FightPlan(tuple(rounds), end, view)


def _round(view: View, foe: FoeView, command: Command) -> tuple[PlannedRound, PlanEnd, View]:
    outcome = round_ahead(view, foe, command)
    end, fight, events = _end_of(command, outcome), outcome.fight, outcome.events
    if end not in ("dead", "fled"):
        coming, (foe, fight) = foe.phases, after_phases(foe, fight)
        if begun := len(coming) - len(foe.phases):
            events.append(Turned(foe.name, coming[begun - 1].says))
    beat, left = fight.beat % len(foe.moves), max(0, fight.foe_hp)
    moves = foe.moves[beat:] + foe.moves[:beat]
    foe = replace(foe, hp=left, moves=moves, off_guard=fight.off_guard, status=fight.status)
    after = _with_hero(view, fight.hero, outcome.broken, drank=command == DRINK)
    scope = open_scope(after.stats, fight.hero)
    for trigger in watchers(after.stats, events) if end != "dead" else ():
        scope.fire(trigger)
    hero = scope.fighter()
    after, legal = _with_hero(after, hero), []
    if end == "open":
        legal = fight_commands(after.stats, hero, fight.status)
        legal += [FLEE] if FLEE in view.commands else []
        legal += [DRINK] if after.stats.potions and hero.hp < after.stats.max_hp else []
    spent = oil_spent(view.stats, fighter_in(view), hero)
    played = PlannedRound(command, (*events, *scope.events), left, hero.hp, hero.oil, spent)
    return played, end, replace(after, foe=foe, commands=tuple(legal))


def _end_of(command: Command, outcome: Outcome) -> PlanEnd:
    fight = outcome.fight
    if not fight.hero.hp:
        return "dead"
    if fight.foe_hp <= 0:
        return "slain"
    if command == FLEE:
        return "fled"
    # The view has neither the tumblers' next setting, nor the hero's figures as they were before a relic changed them.
    changes_stats = any(effect.when != "death" for item in outcome.broken for effect in item.effects)
    return "hidden" if fight.status.tumblers[:1] == ((),) or changes_stats else "open"


def _with_hero(view: View, hero: Fighter, broken: tuple[Item, ...] = (), *, drank: bool = False) -> View:
    """The view with these figures, and without what has been drunk, poured or broken."""
    stats, pack, relics = view.stats, list(view.hero.pack), list(view.hero.relics)
    potions, flasks = ([item for item in pack if item.kind == kind] for kind in ("potion", "flask"))
    if gone := (*broken, *potions[:drank], *flasks[: stats.flasks - hero.flasks]):
        sources, lamp = list(stats.sources), stats.options.lamp
        for item in gone:
            (relics if item in relics else pack).remove(item)
            if item in sources:
                sources.remove(item)
        stats = replace(
            stats,
            sources=tuple(sources),
            potions=stats.potions - drank,
            flasks=hero.flasks,
            spare_oil=hero.flasks * lamp.flask_oil if lamp else 0,
            full=stats.full and len(pack) == len(view.hero.pack),
        )
    seen = replace(view.hero, hp=hero.hp, gold=hero.gold, cooling=hero.cooling, stored=hero.stored)
    oil = None if seen.oil is None else hero.oil
    return replace(view, stats=stats, hero=replace(seen, oil=oil, pack=tuple(pack), relics=tuple(relics)))
