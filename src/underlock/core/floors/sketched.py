"""A floor that an author has drawn, made ready to be proved or furnished."""

from underlock.core.dice import Dice
from underlock.core.floors.draft import Draft
from underlock.core.floors.fair_layout import Drawing, Plot, facts_for
from underlock.core.floors.layout import seal
from underlock.core.model.level import Dweller
from underlock.core.model.ruleset import FairRecipe, Ruleset, Sketch
from underlock.core.puzzle.grade import Site
from underlock.core.puzzle.grid import bit, mask_of
from underlock.core.puzzle.hearing import Acoustics


def drawing_of(
    rules: Ruleset, recipe: FairRecipe, sketch: Sketch, cast: tuple[Dweller, ...], dice: Dice, last: bool = False
) -> Drawing:
    assert recipe.hearing
    draft = Draft(recipe, dice)
    draft.start, draft.draught = sketch.start, sketch.draught
    draft.goal = seal(draft, sketch.stair, "exit" if last else "stair")
    draft.assign(draft.start, "start")
    for cell in sketch.wards:
        seal(draft, cell, "ward")
    for cell in sketch.landmarks:
        draft.assign(cell, "landmark")
    for pair in sketch.passages:
        draft.join(*pair)
    facts = facts_for(rules, recipe, cast, mask_of(sketch.landmarks), bit(sketch.stair))
    ways = [mask_of(joins) for joins in draft.joins]
    acoustics = Acoustics(facts.shape, ways, mask_of(sketch.wards), mask_of(sketch.tiles), sketch.draught)
    site = Site(facts, recipe.hearing, acoustics, sketch.start, sketch.stair, leans=mask_of(sketch.leans))
    shown = mask_of({*sketch.landmarks, sketch.stair, *sketch.given})
    placing = sum(bit(cell, threat) for cell, threat in enumerate(sketch.threats))
    return Drawing(Plot(draft, cast, site, shown, 0, {}, facts), placing, shown, True, recipe.grade)
