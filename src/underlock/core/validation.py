"""Checks that a ruleset or a world loaded from outside is consistent, so that it cannot crash the rules."""

from collections import Counter
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import astuple, replace

from underlock.core.doors import MECHANISMS
from underlock.core.doors.mechanism import options_done
from underlock.core.doors.wards import WARDS, lock_for
from underlock.core.effects.wording import check_effect
from underlock.core.floors import build_level
from underlock.core.floors.choices import fair_stages
from underlock.core.floors.level import lattice
from underlock.core.model.effect import Effect
from underlock.core.model.facts import Floor
from underlock.core.model.level import Dealt, Door, Dweller, Foe, Level, Question, Room
from underlock.core.model.ruleset import FairRecipe, Ruleset, Sketch
from underlock.core.model.state import World
from underlock.core.model.things import Instrument, Picture
from underlock.core.puzzle.grade import GRADES
from underlock.core.puzzle.grid import BOSS
from underlock.core.puzzle.hearing import REACHES, SHOWINGS, Hearing
from underlock.core.space import toward

_PLAIN = {int, bool, str, Picture}  # these hold no effect or instrument
_WIDEST = 100  # rooms, either way
_LOUDEST = 100  # for a voice or a weight. It is well above what a pack may give.


@lru_cache(maxsize=1)  # a save and its copy mostly have the same rules and floors
def check_rules(rules: Ruleset) -> None:
    """Raises ValueError or LookupError if a ruleset from outside could trip a rule."""
    options = rules.options
    facts = (
        options.guard_divisor >= 1 and (options.lamp is None or options.lamp.flask_oil >= 1) and rules.stages,
        all(1 <= monster.threat <= BOSS and monster.pattern for monster in rules.monsters),
        all(0 <= tool.low <= tool.high for tool in options.attacks),
        all(
            _is_hearing(stage.hearing)
            and {stage.grade, *stage.grades} <= set(GRADES)
            and min(stage.growth, stage.boss_growth) >= 0
            for stage in fair_stages(rules).values()
        ),
        set(rules.grades) <= set(GRADES),
        all(_sketch_fits(stage, stage.sketch) for stage in fair_stages(rules).values() if stage.sketch),
    )
    if not all(facts):
        raise ValueError("the rules do not make a game")
    _check_parts(replace(rules, dealt=()))
    for dealt in rules.dealt:
        check_floor(rules, dealt)


def _sketch_fits(recipe: FairRecipe, sketch: Sketch) -> bool:
    marked = (sketch.start, sketch.stair, *sketch.wards, *sketch.landmarks, *sketch.tiles, *sketch.given, *sketch.leans)
    return (
        recipe.hearing is not None
        and not recipe.bosses
        and 0 < min(recipe.width, recipe.height) <= max(recipe.width, recipe.height) <= _WIDEST
        and len(sketch.threats) == recipe.width * recipe.height
        and sorted(filter(None, sketch.threats)) == sorted(recipe.threats)
        and set(recipe.threats) <= {1, 2, 3}
        and all(0 <= cell < len(sketch.threats) for cell in marked)
        and not sketch.threats[sketch.start]
        and {(min(pair), max(pair)) for pair in sketch.passages} <= set(lattice(recipe.width, recipe.height).edges)
    )


def check_floor(rules: Ruleset, dealt: Dealt) -> None:
    """Raises ValueError or LookupError if this is not a floor that can be entered under the ruleset."""
    level, floor = dealt.level, dealt.level.floor
    width, height = min(floor.width, _WIDEST), min(floor.height, _WIDEST)
    threats = {room.at: rules.monsters[room.foe.monster].threat if room.foe else 0 for room in level.rooms}
    wards = [room.at for room in level.rooms if rules.kinds[room.kind].place == "ward"]
    locks = [lock for door in level.doors for lock in (door.lock, *door.following) if lock.kind == WARDS]
    living = Counter(room.foe.monster for room in level.rooms if room.foe)
    facts = (
        dealt.depth >= 1 and level.oil >= 0 and floor.catches == fair_stages(rules)[dealt.stage].catches,
        level.rooms[level.start].foe is None,
        all(0 <= room < len(level.rooms) for room in (level.start, level.lair or 0)),
        [room.at for room in level.rooms] == [(x, y, 0) for y in range(height) for x in range(width)],
        not any(room.known or room.visited or room.slain for room in level.rooms),
        living == Counter({dweller.monster: dweller.count for dweller in level.cast}),
        all(lock == lock_for({at: threats[at] for at in wards}) for lock in locks),
        all(at in threats for at in floor.tiles),
        floor.hears is not None and _is_laid_out(rules, level),
    )
    if not all(facts):
        raise ValueError("a floor does not fit its rules")
    _check_parts(level)


def _check_parts(whole: Struct) -> None:
    """Check every effect and every instrument, wherever it is kept."""
    values: list[object] = [whole]
    for value in values:
        if isinstance(value, tuple):
            parts = value
        elif isinstance(value, Effect):
            check_effect(value)
            continue
        elif isinstance(value, Instrument):
            if not _instrument_fits(value):
                raise ValueError("an instrument cannot be listened with")
            continue
        else:
            parts = astuple(value) if isinstance(value, Struct) else ()
        values += [part for part in parts if part and type(part) not in _PLAIN]


def _instrument_fits(instrument: Instrument) -> bool:
    pattern = instrument.pattern
    return (
        instrument.oil >= 0
        and (instrument.aimed or not instrument.hears_next_room)
        and len({(dx, dy) for dx, dy, _ in pattern}) == len(pattern)
        and all(0 < abs(weight) <= _LOUDEST for *_, weight in pattern)
    )


def _dweller_fits(rules: Ruleset, dweller: Dweller) -> bool:
    return 0 <= dweller.monster < len(rules.monsters) and dweller.count >= 0 and dweller.strength >= 100


def check_world(rules: Ruleset, world: World) -> None:
    """Raises ValueError or LookupError if the world does not fit the ruleset."""
    check_rules(rules)
    _check_parts(world)
    rooms, here, options = world.rooms, world.rooms[world.here], rules.options
    known = sorted(room.known for room in rooms if room.known)
    foretold = [dweller for _, cast in world.foretold.casts for dweller in cast]
    facts = (
        world.here >= 0 and here.visited and here.known,
        known == list(range(1, len(known) + 1)),
        world.depth >= 1 and world.hero.oil >= 0 and world.hero.hp >= (world.phase != "dead"),
        len(world.hero.cooling) in (0, len(options.attacks) + len(world.hero.tools)),
        (world.phase == "choice") == bool(world.choices) or world.phase == "dead",
        all(
            item.tool or item.instrument or item.kind == "relic"
            for choice in world.choices
            if choice.kind == "swap"
            for item in (choice.items[0],)
        ),
        {*world.route, *(stage for choice in world.choices for stage in choice.stages)} <= set(fair_stages(rules)),
        bool(world.route) == bool(fair_stages(rules)),
        all(0 <= room < len(rooms) for room in (*(world.turnkey or ()), world.behind or 0)),
        all(_dweller_fits(rules, dweller) for dweller in foretold),
        set(dict(world.foretold.grades).values()) <= set(GRADES),
        0 <= (world.foretold.boss or 0) <= max(0, len(rules.monsters) - 1),
        set(dict(world.foretold.casts)) <= set(fair_stages(rules)),
        world.phase == "dead" or (world.phase == "fight") == (here.foe is not None),
        world.phase == "dead" or (world.phase == "door") == (world.facing is not None),
        world.facing is None or (world.facing in here.ways and _is_shut(world, world.facing.door)),
        len(world.sheet.answers) < sum(not room.visited for room in rooms)
        or world.sheet.called
        or not world.sheet.answers,
        _is_laid_out(rules, world),
    )
    if not all(facts):
        raise ValueError("the world does not fit its rules")
    # Building a floor now makes a fault in its recipe show here, rather than on the stair. One that the rules hold is
    # not built, and nor is one that needs repair, which takes too long.
    if not world.route:
        build_level(rules, world.seed, world.depth + 1)
    elif world.depth != world.floor.last and not fair_stages(rules)[world.route[-1]].is_wholly_provable:
        build_level(rules, world.seed, world.depth, world.route[-1])


def _is_laid_out(rules: Ruleset, world: World | Level) -> bool:
    return (
        _floor_fits(world.floor)
        and all(_dweller_fits(rules, dweller) for dweller in world.cast)
        and _boss_fits(rules, world)
        and 0 <= (world.floor.next_boss or 0) <= max(0, len(rules.monsters) - 1)
        and all(_room_fits(rules, world, room) for room in world.rooms)
        and all(_door_fits(world, door) for door in world.doors)
    )


def _boss_fits(rules: Ruleset, world: World | Level) -> bool:
    """A floor with a hunt has one boss, in its census and not in a ward. Otherwise nobody could ever leave it."""
    threats = [rules.monsters[room.foe.monster].threat if room.foe else room.slain for room in world.rooms]
    homes = [rules.kinds[room.kind].place for room, threat in zip(world.rooms, threats, strict=True) if threat == BOSS]
    listed = [each for each in world.cast if each.is_boss and rules.monsters[each.monster].threat == BOSS]
    return len(homes) == len(listed) == world.floor.hunts and "ward" not in homes


def _floor_fits(floor: Floor) -> bool:
    voices_fit = (
        len(floor.voices) in (BOSS, BOSS + 1) and floor.voices[0] == 0 and max(map(abs, floor.voices)) <= _LOUDEST
    )
    return voices_fit and _is_hearing(floor.hears) and floor.grade in GRADES


def _is_hearing(hearing: Hearing | None) -> bool:
    return hearing is None or (hearing.reach in REACHES and hearing.shown in SHOWINGS)


def _is_shut(world: World, door: int | None) -> bool:
    return door is not None and not world.doors[door].open


def _room_fits(rules: Ruleset, world: World | Level, room: Room) -> bool:
    foe = room.foe
    return (
        0 <= room.kind < len(rules.kinds)
        and 0 <= room.at[0] < world.floor.width <= _WIDEST
        and 0 <= room.at[1] < world.floor.height <= _WIDEST
        and all(0 <= other < len(world.rooms) for other in room.near)
        and all(world.rooms[way.to].at == toward(room.at, way.direction) for way in room.ways)
        and all(way.door is None or 0 <= way.door < len(world.doors) for way in room.ways)
        and len(room.weights) in (0, len(room.near))
        and all(abs(weight) <= _LOUDEST for weight in room.weights)
        and (foe is None or _foe_fits(rules, foe))
        and 0 <= room.slain < len(world.floor.voices)
        and (foe is None or rules.monsters[foe.monster].threat < len(world.floor.voices))
        and all(_question_fits(world, question) for question in room.asked)
    )


def _question_fits(world: World | Level, question: Question) -> bool:
    return (
        all(0 <= room < len(world.rooms) for room in question.near)
        and len(set(question.near)) == len(question.near)
        and len(question.weights) in (0, len(question.near))
        and all(0 < abs(weight) <= _LOUDEST for weight in question.weights)
    )


def _foe_fits(rules: Ruleset, foe: Foe) -> bool:
    pattern = rules.monsters[foe.monster].pattern_in(foe.phase)
    return 0 < foe.hp <= foe.max_hp and foe.phase >= 0 and 0 <= foe.beat < len(pattern)


def _door_fits(world: World | Level, door: Door) -> bool:
    lock, mechanism, done = door.lock, MECHANISMS[door.lock.kind], options_done(door.tries)
    return (
        lock.size in mechanism.sizes
        and all(
            each.size in MECHANISMS[each.kind].sizes and MECHANISMS[each.kind].is_sound(each) for each in door.following
        )
        and mechanism.is_sound(lock)
        and all(0 <= room < len(world.rooms) for room in (*door.rooms, door.note or 0))
        and all(
            1 <= attempt.option <= len(mechanism.options(lock, done[:count]))
            and mechanism.clue(lock, done[: count + 1]) == attempt.clue
            for count, attempt in enumerate(door.tries)
        )
    )
