"""A bot: where it goes next, and what it does at a door."""

from underlock.bots.atlas import Atlas
from underlock.bots.fighting import fight
from underlock.bots.locks import blind_try, candidates, reasoned_try
from underlock.bots.packing import tidy, trade
from underlock.bots.style import STYLES, Style
from underlock.bots.worth import OIL, offer_worth
from underlock.core.commands import EXIT, FLEE, FORCE, GO, INTERACT, LEAVE, LOOT, Command, Try
from underlock.core.dice import stream
from underlock.core.routes import Route, route, safe_steps
from underlock.core.space import Pos, distance
from underlock.core.view import DoorView, RoomView, View

_NEW_ROOM = 11  # what an unseen room is likely to hold, and to tell
_VAULT = 90


class Bot:
    def __init__(self, name: str, seed: str) -> None:
        self._style = STYLES[name]
        self._dice = stream(seed, "bot")
        self._route: list[Command] = []
        self._fled: set[tuple[int, Pos]] = set()
        self._barren: set[tuple[int, Pos, int]] = set()  # offers refused, with the level and the pack's size

    def choose(self, view: View) -> Command:
        style = self._style
        if style is None:
            return self._dice.pick(view.commands)
        if view.foe:
            self._route.clear()
            choice = fight(view, view.foe, style, _oil_worth(view), (view.hero.level, view.at) in self._fled)
            self._fled.update([(view.hero.level, view.at)] * (choice == FLEE))
            return choice
        if view.door:
            self._route.clear()
            return self._at_door(view, view.door, style)
        command = tidy(view, style) or trade(view, style) or self._take(view, style)
        if command:
            self._route.clear()
            return command
        if not self._route or self._route[-1] not in view.commands:
            self._route = self._plan(view, style)[::-1]
        return self._route.pop()

    def _at_door(self, view: View, door: DoorView, style: Style) -> Command:
        if FORCE in view.commands:
            cost = view.powers.force_hp(door.force or 0)
            if style.forces and cost * 2 < view.hero.hp:
                return FORCE
            tries = len(candidates(door)) if door.fuse else 0
            gamble = door.fuse and tries > 3 and not view.powers.waives(len(door.tries))
            if gamble and door.fuse == 1 and cost * 2.5 < view.hero.hp:
                return FORCE
            if (
                cost < _oil_worth(view) * (door.par * 0.6 if style.clues else len(door.options) / 2)
                and cost * 3 < view.hero.hp
            ):
                return FORCE
        if door.fuse == 0 and LEAVE in view.commands:
            return LEAVE
        return Try(reasoned_try(door) if style.clues else blind_try(door, self._dice))

    def _take(self, view: View, style: Style) -> Command | None:
        options = {c: worth for c, worth in self._offers(view, view.room, style).items() if c in view.commands}
        if not options:
            self._barren.add((view.hero.level, view.at, len(view.hero.pack)))
        return max(options, key=options.__getitem__, default=None)

    def _offers(self, view: View, room: RoomView, style: Style) -> dict[Command, float]:
        oil = _oil_worth(view)
        worths: dict[Command, float] = {
            LOOT: offer_worth(room.loot, view, style, oil) - oil * view.powers.burn,
            INTERACT: offer_worth(room.interact, view, style, oil),
        }
        if room.place == "note" and room.interact:
            worths[INTERACT] = 1 if style.hints else 0
        return {command: worth for command, worth in worths.items() if worth > 0}

    def _plan(self, view: View, style: Style) -> list[Command]:
        atlas = Atlas(view, style, _oil_worth(view))
        goal = atlas.way_on(view.at)
        onward = atlas.route_to(goal[0]) if goal else ()
        detour = self._detour(view, atlas, style, goal) if style.detours else ()
        if not detour and not onward:
            return [EXIT if EXIT in view.commands else GO["down"] if GO["down"] in view.commands else view.commands[0]]
        # Follow it only as far as the first room that may hold news.
        steps, at = [], view.at
        for direction in detour or onward:
            steps.append(GO[direction])
            way = atlas.rooms[at].way(direction)
            if not way or not (room := atlas.rooms.get(at := way.to)) or not room.visited:
                break
        return list(steps)

    def _detour(self, view: View, atlas: Atlas, style: Style, goal: tuple[Pos, float, int] | None) -> Route:
        """The way to whatever is most worth its cost, if there is oil to spare for it."""
        lit = view.hero.oil is not None
        if not lit and view.powers.weapons:
            # With no stair to wait at, the way on is already every unknown room. Only the shop is a detour.
            hero = view.hero
            needy = style.shop and hero.gold >= 50 and hero.hp * 2 < hero.max_hp and not view.powers.potions
            return route(safe_steps(view), view.rooms[0].at) if needy and not view.powers.full else ()
        spare = (view.hero.oil or 0) + view.powers.spare_oil - _reserve(view)
        if goal and goal[0] not in atlas.rooms and len(atlas.goals()) > 1:
            spare -= 6  # the stair has still to be found
        prizes = _door_prizes(view, style)
        best, target = 0.0, None
        for at, cost, steps in atlas.spread(view.at):
            room = atlas.rooms.get(at)
            if not steps or not atlas.borders_known(at):
                continue
            worth = prizes.get(at, 0) + atlas.spoils(at) + (0 if room and room.visited else _NEW_ROOM)
            if room and (view.hero.level, at, len(view.hero.pack)) not in self._barren:
                worth += max(self._offers(view, room, style).values(), default=0)
            if not lit and worth:
                return atlas.route_to(at)
            back = distance(at, goal[0]) * 1.3 if goal else 0
            astray = max(0, back - (goal[2] if goal else 0)) * atlas.oil * 0.5
            affordable = steps + back <= spare + (6 if worth > 40 else 0)
            if lit and affordable and (merit := (worth - cost - astray) / (steps + 1)) > best:
                best, target = merit, at
        return atlas.route_to(target) if target else ()


def _door_prizes(view: View, style: Style) -> dict[Pos, float]:
    """What lies behind vault doors, and what their notes are worth."""
    prizes: dict[Pos, float] = {}
    prize = _VAULT if style.relics else 50
    for room in view.rooms:
        for way in room.ways:
            if (door := way.door) and door.fuse:
                fetch = door.note and style.hints and not view.powers.waives(0)
                prizes[way.to] = prize - (
                    0 if door.hint or view.powers.waives(0) else view.powers.force_hp(door.force or 0) + 10
                )
                if fetch and door.note:
                    prizes[door.note] = prize - distance(door.note, room.at) * OIL
    return prizes


def _reserve(view: View) -> int:
    """Oil to keep for the main door and for fights on the way to it."""
    return 36 if view.hero.level == view.floor.last else 6 + view.hero.level


def _oil_worth(view: View) -> float:
    if view.hero.oil is None:
        return 1
    oil = view.hero.oil + view.powers.spare_oil
    if view.room.place == "lair" and view.foe:
        return 2
    return (1.5 + 0.6 * view.hero.level) * (1.4 if oil < 12 else 1 if oil < 22 else 0.75)
