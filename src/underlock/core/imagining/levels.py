"""Drawing the unknown part of a level.

The known rooms are only placeholders here, until `with_known_rooms` sets them in.
"""

from collections import Counter

from msgspec.structs import replace

from underlock.core.dice import Dice
from underlock.core.doors.wards import option_for, wards_of
from underlock.core.floors.draft import Draft
from underlock.core.floors.drawn import from_grid
from underlock.core.floors.fair_furnish import fair_foe, supplies_in
from underlock.core.floors.furnish import furnish
from underlock.core.floors.level import lattice
from underlock.core.floors.populate import leave_notes, place_finds
from underlock.core.imagining.shapes import sketch_around
from underlock.core.knowledge.position import Position
from underlock.core.model.level import Level, Room
from underlock.core.model.ruleset import FairRecipe, Grid, Recipe, Ruleset
from underlock.core.model.state import World
from underlock.core.model.view import View
from underlock.core.puzzle.search import by_chance, complete
from underlock.core.rules.foes import unhurt
from underlock.core.rules.turn import Turn
from underlock.core.space import Pos


def grid_around(grid: Grid, rules: Ruleset, world: World, view: View, dice: Dice) -> Level:
    """The letters of the map that have not been walked on are shuffled."""
    width, height, known = view.floor.width, view.floor.height, {room.at: room for room in view.rooms}
    written = {(x, y, 0): letter for y, row in enumerate(grid.rows) for x, letter in enumerate(row)}
    cells = lattice(width, height).at
    deck = sorted(written.get(at, "n").replace("s", "n") for at in cells if at not in known)
    deck = dice.shuffled(deck if "f" in deck else ["f", *deck[1:]])
    letters = "".join(("m" if known[at].foe else "s") if at in known else deck.pop() for at in cells)
    rows = tuple(letters[top : top + width] for top in range(0, len(letters), width))
    level = from_grid(replace(grid, rows=rows), rules, dice, world.depth)
    # Only a test's scene has offers here, and what they give is not drawn by dice.
    offers = {room.at: (room.loot, room.gift) for room in world.rooms if room.known}
    rooms = (replace(r, loot=offers[r.at][0], gift=offers[r.at][1]) if r.at in known else r for r in level.rooms)
    return replace(level, rooms=tuple(rooms))


def floor_around(recipe: Recipe, turn: Turn, view: View, dice: Dice) -> Level:
    rules, known = turn.rules, {room.at: room.kind for room in turn.rooms if room.known}
    found = {use: sum(kind in pool for kind in known.values()) for use, pool in recipe.kinds}
    recipe = replace(
        recipe,
        width=view.floor.width,
        height=view.floor.height,
        finds=max(0, recipe.finds - found.get("find", 0)),
        guarded=max(0, recipe.guarded - found.get("guarded", 0)),
    )
    draft = sketch_around(recipe, view, known, dice)
    ground = len(draft.ground.at)
    usual = [recipe.threats.count(threat) / ground for threat in range(4)]
    drawn = _draw_threats(view, [draft.at[room] for room in draft.calm], usual, dice)
    threats = [drawn.get(at, draft.threats.get(room, 0)) for room, at in enumerate(draft.at)]
    slain = [room.at for room in view.rooms if room.slain]
    draft.threats = {room: threat for room, threat in enumerate(threats) if threat and draft.at[room] not in slain}
    free = dice.shuffled(room for room in range(len(draft.at)) if room not in draft.kinds)
    leave_notes(draft, free, lambda door: not door.tell)
    place_finds(draft, free)
    if isinstance(recipe, FairRecipe):
        return _by_the_census(draft, turn, view)
    lairs = [room for room in draft.threats if rules.kinds[draft.kinds[room]].place == "lair"]
    draft.recipe, draft.goal = replace(recipe, boss=recipe.boss if lairs else None), max(lairs, default=0)
    return furnish(draft, rules, turn.seed, turn.depth)


def _draw_threats(view: View, calm: list[Pos], usual: list[float], dice: Dice) -> dict[Pos, int]:
    """A threat for every room that could be heard, to fit the clues, the habits, the census and the wards' lock."""
    position = Position(view)
    order = by_chance(position.solver, dice, usual, position.shape.mask(calm))
    doors = [way.door for room in view.rooms for way in room.ways if way.door and wards_of(way.door)]
    while placing := complete(position.solver, position.shown, position.sums, order):
        threats = {at: position.threats(placing, at)[0] for at in position.shape.at}
        misses = ((door, tried.option) for door in doors for tried in door.tries)
        if all(option_for([threats[at] for at in wards_of(door)]) != option for door, option in misses):
            return threats
    raise ValueError("No placing of monsters fits what this state shows.")


def _by_the_census(draft: Draft, turn: Turn, view: View) -> Level:
    rules, rooms = turn.rules, []
    met = Counter(room.foe.monster for room in turn.rooms if room.foe and room.visited)
    counts = zip(turn.cast, view.census, strict=True)
    hidden = draft.dice.shuffled(each for each, line in counts for _ in range(line.left - met[each.monster]))
    seen = {room.at: room.foe for room in turn.rooms if room.visited}
    real = {room.at: room for room in turn.rooms}  # what a room hears is no secret
    for index, at in enumerate(draft.at):
        kind, foe = rules.kinds[draft.kinds[index]], seen.get(at)
        if index in draft.threats and at not in seen:
            fitting = [each for each in hidden if rules.monsters[each.monster].threat == draft.threats[index]]
            dweller = min(fitting, key=lambda each: each.is_boss != (kind.place == "lair"))
            hidden.remove(dweller)
            foe = unhurt(turn, fair_foe(draft, rules, dweller.monster))
        loot, gift = supplies_in(draft, kind.loot), supplies_in(draft, kind.interact)
        room = Room(at, draft.kinds[index], draft.ways(index), real[at].near, foe, (), loot, gift)
        rooms.append(replace(room, weights=real[at].weights, leans=draft.dice.chance(50)))
    return Level(view.floor, "", tuple(rooms), 0, tuple(draft.doors))
