"""From a stage of the ruleset to a level. A level depends on the seed, its depth and its stage alone."""

from typing import assert_never

from underlock.core.dice import stream
from underlock.core.floors.drawn import from_grid, from_plan
from underlock.core.floors.fair import build_fair_floor
from underlock.core.floors.furnish import furnish
from underlock.core.floors.layout import lay_out
from underlock.core.floors.level import Level
from underlock.core.floors.populate import populate
from underlock.core.model.ruleset import FairRecipe, Grid, Plan, Recipe, Ruleset
from underlock.core.model.state import NOTHING_FORETOLD, Foretold


def build_level(
    rules: Ruleset, seed: str, depth: int, chosen: int | None = None, foretold: Foretold = NOTHING_FORETOLD
) -> Level:
    """`chosen` is the stage, where the stair offers a choice."""
    index = (depth - 1) % len(rules.stages) if chosen is None else chosen
    stage = rules.stages[index]
    dice = stream(seed, "level", depth)
    match stage:
        case FairRecipe():
            return build_fair_floor(rules, seed, depth, index, foretold)
        case Recipe():
            draft = lay_out(stage, dice)
            populate(draft)
            return furnish(draft, rules, seed, depth)
        case Grid():
            return from_grid(stage, rules, dice, depth)
        case Plan():
            return from_plan(stage, rules, dice)
        case _:
            assert_never(stage)
