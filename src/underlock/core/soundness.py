"""Whether a world that came from outside fits its ruleset, so that no rule can trip over it."""

from underlock.core.doors import MECHANISMS
from underlock.core.floors import build_level
from underlock.core.ruleset import Ruleset
from underlock.core.space import toward
from underlock.core.state import Door, Room, World


def check_world(rules: Ruleset, world: World) -> None:
    """Raises ValueError or LookupError if it does not."""
    rooms, here, terms = world.rooms, world.rooms[world.here], rules.terms
    known = sorted(room.known for room in rooms if room.known)
    facts = (
        world.here >= 0 and here.visited and here.known,
        known == list(range(1, len(known) + 1)),
        world.hero.level >= 1 and world.hero.oil >= 0 and world.hero.hp >= (world.phase != "dead"),
        terms.guard >= 1 and (terms.lamp is None or terms.lamp.flask >= 1) and rules.stages,
        all(1 <= weapon.low <= weapon.high for weapon in terms.weapons),
        (world.phase in ("fight", "dead")) == (here.foe is not None),
        (world.phase == "door") == (world.facing is not None),
        world.facing is None or (world.facing in here.ways and _is_shut(world, world.facing.door)),
        all(_room_fits(rules, world, room) for room in rooms),
        all(_door_fits(world, door) for door in world.doors),
    )
    if not all(facts):
        raise ValueError("the world does not fit its rules")
    build_level(rules, world.seed, world.hero.level + 1)  # it fails here rather than on the stair


def _is_shut(world: World, door: int | None) -> bool:
    return door is not None and not world.doors[door].open


def _room_fits(rules: Ruleset, world: World, room: Room) -> bool:
    foe = room.foe
    return (
        0 <= room.kind < len(rules.kinds)
        and 0 <= room.at[0] < world.floor.width <= 100
        and 0 <= room.at[1] < world.floor.height <= 100
        and all(0 <= other < len(world.rooms) for other in room.near)
        and all(world.rooms[way.to].at == toward(room.at, way.direction) for way in room.ways)
        and all(way.door is None or 0 <= way.door < len(world.doors) for way in room.ways)
        and (foe is None or (0 < foe.hp <= foe.max_hp and 0 <= foe.beat < len(rules.monsters[foe.monster].pattern)))
    )


def _door_fits(world: World, door: Door) -> bool:
    mechanism = MECHANISMS[door.kind]
    done = [attempt.option for attempt in door.tries]
    return (
        door.size in mechanism.SIZES
        and door.secret in mechanism.secrets(door.size)
        and all(0 <= room < len(world.rooms) for room in (*door.rooms, door.note or 0))
        and all(1 <= option <= len(mechanism.options(door.size)) for option in done)
        and all(mechanism.clue(door.size, door.secret, done[:n]) == a.clue for n, a in enumerate(door.tries, 1))
    )
