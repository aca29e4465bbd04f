"""From a stage of the ruleset to a level. A level depends on the seed and its depth alone."""

from typing import assert_never

from underlock.core.dice import stream
from underlock.core.floors.drawn import from_grid, from_plan
from underlock.core.floors.furnish import furnish
from underlock.core.floors.layout import lay_out
from underlock.core.floors.level import Level
from underlock.core.model.ruleset import Grid, Plan, Recipe, Ruleset


def build_level(rules: Ruleset, seed: str, depth: int) -> Level:
    stage = rules.stages[(depth - 1) % len(rules.stages)]
    dice = stream(seed, "level", depth)
    match stage:
        case Recipe():
            return furnish(lay_out(stage, dice), rules, seed, depth)
        case Grid():
            return from_grid(stage, rules, dice, depth)
        case Plan():
            return from_plan(stage, dice)
        case _:
            assert_never(stage)
