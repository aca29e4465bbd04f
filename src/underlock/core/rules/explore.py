"""Walking and climbing."""

from underlock.core.floors.choices import floors_offered
from underlock.core.model.events import Reason
from underlock.core.model.space import Direction
from underlock.core.model.state import Pending, Way
from underlock.core.rules import arrive, lamp
from underlock.core.rules.turn import Turn


def go(turn: Turn, direction: Direction, ambush: int = 0) -> None:
    for way in turn.rooms[turn.here].ways:
        if way.direction == direction:
            if arrive.is_shut(turn, way):
                arrive.face(turn, way)
            else:
                lamp.pay_for_action(turn, turn.stats.step_oil(turn.rooms[way.to].visited))
                arrive.enter(turn, way, ambush)
            return
    # The only legal move with no way of its own is down the stair.
    if turn.route:
        stages = tuple(dict(turn.foretold.casts)) or floors_offered(turn.rules, turn.seed, turn.depth + 1, turn.route)
        turn.choices += (Pending("floor", stages=stages),)
    else:
        arrive.next_level(turn)


def ambush_obstacle(turn: Turn, way: Way) -> Reason | None:
    if turn.rules.options.wrong_ambush_oil is None:
        return "not_allowed"
    if arrive.is_shut(turn, way):
        return "at_door"
    if turn.rooms[way.to].visited:
        return "visited"
    # With no oil to lose, a wrong guess would be free.
    return None if turn.hero.oil else "no_oil"
