"""A run's floors as they were dealt. Files hold them beside the ruleset, and a game is played with them inside it."""

from collections.abc import Iterable

from msgspec.structs import replace

from underlock.core.floors.choices import floors_offered
from underlock.core.floors.fair import build_fair_floor
from underlock.core.model.commands import Choose, Command, is_among
from underlock.core.model.level import Dealt
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.state import NOTHING_FORETOLD, State

Floors = tuple[Dealt, ...]

FIRST_FORMAT_WITH_FLOORS = 3


def with_floors(rules: Ruleset, floors: Iterable[Dealt | None]) -> Ruleset:
    """The ruleset that plays these floors as they stand. A floor that it has already is kept."""
    dealt = rules.dealt
    for new in filter(None, floors):
        if not any(old.seed in (None, new.seed) and (old.depth, old.stage) == (new.depth, new.stage) for old in dealt):
            dealt += (new,)
    return rules if dealt is rules.dealt else replace(rules, dealt=dealt)


def without_floors(rules: Ruleset) -> Ruleset:
    """The ruleset that runs share. A floor with no seed was drawn by an author, so it is part of the rules."""
    drawn = tuple([floor for floor in rules.dealt if floor.seed is None])
    return rules if len(drawn) == len(rules.dealt) else replace(rules, dealt=drawn)


def floors_of(rules: Ruleset, seed: str) -> Floors:
    return tuple([floor for floor in rules.dealt if floor.seed == seed])


def stair_taken(state: State, command: Command) -> tuple[int, int] | None:
    """The depth and the stage of the floor that this command would enter."""
    choices = state.world.choices
    if choices and isinstance(command, Choose) and is_among(command, state.commands):
        stages = choices[0].stages
        if command.number <= len(stages):
            return state.world.depth + 1, stages[command.number - 1]
    return None


# The rest is the migration of files from before format 3, which hold no floors. It needs the generator, so it cannot be
# a step on JSON values.


def old_floor(rules: Ruleset, seed: str, depth: int, stage: int) -> Dealt:
    """A floor as it was dealt then, when one that drawing left unfair was not repaired."""
    return Dealt(seed, depth, stage, build_fair_floor(rules, seed, depth, stage, NOTHING_FORETOLD, mend=False))


def old_floors(rules: Ruleset, seed: str, route: tuple[int, ...] = ()) -> Floors:
    """The floors of a route or, without one, the floor that the run begins on."""
    stages = route or floors_offered(rules, seed, 1, ())[:1]
    return tuple([old_floor(rules, seed, depth, stage) for depth, stage in enumerate(stages, 1)])
