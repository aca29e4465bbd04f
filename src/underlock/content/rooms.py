"""Kinds of room and their offers, wherever they are written: a table, a maze or a set piece."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from underlock.content.pictures import Gallery
from underlock.content.reading.entries import Entry, folded
from underlock.core.model.things import Goods, Item, ItemKind, Offer, Place, RoomKind
from underlock.text import excerpt

# In a maze, any other word that an offer gives is a thing, and this makes it.
Things = Callable[[str], Item]

MAP_ROOMS = 10

_DRAWS: dict[str, ItemKind] = {
    "potion": "potion",
    "flask": "flask",
    "armor": "armor",
    "armour": "armor",
    "treasure": "treasure",
    "relic": "relic",
}
_GENERAL = {
    "start": "any start",
    "stair": "any finish",
    "finish": "any finish",
    "exit": "any exit",
    "landmark": "any landmark",
}


def read_room(entry: Entry, gallery: Gallery, place: Place, things: Things | None = None) -> RoomKind:
    general = _GENERAL.get("exit" if place == "outside" else place, "any room")
    return RoomKind(
        name=entry.name,
        text=entry.text("text"),
        picture=gallery.of(entry, general),
        place=place,
        loot=_offer(entry, "loot", things),
        interact=_offer(entry, "interact", things),
        either=entry.flag("either"),
        used=entry.text("used"),
        spoiled=entry.text("spoiled"),
        ending=entry.text("exit"),
    )


def _offer(entry: Entry, verb: str, things: Things | None) -> Offer | None:
    if not entry.field(verb) and not any(key.startswith(f"{verb} ") for key in entry.fields):
        return None
    needs = entry.text(f"{verb} needs") if things else ""
    return Offer(
        label=entry.text(verb, verb.title()),
        says=entry.text(f"{verb} says"),
        gives=read_goods(entry, f"{verb} gives", things),
        costs=Goods() if things else _costs(entry, f"{verb} costs"),
        needs=things(needs).name if things and needs else "",
        hints=entry.text(f"{verb} hints", f"You need something for this: {needs}.") if needs else "",
        after=entry.text(f"{verb}ed"),
        stated=things is None,
    )


def _costs(entry: Entry, key: str) -> Goods:
    costs = read_goods(entry, key, None)
    if costs != Goods(hp=costs.hp, oil=costs.oil, gold=costs.gold):
        entry.error(key, "A cost is in hp, oil or gold, such as: 10 hp.")
    return costs


def read_goods(entry: Entry, key: str, things: Things | None) -> Goods:
    goods = Goods()
    for part in entry.parts(key):
        word = folded(part)
        amount = re.fullmatch(r"([-0-9.]+) ?(points?|gold|hp|oil|max hp)", word)
        if amount and (not things or amount[2].startswith("point")):
            name = "points" if amount[2] == "point" else amount[2].replace(" ", "_")
            goods = replace(goods, **{name: getattr(goods, name) + entry.figure(key, amount[1])})
        elif things:
            goods = replace(goods, things=(*goods.things, things(part)))
        elif word in _DRAWS:
            goods = replace(goods, draws=(*goods.draws, _DRAWS[word]))
        elif word in ("map", "hint"):
            goods = replace(goods, map=MAP_ROOMS) if word == "map" else replace(goods, hint=True)
        else:
            options = "N gold, N hp, N oil, N max hp, N points, potion, flask, armor, treasure, relic, map or hint"
            entry.error(key, f"Unknown goods {excerpt(part)}. Use {options}.")
    return goods
