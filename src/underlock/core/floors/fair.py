"""Floors that can be reasoned through.

Every such floor begins as a drawing: walls, and monsters that keep their habits. A floor with no grade is drawn again
until the solver crosses one with no guess. One that has a grade, wards or a hearing of its own is repaired instead,
until every room can be proved. So is any floor that drawing alone could not make fair.
"""

from msgspec.structs import replace

from underlock.core.dice import Dice, stream
from underlock.core.floors.choices import dwellers_ahead, fair_stages, grade_ahead, last_depth
from underlock.core.floors.fair_furnish import furnish_fair
from underlock.core.floors.fair_layout import Drawing, Plot, lay_out_fair
from underlock.core.floors.sketched import drawing_of
from underlock.core.model.level import Dweller, Level
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.state import Foretold
from underlock.core.puzzle.grade import GRADES, can_cross, crossing
from underlock.core.puzzle.placing import place_monsters, put
from underlock.core.puzzle.repair import Layout, Repair, is_sound

_PLACINGS = 5  # how many placings of monsters are tried for each layout
_CHOOSY = 18  # after this many walks by the solver, the best fair floor so far is accepted
_MOST = 150  # after this many layouts, drawing is given up
_INSIGHTS, _FIGHTS = 2, range(1, 5)  # a good floor's walk has at least this many insights, and fights in this range
_FEW_FIGHTS = 2

# Repair is bounded by counts of walks: for one layout, and in all. The first of each is for grades that need two clues.
_WALKS_A_LAYOUT, _WALKS = (30, 40), (2000, 8000)
_PATIENCE, _MOST_SPARE = (40, 200), 4  # after each so many walks, a floor may give one more room away
_PLACINGS_TO_REPAIR, _BARREN_LAYOUTS = 20, 12


def build_fair_floor(rules: Ruleset, seed: str, depth: int, stage: int, foretold: Foretold, mend: bool = True) -> Level:
    """Without `mend`, a floor that drawing leaves unfair stays so. Replays of format 2 were played on such floors."""
    cast, boss = dwellers_ahead(rules, seed, depth, stage, foretold)
    dice, drawing = stream(seed, f"level {stage}", depth), None
    grade = grade_ahead(rules, seed, depth, stage, foretold)
    recipe = fair_stages(rules)[stage]
    if recipe.sketch:
        drawn = drawing_of(rules, recipe, recipe.sketch, cast, dice, depth == last_depth(rules))
        return furnish_fair(drawn, rules, seed, depth, None, grade)
    # A count that the census leaves out must not be the one in the floor's entry every time.
    cast = tuple(replace(each, count=max(1, each.count + dice.roll(-1, 1))) if each.withheld else each for each in cast)
    if not recipe.is_wholly_provable:
        drawing = draw_floor(rules, dice, depth, stage, cast, boss is not None)
    if drawing is None or (mend and not drawing.fair):
        drawing = repair_floor(rules, dice, depth, stage, cast, boss is not None, grade)
    return furnish_fair(drawing, rules, seed, depth, boss, grade)


def draw_floor(
    rules: Ruleset, dice: Dice, depth: int, stage: int, cast: tuple[Dweller, ...], boss: bool, choosy: bool = True
) -> Drawing:
    """Draw floors and return the best one. If `choosy` is false, return the first one that is fair."""
    best, merit, walks = None, -2, 0
    for _ in range(_MOST):
        plot = lay_out_fair(rules, dice, depth, stage, cast, boss)
        site = plot.site
        for _ in range(_PLACINGS):
            placing = place_monsters(plot.whole, dice, plot.free, plot.fixed)
            # A walk is slow, so it is not wasted on a floor that cannot be crossed.
            if placing and (best is None or can_cross(site, placing, _FEW_FIGHTS)):
                walks += 1
                trial = crossing(site, placing, plot.shown)
                worth = min(trial.insights, _INSIGHTS) * 2 + (trial.fights in _FIGHTS) if trial.fair else -1
                if worth > merit:
                    best, merit = Drawing(plot, placing, plot.shown, trial.fair), worth
                if best and (merit == 2 * _INSIGHTS + 1 or (best.fair and not choosy)):
                    return best
        if best and best.fair and walks >= _CHOOSY:
            return best
    empty = site.facts.shape.all
    return best or Drawing(plot, put(empty, site.goal, plot.fixed[site.goal]) if boss else empty, plot.shown, False)


def repair_floor(
    rules: Ruleset, dice: Dice, depth: int, stage: int, cast: tuple[Dweller, ...], boss: bool, grade: int
) -> Drawing:
    """The floor is fair whatever the cast.

    Monsters that cannot be placed give up their habits, and then their numbers.
    """
    deep, walks, barren = bool(GRADES[grade][1]), 0, 0
    best: tuple[float, Plot, Repair, Layout] | None = None
    most = _WALKS[deep or grade == 1]  # a floor that falls short of grade 1 is no puzzle at all, so it has longer
    while best is None or (best[0] < 0 and walks < most):
        plot = lay_out_fair(rules, dice, depth, stage, cast, boss, pieces=barren < _BARREN_LAYOUTS)
        if placing := sound_placing(plot, dice):
            repair = Repair(plot.site, plot.shown, plot.free, grade, dice, min(walks // _PATIENCE[deep], _MOST_SPARE))
            layout, merit = repair.run(placing, _WALKS_A_LAYOUT[deep])
            walks += repair.walks
            if best is None or merit > best[0]:
                best = merit, plot, repair, layout
        elif best:
            walks += _PLACINGS_TO_REPAIR
        elif (barren := barren + 1) % _BARREN_LAYOUTS == 0 and barren > _BARREN_LAYOUTS:
            cast = _eased(cast)
    merit, plot, repair, layout = best
    if merit < 0:
        layout, grade = repair.settled(layout)
    return Drawing(plot, layout.placing, plot.shown | layout.given, True, grade)


def sound_placing(plot: Plot, dice: Dice) -> int | None:
    site = plot.site
    placings = (place_monsters(plot.whole, dice, plot.free, plot.fixed) for _ in range(_PLACINGS_TO_REPAIR))
    return next((placing for placing in placings if placing and is_sound(site, placing)), None)


def _eased(cast: tuple[Dweller, ...]) -> tuple[Dweller, ...]:
    """A cast that is easier to place."""
    if all(each.roams for each in cast):
        return tuple(replace(each, count=max(int(each.is_boss), each.count * 3 // 4)) for each in cast)
    return tuple(replace(each, roams=True) for each in cast)
