"""Telling an author which floors the generator cannot make fair."""

from collections.abc import Iterator
from itertools import islice, product

from msgspec.structs import replace

from underlock.content.descent.heroes import read_heroes
from underlock.content.descent.library import Library
from underlock.content.pack import Pack
from underlock.core.dice import stream
from underlock.core.floors.choices import dweller_of, fair_stages
from underlock.core.floors.fair import draw_floor
from underlock.core.model.ruleset import FairRecipe, Ruleset
from underlock.core.model.state import Dweller
from underlock.text import listed

_SEEDS = 3  # for each set of habits and way of hearing
_MOST_CASTS = 40  # the most casts of monsters that are tried for one floor


def report_unfair_floors(pack: Pack, rules: Ruleset) -> None:
    library = Library(pack)
    hearings = {hero.hearing: hero.kind.name for hero in reversed(read_heroes(library, rules.tools))}
    for (stage, recipe), entry in zip(fair_stages(rules).items(), library.floors, strict=True):
        faults = (
            (hero, cast)
            for hearing, hero in hearings.items()
            for cast in _casts(rules, recipe)
            if not _can_be_fair(replace(rules, options=replace(rules.options, hearing=hearing)), stage, recipe, cast)
        )
        if fault := next(faults, None):
            names = listed([f"{each.count} {rules.monsters[each.monster].name}" for each in fault[1]]) or "no monsters"
            advice = "Give it fewer monsters or more rooms, or a Bestiary with other habits."
            entry.error("monsters", f"{recipe.title} cannot be made fair for the {fault[0]} with {names}. {advice}")


def _casts(rules: Ruleset, recipe: FairRecipe) -> Iterator[tuple[Dweller, ...]]:
    """One cast of monsters for each different set of habits that the floor can have."""
    ranks = [
        [dweller_of(rules, recipe, monster) for monster in {rules.monsters[m].habit: m for m in rank.monsters}.values()]
        for threat, rank in enumerate(recipe.ranks, 1)
        if threat in recipe.threats
    ]
    every = list(islice(product(*ranks), 100 * _MOST_CASTS))
    return iter(stream("check", "casts").shuffled(every)[:_MOST_CASTS])


def _can_be_fair(rules: Ruleset, stage: int, recipe: FairRecipe, cast: tuple[Dweller, ...]) -> bool:
    # A boss takes a room and changes the far side, so floors with and without one are both tried.
    depths = list({depth in dict(recipe.bosses): depth for depth in recipe.depths}.items())
    trials = ((seed, *depths[seed % len(depths)]) for seed in range(_SEEDS))
    return all(
        draw_floor(rules, stream(str(seed), "check"), depth, stage, cast, boss, choosy=False).trial.fair
        for seed, boss, depth in trials
    )
