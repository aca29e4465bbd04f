"""Looting and interacting: a room's offers, each of which pays once."""

from msgspec.structs import replace

from underlock.core.doors import MECHANISMS
from underlock.core.model.events import Gained, Hinted, Paid, Reason, Resource, Used
from underlock.core.model.level import Room
from underlock.core.model.things import Goods, Item, Offer, RoomKind
from underlock.core.rules import choose, inventory, lamp
from underlock.core.rules.survey import reveal
from underlock.core.rules.turn import Turn


def open_offers(kind: RoomKind, room: Room) -> tuple[Offer | None, Offer | None]:
    """The loot and the interaction that are still to be had."""
    if room.spoiled or (kind.either and (room.looted or room.interacted)):
        return None, None
    return None if room.looted else kind.loot, None if room.interacted else kind.interact


def loot_obstacle(turn: Turn) -> Reason | None:
    offer, _ = open_offers(turn.kind, turn.room)
    if offer:
        return _obstacle(turn, offer, turn.stats.search_oil(turn.hero.oil))
    # With no offer left, looting picks up what was dropped.
    if turn.room.items and turn.rules.options.can_drop:
        return "pack_full" if turn.stats.full else None
    return "used" if turn.kind.loot else "no_loot"


def interact_obstacle(turn: Turn) -> Reason | None:
    _, offer = open_offers(turn.kind, turn.room)
    if offer:
        return _obstacle(turn, offer, 0)
    return "used" if turn.kind.interact else "no_interaction"


def _obstacle(turn: Turn, offer: Offer, search: int) -> Reason | None:
    hero, costs = turn.hero, offer.costs
    if offer.needs and not carries(turn, offer.needs):
        return "needs"
    if costs.oil + search > hero.oil + turn.stats.spare_oil:
        return "no_oil"
    if costs.gold > hero.gold:
        return "no_gold"
    return "too_weak" if costs.hp >= hero.hp - turn.stats.dark_toll(hero.oil, hero.hp) else None


def loot(turn: Turn) -> None:
    room = turn.room
    offer, _ = open_offers(turn.kind, room)
    if offer is None:
        inventory.collect(turn, room.items)
        return
    turn.put_room(turn.here, replace(room, looted=True))
    turn.events.append(Used("loot", offer.says))
    _trade(turn, offer, room.loot, turn.stats.search_oil(turn.hero.oil))


def interact(turn: Turn) -> None:
    room = turn.room
    _, offer = open_offers(turn.kind, room)
    assert offer
    turn.put_room(turn.here, replace(room, interacted=True))
    turn.events.append(Used("interact", offer.says))
    _trade(turn, offer, room.gift, 0)


def _trade(turn: Turn, offer: Offer, drawn: tuple[Item, ...], search: int) -> None:
    costs = offer.costs
    _report(turn, Paid, hp=costs.hp, oil=costs.oil, gold=costs.gold)
    lamp.pay_for_action(turn, costs.oil + search)
    turn.hurt(min(costs.hp, turn.hero.hp - 1))  # the Turnkey may have hurt the hero since the cost was checked
    turn.earn(-costs.gold)
    _receive(turn, offer.gives)
    inventory.collect(turn, offer.gives.things + drawn, turn.room.items)
    if "relic" in offer.gives.draws:
        choose.offer_cards(turn, "vault")
    if "tool" in offer.gives.draws:
        choose.offer_cards(turn, "tool vault")


def _receive(turn: Turn, gives: Goods) -> None:
    if gives.max_hp:
        hero = turn.hero
        turn.recompute_stats(replace(hero, bonus_hp=hero.bonus_hp + gives.max_hp, hp=hero.hp + gives.max_hp))
    healed = turn.heal(gives.hp)
    lamp.fill(turn, gives.oil)
    turn.earn(gives.gold)
    turn.score("finds", gives.points)
    _report(turn, Gained, max_hp=gives.max_hp, hp=healed, oil=gives.oil, gold=gives.gold, points=gives.points)
    if gives.map:
        reveal(turn, gives.map)
    if gives.hint:
        _read_note(turn)


def _report(turn: Turn, event: type[Gained] | type[Paid], **amounts: int) -> None:
    resources: tuple[Resource, ...] = ("max_hp", "hp", "oil", "gold", "points")
    turn.events += [event(resource, amounts[resource]) for resource in resources if amounts.get(resource)]


def _read_note(turn: Turn) -> None:
    for index, door in enumerate(turn.doors):
        if door.note == turn.here:
            turn.put_door(index, replace(door, hinted=True))
            turn.events.append(Hinted(door.lock.kind, door.lock.size, MECHANISMS[door.lock.kind].hint(door.lock)))


def carries(turn: Turn, names: tuple[str, ...]) -> bool:
    return all(any(item.name == name for item in turn.hero.inventory) for name in names)


def barred_ways(turn: Turn, kind: RoomKind) -> dict[str, str]:
    """Each direction, or "exit", that is barred to the hero now, with what they are told there."""
    return {barrier.way: barrier.hints for barrier in kind.barriers if not carries(turn, barrier.needs)}
