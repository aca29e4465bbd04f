"""The three things that are written as a plan: a maze, an escape and a set piece."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from underlock.content.locks import read_locks
from underlock.content.pictures import INKS, Gallery
from underlock.content.plans import Layout
from underlock.content.proof import prove
from underlock.content.reading.entries import Entry, folded, labelled, nearest, read_entries
from underlock.content.reading.figures import is_figure
from underlock.content.reading.source import Source
from underlock.content.rooms import read_room
from underlock.core.model.ruleset import Passage, Plan, Site
from underlock.core.model.things import Item, Monster, RoomKind
from underlock.core.space import COMPASS, DIRECTIONS, toward
from underlock.text import excerpt, harmless

MAX_PIECE = 3  # rooms on a side


class Drawn(Struct, frozen=True):
    """A plan, whose sites count into its own room kinds."""

    plan: Plan
    kinds: tuple[RoomKind, ...]
    floors: frozenset[int] = frozenset()


class Names(Struct, frozen=True):
    """What a set piece can ask for by name. The names are folded."""

    monsters: dict[str, tuple[int, int]]  # the threat, and the place in `Ruleset.monsters`
    items: dict[str, Item]

    @staticmethod
    def of(monsters: Iterable[tuple[int, Monster]], items: Iterable[Item]) -> "Names":
        by_name = {folded(monster.name): (monster.threat, index) for index, monster in monsters}
        return Names(by_name, {folded(item.name): item for item in items})


def _split(source: Source, heading: str) -> tuple[Entry, list[Entry]]:
    """The entry that speaks for the whole file, which may be left out, and the others."""
    entries = read_entries(source)
    head = next((entry for entry in entries if folded(entry.name) == heading), Entry(source, 1, heading))
    if entries == [head]:
        source.error(head.line, "There are no rooms. Each begins with its [Name].")
    return head, [entry for entry in entries if entry is not head]


def _plan(head: Entry, rooms: list[Entry], sites: list[Site], passages: tuple[Passage, ...], start: int) -> Plan:
    title = head.text("title", harmless(head.source.path.stem))
    plan = Plan(title, tuple(sites), passages, start, head.choice("colour", INKS, "stone"), head.text("intro"))
    for entry in (head, *rooms):
        entry.finish()
    return plan


def read_maze(source: Source, gallery: Gallery) -> Drawn | None:
    head, entries = _split(source, "maze")
    described = labelled(entries, "thing")
    skipped = set(described.values())
    rooms = [entry for entry in entries if entry not in skipped]
    if not rooms:
        if entries:
            source.error(None, "There are no rooms. Each begins with its [Name].")
        return None
    texts = {name: entry.text("text") for name, entry in described.items()}
    made: dict[str, Item] = {}

    def thing(name: str) -> Item:
        return made.setdefault(folded(name), Item(name, "treasure", 0, texts.get(folded(name), "")))

    kinds = tuple(read_room(room, gallery, "exit" if room.field("exit") else "anywhere", thing) for room in rooms)
    layout = Layout(rooms, DIRECTIONS)
    for room in filter(lambda room: room.field("door"), rooms):
        room.error("door", 'In a maze a door hangs in a way, so say which, as in "east door: combo".')
    start = layout.index.get(folded(head.text("start", rooms[0].name)))
    if start is None:
        head.error("start", f"There is no room called {excerpt(head.text('start'))} to start in.")
    at = layout.positions(start or 0)
    kinds = tuple(replace(kind, barriers=each) for kind, each in zip(kinds, layout.barriers(thing), strict=True))
    prove(rooms, kinds, layout.ways, start or 0)
    given = [folded(item.name) for kind in kinds for o in (kind.loot, kind.interact) if o for item in o.gives.things]
    for name in described.keys() - given:
        message = f"Nothing gives [{described[name].name}], so it is never seen. {nearest(name, given)}"
        described[name].warn("", message.rstrip())
    sites = [Site(at.get(room, (0, 0, 0)), room) for room in range(len(rooms))]
    return Drawn(_plan(head, entries, sites, layout.passages(), start or 0), kinds)


def read_escape(source: Source, gallery: Gallery) -> Drawn | None:
    head, rooms = _split(source, "escape")
    if len(rooms) == 1:
        rooms[0].error("", "An escape needs a room with a door, and then a room to come out in.")
    if len(rooms) < 2:
        return None
    kinds = [
        RoomKind(room.name, room.text("text"), gallery.of(room, "any room"), "lobby", faces_door=True)
        for room in rooms[:-1]
    ]
    last = rooms[-1]
    picture, ending = gallery.of(last, "any exit"), last.text("exit", "Congratulations! You are out.")
    kinds.append(RoomKind(last.name, last.text("text"), picture, "outside", ending=ending))
    passages = tuple(Passage(n, n + 1, read_locks(room, "door", "any")) for n, room in enumerate(rooms[:-1]))
    for room, passage in zip(rooms, passages, strict=False):
        if not passage.locks:
            room.error("door", f"[{room.name}] needs a kind of door.")
    sites = [Site((room, 0, 0), room) for room in range(len(rooms))]
    return Drawn(_plan(head, rooms, sites, passages, 0), tuple(kinds))


def read_piece(
    source: Source, gallery: Gallery, names: Names, floors_of: Callable[[Entry], frozenset[int]] = Entry.floors
) -> Drawn | None:
    head, rooms = _split(source, "piece")
    if not rooms:
        return None
    kinds = tuple(read_room(room, gallery, "anywhere", named=names.items) for room in rooms)
    layout = Layout(rooms, COMPASS, piece=True)
    at = layout.positions(0)
    if any(max(pos) >= MAX_PIECE for pos in at.values()):
        head.error("", f"A set piece must fit within {MAX_PIECE} by {MAX_PIECE} rooms.")
    if not any(layout.openings):
        head.error("", 'A set piece needs a way in, such as "west: outside".')
    sites = []
    for room, entry in enumerate(rooms):
        here = at.get(room, (0, 0, 0))
        for direction in layout.openings[room]:
            if toward(here, direction) in at.values():
                entry.error(direction, f"Another room of the piece lies {direction} of here, not the outside.")
        threat, monster = _dweller(entry, names)
        doors = tuple((way, locks) for way in layout.openings[room] if (locks := read_locks(entry, f"{way} door")))
        sites.append(Site(here, room, threat, tuple(layout.openings[room]), monster, doors))
    floors = floors_of(head)
    return Drawn(_plan(head, rooms, sites, layout.passages(), 0), kinds, floors)


def _dweller(entry: Entry, names: Names) -> tuple[int, int | None]:
    """A room's threat, and its monster if that is given by name."""
    name = entry.text("monster")
    if not name or is_figure(name):
        return entry.number("monster", 0, 0, 3), None
    if folded(name) not in names.monsters:
        advice = nearest(folded(name), names.monsters) or "Give a threat from 1 to 3, or a name from the bestiary."
        entry.error("monster", f"There is no monster called {excerpt(name)}, or it is a boss. {advice}")
    return names.monsters.get(folded(name), (0, None))
