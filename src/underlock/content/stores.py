"""The delve's monsters, rooms and loot, and which of them each floor draws on.

A floor takes what is listed for it; failing that, what is listed for other floors; and failing that, the
built-in content. So a pack of three monsters is already playable.
"""

from msgspec.structs import replace

from underlock.content.bestiary import read_bestiary
from underlock.content.gear import LOOT_KINDS, Gear, read_loot
from underlock.content.mazes import Names, read_piece
from underlock.content.pack import Pack
from underlock.content.reading.entries import Entry
from underlock.content.rooms import read_room
from underlock.core.model.ruleset import Plan
from underlock.core.model.things import Item, Place, RoomKind

_PLACES: tuple[Place, ...] = (
    "anywhere", "guarded", "loft", "cellar", "note", "start", "stair", "vault", "lair", "hall", "exit",
)  # fmt: skip
_USES = ("plain", "find", "loft find", "cellar find", *_PLACES[1:])

Listed = list[tuple[int, frozenset[int]]]  # an index, and its floors


def _for_floor(listed: Listed, depth: int) -> tuple[int, ...]:
    here = tuple([index for index, floors in listed if not floors or depth in floors])
    return here or tuple([index for index, _ in listed])


class Stores:
    def __init__(self, pack: Pack, relics: tuple[Item, ...]) -> None:
        self.pack = pack
        self.kinds: list[RoomKind] = []
        self._uses: dict[str, Listed] = {}
        self._add_rooms(pack.entries("rooms"), _USES)
        if missing := tuple(use for use in _USES if use not in self._uses):
            self._add_rooms(pack.built_in_entries("rooms"), missing)

        self.beasts = read_bestiary(pack.entries("bestiary"), pack.numbers, pack.gallery)
        for boss in (True, False):
            if all(beast.boss != boss for beast in self.beasts):
                built_in = read_bestiary(pack.built_in_entries("bestiary"), pack.numbers, pack.gallery)
                self.beasts += [beast for beast in built_in if beast.boss == boss]

        self._loot = read_loot(pack.entries("loot"))
        for kind in LOOT_KINDS:
            if all(gear.item.kind != kind for gear in self._loot):
                self._loot += [gear for gear in read_loot(pack.built_in_entries("loot")) if gear.item.kind == kind]

        self._loot = [self._renamed(gear) for gear in self._loot]
        self._pieces: list[tuple[Plan, frozenset[int]]] = []
        common = [(index, beast.monster) for index, beast in enumerate(self.beasts) if not beast.boss]
        names = Names.of(common, [*relics, *(gear.item for gear in self._loot)])
        for source in pack.sources("pieces"):
            if drawn := read_piece(source, pack.gallery, names):
                sites = tuple(replace(site, kind=site.kind + len(self.kinds)) for site in drawn.plan.sites)
                self._pieces.append((replace(drawn.plan, sites=sites), drawn.floors))
                self.kinds += drawn.kinds

    def _renamed(self, gear: Gear) -> Gear:
        """A flask is named for what it holds, so it follows the pack's word for oil."""
        if gear.item.kind != "flask":
            return gear
        return replace(gear, item=replace(gear.item, name=self.pack.numbers.item_name("delve", gear.item.name)))

    def _add_rooms(self, entries: list[Entry], wanted: tuple[str, ...]) -> None:
        for entry in entries:
            kind = read_room(entry, self.pack.gallery, entry.choice("place", _PLACES, "anywhere"))
            use: str = kind.place
            if kind.place == "anywhere":
                use = "find" if kind.loot or kind.interact else "plain"
            elif kind.place in ("loft", "cellar") and (kind.loot or kind.interact):
                use = f"{kind.place} find"
            hints = any(offer and offer.gives.hint for offer in (kind.loot, kind.interact))
            if hints != (use == "note"):
                entry.error("place", 'A room gives a hint if, and only if, it has "place: note".')
            floors = entry.floors()
            entry.finish()
            if use in wanted:
                self._uses.setdefault(use, []).append((len(self.kinds), floors))
                self.kinds.append(kind)

    def rooms(self, depth: int) -> tuple[tuple[str, tuple[int, ...]], ...]:
        return tuple((use, _for_floor(self._uses[use], depth)) for use in _USES)

    def monsters(self, depth: int, threat: int) -> tuple[int, ...]:
        """The floor's monsters of this threat or, if no monster has it, of the nearest threat."""
        common = [(index, beast) for index, beast in enumerate(self.beasts) if not beast.boss]
        gap = min(abs(beast.monster.threat - threat) for _, beast in common)
        return _for_floor([(i, b.floors) for i, b in common if abs(b.monster.threat - threat) == gap], depth)

    def boss(self, depth: int) -> int:
        return _for_floor([(index, beast.floors) for index, beast in enumerate(self.beasts) if beast.boss], depth)[0]

    def loot(self, depth: int) -> tuple[Item, ...]:
        by_kind = (
            [(i, gear.floors) for i, gear in enumerate(self._loot) if gear.item.kind == kind] for kind in LOOT_KINDS
        )
        return tuple(self._loot[index].item for listed in by_kind for index in _for_floor(listed, depth))

    def pieces(self, depth: int) -> tuple[Plan, ...]:
        return tuple(plan for plan, floors in self._pieces if not floors or depth in floors)
