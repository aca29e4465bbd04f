"""Where to go next: what each room is likely to cost and to give, the way on, and whether a detour is worth it."""

from math import inf

from underlock.bots.delve.fighting import plan, usual_blow
from underlock.bots.delve.style import Style
from underlock.bots.delve.worth import OIL, SPOILS, gold_worth, offers_worth
from underlock.bots.odds import CERTAIN, USUAL, Chances, Odds, prove
from underlock.bots.routes import Costs, Reached, Router
from underlock.core.knowledge.routes import Route, route, safe_steps
from underlock.core.model.view import DoorView, View
from underlock.core.space import Pos, distance

_BLOWS = (0, 0.9, 1.2, 3.0)  # The blows taken, or their worth in oil, in slaying a monster of each threat
_DOUBT = 1.6  # an unseen passage may be a wall
_NEW_ROOM = 11  # what an unseen room is likely to hold, and to tell
_VAULT = 90

# Rooms whose offers were turned down, with the level and the size of the pack then.
Barren = set[tuple[int, Pos, int]]


def _expected(odds: Odds, amounts: list[float]) -> float:
    return odds[1] * amounts[1] + odds[2] * amounts[2] + odds[3] * amounts[3]


class Explorer:
    def __init__(self, view: View, style: Style, oil: float) -> None:
        self.view, self.style, self.oil = view, style, oil
        self.router = Router(view, Costs(oil, self.harm, self._door_cost, _DOUBT))
        self.rooms = self.router.rooms
        self._chances = Chances(view, prove(view, ())) if style.noise and view.floor.hears else None
        # Fights cost less with relics.
        frailty = 1.15 - 0.12 * sum(item.kind == "relic" for item in view.hero.pack)
        self._harms = [self._feared(_BLOWS[t] * usual_blow(t, view.hero.level) * frailty) for t in range(4)]
        self._spoils = [spoils * gold_worth(view) for spoils in SPOILS]

    def odds(self, at: Pos) -> Odds:
        room = self.rooms.get(at)
        if room and room.visited:
            return CERTAIN[room.foe.threat if room.foe else 0]
        return CERTAIN[0] if self.style.forces else self._chances[at] if self._chances else USUAL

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

    def _door_cost(self, door: DoorView) -> float:
        if self.style.forces:
            return (door.force or 0) / 2
        return self.oil * door.par * (0.6 if self.style.clues else 2)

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

    def way_on(self, origin: Pos, barred: Pos | None = None) -> Reached | None:
        """The cheapest goal or, with none, the cheapest room that is still unknown."""
        goals = self.goals()
        fallback = None
        for found in self.router.spread(origin, barred):
            if found.at in goals:
                return found
            if fallback is None and found.at not in self.rooms:
                fallback = found
                if not goals:
                    break
        return fallback

    def going_round(self) -> float:
        """How much more the way on costs without the hero's room."""
        view, rooms = self.view, self.rooms
        safe = [w.to for w in view.room.ways if not w.door and (r := rooms.get(w.to)) and r.visited and not r.foe]
        through, around = self.way_on(view.at), self.way_on(safe[0], barred=view.at)
        return around.cost - through.cost if through and around and around.at in self.goals() else inf


def detour(view: View, explorer: Explorer, style: Style, goal: Reached | None, barren: Barren) -> Route:
    """The way to whatever is most worth its cost, if there is oil to spare for it."""
    lit = view.hero.oil is not None
    if not lit and view.stats.options.has_fights:
        # With no stair to wait at, the way on is already every unknown room. Only the shop is a detour.
        hero = view.hero
        needy = style.shop and hero.gold >= 50 and hero.hp * 2 < hero.max_hp and not view.stats.potions
        return route(safe_steps(view), view.rooms[0].at) if needy and not view.stats.full else ()
    spare = (view.hero.oil or 0) + view.stats.spare_oil - _reserve(view)
    if goal and goal.at not in explorer.rooms and len(explorer.goals()) > 1:
        spare -= 6  # the stair has still to be found
    prizes = _door_prizes(view, style)
    best, target = 0.0, None
    for at, cost, steps in explorer.router.spread(view.at):
        room = explorer.rooms.get(at)
        if explorer.router.before(at) not in explorer.rooms:
            continue
        worth = prizes.get(at, 0) + explorer.spoils(at) + (0 if room and room.visited else _NEW_ROOM)
        if room and (view.hero.level, at, len(view.hero.pack)) not in barren:
            worth += max(offers_worth(view, room, style).values(), default=0)
        if not lit and worth:
            return explorer.router.route_to(at)
        back = distance(at, goal.at) * 1.3 if goal else 0
        astray = max(0, back - (goal.steps if goal else 0)) * explorer.oil * 0.5
        affordable = steps + back <= spare + (6 if worth > 40 else 0)
        if lit and affordable and (merit := (worth - cost - astray) / (steps + 1)) > best:
            best, target = merit, at
    return explorer.router.route_to(target) if target else ()


def _door_prizes(view: View, style: Style) -> dict[Pos, float]:
    """What lies behind vault doors, and what their notes are worth."""
    prizes: dict[Pos, float] = {}
    prize = _VAULT if style.relics else 50
    for room in view.rooms:
        for way in room.ways:
            if (door := way.door) and door.fuse:
                prizes[way.to] = prize - (
                    0 if door.hint or view.stats.free_tries else view.stats.force_hp(door.force or 0) + 10
                )
                if door.note and style.hints and not view.stats.free_tries:
                    prizes[door.note] = prize - distance(door.note, room.at) * OIL
    return prizes


def _reserve(view: View) -> int:
    """Oil to keep for the main door and for fights on the way to it."""
    return 36 if view.hero.level == view.floor.last else 6 + view.hero.level
