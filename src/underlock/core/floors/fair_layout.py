"""The walls, wards and landmarks of a floor that is to be reasoned through, and the puzzle that they make."""

from msgspec import Struct
from msgspec.structs import replace

from underlock.core.dice import Dice
from underlock.core.floors.choices import fair_stages, last_depth, voices_of
from underlock.core.floors.draft import Draft
from underlock.core.floors.layout import carve, orient, porch, seal
from underlock.core.floors.pieces import stamp_piece
from underlock.core.model.level import Dweller
from underlock.core.model.ruleset import FairRecipe, Plan, Ruleset
from underlock.core.puzzle.facts import Facts, Kind
from underlock.core.puzzle.grade import Site
from underlock.core.puzzle.grid import BOSS, bit, cells_in, mask_of, shape_of
from underlock.core.puzzle.hearing import Acoustics, usual_hearing


class Plot(Struct, frozen=True):
    """A floor that is ready for its monsters."""

    draft: Draft
    cast: tuple[Dweller, ...]
    site: Site
    shown: int  # the cells whose threats the map gives in any case
    free: int  # the cells in which monsters may be put
    fixed: dict[int, int]  # the values of those that a set piece or the boss has filled
    whole: Facts  # the site's, with any count that the census withholds


class Drawing(Struct, frozen=True):
    plot: Plot
    placing: int
    shown: int
    fair: bool
    grade: int = 0


def facts_for(
    rules: Ruleset, recipe: FairRecipe, cast: tuple[Dweller, ...], landmarks: int, way_on: int, lair: int = 0
) -> Facts:
    voices = voices_of(rules, recipe, cast)
    kinds = {threat: Kind(threat, voices[threat], 0) for threat in (1, 2, 3)}
    for each in cast:
        monster = rules.monsters[each.monster]
        habit = None if each.roams else monster.habit
        kinds[monster.threat] = Kind(
            monster.threat, voices[monster.threat], None if each.withheld else each.count, habit, monster.name
        )
    boss = [Kind(3, voices[3])] if lair else []
    shape = shape_of(recipe.width, recipe.height)
    return Facts(shape, (*kinds.values(), *boss), landmarks, way_on, shape.all if BOSS in kinds else lair)


def lay_out_fair(
    rules: Ruleset, dice: Dice, depth: int, stage: int, cast: tuple[Dweller, ...], boss: bool, pieces: bool = True
) -> Plot:
    recipe = fair_stages(rules)[stage]
    # A floor has one kind of monster for each threat, so a set piece that names another cannot lie on it.
    kinds = {None, *(dweller.monster for dweller in cast)}
    plans = [plan for plan in recipe.pieces if pieces and all(site.monster in kinds for site in plan.sites)]
    draft = Draft(recipe, dice)
    landmarks, way_on, wards = _build(draft, recipe, plans, boss, depth == last_depth(rules))
    known = landmarks, bit(way_on), bit(draft.goal) if boss else 0
    whole = facts = facts_for(rules, recipe, cast, *known)
    if recipe.withheld:
        whole = facts_for(rules, recipe, tuple(replace(each, withheld=False) for each in cast), *known)
    hearing, cells = recipe.hearing or usual_hearing(rules.options.hearing or "around"), range(len(draft.at))
    tiles = mask_of(dice.shuffled(cells)[: len(cells) * hearing.tile_share // 100]) if hearing.tile_share else 0
    leans = mask_of(cell for cell in cells if dice.chance(50)) if hearing.shown != "exact" else 0
    ways, sealed = [mask_of(joins) for joins in draft.joins], mask_of(draft.sealed)
    acoustics = Acoustics(facts.shape, ways, wards, tiles, draft.draught)
    site = Site(facts, hearing, acoustics, draft.start, draft.goal, sealed, leans)
    shown, heard = landmarks | sealed & ~wards, site.hears[draft.start]
    calm = shown | mask_of(draft.calm) | heard
    if recipe.is_wholly_provable and not ways[draft.start] & heard:
        shown |= ways[draft.start]  # a start that hears none of its own doors would be a dead end
    if (facts.shape.all & ~calm).bit_count() < sum(whole.totals.values()) * 3 // 2 and recipe.is_wholly_provable:
        calm = shown | mask_of(draft.calm)  # a hearing that takes in much of the floor cannot begin with a silence
    fixed = draft.threats | ({draft.goal: BOSS} if boss else {})
    return Plot(draft, cast, site, shown, facts.shape.all & ~calm | wards, fixed, whole)


def _build(draft: Draft, recipe: FairRecipe, pieces: list[Plan], boss: bool, last: bool) -> tuple[int, int, int]:
    """Returns the landmarks as a mask, the stair or the exit, and the wards as a mask. Doors are hung later."""
    dice = draft.dice
    cell, length, breadth = orient(draft)
    across = dice.pick((0, breadth - 1)) if recipe.cornered else dice.below(breadth)
    draft.start = cell(0, across)
    draft.assign(draft.start, "start")
    draft.calm.update((draft.start, *draft.near[draft.start]))
    # The way on is in the other half of the far side, so that the floor is crossed and not skirted.
    far = dice.below((breadth + 1) // 2)
    far = breadth - 1 - far if 2 * across < breadth else far
    way_on = draft.goal = seal(draft, cell(length - 1, far), "exit" if last and "exit" in draft.pools else "stair")
    if boss:
        draft.goal = seal(draft, cell(length - 1, far + (1 if 2 * far < breadth else -1)), "lair")
        draft.join(draft.goal, way_on)
    if recipe.vault_locks:
        seal(draft, cell(dice.roll(2, length - 3), dice.pick((0, breadth - 1))), "vault")
    entered = sorted(draft.sealed - {way_on} if boss else draft.sealed)
    candidates = [cell(along, side) for along in range(2, length) for side in range(breadth)] if recipe.wards else []
    wards = _brick_up(draft, dice.shuffled(candidates), recipe.wards, entered)
    carve(draft, stamp_piece(draft, pieces))
    for room in entered:
        draft.join(porch(draft, room), room)
    inner = [cell(along, side) for along in range(2, length - 1) for side in range(1, breadth - 1)]
    landmarks = dice.shuffled([room for room in inner if room not in draft.kinds])[: recipe.landmarks]
    for room in landmarks:
        draft.assign(room, "landmark")
    return mask_of(landmarks), way_on, wards


def _brick_up(draft: Draft, candidates: list[int], count: int, entered: list[int]) -> int:
    """Choose the wards, as a mask.

    None cuts the floor in two, or shuts off one of the sealed rooms that are entered.
    """
    wards = 0
    for room in candidates:
        shut = {*draft.sealed, room}
        if (
            wards.bit_count() < count
            and room not in draft.calm
            and _is_whole(draft, shut, [*entered, *cells_in(wards), room])
        ):
            wards |= bit(seal(draft, room, "ward"))
    return wards


def _is_whole(draft: Draft, shut: set[int], touched: list[int]) -> bool:
    """Whether the rooms that are not shut hang together, and some lie beside each of those that must be touched."""
    reached = [draft.start]
    for room in reached:
        reached += [other for other in draft.near[room] if other not in shut and other not in reached]
    return len(reached) + len(shut) == len(draft.at) and all(set(draft.near[room]) - shut for room in touched)
