"""The cheapest ways through a floor that is only partly known. Each game's bot supplies the costs."""

from collections.abc import Callable, Iterator
from functools import cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from msgspec import Struct

from underlock.core.knowledge.routes import Route, route
from underlock.core.model.commands import GO, Ambush, Command
from underlock.core.model.view import DoorView, View
from underlock.core.space import COMPASS, OPPOSITE, Direction, Pos, toward


class Costs(Struct, frozen=True):
    step: float
    room: Callable[[Pos], float]  # for getting through it. No route goes where this is infinite.
    door: Callable[[DoorView], float] = lambda door: 0  # on top of the step
    doubt: float = 1  # how many steps an unseen passage counts for, since it may be a wall


class Reached(NamedTuple):
    at: Pos
    cost: float
    steps: float


class Router:
    """Dijkstra's search over the known ways, and over every passage that the unknown rooms might have."""

    def __init__(self, view: View, costs: Costs) -> None:
        self.view, self._costs = view, costs
        self.rooms = {room.at: room for room in view.rooms}
        # A vault is a dead end. The room before it is not, though the vault's own way leads there by the same door.
        ways = [way for room in view.rooms if room.place != "vault" for way in room.ways]
        self._vaults = {way.to for way in ways if way.door and way.door.purpose == "vault"}
        self._room_cost = cache(costs.room)
        self._exits: dict[Pos, list[tuple[Direction, Pos, float, float]]] = {}
        self._last: dict[Pos, tuple[Pos, Direction]] = {}

    def spread(self, origin: Pos, barred: Pos | None = None) -> Iterator[Reached]:
        """Each position, in order of the cost of getting to it and through it."""
        self._last = last = {}
        best, heap = {origin: 0.0}, [(0.0, 0.0, origin)]
        while heap:
            cost, steps, at = heappop(heap)
            if cost > best[at]:
                continue
            yield Reached(at, cost, steps)
            if at not in self._exits:
                self._exits[at] = list(self._ways(at))
            for direction, to, toll, length in self._exits[at]:
                if to != barred and (total := cost + toll + self._room_cost(to)) < best.get(to, inf):
                    best[to], last[to] = total, (at, direction)
                    heappush(heap, (total, steps + length, to))

    def _ways(self, at: Pos) -> Iterator[tuple[Direction, Pos, float, float]]:
        """Each with its cost and its length in steps."""
        costs, floor = self._costs, self.view.floor
        if room := self.rooms.get(at):
            for way in room.ways:
                if not way.barred and (not way.door or way.door.fuse != 0):
                    yield way.direction, way.to, costs.step + (costs.door(way.door) if way.door else 0), 1
        elif at[2] == 0 and floor.draught and at not in self._vaults:
            for direction in COMPASS:
                to = toward(at, direction)
                there, inside = self.rooms.get(to), 0 <= to[0] < floor.width and 0 <= to[1] < floor.height
                if inside and (there is None or there.way(OPPOSITE[direction])):
                    yield direction, to, costs.step * costs.doubt, costs.doubt

    def before(self, at: Pos) -> Pos | None:
        """The room from which the latest spread came to this one."""
        return self._last[at][0] if at in self._last else None

    def route_to(self, at: Pos) -> Route:
        """By the latest spread."""
        return route(self._last, at)

    def commands(self, way: Route, named: Callable[[Pos], int] = lambda at: 0) -> dict[Pos, Command]:
        """The command for each room of a route, as far as the first room that may reveal something new.

        `named` gives the threat to name on entering that room, or 0 to walk in.
        """
        steps: dict[Pos, Command] = {}
        at = self.view.at
        for direction in way:
            onward = self.rooms[at].way(direction)
            assert onward
            there = self.rooms.get(onward.to)
            threat = 0 if onward.door or (there and there.visited) else named(onward.to)
            steps[at] = Ambush(direction, threat) if threat else GO[direction]
            if not (there and there.visited):
                break
            at = onward.to
        return steps
