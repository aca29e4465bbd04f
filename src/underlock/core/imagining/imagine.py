"""`imagine`: a new seed, a new level around what is known, and what has been foretold of the next."""

from collections import Counter
from collections.abc import Container

from msgspec.structs import replace

from underlock.core.dice import Dice, stream
from underlock.core.doors.wards import WARDS, lock_for
from underlock.core.engine import reopen, restore
from underlock.core.floors.choices import dwellers_ahead, floors_offered, grade_ahead
from underlock.core.floors.fair_furnish import hearing_these, omen_of
from underlock.core.imagining.known_rooms import with_known_rooms, with_new_locks
from underlock.core.imagining.unknown_rooms import floor_around, grid_around
from underlock.core.knowledge.position import Position
from underlock.core.model.ruleset import Grid, Plan, Ruleset
from underlock.core.model.state import Foretold, Pending, State, World
from underlock.core.model.things import Item
from underlock.core.model.view import View
from underlock.core.observe import observe
from underlock.core.puzzle.grade import Site, crossing
from underlock.core.puzzle.grid import mask_of, shape_of
from underlock.core.puzzle.hearing import Acoustics, earshot
from underlock.core.rules.listening import noise_of
from underlock.text import storable

_LEVELS = 40  # the most levels that are drawn in search of one that passes `keeps_promises`


def imagine(state: State, seed: str | int) -> State:
    """A state with an equal view, in which all that is hidden is drawn afresh, dice and later floors included."""
    rules, world, view = replace(state.rules, dealt=()), state.world, observe(state)
    seed = storable(f"imagined {seed}")  # so that it is never the real game's seed by chance
    dice = stream(seed, "imagining")
    world = replace(
        world,
        seed=seed,
        dice=stream(seed, "play").state,
        foretold=_foretold(state),
        choices=(*world.choices[:1], *(_dealt_again(state, seed, later, dice) for later in world.choices[1:])),
        sheet=view.sheet,
    )
    stage = rules.stages[world.route[-1] if world.route else (world.depth - 1) % len(rules.stages)]
    if isinstance(stage, Plan):
        return restore(rules, with_new_locks(stage, world, view, dice))
    for _ in range(_LEVELS):
        if isinstance(stage, Grid):
            level = grid_around(stage, rules, world, view, dice)
        else:
            level = floor_around(stage, reopen(rules, world), view, dice)
        imagined = _as_it_was_heard(rules, with_known_rooms(rules, world, view, level, dice), view)
        if isinstance(stage, Grid) or keeps_promises(rules, imagined, view):
            break
    return restore(rules, imagined)


def _as_it_was_heard(rules: Ruleset, world: World, view: View) -> World:
    """Set the wards' lock to the new monsters, and turn each hidden coin so that its room gives the clue that it
    gave.
    """
    if world.route and view.floor.hears:
        # The clue of a visited room says what it hears. Any other hears by the walls that have been drawn.
        terms = earshot(view.floor.hears, _acoustics(world, view))
        heard = (
            room if room.visited else hearing_these(room, each) for room, each in zip(world.rooms, terms, strict=True)
        )
        world = replace(world, rooms=tuple(heard))
    turn, clues = reopen(rules, world), {room.at: room.clues[0] for room in view.rooms if room.clues}
    threats = {room.at: turn.threat_in(room) for room in world.rooms}
    rooms = [
        replace(room, leans=not room.leans) if room.at in clues and noise_of(turn, room) != clues[room.at] else room
        for room in world.rooms
    ]
    doors = [
        replace(door, lock=lock_for({at: threats[at] for at in view.wards})) if door.lock.kind == WARDS else door
        for door in world.doors
    ]
    # The count of a kind that the census withholds is whatever has been drawn.
    counts = Counter(threats.values())
    cast = [
        replace(each, count=counts[rules.monsters[each.monster].threat]) if each.withheld else each
        for each in world.cast
    ]
    return replace(world, rooms=tuple(rooms), doors=tuple(doors), cast=tuple(cast))


def _acoustics(world: World, view: View) -> Acoustics:
    shape, ways = shape_of(view.floor.width, view.floor.height), [mask_of(w.to for w in r.ways) for r in world.rooms]
    return Acoustics(shape, ways, shape.mask(view.wards), shape.mask(view.floor.tiles), view.floor.draught)


def _foretold(state: State) -> Foretold:
    rules, world = state.rules, state.world
    omens = (index for index in range(len(rules.monsters)) if omen_of(rules, index) == world.floor.omen)
    shown = world.choices[0].stages if world.choices else ()
    casts = [(stage, dwellers_ahead(rules, world.seed, world.depth + 1, stage, world.foretold)[0]) for stage in shown]
    grades = [(stage, grade_ahead(rules, world.seed, world.depth + 1, stage, world.foretold)) for stage in shown]
    return Foretold(
        next(omens, None) if world.floor.omen else None, tuple(casts), tuple(grades) if rules.grades else ()
    )


def _dealt_again(state: State, seed: str, choice: Pending, dice: Dice) -> Pending:
    """Deal again the cards or the floors of a choice that is queued behind another, since they have not been seen."""
    rules, world = state.rules, state.world
    if choice.kind == "floor":
        return replace(choice, stages=floors_offered(rules, seed, world.depth + 1, world.route))
    if choice.kind != "reward":
        return choice
    held, dealt = observe(state).hero.build, list[Item]()
    for item in choice.items:
        alike = [
            other
            for other in (*rules.tools, *rules.instruments, *rules.relics)
            if (other.kind, other.deck) == (item.kind, item.deck) and other.name not in held and other not in dealt
        ]
        alike = [other for other in alike if not other.replaces or other.replaces in held]
        dealt += [dice.pick(alike)] if alike else []
    return replace(choice, items=tuple(dealt) or choice.items)


def keeps_promises(rules: Ruleset, world: World, view: View) -> bool:
    """Whether every ground room can be reached, and the way on can be reached with no fight against a threat 3.

    On a floor that is made to be fair, reaching the way on must also need no guess.
    """
    rooms = world.rooms
    threats = [rules.monsters[room.foe.monster].threat if room.foe else room.slain for room in rooms]
    places = [rules.kinds[room.kind].place for room in rooms]
    start = next(index for index, room in enumerate(rooms) if room.known == 1)
    goal = next((places.index(place) for place in ("lair", "stair", "exit") if place in places), None)
    if not _reached(world, start, ()) >= {i for i, room in enumerate(rooms) if not room.at[2] and places[i] != "ward"}:
        return False
    if goal is None or rooms[goal].visited:
        return True
    if not (world.route and view.floor.hears):
        worst = {index for index, threat in enumerate(threats) if threat == 3 and index != goal}
        return goal in _reached(world, start, worst)
    position = Position(view)
    placing, floor = position.facts.blank, _acoustics(world, view)
    for room, threat in zip(rooms, threats, strict=True):
        placing = position.naming(placing, room.at, threat)
    leans, shown = (mask_of(i for i, room in enumerate(rooms) if getattr(room, name)) for name in ("leans", "told"))
    return crossing(Site(position.facts, view.floor.hears, floor, start, goal, leans=leans), placing, shown).fair


def _reached(world: World, start: int, barred: Container[int]) -> set[int]:
    seen, queue = {start}, [start]
    for room in queue:
        for way in world.rooms[room].ways:
            if way.to not in seen and way.to not in barred:
                seen.add(way.to)
                queue.append(way.to)
    return seen
