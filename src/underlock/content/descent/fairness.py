"""Telling an author of floors whose monsters cannot live there as the pack says.

Such a floor is still dealt fairly, but only because its monsters give up their habits or their numbers.
"""

from collections.abc import Iterator
from itertools import combinations, islice, product

from msgspec.structs import replace

from underlock.content.descent.heroes import read_heroes
from underlock.content.descent.library import Library
from underlock.content.pack import Pack
from underlock.core.dice import Dice, stream
from underlock.core.floors.choices import dweller_of, fair_stages
from underlock.core.floors.fair import draw_floor, sound_placing
from underlock.core.floors.fair_layout import lay_out_fair
from underlock.core.model.level import Dweller
from underlock.core.model.ruleset import FairRecipe, Ruleset
from underlock.text import listed

_SEEDS = 3  # for each set of habits and way of hearing
_MOST_CASTS, _MOST_WALKED = 3000, 40  # for one floor: every cast is placed, and some are walked too
_LAYOUTS = 40

Cast = tuple[Dweller, ...]


def report_unfair_floors(pack: Pack, rules: Ruleset) -> None:
    library = Library(pack)
    hearings = {hero.hearing: hero.kind.name for hero in reversed(read_heroes(library, rules.tools))}
    for (stage, recipe), entry in zip(fair_stages(rules).items(), library.floors, strict=True):
        faults = (
            (hero, cast)
            for hearing, hero in hearings.items()
            for cast in _unfair(replace(rules, options=replace(rules.options, hearing=hearing)), stage, recipe)
        )
        if fault := next(faults, None):
            names = listed([f"{each.count} {rules.monsters[each.monster].name}" for each in fault[1]]) or "no monsters"
            advice = "Give it fewer monsters or more rooms, or a Bestiary with other habits."
            entry.error("monsters", f"{recipe.title} cannot be made fair for the {fault[0]} with {names}. {advice}")


def _unfair(rules: Ruleset, stage: int, recipe: FairRecipe) -> Iterator[Cast]:
    # A boss takes a room and changes the far side, so floors with and without one are both tried.
    depths = list({depth in dict(recipe.bosses): depth for depth in recipe.depths}.items())
    dice = stream("check", "places")
    for number, cast in enumerate(_casts(rules, recipe)):
        tries = max(_layouts_needed(rules, dice, depth, stage, cast, boss) for boss, depth in depths)
        # A cast that is hard to place is the likeliest to be unfair. A floor that is repaired needs only a placing.
        walked = not recipe.is_wholly_provable and (number < _MOST_WALKED or tries > 2)
        trials = ((stream(str(seed), "check"), *depths[seed % len(depths)]) for seed in range(_SEEDS * walked))
        if tries == _LAYOUTS or not all(
            draw_floor(rules, each, depth, stage, cast, boss, choosy=False).fair for each, boss, depth in trials
        ):
            yield cast


def _layouts_needed(rules: Ruleset, dice: Dice, depth: int, stage: int, cast: Cast, boss: bool) -> int:
    plots = (lay_out_fair(rules, dice, depth, stage, cast, boss, pieces=False) for _ in range(_LAYOUTS))
    return next((count for count, plot in enumerate(plots) if sound_placing(plot, dice)), _LAYOUTS)


def _casts(rules: Ruleset, recipe: FairRecipe) -> list[Cast]:
    """One cast of monsters for each different set of habits that the floor can have."""
    ranks = [
        {(rules.monsters[monster].habit, rules.monsters[monster].voice): monster for monster in rank.monsters}.values()
        for threat, rank in enumerate(recipe.ranks, 1)
        if threat in recipe.threats
    ]
    casts = {
        tuple(dweller_of(rules, recipe, kind, place not in keeping) for place, kind in enumerate(kinds)): None
        for kinds in islice(product(*ranks), _MOST_CASTS)
        for keeping in combinations(range(len(kinds)), min(recipe.habits, len(kinds)))
    }
    return stream("check", "casts").shuffled(casts)[:_MOST_CASTS]
