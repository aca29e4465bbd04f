"""Rooms, monsters and doors as the player knows them, built by listing what is known."""

from msgspec.structs import replace

from underlock.core.doors import MECHANISMS, par_of
from underlock.core.rules.fight import scaled
from underlock.core.rules.offers import open_offers
from underlock.core.state import Foe, Room
from underlock.core.things import Offer, RoomKind
from underlock.core.turn import Turn
from underlock.core.view import DoorView, FoeView, OfferView, RoomView, WayView


def update_chart(turn: Turn) -> None:
    """Redraw the stale rooms. The chart lists rooms in the order in which they became known."""
    chart = list(turn.chart)
    fresh = []
    for index in turn.stale:
        room = turn.rooms[index]
        if room.known > len(chart):
            fresh.append((room.known, index))
        elif room.known:
            chart[room.known - 1] = room_view(turn, room)
    for _, index in sorted(fresh):
        chart.append(room_view(turn, turn.rooms[index]))
    turn.chart = tuple(chart)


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
    text, loot, interact = kind.text, None, None
    if kind.loot or kind.interact:
        text = _text(kind, room)
        loot, interact = map(_offer_view, open_offers(kind, room))
    seen = (room.at, kind.name, text, kind.picture, kind.place, ways, loot, interact, kind.either)
    if not room.visited:
        return RoomView(*seen, False)
    foe = _foe_view(turn, room.foe) if room.foe else None
    if not turn.rules.terms.noise:
        return RoomView(*seen, True, foe, room.items)
    monsters = turn.rules.monsters
    threats = [monsters[other.monster].threat if (other := rooms[index].foe) else 0 for index in room.near]
    heard = zip([rooms[i].at for i in room.near], threats, strict=True) if turn.powers.perks.listen else ()
    return RoomView(*seen, True, foe, room.items, sum(threats), tuple(heard))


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


def _foe_view(turn: Turn, foe: Foe) -> FoeView:
    monster = turn.rules.monsters[foe.monster]
    ahead = monster.pattern[foe.beat :] + monster.pattern[: foe.beat]
    if foe.monster not in turn.hero.lore:
        ahead = ahead[: 2 if ahead[0].readies else 1]
    moves = tuple([
        replace(move, low=scaled(turn, foe, move.low), high=scaled(turn, foe, move.high)) for move in ahead
    ])  # fmt: skip
    return FoeView(
        monster.name, monster.kind, foe.hp, foe.max_hp, monster.threat, moves, foe.off_guard,
        monster.quip, monster.text, monster.picture,
    )  # fmt: skip


def _door_view(turn: Turn, index: int) -> DoorView | None:
    door = turn.doors[index]
    if door.open:
        return None
    mechanism = MECHANISMS[door.kind]
    counted = len(door.tries) - door.waived
    return DoorView(
        kind=door.kind,
        size=door.size,
        purpose=door.purpose,
        options=mechanism.options(door.size),
        tries=door.tries,
        counted=counted,
        par=par_of(door.kind, door.size, door.secret, door.tell),
        marks=mechanism.marks(door.secret, [attempt.option for attempt in door.tries]),
        tell=door.secret[0] if door.tell else None,
        hint=mechanism.hint(door.size, door.secret) if door.hinted else None,
        note=None if door.hinted or door.note is None else turn.rooms[door.note].at,
        force=door.force,
        fuse=None if door.fuse is None else max(0, door.fuse - counted),
    )
