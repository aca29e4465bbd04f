"""Drawing a lock's secret afresh."""

from msgspec.structs import replace

from underlock.core.dice import Dice
from underlock.core.doors import MECHANISMS, par_of
from underlock.core.doors.listed import Listed
from underlock.core.floors.level import hang_door
from underlock.core.model.level import Door
from underlock.core.model.ruleset import DoorSpec, Plan
from underlock.core.model.state import World
from underlock.core.model.things import Lock
from underlock.core.model.view import DoorView, View


def with_new_secret(door: Door, seen: DoorView, following: tuple[DoorSpec, ...], dice: Dice) -> Door:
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


def doors_seen(world: World, view: View) -> dict[int, DoorView]:
    """The shut doors that the map shows, by their places in `World.doors`, in the order of the map."""
    rooms = {room.at: room for room in world.rooms if room.known}
    pairs = (pair for seen in view.rooms for pair in zip(rooms[seen.at].ways, seen.ways, strict=True))
    return {way.door: seen.door for way, seen in pairs if way.door is not None and seen.door}


def with_new_locks(plan: Plan, world: World, view: View, dice: Dice) -> World:
    """The rooms of a level that an author has laid out are part of the rules. Only its locks are drawn."""
    seen, specs = doors_seen(world, view), {(passage.a, passage.b): passage.locks for passage in plan.passages}
    doors = []
    for index, door in enumerate(world.doors):
        if index in seen:
            doors.append(with_new_secret(door, seen[index], (), dice))
        else:  # an open door gets a new lock too, since its old lock can no longer be seen
            lock = hang_door(dice, specs.get(door.rooms) or (DoorSpec(door.lock.kind, door.lock.size),), 0, 0).lock
            doors.append(replace(door, lock=lock, tries=(), waived=0, advised=False))
    return replace(world, doors=tuple(doors))
