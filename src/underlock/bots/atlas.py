"""The cheapest ways through a floor that is only partly known."""

from collections.abc import Iterator
from heapq import heappop, heappush

from underlock.bots.duel import plan, usual_blow
from underlock.bots.odds import CERTAIN, USUAL, Odds, threat_odds
from underlock.bots.style import Style
from underlock.bots.worth import SPOILS, gold_worth
from underlock.core.knowledge.routes import Route, route
from underlock.core.model.view import DoorView, View
from underlock.core.space import COMPASS, OPPOSITE, Direction, Pos, toward

_BLOWS = (0, 0.9, 1.2, 3.0)  # The blows taken, or their worth in oil, in slaying a monster of each threat
_DOUBT = 1.6  # an unseen passage may be a wall


def _expected(odds: Odds, amounts: list[float]) -> float:
    return odds[1] * amounts[1] + odds[2] * amounts[2] + odds[3] * amounts[3]


class Atlas:
    def __init__(self, view: View, style: Style, oil: float) -> None:
        self.view, self.style, self.oil = view, style, oil
        self.rooms = {room.at: room for room in view.rooms}
        self._vaults = {w.to for room in view.rooms for w in room.ways if w.door and w.door.purpose == "vault"}
        self._odds = threat_odds(view) if style.noise and view.room.noise is not None else {}
        self._steps: dict[Pos, tuple[Pos, Direction]] = {}
        # Fights cost less with relics.
        frailty = 1.15 - 0.12 * sum(item.kind == "relic" for item in view.hero.pack)
        self._harms = [self._feared(_BLOWS[t] * usual_blow(t, view.hero.level) * frailty) for t in range(4)]
        self._spoils = [spoils * gold_worth(view) for spoils in SPOILS]

    def odds(self, at: Pos) -> Odds:
        room = self.rooms.get(at)
        if room and room.visited:
            return CERTAIN[room.foe.threat if room.foe else 0]
        return CERTAIN[0] if self.style.forces else self._odds.get(at, USUAL)

    def spoils(self, at: Pos) -> float:
        return _expected(self.odds(at), self._spoils)

    def harm(self, at: Pos) -> float:
        """The expected cost of clearing a room."""
        room = self.rooms.get(at)
        if room and room.foe:
            duel = plan(self.view.stats, room.foe, self.view.hero.oil, self.oil, self.style)
            return self._feared(duel.cost(duel.units(room.foe.hp), 0, room.foe.off_guard))
        return _expected(self.odds(at), self._harms)

    def _feared(self, harm: float) -> float:
        reserve = self.view.hero.hp + self.view.stats.potions * self.view.stats.healing
        return harm * (20 if self.style.avoids_fights else 1 + min(1, harm / reserve) ** 2 / 2)

    def spread(self, origin: Pos, barred: Pos | None = None) -> Iterator[tuple[Pos, float, int]]:
        """Each position in order of the cost of getting through it, with that cost and the steps."""
        self._steps = {}
        best = {origin: 0.0}
        harms: dict[Pos, float] = {}
        heap = [(0.0, 0, origin)]
        while heap:
            cost, steps, at = heappop(heap)
            if cost > best[at]:
                continue
            yield at, cost, steps
            for direction, to, toll in self._ways(at):
                if to not in harms:
                    harms[to] = self.harm(to)
                if to != barred and (total := cost + toll + harms[to]) < best.get(to, 1e18):
                    best[to], self._steps[to] = total, (at, direction)
                    heappush(heap, (total, steps + 1, to))

    def route_to(self, at: Pos) -> Route:
        return route(self._steps, at)

    def borders_known(self, at: Pos) -> bool:
        return at in self._steps and self._steps[at][0] in self.rooms

    def _ways(self, at: Pos) -> Iterator[tuple[Direction, Pos, float]]:
        if room := self.rooms.get(at):
            for way in room.ways:
                if not way.barred and (not way.door or way.door.fuse != 0):
                    yield way.direction, way.to, self._door_cost(way.door) if way.door else self.oil
        elif at[2] == 0 and self.view.floor.draught and at not in self._vaults:
            for direction in COMPASS:
                to = toward(at, direction)
                there = self.rooms.get(to)
                inside = 0 <= to[0] < self.view.floor.width and 0 <= to[1] < self.view.floor.height
                if inside and (there is None or there.way(OPPOSITE[direction])):
                    yield direction, to, self.oil * _DOUBT

    def _door_cost(self, door: DoorView) -> float:
        if self.style.forces:
            return self.oil + (door.force or 0) / 2
        return self.oil * (1 + door.par * (0.6 if self.style.clues else 2))

    def goals(self) -> set[Pos]:
        """Where the way on is, or may be."""
        floor = self.view.floor
        for places in (("exit",), ("hall", "lair"), ("stair",)):
            found = {room.at for room in self.view.rooms if room.place in places}
            behind = {w.to for at in found for w in self.rooms[at].ways if w.door and w.to not in self.rooms}
            if found:
                return (behind or found) if places[0] == "hall" else found
        doors = {w.to for room in self.view.rooms for w in room.ways if w.door and w.door.purpose == "stair"}
        if doors or floor.draught is None:
            return doors
        xs = {"west": [0], "east": [floor.width - 1]}.get(floor.draught, range(floor.width))
        ys = {"north": [0], "south": [floor.height - 1]}.get(floor.draught, range(floor.height))
        return {(x, y, 0) for x in xs for y in ys} - set(self.rooms)

    def way_on(self, origin: Pos, barred: Pos | None = None) -> tuple[Pos, float, int] | None:
        """The cheapest goal or, with none, the cheapest room that is still unknown."""
        goals = self.goals()
        fallback = None
        for found in self.spread(origin, barred):
            if found[0] in goals:
                return found
            if fallback is None and found[0] not in self.rooms:
                fallback = found
                if not goals:
                    break
        return fallback
