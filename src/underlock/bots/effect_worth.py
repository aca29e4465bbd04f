"""A rough worth for any effect, from the figures beside its trigger, conditions and actions."""

import math

from underlock.core.effects.actions import ACTIONS
from underlock.core.effects.conditions import CONDITIONS, QUANTITIES
from underlock.core.effects.triggers import TRIGGERS
from underlock.core.model.effect import Effect


def worth_per_floor(effect: Effect) -> float:
    """The effect's rough worth on one floor, in hit points."""
    often = TRIGGERS[effect.when].per_floor
    chance = math.prod(CONDITIONS[condition.test].chance for condition in effect.conditions)
    total = 0.0
    for action in effect.actions:
        verb = ACTIONS[action.verb]
        amount = (action.amount or 1) * (QUANTITIES[action.per].usual if action.per else 1)
        # The sign of a trigger's figure says whether more of its value is good.
        times = often if verb.needs == "value" else abs(often)
        total += (
            verb.worth * amount * (min(times * chance, TRIGGERS["meet"].per_floor) if effect.once else times * chance)
        )
    return total
