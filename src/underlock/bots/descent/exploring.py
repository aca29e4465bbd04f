"""Where to go next on a floor: what each room is likely to cost and to give, and the cheapest ways there."""

from functools import cache

from underlock.bots.descent.fighting import fight_cost, oil_price
from underlock.bots.descent.locks import forcing_cost, luck, note_worths, trying_cost
from underlock.bots.descent.style import Skills
from underlock.bots.odds import Chances, prove
from underlock.bots.routes import Costs, Router
from underlock.core.doors.wards import wards_of
from underlock.core.knowledge.routes import Route
from underlock.core.model.view import OfferView, View
from underlock.core.puzzle.solver import THREE_CLUES
from underlock.core.space import Pos, toward

_DOUBT = 1.4  # an unseen passage may be a wall
_HUNCH = 0.6  # how far a bot that does not reason goes by a clue
_RELIC = 2.6  # in hit points, on each floor that is left
_NEW_ROOM = 1.2  # what an unseen room is likely to hold, and to tell


def weigh(view: View, skills: Skills) -> Chances:
    """Without reasoning, a room that a loud room hears is still likelier to hold something large."""
    return Chances(view, prove(view, THREE_CLUES)) if skills.reasoning else Chances(view, prove(view, ()), _HUNCH)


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

    def __init__(self, view: View, skills: Skills, odds: Chances) -> None:
        self.view, self.skills, self.odds, self.oil = view, skills, odds, oil_price(view)
        self.router = Router(view, Costs(self.oil, self._harm, doubt=_DOUBT))
        self.rooms = self.router.rooms
        self.goal = next(room.at for room in view.rooms if room.place in ("stair", "exit"))
        self._foes = {line.threat: line.foe for line in view.census if not line.is_boss}
        self._floors_left = (view.floor.last or 0) + 1 - view.hero.level
        self._reserve = view.hero.hp + view.stats.potions * view.stats.healing
        self._notes = {} if skills.locks else note_worths(view)
        self._costs = cache(
            lambda threat, ambushed: self._feared(fight_cost(view.stats, self._foes[threat], ambushed, skills.planning))
        )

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
        if odds[0] == 1 or (room and room.place == "lair"):
            return 0
        fought = [threat for threat in self._foes if odds[threat] and not threat == named <= self.view.floor.catches]
        harm: float = sum([odds[threat] * self._costs(threat, threat == named) for threat in fought])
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

    def _worth_of_listening(self) -> float:
        """What one more room's clue is worth, towards the wards' lock and the roll call."""
        view, odds = self.view, self.odds
        door = next((way.door for way in self.rooms[self.goal].ways if way.door and wards_of(way.door)), None)
        worth = min(trying_cost(view, door, odds), forcing_cost(view, door)) / 2 if door else 0
        unsure = sum(not odds.is_sure((x, y, 0)) for x in range(view.floor.width) for y in range(view.floor.height))
        if view.wards and unsure and not view.sheet.slips:
            worth += _RELIC * (self._floors_left - 1) / (1 + unsure / 2)
        return worth

    def route(self) -> Route:
        """The route to the best detour that the oil allows, or else towards the way on.

        It is empty once the hero is at the way on.
        """
        view, router = self.view, self.router
        home = {at: steps for at, _, steps in router.spread(self.goal)}
        here = list(router.spread(view.at))
        onward = router.route_to(self.goal)
        gambles = self._gamble_on(onward)
        listening = gambles + self._worth_of_listening()
        spare = (
            (view.hero.oil or 0)
            + view.stats.spare_oil
            - (8 if "lair" in [r.place for r in view.rooms if not r.slain] else 3)
        )
        best, target = 0.0, None
        for at, cost, steps in here:
            before = self.rooms.get(router.before(at) or view.at)
            room = self.rooms.get(at)
            if at not in home or (before is None and not (room and room.place == "vault")):
                continue
            gain = self.gain(at)
            if at == view.at or not ((before and before.visited) or gain > 5):
                continue
            if self.odds.is_sure(at) and not (room and room.visited):
                gain += listening  # the noise heard there may make a gamble unnecessary
            # A step that the way on would have taken anyway costs nothing, and one that goes back over old ground more.
            astray = max(0, steps + home[at] - home.get(view.at, 0))
            merit = (gain - (cost - steps * self.oil) - astray * (self.oil + 0.1)) / (steps + 1)
            if merit > best and steps + home[at] + 2 * (self.odds[at][0] < 1) <= spare + 3 * bool(gambles):
                best, target = merit, at
        return router.route_to(target) if target else onward

    def _gamble_on(self, way: Route) -> float:
        """What the first unknown room of a route is feared to cost, if its threat is not certain."""
        at = self.view.at
        for direction in way:
            at = toward(at, direction)
            if at not in self.rooms or not self.rooms[at].visited:
                return 0 if self.odds.is_sure(at) else self._harm(at) / 2
        return 0
