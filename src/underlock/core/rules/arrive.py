"""What happens on entering a room or a level, however the hero came."""

from msgspec.structs import replace

from underlock.core.events import Arrived, Entered, Faced, Met
from underlock.core.floors import build_level
from underlock.core.rules import ending, pack, trade
from underlock.core.rules.survey import learn_of, survey
from underlock.core.state import Foe, Way
from underlock.core.turn import Turn


def begin_level(turn: Turn) -> None:
    level = build_level(turn.rules, turn.seed, turn.hero.level)
    turn.floor, turn.rooms, turn.doors, turn.stock = level.floor, level.rooms, level.doors, level.stock
    turn.here, turn.chart, turn.known = level.start, (), 0
    turn.stale.clear()
    turn.hero = replace(turn.hero, oil=turn.powers.kept_oil(turn.hero.oil) + level.oil)
    turn.events.append(Arrived(turn.hero.level, level.floor.title, level.intro))
    visit(turn)
    if level.lair is not None:  # it would be taken for any other monster of its threat, and avoided
        learn_of(turn, level.lair)
    survey(turn)
    greet(turn, first=True)


def next_level(turn: Turn) -> None:
    turn.score("depth", turn.rules.terms.points.level)
    turn.refit(replace(turn.hero, level=turn.hero.level + 1))
    begin_level(turn)


def enter(turn: Turn, way: Way) -> None:
    trade.close_sales(turn)
    turn.here = way.to
    room = turn.rooms[way.to]
    first = not room.visited
    turn.events.append(Entered(room.at, turn.rules.kinds[room.kind].name, way.direction, first))
    if first:
        visit(turn)
        turn.score("rooms", turn.rules.terms.points.room)
    greet(turn, first)


def visit(turn: Turn) -> None:
    room = turn.rooms[turn.here]
    if not room.known:
        turn.known += 1
    turn.put_room(turn.here, replace(room, visited=True, known=room.known or turn.known))


def greet(turn: Turn, first: bool) -> None:
    """Let the room act on the hero."""
    room = turn.rooms[turn.here]
    place = turn.rules.kinds[room.kind].place
    turn.phase, turn.facing = "explore", None
    if room.foe:
        _meet(turn, room.foe, first)
    elif place == "finish":
        next_level(turn)
    elif place == "outside":
        ending.win(turn)
    elif place == "lobby" and (shut := [way for way in room.ways if is_shut(turn, way)]):
        face(turn, shut[0])
    elif room.items:
        pack.collect(turn, room.items)


def is_shut(turn: Turn, way: Way) -> bool:
    return way.door is not None and not turn.doors[way.door].open


def face(turn: Turn, way: Way) -> None:
    assert way.door is not None
    door = turn.doors[way.door]
    turn.phase, turn.facing = "door", way
    turn.events.append(Faced(door.kind, door.size, first=not door.tries))


def _meet(turn: Turn, foe: Foe, first: bool) -> None:
    monster = turn.rules.monsters[foe.monster]
    if first and 0 < turn.powers.perks.slayer <= monster.threat:
        foe = replace(foe, off_guard=True)
        turn.put_room(turn.here, replace(turn.room, foe=foe))
    turn.phase = "fight"
    turn.events.append(Met(monster.name, monster.quip, foe.off_guard))
