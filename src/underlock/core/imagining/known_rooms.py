"""Setting the known rooms into a level that has been drawn around them, with a new secret for each lock."""

from msgspec.structs import replace

from underlock.core.dice import Dice
from underlock.core.doors import MECHANISMS, par_of
from underlock.core.doors.listed import Listed
from underlock.core.doors.wards import WARDS
from underlock.core.floors.level import hang_door
from underlock.core.model.facts import Status
from underlock.core.model.level import Door, Foe, Level, Room, Way
from underlock.core.model.ruleset import DoorSpec, Plan, Recipe, Ruleset
from underlock.core.model.state import World
from underlock.core.model.things import Lock
from underlock.core.model.view import DoorView, FoeView, RoomView, View
from underlock.core.rules.survey import is_veiled
from underlock.core.space import DIRECTIONS, OPPOSITE


def with_known_rooms(rules: Ruleset, world: World, view: View, level: Level, dice: Dice) -> World:
    """Put the known rooms into `level`, which must have a room at every position that the view names.

    Whatever is hidden in a known room is taken from `level`.
    """
    index = {room.at: number for number, room in enumerate(level.rooms)}
    known = {room.at: room for room in world.rooms if room.known}

    def moved(room: int) -> int:
        return index[world.rooms[room].at]

    doors, numbers = list(level.doors), {}
    stage = rules.stages[world.route[-1]] if world.route else None
    for old, seen in _doors_seen(world, view).items():
        door = _with_new_secret(world.doors[old], seen, stage.main_locks if isinstance(stage, Recipe) else (), dice)
        note = None if door.note is None else moved(door.note)
        numbers[old] = len(doors)
        doors.append(replace(door, rooms=(moved(door.rooms[0]), moved(door.rooms[1])), note=note))
    # No way shows a door once it is open, but the wards' lock still counts among a boss's guards.
    doors += [
        Door(door.lock, (moved(door.rooms[0]), moved(door.rooms[1])), door.purpose, open=True)
        for door in world.doors
        if door.open and door.lock.kind == WARDS
    ]

    def way_of(way: Way) -> Way:
        return Way(way.direction, moved(way.to), None if way.door is None else numbers.get(way.door))

    rooms = [
        replace(room, ways=tuple(way for way in room.ways if level.rooms[way.to].at not in known))
        for room in level.rooms
    ]
    for seen_room in view.rooms:
        room, here = known[seen_room.at], index[seen_room.at]
        ways = tuple(map(way_of, room.ways))
        rooms[here] = _kept(rules, room, seen_room, replace(rooms[here], ways=ways), dice)
        if is_veiled(rules, world.route, room):
            rooms[here] = replace(rooms[here], kind=level.rooms[here].kind)
        if seen_room.clues:
            rooms[here] = replace(rooms[here], near=tuple(index[heard.at] for heard in seen_room.clues[0].rooms))
        for way in ways:
            if (other := rooms[way.to]).at not in known:
                back = (*other.ways, Way(OPPOSITE[way.direction], here, way.door))
                rooms[way.to] = replace(
                    other, ways=tuple(sorted(back, key=lambda way: DIRECTIONS.index(way.direction)))
                )
    return replace(
        world,
        rooms=tuple(rooms),
        doors=tuple(doors),
        here=moved(world.here),
        facing=world.facing and way_of(world.facing),
        behind=None if world.behind is None else moved(world.behind),
        turnkey=world.turnkey and (moved(world.turnkey[0]), moved(world.turnkey[1])),
    )


def _kept(rules: Ruleset, room: Room, seen: RoomView, drawn: Room, dice: Dice) -> Room:
    kept = replace(room, ways=drawn.ways, near=drawn.near, leans=drawn.leans, loot=drawn.loot, gift=drawn.gift)
    if not room.visited:
        return replace(kept, foe=drawn.foe, items=drawn.items)
    if not (room.foe and seen.foe and drawn.foe):
        return kept
    beat, status = _beat(rules, room.foe, seen.foe, dice), _with_new_settings(seen.foe.status, dice)
    return replace(kept, foe=replace(room.foe, item=drawn.foe.item, beat=beat, status=status))


def _with_new_settings(seen: Status, dice: Dice) -> Status:
    """Draw each setting of a monster's tumblers that is still to come."""
    levers = MECHANISMS["levers"]
    settings = [shown or levers.marks(levers.generate(dice, len(seen.tumblers[0])), ()) for shown in seen.tumblers]
    return replace(seen, tumblers=tuple(settings))


def _beat(rules: Ruleset, foe: Foe, seen: FoeView, dice: Dice) -> int:
    """Pick a random index in the monster's pattern from which the moves that the player has seen would come next."""
    pattern = rules.monsters[foe.monster].pattern_in(foe.phase)
    turned = [(pattern[beat:] + pattern[:beat])[: len(seen.moves)] for beat in range(len(pattern))]
    return dice.pick([beat for beat, moves in enumerate(turned) if moves == turned[foe.beat]])


def _with_new_secret(door: Door, seen: DoorView, following: tuple[DoorSpec, ...], dice: Dice) -> Door:
    """A door that looks the same. The locks that come after it are drawn from `following`."""
    mechanism, lock, later = MECHANISMS[door.lock.kind], door.lock, list[Lock]()
    if isinstance(mechanism, Listed):  # any other kind hides nothing
        lock = dice.pick([
            each
            for each in mechanism.candidates(seen)
            if par_of(each, door.tell) == seen.par and seen.hint in (None, mechanism.hint(each))
        ])  # fmt: skip
    for _ in range(seen.more):
        used = [each.kind for each in (lock, *later)]
        spec = dice.pick([spec for spec in following if spec.kind not in used] or following)
        later.append(MECHANISMS[spec.kind].generate(dice, spec.size))
    return replace(door, lock=lock, following=tuple(later))


def _doors_seen(world: World, view: View) -> dict[int, DoorView]:
    """The shut doors that the map shows, by their places in `World.doors`, in the order of the map."""
    rooms = {room.at: room for room in world.rooms if room.known}
    pairs = (pair for seen in view.rooms for pair in zip(rooms[seen.at].ways, seen.ways, strict=True))
    return {way.door: seen.door for way, seen in pairs if way.door is not None and seen.door}


def with_new_locks(plan: Plan, world: World, view: View, dice: Dice) -> World:
    """The rooms of a level that an author has laid out are part of the rules. Only its locks are drawn."""
    seen, specs = _doors_seen(world, view), {(passage.a, passage.b): passage.locks for passage in plan.passages}
    doors = []
    for index, door in enumerate(world.doors):
        if index in seen:
            doors.append(_with_new_secret(door, seen[index], (), dice))
        else:  # an open door gets a new lock too, since its old lock can no longer be seen
            lock = hang_door(dice, specs.get(door.rooms) or (DoorSpec(door.lock.kind, door.lock.size),), 0, 0).lock
            doors.append(replace(door, lock=lock, tries=(), waived=0, advised=False))
    return replace(world, doors=tuple(doors))
