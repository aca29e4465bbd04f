"""Rooms, monsters and doors as the player knows them, built by listing what is known."""

from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from underlock.core.doors import MECHANISMS, par_of
from underlock.core.doors.mechanism import options_done
from underlock.core.model.level import Door, Room
from underlock.core.model.state import State
from underlock.core.model.things import Offer, RoomKind
from underlock.core.model.view import DoorView, OfferView, RoomView, WayView
from underlock.core.puzzle.clue import Clue
from underlock.core.rules.foes import foe_view
from underlock.core.rules.listening import heard_in
from underlock.core.rules.offers import barred_ways, open_offers
from underlock.core.rules.survey import is_veiled
from underlock.core.rules.turn import Turn
from underlock.core.space import Pos

_VEILED = RoomKind("Unseen Room", "You know its walls, but not what is within them.")


def chart_of(turn: Turn, before: State | None) -> tuple[RoomView, ...]:
    """The known rooms, in the order in which they became known."""
    if before is None or not _looks_alike(turn, before):
        known = sorted([room for room in turn.rooms if room.known], key=attrgetter("known"))
        return tuple([room_view(turn, room) for room in known])
    old, rooms = before.world, turn.rooms
    if rooms is old.rooms and turn.doors is old.doors:
        return before.chart
    in_earshot: set[int] = set()  # of a monster that has come or gone
    for index in turn.touched:
        if (rooms[index].foe is None) != (old.rooms[index].foe is None):
            in_earshot.update([other for other, room in enumerate(rooms) if room.visited and index in room.near])
    changed = in_earshot.union(turn.touched)
    same_ways = turn.doors is old.doors
    if not same_ways:
        changed.update(*[door.rooms for door, was in zip(turn.doors, old.doors, strict=True) if door is not was])
        changed.update([index for index, room in enumerate(rooms) if room.visited and room.foe])  # it may lose a trait
    chart = [*before.chart, *before.chart[:1] * (turn.known - len(before.chart))]  # each new place is filled below
    for index in changed:
        if place := rooms[index].known:
            was, seen = old.rooms[index], chart[place - 1]
            ways = seen.ways if same_ways and was.known else None
            unasked = was.asked is rooms[index].asked
            heard = (seen.noise, seen.clues) if was.visited and unasked and index not in in_earshot else None
            chart[place - 1] = room_view(turn, rooms[index], ways, heard)
    return tuple(chart)


def _looks_alike(turn: Turn, before: State) -> bool:
    """Whether a room that has not changed still looks the same."""
    old, hero = before.world, turn.hero
    return (
        old.floor is turn.floor
        and old.depth == turn.depth
        and (old.hero.known_patterns is hero.known_patterns or turn.rules.options.shows_patterns)
        and (before.stats is turn.stats or before.stats.sources == turn.stats.sources)
        and (old.hero.inventory is hero.inventory or turn.rules.options.has_fights)  # a carried item may unbar a way
    )


def uncover(turn: Turn) -> tuple[RoomView, ...]:
    """Every room of the level, with its monster and items."""
    return tuple(replace(room_view(turn, replace(room, visited=True)), visited=room.visited) for room in turn.rooms)


def _ways(turn: Turn, room: Room, kind: RoomKind) -> tuple[WayView, ...]:
    ways = tuple([
        WayView(way.direction, turn.rooms[way.to].at, None if way.door is None else _door_view(turn, way.door))
        for way in room.ways
    ])  # fmt: skip
    if not kind.barriers:
        return ways
    barred = barred_ways(turn, kind)
    return tuple([replace(way, barred=way.direction in barred) for way in ways])


def room_view(
    turn: Turn,
    room: Room,
    ways: tuple[WayView, ...] | None = None,
    heard: tuple[int | None, tuple[Clue, ...]] | None = None,
) -> RoomView:
    """The room as the player sees it. Pass its ways, or its noise and clues, to reuse what has not changed."""
    rooms, kind = turn.rooms, _VEILED if is_veiled(turn.rules, turn.route, room) else turn.rules.kinds[room.kind]
    ways = ways or _ways(turn, room, kind)
    text, loot, interact = kind.text, None, None
    if kind.loot or kind.interact:
        text = _text(kind, room)
        loot, interact = map(_offer_view, open_offers(kind, room))
    seen = (room.at, kind.name, text, kind.picture, kind.place, ways, loot, interact, kind.either, kind.faces_door)
    if not room.visited:
        threat = turn.rules.monsters[room.foe.monster].threat if room.foe else 0
        return RoomView(*seen, False, threat=threat if room.told or (threat and kind.place == "lair") else None)
    foe = foe_view(turn, room.foe) if room.foe else None
    if not turn.floor.hears:
        return RoomView(*seen, True, foe, room.items)
    note_of = None
    if interact and turn.rules.options.par_is_free:
        note_of = next(
            (door.purpose for door in turn.doors if door.note is not None and rooms[door.note] is room), None
        )
    return RoomView(*seen, True, foe, room.items, *(heard or heard_in(turn, room)), None, room.slain, note_of)


def _text(kind: RoomKind, room: Room) -> str:
    if room.spoiled and room.visited:
        return kind.spoiled or kind.text
    taken = kind.loot if room.looted else kind.interact if room.interacted else None
    if taken is None:
        return kind.text
    if room.looted and room.interacted:
        return kind.used or kind.text
    return taken.after or (kind.text if any(open_offers(kind, room)) else kind.used or kind.text)


def _offer_view(offer: Offer | None) -> OfferView | None:
    return OfferView(offer.label, offer.costs, offer.gives if offer.stated else None) if offer else None


def _door_view(turn: Turn, index: int) -> DoorView | None:
    door = turn.doors[index]
    return None if door.open else _shut_door(door, None if door.note is None else turn.rooms[door.note].at)


@lru_cache(maxsize=8)
def _shut_door(door: Door, note: Pos | None) -> DoorView:
    """It is cached, since a door is seen from both of its sides, and a puzzle lock is slow to lay out."""
    lock, mechanism, done = door.lock, MECHANISMS[door.lock.kind], options_done(door.tries)
    counted = len(door.tries) - door.waived
    return DoorView(
        kind=lock.kind,
        size=lock.size,
        purpose=door.purpose,
        options=mechanism.options(lock, done),
        tries=door.tries,
        counted=counted,
        par=par_of(lock, door.tell),
        marks=mechanism.marks(lock, done),
        tell=lock.secret[0] if door.tell else None,
        hint=mechanism.hint(lock) if door.hinted else None,
        note=None if door.hinted else note,
        force=door.force,
        fuse=None if door.fuse is None else 0 if door.advised else max(0, door.fuse - counted),
        puzzle=mechanism.puzzle(lock, done),
        advised=door.advised,
        more=len(door.following),
        burns=door.burns,
    )
