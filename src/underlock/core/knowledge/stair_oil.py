"""How much oil the walk to the stair will burn."""

from heapq import heappop, heappush
from typing import NamedTuple

from underlock.core.model.view import View
from underlock.core.space import Pos, around


class StairOil(NamedTuple):
    least: int  # if no wall that is still unseen is in the way
    sure: int | None  # through rooms that have been entered, if those lead there


def stair_oil(view: View) -> StairOil | None:
    """None if the stair, or on the last floor the exit, is not on the map."""
    stair = next((room.at for room in view.rooms if room.place in ("stair", "exit")), None)
    least = _cheapest(view, stair, only_entered=False) if stair else None
    return StairOil(least, _cheapest(view, stair, only_entered=True)) if stair and least is not None else None


def _cheapest(view: View, goal: Pos, *, only_entered: bool) -> int | None:
    rooms, floor = {room.at: room for room in view.rooms}, view.floor
    queue, done = [(0, view.at)], set[Pos]()
    new, old = view.stats.step_oil(False), view.stats.step_oil(True)
    while queue:
        oil, at = heappop(queue)
        if at == goal:
            return oil
        here = rooms.get(at)
        if at in done or (only_entered and at != view.at and not (here and here.visited and not here.foe)):
            continue
        done.add(at)
        for to in [way.to for way in here.ways] if here else around(at):
            if to not in done and to[2] == at[2] and 0 <= to[0] < floor.width and 0 <= to[1] < floor.height:
                if (there := rooms.get(to)) is None:
                    heappush(queue, (oil + new, to))
                elif at in [way.to for way in there.ways]:
                    heappush(queue, (oil + (old if there.visited else new), to))
    return None
