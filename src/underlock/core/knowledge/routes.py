"""Walks between known rooms."""

from collections.abc import Mapping

from underlock.core.model.view import View
from underlock.core.space import Direction, Pos

Route = tuple[Direction, ...]


def safe_steps(view: View) -> dict[Pos, tuple[Pos, Direction]]:
    """For each room that can be reached through visited, clear rooms and open ways: the last step to it.

    Nearer rooms come first.
    """
    clear = {room.at: room for room in view.rooms if room.visited and not room.foe}
    steps: dict[Pos, tuple[Pos, Direction]] = {}
    queue = [view.room]
    for room in queue:
        for way in room.ways:
            if way.door is None and not way.barred and way.to not in steps and way.to != view.at:
                steps[way.to] = room.at, way.direction
                if way.to in clear:
                    queue.append(clear[way.to])
    return steps


def route(steps: Mapping[Pos, tuple[Pos, Direction]], to: Pos) -> Route:
    back = []
    while to in steps:
        to, direction = steps[to]
        back.append(direction)
    return tuple(reversed(back))
