"""Walking to a known room in one go."""

from msgspec import Struct

from underlock.core.knowledge.forecast import Forecast
from underlock.core.knowledge.routes import Route, route, safe_steps
from underlock.core.model.events import Entered, Events, Left, Stumbled
from underlock.core.model.view import View
from underlock.core.space import Pos, toward
from underlock.narration.choices import price, step_for
from underlock.play.played_game import PlayedGame
from underlock.text import plural

_MOST_ROOMS = 100  # farther ones are reached by looking at them on the map


class Trip(Struct, frozen=True):
    route: Route
    cost: str


def plan_trip(view: View, to: Pos) -> Trip | None:
    """The way through visited, clear rooms, and the most that it can cost."""
    steps = safe_steps(view)
    # A room behind a shut door is reached by walking up to the door.
    for room in view.rooms:
        for door in [way for way in room.ways if way.door and not way.barred and way.to == to and to != view.at]:
            if room.visited and not room.foe and (room.at in steps or room.at == view.at):
                steps.setdefault(to, (room.at, door.direction))
    way = route(steps, to)
    return (
        _costed(view, way, {room.at for room in view.rooms if room.visited})
        if way and view.phase == "explore" and not view.turnkey
        else None
    )


def destinations(view: View) -> list[tuple[str, Pos, Trip]]:
    """The landmarks, and then the known rooms, nearest first."""
    steps, visited = safe_steps(view), {room.at for room in view.rooms if room.visited}
    names = {room.at: room.name + (" *" if room.loot or room.interact or room.items else "") for room in view.rooms}
    places = _landmarks(view)
    if view.turnkey:  # while the Turnkey is hunting, the player must choose each step
        return []
    if (
        view.stats.options.has_pencil
    ):  # a room that has not been visited is entered by a step of its own, which may be an ambush
        steps = {
            at: step for at, step in steps.items() if at in visited and not any(r.foe for r in view.rooms if r.at == at)
        }
    marked = {at for _, at in places}
    places += [(names[at], at) for at in steps if at in names and at not in marked][:_MOST_ROOMS]
    return [(name, at, _costed(view, route(steps, at), visited)) for name, at in places if at in steps]


def _costed(view: View, way: Route, visited: set[Pos]) -> Trip:
    full = oil = (view.hero.oil or 0) + view.stats.spare_oil
    hp, at = view.hero.hp, view.at
    for direction in way:
        at = toward(at, direction)
        hp -= view.stats.dark_toll(oil, hp)
        oil = max(0, oil - view.stats.step_oil(at in visited))
    return Trip(
        way, price(Forecast(oil=full - oil, hp=view.hero.hp - hp), view.stats.options) or plural(len(way), "step")
    )


def _landmarks(view: View) -> list[tuple[str, Pos]]:
    """The places most often wanted, by name."""
    names = {"start": "Shop", "stair": "Stair", "lair": "Lair", "exit": "Exit"}
    found = [(names[room.place], room.at) for room in view.rooms if room.place in names]
    for room in view.rooms:
        for way in room.ways:
            if way.door and way.door.purpose != "passage" and way.door.fuse != 0 and room.place != "stair":
                found.append((f"{way.door.purpose.title()} door", room.at))
            if way.door and way.door.note:
                found.append((f"Note of the {way.door.purpose.replace('passage', 'side')} door", way.door.note))
    return [(name, at) for name, at in dict.fromkeys(found) if at != view.at]


def walk(session: PlayedGame, trip: Trip) -> Events:
    """Take the steps, and stop at anything new. Returns the events of the last."""
    events: Events = ()
    for direction in trip.route:
        events = session.play(step_for(session.view, session.marks, direction))
        if not all(isinstance(e, Stumbled | Left) or (isinstance(e, Entered) and not e.first) for e in events):
            break
    return events


def open_clear_rooms(session: PlayedGame) -> Events:
    """Enter every room that the map shows to be clear and that can be reached. Returns the events of the last step."""
    events: Events = ()
    while (view := session.view).phase == "explore":
        known, steps = view.known, safe_steps(view)
        visited = {room.at for room in view.rooms if room.visited}
        at = next((at for at in steps if known.get(at) == 0 and at not in visited), None)
        if at is None:
            break
        events = walk(session, Trip(route(steps, at), ""))
    return events
