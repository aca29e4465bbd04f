"""Walking and climbing."""

from underlock.core.model.events import Reason
from underlock.core.model.level import Way
from underlock.core.rules import arrive, lamp, naming, roll_call
from underlock.core.rules.turn import Turn
from underlock.core.space import Direction


def go(turn: Turn, direction: Direction, ambush: int = 0) -> None:
    for way in turn.rooms[turn.here].ways:
        if way.direction == direction:
            if arrive.is_shut(turn, way):
                arrive.face(turn, way)
            elif not naming.is_turned_back(turn, way.to, ambush):
                lamp.pay_for_action(turn, turn.stats.step_oil(turn.rooms[way.to].visited))
                arrive.enter(turn, way, ambush)
            return
    # The only legal move with no way of its own is down the stair.
    if turn.route:
        roll_call.leave_floor(turn)
    else:
        arrive.next_level(turn)


def ambush_obstacle(turn: Turn, way: Way) -> Reason | None:
    if not turn.rules.options.has_pencil:
        return "not_allowed"
    if arrive.is_shut(turn, way):
        return "at_door"
    if turn.rooms[way.to].visited:
        return "visited"
    # With no oil to lose, a wrong guess would be free.
    return None if turn.hero.oil or not turn.rules.options.lamp else "no_oil"


def is_too_strong(turn: Turn, way: Way) -> bool:
    """Whether the map shows a monster that way which can be neither fought nor caught."""
    room = turn.rooms[way.to]
    return room.told and turn.threat_in(room) > turn.floor.catches and not turn.rules.options.has_fights
