"""Which effects are in force, and firing them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from underlock.core.effects.actions import ACTIONS
from underlock.core.effects.conditions import CONDITIONS, QUANTITIES
from underlock.core.effects.scope import Active, Fighter, Scope
from underlock.core.effects.triggers import TRIGGERS
from underlock.core.model.effect import Action, Effect, Trait
from underlock.core.model.events import AnyEvent, Fired
from underlock.core.model.stats import Stats
from underlock.core.model.things import Item, Tool

_ORDER = {verb: rank for rank, verb in enumerate(ACTIONS)}
_WATCHED = {name: trigger.event for name, trigger in TRIGGERS.items() if trigger.event}
Sources = tuple[Item | Trait | Tool, ...]


def _strength(effect: Effect) -> int:
    return max([action.amount for action in effect.actions] + [condition.number for condition in effect.conditions])


@lru_cache(maxsize=1024)
def by_trigger(sources: Sources) -> Mapping[str, tuple[Active, ...]]:
    """The effects of these things, in the order in which they act."""
    every = [Active(source, effect) for source in sources for effect in source.effects]
    table: dict[str, tuple[Active, ...]] = {}
    for active in sorted(every, key=lambda active: _ORDER[active.effect.actions[0].verb]):
        rivals = [other for other in every if other.effect.group == active.effect.group]
        if not active.effect.group or active is max(rivals, key=lambda other: _strength(other.effect)):
            table[active.effect.when] = (*table.get(active.effect.when, ()), active)
    return table


def open_scope(stats: Stats, hero: Fighter, others: Sources = ()) -> Scope:
    """A scope with the hero's effects in force, and those of these other things."""
    scope = Scope(stats, hero, _fire)
    scope.effects = by_trigger(stats.sources + others)
    return scope


def watchers(stats: Stats, events: Sequence[AnyEvent]) -> list[str]:
    """The hero's triggers that these events set off, once the command is over."""
    return [name for name in _watching(stats) if any(map(_WATCHED[name], events))]


@lru_cache(maxsize=16)
def _watching(stats: Stats) -> tuple[str, ...]:
    return tuple([name for name in _WATCHED if name in by_trigger(stats.sources)])


def survives(scope: Scope, others: Sources = ()) -> bool:
    """Whether the hero is alive, after giving any relic the chance to undo a death."""
    if scope.hp <= 0 and "death" in scope.effects:
        scope.fire("death")
        sources = list(scope.stats.sources)
        for item in scope.broken:
            sources.remove(item)
        scope.effects = by_trigger((*sources, *others))
    return scope.hp > 0


def _holds(scope: Scope, effect: Effect) -> bool:
    for each in effect.conditions:  # noqa: SIM110 (a generator here is a tenth of the time of a search)
        if not CONDITIONS[each.test].holds(scope, each):
            return False
    return True


def _fire(scope: Scope, trigger: str, value: int) -> int:
    outer, scope.value = scope.value, value
    for active in scope.effects[trigger]:
        effect = active.effect
        if active in scope.fired or (effect.conditions and not _holds(scope, effect)):
            continue
        if effect.once:
            if (name := f"{active.source.name}/{trigger}") in scope.spent:
                continue
            scope.spent += (name,)
        scope.fired.add(active)
        for action in effect.actions:
            _act(scope, active, action)
    value, scope.value = scope.value, outer
    return value


def _act(scope: Scope, active: Active, action: Action) -> None:
    verb, place = ACTIONS[action.verb], len(scope.events)
    amount = action.amount * QUANTITIES[action.per].of(scope) if action.per else action.amount
    done = verb.do(scope, amount, active)
    if done and verb.event and not scope.stats.options.exact_fights:
        scope.events.insert(place, verb.event(scope, done))
    elif done and (scope.stats.options.exact_fights or not active.effect.group):
        text = verb.text(amount if action.verb == "cap" else done, TRIGGERS[active.effect.when].unit)
        # It goes before the events of whatever it has set off.
        scope.events.insert(place, Fired(active.source.name, action.verb, done, text))
