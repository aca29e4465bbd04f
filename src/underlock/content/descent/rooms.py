"""The descent's rooms: its own, and the delve's with their offers brought down to its smaller numbers."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from underlock.content.descent.library import Library
from underlock.content.discover import DESCENT
from underlock.content.mazes import Names, read_piece
from underlock.content.reading.entries import Entry, folded
from underlock.content.reading.report import Report
from underlock.content.reading.source import Source
from underlock.content.rooms import read_room
from underlock.core.model.ruleset import Plan
from underlock.core.model.things import Goods, Offer, Place, RoomKind

_USES = ("plain", "find", "guarded", "note", "start", "stair", "vault", "lair", "exit", "landmark")
_PLACES: tuple[Place, ...] = (
    "anywhere",
    "guarded",
    "note",
    "start",
    "stair",
    "vault",
    "lair",
    "exit",
    "landmark",
    "ward",
)
_UNSOLD = ("armor", "treasure", "relic")  # the descent has no armor or treasure, and its relics are chosen

Listed = list[tuple[int, frozenset[int]]]


def _use_of(kind: RoomKind) -> str:
    if kind.place == "anywhere":
        return "find" if kind.loot or kind.interact else "plain"
    return kind.place


def _gives_unsold(kind: RoomKind) -> bool:
    return any(draw in _UNSOLD for offer in (kind.loot, kind.interact) if offer for draw in offer.gives.draws)


def ward_room(library: Library) -> RoomKind:
    """The pack's own room for a ward, or else the built-in one."""
    entries = library.pack.own_entries("descent rooms") + library.pack.built_in_entries("descent rooms")
    return read_room(next(entry for entry in entries if folded(entry.text("place")) == "ward"), library.gallery, "ward")


class Rooms:
    def __init__(self, library: Library, names: Names) -> None:
        self._library, numbers = library, library.numbers.game(DESCENT)
        self._percent = {
            what: numbers.percent(f"borrowed {what.replace('_', ' ')}") for what in ("hp", "max_hp", "oil", "gold")
        }
        self._scrap = numbers.number("borrowed treasure")
        self.kinds: list[RoomKind] = []
        self._own: dict[str, Listed] = {}  # by the descent's floors
        self._borrowed: dict[str, Listed] = {}  # by the delve's depths
        pack = library.pack
        self._add_own(library.entries("rooms"), _USES)
        self._borrow(pack.borrowed_entries("rooms"), _USES)
        if missing := tuple(use for use in _USES if use not in self._own and use not in self._borrowed):
            self._add_own(pack.built_in_entries("descent rooms"), missing)
            self._borrow(pack.built_in_entries("rooms"), missing)
        self._own_pieces: dict[Plan, Source] = {}
        self._pieces = list(self._read_pieces(names))

    def _add(self, table: dict[str, Listed], kind: RoomKind, floors: frozenset[int], wanted: tuple[str, ...]) -> None:
        if _use_of(kind) in wanted:
            table.setdefault(_use_of(kind), []).append((len(self.kinds), floors))
            self.kinds.append(kind)

    def _add_own(self, entries: list[Entry], wanted: tuple[str, ...]) -> None:
        for entry in self._library.with_looks(entries, "rooms"):
            kind = read_room(entry, self._library.gallery, entry.choice("place", _PLACES, "anywhere"))
            if _gives_unsold(kind) and kind.place != "vault":
                entry.error("", "In the descent only a vault gives a relic, and nothing gives armor or treasure.")
            self._add(self._own, kind, self._library.floors_of(entry), wanted)
            entry.finish()

    def _borrow(self, entries: list[Entry], wanted: tuple[str, ...]) -> None:
        for entry in entries:
            if (place := folded(entry.text("place", "anywhere"))) in _PLACES:
                kind = read_room(entry, self._library.gallery, entry.among("place", place, _PLACES))
                if kind.place == "vault" or not _gives_unsold(kind):
                    self._add(self._borrowed, self._scaled(kind), entry.floors(), wanted)

    def _scaled(self, kind: RoomKind) -> RoomKind:
        def goods(given: Goods) -> Goods:
            amounts = {what: -(-getattr(given, what) * percent // 100) for what, percent in self._percent.items()}
            amounts["gold"] += self._scrap * sum(draw in _UNSOLD for draw in given.draws)
            return replace(given, draws=tuple(draw for draw in given.draws if draw not in _UNSOLD), **amounts)

        loot, interact = (
            o and replace(o, gives=goods(o.gives), costs=goods(o.costs)) for o in (kind.loot, kind.interact)
        )
        return replace(kind, loot=loot, interact=interact)

    def _read_pieces(self, names: Names) -> Iterator[tuple[Plan, frozenset[int]]]:
        pack = self._library.pack
        ours = pack.own.get("descent pieces", [])
        for source in [*([] if pack.replaces("descent pieces") else pack.borrowed("pieces")), *ours]:
            own = source in ours
            floors_of = self._library.floors_of if own else Entry.floors
            # A set piece from the delve may name a monster or an item that only the delve has. The descent then leaves
            # it out.
            report = source.report if own else Report()
            drawn = read_piece(source.reporting_to(report), self._library.gallery, names, floors_of)
            if drawn and (own or not report.errors):
                sites = tuple(replace(site, kind=site.kind + len(self.kinds)) for site in drawn.plan.sites)
                self.kinds += drawn.kinds if own else map(self._scaled, drawn.kinds)
                plan = replace(drawn.plan, sites=sites)
                self._own_pieces |= {plan: source} if own else {}
                yield plan, drawn.floors

    def pieces(self, floor: int, like: int) -> tuple[Plan, ...]:
        """The descent's own pieces name its floors, and borrowed ones number the delve's."""
        return tuple(
            plan
            for plan, floors in self._pieces
            if not floors or (floor if plan in self._own_pieces else like) in floors
        )

    def report_unused_pieces(self, used: list[Plan]) -> None:
        for plan, source in self._own_pieces.items():
            if plan not in used:
                source.warn(None, "The piece never appears: none of its floors has the monsters that it names.")

    @cached_property
    def _ward(self) -> RoomKind:
        return ward_room(self._library)

    def pools(self, floor: int, like: int, prize: Goods, wards: bool) -> tuple[tuple[str, tuple[int, ...]], ...]:
        """For each use, the kinds that serve it on this floor. `like` is the floor of the delve whose rooms it has."""
        pools = {}
        for use in _USES:
            own, borrowed = self._own.get(use, []), self._borrowed.get(use, [])
            here = [index for index, floors in own if not floors or floor in floors]
            if not here or use in ("plain", "find", "guarded"):
                here += [index for index, floors in borrowed if not floors or like in floors]
            pools[use] = tuple(here or [index for index, _ in own + borrowed])
        # Each floor's vault holds that floor's prize.
        vault = self.kinds[pools["vault"][0]]
        loot = replace(vault.loot or Offer("Open the casket", stated=True), gives=prize)
        pools["vault"] = (len(self.kinds),)
        self.kinds.append(replace(vault, loot=loot))
        if wards:
            pools["ward"] = (len(self.kinds),)
            self.kinds.append(self._ward)
        return tuple(pools.items())
