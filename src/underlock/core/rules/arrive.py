"""What happens on entering a room or a level, however the hero came."""

from msgspec.structs import replace

from underlock.core.combat.round import facing, open_fight
from underlock.core.floors import build_level
from underlock.core.model.events import Ambushed, Arrived, Entered, Faced, Gained, Met
from underlock.core.model.facts import BLANK_SHEET
from underlock.core.model.level import Dealt, Foe, Way
from underlock.core.model.state import NOTHING_FORETOLD
from underlock.core.puzzle.grid import BOSS
from underlock.core.rules import ending, hunt, inventory, lamp, naming, trade
from underlock.core.rules.foes import as_first_met, foe_view, take_outcome, unhurt
from underlock.core.rules.survey import learn_of, survey
from underlock.core.rules.turn import Turn


def begin_level(turn: Turn) -> None:
    level = build_level(turn.rules, turn.seed, turn.depth, turn.route[-1] if turn.route else None, turn.foretold)
    turn.dealt = Dealt(turn.seed, turn.depth, turn.route[-1], level) if turn.route else None
    turn.foretold, turn.sheet = NOTHING_FORETOLD, BLANK_SHEET
    turn.floor, turn.rooms, turn.doors, turn.stock = level.floor, level.rooms, level.doors, level.stock
    turn.here, turn.known, turn.cast, turn.turnkey, turn.behind = level.start, 0, level.cast, None, None
    if any(turn.stats.foe_hp):
        turn.rooms = tuple([replace(room, foe=unhurt(turn, room.foe)) if room.foe else room for room in turn.rooms])
    ration = max(1, level.oil + turn.stats.floor_oil) if level.oil else 0
    turn.hero = replace(turn.hero, oil=min(turn.hero.oil, turn.stats.oil_kept) + ration, cooling=())
    turn.events.append(Arrived(turn.depth, level.floor.title, level.intro))
    visit(turn)
    for index, room in enumerate(turn.rooms):
        # The boss's room is shown too, or players mistake it for an ordinary threat 3.
        if not room.known and (
            room.told or level.charted or index == level.lair or turn.rules.kinds[room.kind].place == "ward"
        ):
            learn_of(turn, index)
    survey(turn)
    trigger_room(turn, first=True)


def next_level(turn: Turn) -> None:
    turn.score("depth", turn.rules.options.points.level)
    turn.depth += 1
    turn.recompute_stats(turn.hero)
    begin_level(turn)
    if healed := turn.heal(turn.stats.stair_healing):
        turn.events.append(Gained("hp", healed))


def enter(turn: Turn, way: Way, ambush: int = 0) -> None:
    """`ambush` is the threat that the hero has named, if any."""
    trade.close_sales(turn)
    turn.behind, turn.here = turn.here if turn.rules.options.running_resets else None, way.to
    room = turn.rooms[way.to]
    first = not room.visited
    turn.events.append(Entered(room.at, turn.rules.kinds[room.kind].name, way.direction, first))
    if first:
        visit(turn)
        turn.score("rooms", turn.rules.options.points.room)
        if turn.hero.cooling:
            cooling = tuple([max(0, wait - turn.rules.options.new_room_cools) for wait in turn.hero.cooling])
            turn.hero = replace(turn.hero, cooling=cooling if any(cooling) else ())
    if first and turn.cast and ambush == turn.threat_in(room):
        naming.note_guesses(turn, [room])
        naming.note_proof(turn, room)
    named = bool(ambush) and _is_right(turn, ambush)
    # With no fights, a monster that is entered at all is one that the map shows, so it has been named.
    if (named or not turn.rules.options.has_fights) and naming.can_be_caught(turn):
        naming.catch(turn)
    trigger_room(turn, first, named)


def _is_right(turn: Turn, named: int) -> bool:
    threat = turn.threat_in(turn.room)
    guessed = named == threat and bool(naming.missed_as_guesses(turn, [turn.room]))
    right = named == threat and not guessed
    if not right:
        naming.slip(turn, turn.room.at)
    oil = 0 if right else min(turn.stats.wrong_ambush_oil, turn.hero.oil + turn.stats.spare_oil)
    turn.events.append(Ambushed(named, threat, oil, guessed))
    lamp.burn(turn, oil)
    return right


def visit(turn: Turn) -> None:
    room = turn.rooms[turn.here]
    if not room.known:
        turn.known += 1
    turn.put_room(turn.here, replace(room, visited=True, known=room.known or turn.known))


def trigger_room(turn: Turn, first: bool, ambushed: bool = False) -> None:
    """Let the room act on the hero."""
    room = turn.rooms[turn.here]
    place = turn.rules.kinds[room.kind].place
    turn.phase, turn.facing = "explore", None
    if room.foe:
        _meet(turn, room.foe, first, ambushed)
    elif place == "finish":
        next_level(turn)
    elif place == "outside":
        ending.win(turn)
    elif turn.kind.faces_door and (shut := [way for way in room.ways if is_shut(turn, way)]):
        face(turn, shut[0])
    elif room.items:
        inventory.collect(turn, room.items)


def is_shut(turn: Turn, way: Way) -> bool:
    return way.door is not None and not turn.doors[way.door].open


def face(turn: Turn, way: Way) -> None:
    assert way.door is not None
    door = turn.doors[way.door]
    turn.phase, turn.facing = "door", way
    turn.events.append(Faced(door.lock.kind, door.lock.size, first=not door.tries))


def _meet(turn: Turn, foe: Foe, first: bool, ambushed: bool) -> None:
    monster, place = turn.rules.monsters[foe.monster], len(turn.events)
    if first and turn.floor.learns:
        foe = as_first_met(turn, foe)
        turn.put_room(turn.here, replace(turn.room, foe=foe))
    if ambushed:
        foe = replace(foe, status=replace(foe.status, stunned=True))
        foe = hunt.weakened(turn, foe) if monster.threat == BOSS else foe
    if first and (turn.stats.sources or monster.traits or ambushed):
        seen = foe_view(turn, foe)
        foe = take_outcome(
            turn,
            foe,
            open_fight(turn.stats, seen, facing(turn.fighter(), seen), ["meet", "ambush"] if ambushed else ["meet"]),
        )
        turn.put_room(turn.here, replace(turn.room, foe=foe))
    turn.phase = "fight"
    turn.events.insert(place, Met(monster.name, monster.quip, foe.off_guard))
