"""Which things work with which: one sets off, or makes true, what the other waits for."""

from underlock.core.effects.actions import ACTIONS
from underlock.core.model.effect import Trait
from underlock.core.model.stats import Stats
from underlock.core.model.things import Item, Tool


def _gives(thing: Item | Trait | Tool) -> set[str]:
    gives = {name for effect in thing.effects for action in effect.actions for name in ACTIONS[action.verb].feeds}
    if any(effect.when == "blow" and effect.actions[0].verb in ("zero", "subtract") for effect in thing.effects):
        gives.add("blocked")
    return gives | {"stopped"} if isinstance(thing, Tool) and thing.cancels else gives


def _awaits(thing: Item | Trait | Tool) -> set[str]:
    effects = thing.effects
    return {
        *(effect.when for effect in effects),
        *(condition.test for effect in effects for condition in effect.conditions),
        *(action.per for effect in effects for action in effect.actions),
    }


def works_with(item: Item, stats: Stats) -> list[str]:
    """The names of those of the hero's things that chain with this one."""
    new = item.tool or item
    gives, awaits = _gives(new), _awaits(new)
    held = [thing for thing in (*stats.attacks, *stats.sources) if thing.name != new.name]
    return [thing.name for thing in held if gives & _awaits(thing) or awaits & _gives(thing)]
