"""The ruleset of the delve: one recipe for each entry of the table of floors."""

import re

from underlock.content.classics import potion_ware
from underlock.content.discover import DELVE_ROLES
from underlock.content.gear import read_relics
from underlock.content.locks import read_locks
from underlock.content.pack import Pack
from underlock.content.pictures import INKS
from underlock.content.reading.entries import Entry
from underlock.content.stores import Stores
from underlock.core.model.ruleset import Rank, Recipe, Ruleset
from underlock.core.model.things import Item, ItemKind, Ware

_CARRIED: tuple[ItemKind, ...] = ("gold", "potion", "flask", "armor", "treasure", "relic")
_STOCKED: tuple[ItemKind, ...] = ("armor", "relic", "flask")
MIN_SIDE, MAX_SIDE = 5, 30


def delve(pack: Pack) -> Ruleset:
    pack.warn_if_unused("delve", (*DELVE_ROLES, "numbers", "pictures"))
    numbers, floors = pack.numbers.game("delve"), pack.entries("floors")
    relics = read_relics(pack.entries("relics"), numbers.number("relic value"))
    stores = Stores(pack, relics)
    potion = potion_ware(numbers)
    oil = Item(pack.numbers.item_name("delve", "Lamp Oil"), "oil", numbers.number("shop oil"))
    costs = tuple(numbers.figure("shop oil prices", price) for price in numbers.parts("shop oil prices"))
    lots = [Ware(oil, costs[0], later=costs[1:])] if costs else []
    # At least double, so that with the best discount nothing can be sold at a profit.
    prices = {kind: numbers.percent(f"{kind} markup", low=200) for kind in _STOCKED}
    recipes = [
        _recipe(entry, depth, depth == len(floors), pack, stores, potion.item, prices)
        for depth, entry in enumerate(floors, 1)
    ]
    for threat in (1, 2, 3) if floors else ():
        pack.numbers.threat(threat).finish()
    return Ruleset(
        game="delve",
        options=pack.numbers.options("delve"),
        stages=tuple(recipes),
        kinds=tuple(stores.kinds),
        monsters=tuple(beast.monster for beast in stores.beasts),
        relics=relics,
        moves=pack.numbers.own_moves(),
        staples=(potion, *lots),
    )


def _recipe(
    entry: Entry,
    depth: int,
    last: bool,
    pack: Pack,
    stores: Stores,
    potion: Item,
    prices: dict[ItemKind, int],
) -> Recipe:
    width, height, threats = read_extent(entry, MIN_SIDE, MAX_SIDE, most=900)
    recipe = Recipe(
        title=entry.name,
        colour=entry.choice("colour", INKS, "stone"),
        intro=entry.text("intro"),
        width=width,
        height=height,
        loops=entry.percent("loops", 60, high=100),
        oil=entry.number("oil", low=1),
        damage_percent=entry.percent("damage", 100),
        force=entry.number("force"),
        threats=threats,
        ranks=tuple(_rank(pack.numbers.threat(threat), stores.monsters(depth, threat)) for threat in (1, 2, 3)),
        kinds=stores.rooms(depth),
        finds=entry.number("finds", 0),
        guarded=entry.number("guarded finds", 0),
        items=(potion, *stores.loot(depth)),
        stock=tuple((kind := entry.among("shop", part, _STOCKED), prices[kind]) for part in entry.parts("shop")),
        main_locks=read_locks(entry, "main door", "any"),
        side_locks=read_locks(entry, "side door"),
        vault_locks=read_locks(entry, "vault door"),
        fuse=entry.number("vault misses", 0),
        bypass=entry.percent("bypass", 0, high=100),
        pieces=stores.pieces(depth),
        piece_chance=entry.percent("set piece", 0, high=100),
        boss=stores.boss(depth) if last else None,
    )
    if not recipe.main_locks:
        entry.error("main door", f"[{entry.name}] needs a kind of main door.")
    entry.finish()
    return recipe


def read_extent(entry: Entry, low: int, high: int, most: int) -> tuple[int, int, tuple[int, ...]]:
    """A floor's width and height, and a threat for each of its monsters."""
    sides = [side.strip() for side in re.split(r"[x×*]|by", entry.text("size", "5x5").lower())]
    if len(sides) != 2:
        entry.error("size", "Give a width and a height, such as: 5x6.")
        sides = [str(low)] * 2
    width, height = (entry.figure("size", side, low, high) for side in sides)
    parts = entry.parts("monsters", None)
    if len(parts) not in (0, 3):
        entry.error("monsters", "Give three counts, for threats 1, 2 and 3, such as: 3, 1, 1.")
        parts = []
    counts = [entry.figure("monsters", part, 0, most) for part in parts]
    return width, height, tuple(threat for threat, count in enumerate(counts, 1) for _ in range(count))


def _rank(entry: Entry, monsters: tuple[int, ...]) -> Rank:
    carries = tuple(entry.among("carries", part, _CARRIED) for part in entry.parts("carries") or ["gold"])
    return Rank(monsters, Item("Purse", "gold", entry.number("gold")), carries)
