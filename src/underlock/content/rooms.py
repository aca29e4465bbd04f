"""Kinds of room and their offers, wherever they are written: a table, a maze or a set piece."""

from collections.abc import Mapping

from underlock.content.goods import Things, read_goods
from underlock.content.pictures import Gallery
from underlock.content.reading.entries import Entry
from underlock.core.model.things import Goods, Item, Offer, Place, RoomKind
from underlock.text import listed

_GENERAL = {
    "start": "any start",
    "stair": "any finish",
    "finish": "any finish",
    "exit": "any exit",
    "landmark": "any landmark",
}


def read_room(
    entry: Entry, gallery: Gallery, place: Place, things: Things | None = None, named: Mapping[str, Item] = {}
) -> RoomKind:
    """`named` holds the items that its offers may give by name."""
    general = _GENERAL.get("exit" if place == "outside" else place, "any room")
    return RoomKind(
        name=entry.name,
        text=entry.text("text"),
        picture=gallery.of(entry, general),
        place=place,
        loot=_offer(entry, "loot", things, named),
        interact=_offer(entry, "interact", things, named),
        either=entry.flag("either"),
        used=entry.text("used"),
        spoiled=entry.text("spoiled"),
        ending=entry.text("exit"),
    )


def _offer(entry: Entry, verb: str, things: Things | None, named: Mapping[str, Item]) -> Offer | None:
    if not entry.field(verb) and not any(key.startswith(f"{verb} ") for key in entry.fields):
        return None
    needs, hints = read_needs(entry, verb, things, "You need something for this")
    if things and entry.field(f"{verb} costs"):
        entry.error(f"{verb} costs", f'A maze has no costs. To ask for a thing, use "{verb} needs".')
    return Offer(
        label=entry.text(verb, verb.title()),
        says=entry.text(f"{verb} says"),
        gives=read_goods(entry, f"{verb} gives", things, named),
        costs=Goods() if things else _costs(entry, f"{verb} costs"),
        needs=needs,
        hints=hints,
        after=entry.text(f"{verb}ed"),
        stated=things is None,
    )


def read_needs(entry: Entry, what: str, things: Things | None, usual: str) -> tuple[tuple[str, ...], str]:
    """The things that an offer, a way or the exit needs, and what a hero who lacks any of them is told."""
    needs_key, hints_key = f"{what} needs", f"{what} hints"
    if things is None:
        for key in filter(entry.field, (needs_key, hints_key)):
            entry.error(key, f'Only a maze has things to carry about, so "{key}" has no meaning here.')
        return (), ""
    needs = tuple(dict.fromkeys(things(name).name for name in entry.parts(needs_key)))
    if entry.field(hints_key) and not needs:
        entry.error(hints_key, f'This is said to a hero who lacks a thing, so it goes with a line "{needs_key}:".')
    return needs, entry.text(hints_key, f"{usual}: {listed(needs)}." if needs else "")


def _costs(entry: Entry, key: str) -> Goods:
    costs = read_goods(entry, key, None)
    if costs != Goods(hp=costs.hp, oil=costs.oil, gold=costs.gold):
        entry.error(key, "A cost is in hp, oil or gold, such as: 10 hp.")
    return costs
