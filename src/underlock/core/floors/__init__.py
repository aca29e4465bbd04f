"""From a stage of the ruleset to a level. A level depends on the seed, its depth and its stage alone."""

from typing import assert_never

from msgspec.structs import replace

from underlock.core.dice import stream
from underlock.core.floors.drawn import from_grid, from_plan
from underlock.core.floors.fair import build_fair_floor
from underlock.core.floors.furnish import furnish
from underlock.core.floors.layout import lay_out
from underlock.core.floors.populate import populate
from underlock.core.model.level import Level
from underlock.core.model.ruleset import FairRecipe, Grid, Plan, Recipe, Ruleset
from underlock.core.model.state import NOTHING_FORETOLD, Foretold
from underlock.core.puzzle.hearing import usual_hearing


def build_level(
    rules: Ruleset, seed: str, depth: int, chosen: int | None = None, foretold: Foretold = NOTHING_FORETOLD
) -> Level:
    """`chosen` is the stage, where the stair offers a choice."""
    index = (depth - 1) % len(rules.stages) if chosen is None else chosen
    for dealt in rules.dealt:
        if dealt.seed in (seed, None) and (dealt.depth, dealt.stage) == (depth, index):
            return dealt.level
    stage, dice = rules.stages[index], stream(seed, "level", depth)
    match stage:
        case FairRecipe():
            return build_fair_floor(rules, seed, depth, index, foretold)
        case Recipe():
            draft = lay_out(stage, dice)
            populate(draft)
            level = furnish(draft, rules, seed, depth)
        case Grid():
            level = from_grid(stage, rules, dice, depth)
        case Plan():
            level = from_plan(stage, rules, dice)
        case _:
            assert_never(stage)
    hearing = rules.options.hearing
    return replace(level, floor=replace(level.floor, hears=usual_hearing(hearing))) if hearing else level
