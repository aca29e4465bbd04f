"""Whether anything off the way to the stair is worth its oil and its risk."""

from underlock.bots.atlas import Atlas
from underlock.bots.style import Style
from underlock.bots.worth import OIL, offers_worth
from underlock.core.knowledge.routes import Route, route, safe_steps
from underlock.core.model.view import View
from underlock.core.space import Pos, distance

# Rooms whose offers were turned down, with the level and the size of the pack then.
Barren = set[tuple[int, Pos, int]]

_NEW_ROOM = 11  # what an unseen room is likely to hold, and to tell
_VAULT = 90


def detour(view: View, atlas: Atlas, style: Style, goal: tuple[Pos, float, int] | None, barren: Barren) -> Route:
    """The way to whatever is most worth its cost, if there is oil to spare for it."""
    lit = view.hero.oil is not None
    if not lit and view.stats.options.has_fights:
        # With no stair to wait at, the way on is already every unknown room. Only the shop is a detour.
        hero = view.hero
        needy = style.shop and hero.gold >= 50 and hero.hp * 2 < hero.max_hp and not view.stats.potions
        return route(safe_steps(view), view.rooms[0].at) if needy and not view.stats.full else ()
    spare = (view.hero.oil or 0) + view.stats.spare_oil - _reserve(view)
    if goal and goal[0] not in atlas.rooms and len(atlas.goals()) > 1:
        spare -= 6  # the stair has still to be found
    prizes = _door_prizes(view, style)
    best, target = 0.0, None
    for at, cost, steps in atlas.spread(view.at):
        room = atlas.rooms.get(at)
        if not steps or not atlas.borders_known(at):
            continue
        worth = prizes.get(at, 0) + atlas.spoils(at) + (0 if room and room.visited else _NEW_ROOM)
        if room and (view.hero.level, at, len(view.hero.pack)) not in barren:
            worth += max(offers_worth(view, room, style).values(), default=0)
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
                prizes[way.to] = prize - (
                    0 if door.hint or view.stats.free_tries else view.stats.force_hp(door.force or 0) + 10
                )
                if door.note and style.hints and not view.stats.free_tries:
                    prizes[door.note] = prize - distance(door.note, room.at) * OIL
    return prizes


def _reserve(view: View) -> int:
    """Oil to keep for the main door and for fights on the way to it."""
    return 36 if view.hero.level == view.floor.last else 6 + view.hero.level
