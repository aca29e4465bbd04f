"""The delve's loot and relics."""

from msgspec import Struct

from underlock.content.entries import Entry
from underlock.core.things import Item, ItemKind, Perks

LOOT_KINDS: tuple[ItemKind, ...] = ("armor", "treasure", "flask")

_PERKS = tuple(name.replace("_", " ") for name in Perks.__struct_fields__)
# A discount of over a half would let armor be sold for more than it cost.
_MOST = {"discount": 50, "ward": 90, "force": 100, "slayer": 3}


class Gear(Struct, frozen=True):
    item: Item
    floors: frozenset[int]


def read_loot(entries: list[Entry]) -> list[Gear]:
    loot = []
    for entry in entries:
        item = Item(
            entry.name,
            entry.choice("kind", LOOT_KINDS, "treasure"),
            entry.number("value"),
            entry.text("text"),
        )
        loot.append(Gear(item, entry.floors()))
        entry.finish()
    return loot


def read_relics(entries: list[Entry], value: int) -> tuple[Item, ...]:
    relics = []
    for entry in entries:
        perks = {}
        for part in entry.parts("effect", None):
            words = part.split()
            amount = words.pop() if words[-1][-1].isdigit() else "1"
            perk = entry.among("effect", " ".join(words), _PERKS)
            perks[perk.replace(" ", "_")] = entry.figure("effect", amount, 1, _MOST.get(perk, 1000))
        relics.append(Item(entry.name, "relic", entry.number("value", value), entry.text("text", None), Perks(**perks)))
        entry.finish()
    return tuple(relics)
