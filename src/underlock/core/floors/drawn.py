"""Levels whose shape an author gave: a grid of letters, or a plan of rooms."""

from msgspec.structs import replace

from underlock.core.dice import Dice
from underlock.core.floors.level import hang_door, lattice
from underlock.core.model.facts import Floor
from underlock.core.model.level import Door, Dweller, Foe, Level, Room, Way
from underlock.core.model.ruleset import Grid, Plan, Ruleset
from underlock.core.model.things import Item
from underlock.core.puzzle.grid import shape_of
from underlock.core.space import DIRECTIONS, OPPOSITE, heading

_PLACES = {"s": "start", "f": "finish"}


def from_grid(grid: Grid, rules: Ruleset, dice: Dice, depth: int) -> Level:
    width, height, letters = len(grid.rows[0]), len(grid.rows), "".join(grid.rows)
    cells = lattice(width, height)
    kinds: dict[str, list[int]] = {}
    for index, kind in enumerate(rules.kinds):
        kinds.setdefault(kind.place, []).append(index)
    rooms = []
    for letter, at, ways in zip(letters, cells.at, cells.ways, strict=True):
        foe = None
        if letter == "m":
            monster = dice.below(len(rules.monsters))
            hp = rules.monsters[monster].hp * depth
            foe = Foe(monster, hp, hp, damage_percent=100 * depth, item=dice.pick(rules.items))
        items = (dice.pick(rules.items),) if letter == "i" else ()
        rooms.append(Room(at, dice.pick(kinds[_PLACES.get(letter, "anywhere")]), ways, foe=foe, items=items))
    floor = Floor(grid.title, grid.colour, width, height)
    return Level(floor, "", tuple(rooms), letters.find("s"), stock=rules.staples)


def from_plan(plan: Plan, rules: Ruleset, dice: Dice) -> Level:
    ways: list[list[Way]] = [[] for _ in plan.sites]
    doors: list[Door] = []
    for passage in plan.passages:
        door = len(doors) if passage.locks else None
        if passage.locks:
            doors.append(hang_door(dice, passage.locks, passage.a, passage.b))
        direction = heading(plan.sites[passage.a].at, plan.sites[passage.b].at)
        ways[passage.a].append(Way(direction, passage.b, door))
        ways[passage.b].append(Way(OPPOSITE[direction], passage.a, door))
    rooms = tuple(
        Room(site.at, site.kind, tuple(sorted(out, key=lambda way: DIRECTIONS.index(way.direction))))
        for site, out in zip(plan.sites, ways, strict=True)
    )
    width, height = (1 + max(site.at[axis] for site in plan.sites) for axis in (0, 1))
    level = Level(
        Floor(plan.title, plan.colour, width, height), plan.intro, rooms, plan.start, tuple(doors), oil=plan.oil
    )
    return _inhabited(level, plan, rules) if plan.monsters else level


def _inhabited(level: Level, plan: Plan, rules: Ruleset) -> Level:
    """The level with monsters, noise and a census added, as on a generated floor."""
    kinds = {rules.monsters[index].threat: index for index in plan.monsters}
    cells, floor, rooms = {site.at: cell for cell, site in enumerate(plan.sites)}, level.floor, []
    shape = shape_of(floor.width, floor.height)
    for room, site in zip(level.rooms, plan.sites, strict=True):
        foe = None
        if site.threat:
            hp = rules.monsters[kinds[site.threat]].hp
            foe = Foe(kinds[site.threat], hp, hp, 100, Item("Purse", "gold", site.threat))
        heard = shape.places(shape.reach[rules.options.hearing or "around"][shape.cells[site.at]])
        told = rules.kinds[site.kind].place in ("landmark", "exit")
        rooms.append(replace(room, foe=foe, near=tuple(cells[at] for at in heard), told=told))
    cast = tuple(Dweller(index, sum(site.threat == threat for site in plan.sites)) for threat, index in kinds.items())
    return replace(level, rooms=tuple(rooms), cast=cast)
