"""Which things may work with which: one sets off, or makes true, what the other waits for.

This reads only their words, and knows nothing of timing or amounts. What a card claims is proved in `combat/trials.py`.
"""

from underlock.core.effects.actions import ACTIONS
from underlock.core.model.effect import Effect, Trait
from underlock.core.model.stats import Stats
from underlock.core.model.things import Item, Tool

Thing = Item | Trait | Tool


def _gives(thing: Thing) -> set[str]:
    gives = {name for effect in thing.effects for action in effect.actions for name in ACTIONS[action.verb].feeds}
    if any(
        effect.when == "blow" and a.verb in ("zero", "subtract") for effect in thing.effects for a in effect.actions
    ):
        gives.add("blocked")
    return gives | {"stopped"} if isinstance(thing, Tool) and thing.cancels else gives


def _awaits(effect: Effect) -> set[str]:
    return {effect.when, *(each.test for each in effect.conditions), *(action.per for action in effect.actions)}


def fed_by(giver: Thing, taker: Thing) -> tuple[Effect, ...]:
    """The effects of the taker that wait for something that the giver gives."""
    gives = _gives(giver)
    return tuple([effect for effect in taker.effects if gives & _awaits(effect)])


def others_held(new: Thing, stats: Stats) -> list[Thing]:
    held: list[Thing] = [*stats.attacks, *stats.sources]
    return [thing for thing in held if thing.name != new.name]


def works_with(item: Item, stats: Stats) -> list[str]:
    """The names of those of the hero's things that seem to chain with this one. It is a quick guess, for the bots."""
    new = item.tool or item
    return [thing.name for thing in others_held(new, stats) if fed_by(new, thing) or fed_by(thing, new)]
