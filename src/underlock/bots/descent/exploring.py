"""Where to go next on a floor: what each room is likely to cost and to give, and the cheapest ways there."""

from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush

from underlock.bots.descent.fighting import fight_cost, oil_price
from underlock.bots.descent.guessing import luck, note_worths
from underlock.bots.descent.style import Skills
from underlock.core.knowledge.pencil import reckon
from underlock.core.knowledge.position import Position
from underlock.core.knowledge.routes import Route, route
from underlock.core.model.view import OfferView, View
from underlock.core.puzzle.solver import THREE_CLUES
from underlock.core.space import COMPASS, OPPOSITE, Direction, Pos, toward

Chances = tuple[float, ...]  # of no monster, and of threats 1 to 3

_SURE: tuple[Chances, ...] = tuple(tuple(float(threat == n) for n in range(4)) for threat in range(4))
_RELIC = 2.6  # in hit points, on each floor that is left
_NEW_ROOM = 1.2  # what an unseen room is likely to hold, and to tell


def chances(view: View, reasoning: bool) -> dict[Pos, Chances]:
    """The chance of each threat, for every room of the floor."""
    position, reckoning = Position(view), reckon(view, {})
    board = position.settle(position.marked, THREE_CLUES) if reasoning else position.marked
    possible = {at: position.threats(board, at) for at in position.shape.at}
    possible |= {room.at: (0,) for room in view.rooms if room.slain}
    unsure = [at for at, threats in possible.items() if len(threats) > 1]
    density = [0.0] * 4
    for line in view.census:
        if not line.is_boss:
            placed = sum(threats == (line.threat,) for threats in possible.values())
            density[line.threat] = max(0.3, line.left - placed) / max(
                1, sum(line.threat in possible[at] for at in unsure)
            )
    density[0] = max(0.25, 1 - sum(density))
    # A room that a loud room hears is likelier to hold something large. That takes no reasoning.
    loudness: dict[Pos, list[float]] = {}
    for left in reckoning.left.values():
        for room in left.rooms:
            loudness.setdefault(room.at, []).append(left.totals[0] / len(left.rooms))
    result = {}
    for at, threats in possible.items():
        tilt = max(0.2, min(loudness.get(at, [0.7]))) / 0.7
        weights = [density[t] * tilt**t if t in threats else 0 for t in range(4)]
        result[at] = _SURE[threats[0]] if len(threats) == 1 else tuple([weight / sum(weights) for weight in weights])
    return result


def gold_price(view: View) -> float:
    """The worth of one coin, in hit points. It is lower when the hero is rich, and 0 with no shop ahead."""
    return 0 if view.hero.level == view.floor.last else 0.3 if view.hero.gold < 70 else 0.15


def offer_worth(view: View, offer: OfferView | None) -> float:
    if offer is None or offer.gives is None:
        return 0
    gives, costs, hero = offer.gives, offer.costs, view.hero
    if costs.gold > hero.gold or costs.hp * 3 > hero.hp or costs.oil >= (hero.oil or 1):
        return 0
    draws = sum({"potion": view.stats.healing, "flask": 4, "relic": 10, "tool": 2}.get(kind, 0) for kind in gives.draws)
    amounts = min(gives.hp, hero.max_hp - hero.hp) + 1.5 * gives.max_hp - costs.hp + 0.02 * gives.map
    return draws + amounts + gold_price(view) * (gives.gold - costs.gold) + oil_price(view) * (gives.oil - costs.oil)


class Explorer:
    """Judges the rooms and routes of a floor, from one view of it."""

    def __init__(self, view: View, skills: Skills, odds: dict[Pos, Chances]) -> None:
        self.view, self.skills, self.odds, self.oil = view, skills, odds, oil_price(view)
        self.rooms = {room.at: room for room in view.rooms}
        self.goal = next(room.at for room in view.rooms if room.place in ("stair", "exit"))
        self._foes = {line.threat: line.foe for line in view.census if not line.is_boss}
        self._floors_left = (view.floor.last or 0) + 1 - view.hero.level
        self._reserve = view.hero.hp + view.stats.potions * view.stats.healing
        self._notes = {} if skills.locks else note_worths(view)
        self._costs = cache(
            lambda threat, ambushed: self._feared(fight_cost(view.stats, self._foes[threat], ambushed, skills.planning))
        )
        self._harms = {at: 0 if chance[0] == 1 else self._harm(at) for at, chance in odds.items()}
        self._exits = {at: list(self._ways(at)) for at in odds}

    def named(self, at: Pos) -> int:
        """The threat to name on entering a room, or 0 if an ambush is not worth its risk."""
        odds, room = self.odds[at], self.rooms.get(at)
        threat = max((1, 2, 3), key=lambda threat: odds[threat] * threat)
        if not self.skills.ambush or (room and room.visited):
            return 0
        loss = (1 - odds[threat]) * self.view.stats.wrong_ambush_oil * self.oil
        return threat if odds[threat] * (1 + threat) > loss else 0

    def _harm(self, at: Pos) -> float:
        """The hit points that clearing a room is likely to cost."""
        room, named, odds = self.rooms.get(at), self.named(at), self.odds[at]
        if room and room.place == "lair":
            return 0
        harm: float = sum(
            [odds[threat] * self._costs(threat, threat == named) for threat in self._foes if odds[threat]]
        )
        return harm + (1 - odds[named]) * self.view.stats.wrong_ambush_oil * self.oil if named else harm

    def _feared(self, cost: float) -> float:
        cost = max(0.2, cost)
        return cost * (1 + 2 * (cost / self._reserve) ** 2 + 4 / self._reserve) * self.skills.fear

    def gain(self, at: Pos) -> float:
        room, relic = self.rooms.get(at), _RELIC * self._floors_left
        gold = gold_price(self.view)
        if room and room.place in ("lair", "stair", "exit"):
            return 0
        gain = 0.0 if room and (room.visited or room.threat == 0) else _NEW_ROOM
        if room and room.loot and room.place == "vault":
            opens = 1 if self.skills.locks or room.visited else self._luck_at(at)
            tools = room.loot.gives and "tool" in room.loot.gives.draws
            return ((2 if tools else relic - 10) + offer_worth(self.view, room.loot) + 1) * opens
        gain += self._notes.get(at, 0)
        if room:
            gain += max(offer_worth(self.view, room.loot) - self.oil, offer_worth(self.view, room.interact), 0)
        if self.skills.seeks_fights:
            trophy = not any(other.slain == 3 and other.place != "lair" for other in self.view.rooms)
            odds = self.odds[at]
            gain += gold * (3 * odds[1] + 6 * odds[2] + 10 * odds[3]) + (relic * odds[3] if trophy else 0)
        return gain

    def _luck_at(self, vault: Pos) -> float:
        doors = (way.door for room in self.view.rooms for way in room.ways if way.to == vault and way.door)
        return next(map(luck, doors), 0.2)

    def _ways(self, at: Pos) -> Iterator[tuple[Direction, Pos, float]]:
        if room := self.rooms.get(at):
            return ((way.direction, way.to, 1.0) for way in room.ways if not way.door or way.door.fuse != 0)
        onward = ((direction, toward(at, direction)) for direction in COMPASS)
        return (
            (direction, to, 1.4)  # an unseen passage may be a wall
            for direction, to in onward
            if to in self.odds and (to not in self.rooms or self.rooms[to].way(OPPOSITE[direction]))
        )

    def spread(self, origin: Pos) -> tuple[dict[Pos, tuple[float, float]], dict[Pos, tuple[Pos, Direction]]]:
        """For each room, the cost and the steps of getting through it; and the last step to it."""
        best: dict[Pos, tuple[float, float]] = {origin: (0, 0)}
        last: dict[Pos, tuple[Pos, Direction]] = {}
        heap = [(0.0, 0.0, origin)]
        while heap:
            cost, steps, at = heappop(heap)
            for direction, to, length in self._exits[at] if cost <= best[at][0] else ():
                total = cost + length * self.oil + self._harms[to]
                if to not in best or total < best[to][0]:
                    best[to], last[to] = (total, steps + length), (at, direction)
                    heappush(heap, (*best[to], to))
        return best, last

    def route(self) -> Route:
        """The route to the best detour that the oil allows, or else towards the way on.

        It is empty once the hero is at the way on.
        """
        view = self.view
        (here, last), (home, _) = self.spread(view.at), self.spread(self.goal)
        onward = route(last, self.goal)
        gambles = self._gamble_on(onward)
        spare = (
            (view.hero.oil or 0)
            + view.stats.spare_oil
            - (8 if "lair" in [r.place for r in view.rooms if not r.slain] else 3)
        )
        best, target = 0.0, None
        for at, (cost, steps) in here.items():
            before = self.rooms.get(last[at][0]) if at in last else None
            room = self.rooms.get(at)
            if at not in home or (before is None and not (room and room.place == "vault")):
                continue
            gain = self.gain(at)
            if at == view.at or not ((before and before.visited) or gain > 5):
                continue
            if gambles and max(self.odds[at]) == 1 and not (room and room.visited):
                gain += gambles  # the noise heard there may make the gamble unnecessary
            # A step that the way on would have taken anyway costs nothing, and one that goes back over old ground more.
            astray = max(0, steps + home[at][1] - home.get(view.at, (0, 0))[1])
            merit = (gain - (cost - steps * self.oil) - astray * (self.oil + 0.1)) / (steps + 1)
            if merit > best and steps + home[at][1] + (
                at in self.odds and self.odds[at][0] < 1
            ) * 2 <= spare + 3 * bool(gambles):
                best, target = merit, at
        return route(last, target) if target else onward

    def _gamble_on(self, way: Route) -> float:
        """What the first unknown room of a route is feared to cost, if its threat is not certain."""
        at = self.view.at
        for direction in way:
            at = toward(at, direction)
            if at not in self.rooms or not self.rooms[at].visited:
                return 0 if max(self.odds[at]) == 1 else self._harms[at] / 2
        return 0
