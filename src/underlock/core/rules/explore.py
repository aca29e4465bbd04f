"""Walking and climbing."""

from underlock.core.model.space import Direction
from underlock.core.rules import arrive, lamp
from underlock.core.rules.turn import Turn


def go(turn: Turn, direction: Direction) -> None:
    for way in turn.rooms[turn.here].ways:
        if way.direction == direction:
            if arrive.is_shut(turn, way):
                arrive.face(turn, way)
            else:
                lamp.pay_for_action(turn, turn.stats.step_oil(turn.rooms[way.to].visited))
                arrive.enter(turn, way)
            return
    # The only legal move with no way of its own is down the stair.
    arrive.next_level(turn)
