"""Floors that can be reasoned through: drawn again and again until the solver walks one with no guess."""

from msgspec import Struct

from underlock.core.dice import Dice, stream
from underlock.core.floors.choices import dwellers_ahead, fair_stages, last_depth
from underlock.core.floors.draft import Draft
from underlock.core.floors.fair_furnish import furnish_fair
from underlock.core.floors.fairness import Trial, can_be_crossed, walk
from underlock.core.floors.habits import Placed, place_monsters
from underlock.core.floors.layout import carve, orient, porch, seal
from underlock.core.floors.level import Level
from underlock.core.floors.pieces import stamp_piece
from underlock.core.knowledge.grid import cells_in, shape_of
from underlock.core.knowledge.solver import Facts
from underlock.core.model.ruleset import FairRecipe, Plan, Ruleset
from underlock.core.model.state import Dweller, Foretold

_PLACINGS = 5  # how many placings of monsters are tried for each layout
_CHOOSY = 18  # after this many walks by the solver, the best fair floor so far is accepted
_MOST = 150  # after this many layouts, the floor is given up as one that cannot be made fair
_INSIGHTS, _FIGHTS = 2, range(1, 5)  # a good floor's walk has at least this many insights, and fights in this range


class Drawing(Struct):
    draft: Draft
    placed: Placed
    shown: int  # the cells whose threats the map gives
    trial: Trial

    @property
    def merit(self) -> int:
        return min(self.trial.insights, _INSIGHTS) * 2 + (self.trial.fights in _FIGHTS) if self.trial.fair else -1


def build_fair_floor(rules: Ruleset, seed: str, depth: int, stage: int, foretold: Foretold) -> Level:
    cast, boss = dwellers_ahead(rules, seed, depth, stage, foretold)
    drawing = draw_floor(rules, stream(seed, f"level {stage}", depth), depth, stage, cast, boss is not None)
    return furnish_fair(
        drawing.draft, drawing.placed, drawing.shown, rules, seed, depth, cast, boss, drawing.trial.fair
    )


def draw_floor(
    rules: Ruleset, dice: Dice, depth: int, stage: int, cast: tuple[Dweller, ...], boss: bool, choosy: bool = True
) -> Drawing:
    """Draw floors and return the best one. If `choosy` is false, return the first one that is fair."""
    recipe, best = fair_stages(rules)[stage], None
    monsters = [(rules.monsters[dweller.monster], dweller.count) for dweller in cast]
    habits = {monster.threat: monster.habit for monster, _ in monsters if monster.habit}
    totals = dict.fromkeys((1, 2, 3), 0) | {monster.threat: count for monster, count in monsters}
    shape, hearing = shape_of(recipe.width, recipe.height), rules.options.hearing or "around"
    # A floor has one kind of monster for each threat, so a set piece that names another cannot lie on it.
    kinds = {None, *(dweller.monster for dweller in cast)}
    pieces = [plan for plan in recipe.pieces if all(site.monster in kinds for site in plan.sites)]
    walks = 0
    for _ in range(_MOST):
        draft, landmarks, way_on = _lay_out(recipe, pieces, dice, boss, depth == last_depth(rules))
        lair = 1 << draft.goal if boss else 0
        facts = Facts(shape, hearing, habits, totals, landmarks, 1 << way_on, lair)
        shown = landmarks | sum(1 << cell for cell in draft.sealed)
        calm = shown | sum(1 << cell for cell in draft.calm) | shape.reach[hearing][draft.start]
        ways = [sum(1 << other for other in joins) for joins in draft.joins]
        for _ in range(_PLACINGS):
            placed = place_monsters(facts, dice, shape.all & ~calm, draft.threats)
            # A walk is slow, so it is not wasted on a floor that cannot be crossed.
            if placed and (best is None or can_be_crossed(placed, ways, draft.start, draft.goal)):
                walks += 1
                threats = [0] * len(ways)
                for threat, mask in placed.items():
                    for cell in cells_in(mask):
                        threats[cell] = threat
                drawing = Drawing(draft, placed, shown, walk(facts, threats, ways, draft.start, draft.goal, shown))
                best = drawing if best is None or drawing.merit > best.merit else best
                if best.merit == 2 * _INSIGHTS + 1 or (best.trial.fair and not choosy):
                    return best
        if best and best.trial.fair and walks >= _CHOOSY:
            return best
    return best or Drawing(draft, {1: 0, 2: 0, 3: lair}, shown, Trial(False, 0, 0))


def _lay_out(recipe: FairRecipe, pieces: list[Plan], dice: Dice, boss: bool, last: bool) -> tuple[Draft, int, int]:
    """The draft, its landmarks as a mask, and the stair or the exit. The doors are hung once a floor is kept."""
    draft = Draft(recipe, dice)
    cell, length, breadth = orient(draft)
    across = dice.below(breadth)
    draft.start = cell(0, across)
    draft.assign(draft.start, "start")
    draft.calm.update((draft.start, *draft.near[draft.start]))
    # The way on is in the other half of the far side, so that the floor is crossed and not skirted.
    far = dice.below((breadth + 1) // 2)
    far = breadth - 1 - far if 2 * across < breadth else far
    way_on = draft.goal = seal(draft, cell(length - 1, far), "exit" if last else "stair")
    if boss:
        draft.goal = seal(draft, cell(length - 1, far + (1 if 2 * far < breadth else -1)), "lair")
        draft.join(draft.goal, way_on)
    if recipe.vault_locks:
        seal(draft, cell(dice.roll(2, length - 3), dice.pick((0, breadth - 1))), "vault")
    carve(draft, stamp_piece(draft, pieces))
    for room in sorted(draft.sealed - {way_on} if boss else draft.sealed):
        draft.join(porch(draft, room), room)
    inner = [cell(along, side) for along in range(2, length - 1) for side in range(1, breadth - 1)]
    landmarks = dice.shuffled([room for room in inner if room not in draft.kinds])[: recipe.landmarks]
    for room in landmarks:
        draft.assign(room, "landmark")
    return draft, sum(1 << room for room in landmarks), way_on
