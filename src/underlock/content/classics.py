"""The rulesets of the three classic games."""

from msgspec.structs import replace

from underlock.content.enemies import read_enemies
from underlock.content.grids import read_grid
from underlock.content.items import read_items
from underlock.content.mazes import Drawn, read_escape, read_maze
from underlock.content.pack import Pack
from underlock.content.pictures import INKS
from underlock.content.reading.entries import Entry
from underlock.core.model.ruleset import Grid, Ruleset
from underlock.core.model.things import Item, Monster, Move, Place, RoomKind, Ware

_CHAMBERS: tuple[Place, ...] = ("anywhere", "start", "finish")


def potion_ware(numbers: Entry) -> Ware:
    price = numbers.number("potion price")
    return Ware(Item("Health Potion", "potion", price), price, endless=True)


def dungeon(pack: Pack) -> Ruleset:
    numbers = pack.numbers.game("dungeon")
    colours = [numbers.among("colours", word, INKS) for word in numbers.parts("colours")] or ["stone"]
    grids = [
        Grid(f"Map {index + 1}", colours[index % len(colours)], rows)
        for index, source in enumerate(pack.sources("maps"))
        if (rows := read_grid(source))
    ]
    blows = {
        kind: Move(name, *numbers.span(name, numbers.text(name, None) or "1", low=1))
        for kind, name in (("physical", "strike"), ("magical", "spell"))
    }

    def dressed(monster: Monster) -> Monster:
        picture = pack.gallery.like(monster.name, f"any {monster.kind}")
        return replace(monster, pattern=(blows[monster.kind],), picture=picture)

    potion = potion_ware(numbers)
    return Ruleset(
        game="dungeon",
        options=pack.numbers.options("dungeon"),
        stages=tuple(grids),
        kinds=_chambers(pack),
        monsters=tuple(map(dressed, read_enemies(pack.sources("enemies")[0]))),
        items=read_items(pack.sources("items")[0], potion.price),
        staples=(potion,),
    )


def _chambers(pack: Pack) -> tuple[RoomKind, ...]:
    def read(entry: Entry) -> RoomKind:
        place = entry.choice("place", _CHAMBERS, "anywhere")
        kind = RoomKind(entry.name, entry.text("text"), pack.gallery.of(entry, "any room"), place)
        entry.finish()
        return kind

    own = [read(entry) for entry in pack.own_entries("chambers")]
    places = {kind.place for kind in own}
    return (
        *own,
        *(kind for kind in map(read, pack.built_in_entries("chambers")) if kind.place not in places),
    )


def maze(pack: Pack) -> Ruleset:
    return _one_plan("maze", pack, read_maze(pack.sources("maze")[0], pack.gallery))


def escape(pack: Pack) -> Ruleset:
    return _one_plan("escape", pack, read_escape(pack.sources("escape")[0], pack.gallery))


def _one_plan(game: str, pack: Pack, drawn: Drawn | None) -> Ruleset:
    return Ruleset(game, pack.numbers.options(game), (drawn.plan,) if drawn else (), drawn.kinds if drawn else ())
