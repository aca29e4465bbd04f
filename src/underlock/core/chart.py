"""Rooms, monsters and doors as the player knows them, built by listing what is known."""

import operator
from collections.abc import Iterable
from itertools import compress

from msgspec.structs import replace

from underlock.core.doors import MECHANISMS, par_of
from underlock.core.doors.mechanism import options_done
from underlock.core.model.state import Room, State
from underlock.core.model.things import Offer, RoomKind
from underlock.core.model.view import DoorView, OfferView, RoomView, WayView
from underlock.core.rules.barriers import barred_ways
from underlock.core.rules.foes import foe_view
from underlock.core.rules.offers import open_offers
from underlock.core.rules.turn import Turn


def chart_of(turn: Turn, before: State | None) -> tuple[RoomView, ...]:
    """The known rooms, in the order in which they became known."""
    if before is None or before.world.floor is not turn.floor or before.world.depth != turn.depth:
        known = sorted([room for room in turn.rooms if room.known], key=lambda room: room.known)
        return tuple([room_view(turn, room) for room in known])
    changed = [turn.rooms[index] for index in _changed_rooms(turn, before)]
    if not changed:
        return before.chart
    chart = list(before.chart)
    for room in sorted(changed, key=lambda room: room.known):
        if room.known:
            chart[room.known - 1 : room.known] = [room_view(turn, room)]
    return tuple(chart)


def _changed_rooms(turn: Turn, before: State) -> Iterable[int]:
    """The rooms that may look different. They are found by comparing, so no rule has to remember to name them."""
    old, rooms = before.world, turn.rooms
    if turn.stats.sources != before.stats.sources or turn.hero.known_patterns != old.hero.known_patterns:
        return range(len(rooms))
    changed = set()
    if rooms is not old.rooms:
        for index in compress(range(len(rooms)), map(operator.is_not, rooms, old.rooms)):
            changed.add(index)
            if (rooms[index].foe is None) != (old.rooms[index].foe is None):
                changed.update(rooms[index].near)
    if turn.hero.inventory is not old.hero.inventory and not turn.rules.options.has_fights:  # it may be a key
        changed.update(index for index, room in enumerate(rooms) if turn.rules.kinds[room.kind].barriers)
    if turn.doors is not old.doors:
        changed.update(*[door.rooms for door, was in zip(turn.doors, old.doors, strict=True) if door is not was])
    return changed


def uncover(turn: Turn) -> tuple[RoomView, ...]:
    """Every room of the level, with its monster and items."""
    return tuple(replace(room_view(turn, replace(room, visited=True)), visited=room.visited) for room in turn.rooms)


def room_view(turn: Turn, room: Room) -> RoomView:
    rooms = turn.rooms
    kind = turn.rules.kinds[room.kind]
    ways = tuple([
        WayView(way.direction, rooms[way.to].at, None if way.door is None else _door_view(turn, way.door))
        for way in room.ways
    ])  # fmt: skip
    if kind.barriers:
        barred = barred_ways(turn, kind)
        ways = tuple([replace(way, barred=way.direction in barred) for way in ways])
    text, loot, interact = kind.text, None, None
    if kind.loot or kind.interact:
        text = _text(kind, room)
        loot, interact = map(_offer_view, open_offers(kind, room))
    seen = (room.at, kind.name, text, kind.picture, kind.place, ways, loot, interact, kind.either, kind.faces_door)
    if not room.visited:
        threat = turn.rules.monsters[room.foe.monster].threat if room.foe else 0
        return RoomView(*seen, False, threat=threat if room.told or (threat and kind.place == "lair") else None)
    foe = foe_view(turn, room.foe) if room.foe else None
    if not turn.rules.options.hearing:
        return RoomView(*seen, True, foe, room.items)
    monsters = turn.rules.monsters
    threats = [monsters[other.monster].threat if (other := rooms[index].foe) else 0 for index in room.near]
    heard = zip([rooms[i].at for i in room.near], threats, strict=True) if turn.stats.hears_apart else ()
    notes = [door for door in turn.doors if door.note is not None and rooms[door.note] is room] if interact else []
    note_of = notes[0].purpose if notes and turn.cast else None
    return RoomView(*seen, True, foe, room.items, sum(threats), tuple(heard), None, room.slain, note_of)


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
    if door.open:
        return None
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
        note=None if door.hinted or door.note is None else turn.rooms[door.note].at,
        force=door.force,
        fuse=None if door.fuse is None else 0 if door.advised else max(0, door.fuse - counted),
        puzzle=mechanism.puzzle(lock, done),
        advised=door.advised,
        more=len(door.following),
    )
