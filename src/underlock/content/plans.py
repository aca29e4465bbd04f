"""Rooms that name their neighbours. Positions follow from the ways, so nothing has to be lined up."""

from underlock.content.goods import Things
from underlock.content.grids import MAX_SIDE
from underlock.content.locks import read_locks
from underlock.content.reading.entries import Entry, folded
from underlock.content.rooms import read_needs
from underlock.core.model.ruleset import DoorSpec, Passage
from underlock.core.model.things import Barrier
from underlock.core.space import DIRECTIONS, OPPOSITE, Direction, Pos, toward
from underlock.text import excerpt


class Layout:
    """The ways between some rooms, and where that puts each of them."""

    def __init__(self, rooms: list[Entry], directions: tuple[Direction, ...], *, piece: bool = False) -> None:
        self.rooms = rooms
        self.index = {folded(entry.name): number for number, entry in enumerate(rooms)}
        self.ways: list[dict[Direction, int]] = [{} for _ in rooms]
        self.openings: list[list[Direction]] = [[] for _ in rooms]
        self._locks: dict[frozenset[int], tuple[DoorSpec, ...]] = {}
        for room, entry in enumerate(rooms):
            for direction in directions:
                target = entry.text(direction)
                if piece and folded(target) == "outside":
                    self.openings[room].append(direction)
                elif target:
                    self._join(room, direction, target)
        for room in range(len(rooms)):
            for direction in directions:
                self._hang(room, direction)

    def _join(self, room: int, direction: Direction, target: str) -> None:
        entry, other = self.rooms[room], self.index.get(folded(target))
        if other is None:
            entry.error(direction, f"There is no room called {excerpt(target)}.")
        elif other == room:
            entry.error(direction, f"[{entry.name}] cannot lead to itself.")
        else:
            for a, way, b in ((room, direction, other), (other, OPPOSITE[direction], room)):
                if (taken := self.ways[a].setdefault(way, b)) != b:
                    names = [self.rooms[number].name for number in (a, taken, b)]
                    entry.error(direction, f"The way {way} from {names[0]} leads to both {names[1]} and {names[2]}.")

    def _hang(self, room: int, direction: Direction) -> None:
        entry, key = self.rooms[room], f"{direction} door"
        if direction not in self.openings[room] and (locks := read_locks(entry, key)):
            if direction not in self.ways[room]:
                entry.error(key, f'The door leads nowhere. Add a line such as "{direction}: Name of a room".')
            elif self._locks.setdefault(frozenset((room, self.ways[room][direction])), locks) != locks:
                entry.error(key, "This passage has a different door at its other end.")

    def passages(self) -> tuple[Passage, ...]:
        pairs = dict.fromkeys((a, b) for a, ways in enumerate(self.ways) for b in ways.values() if a < b)
        return tuple(Passage(a, b, self._locks.get(frozenset((a, b)), ())) for a, b in pairs)

    def barriers(self, things: Things) -> list[tuple[Barrier, ...]]:
        """The barriers of each room. A way is barred from both of its ends, so no hero can be shut in behind it."""
        found: list[dict[Direction, Barrier]] = [{} for _ in self.rooms]
        for room, entry in enumerate(self.rooms):
            for direction in DIRECTIONS:
                key, other = f"{direction} needs", self.ways[room].get(direction)
                needs, hints = read_needs(entry, direction, things, "The way is barred. You need")
                if needs and other is None:
                    entry.error(
                        key, f'There is no way {direction} to bar. Add a line such as "{direction}: Name of a room".'
                    )
                elif needs and other is not None:
                    found[room][direction] = Barrier(direction, needs, hints)
                    back = found[other].setdefault(OPPOSITE[direction], Barrier(OPPOSITE[direction], needs, hints))
                    if set(back.needs) != set(needs):
                        entry.error(key, "This passage needs other things at its other end.")
        exits = [read_needs(entry, "exit", things, "The exit is barred. You need") for entry in self.rooms]
        return [
            (*ways.values(), *([Barrier("exit", *out)] if out[0] else []))
            for ways, out in zip(found, exits, strict=True)
        ]

    def positions(self, start: int) -> dict[int, Pos]:
        """Where each room that can be reached lies, with the least column and row at 0."""
        at: dict[int, Pos] = {start: (0, 0, 0)}
        standing = {at[start]: start}
        queue = [start]
        for room in queue:
            for direction, other in self.ways[room].items():
                there, name = toward(at[room], direction), self.rooms[other].name
                if other not in at:
                    at[other] = there
                    queue.append(other)
                    if (rival := standing.setdefault(there, other)) != other:
                        self._fault(room, direction, f"{name} would be in the same place as {self.rooms[rival].name}.")
                elif at[other] != there and direction in self.rooms[room].fields:
                    self._fault(room, direction, f"The other ways put {name} elsewhere: this loop does not close.")
        for room, entry in enumerate(self.rooms):
            if room not in at:
                entry.error("", f"{entry.name} cannot be reached from {self.rooms[start].name}: no way leads to it.")
        xs, ys = [pos[0] for pos in at.values()], [pos[1] for pos in at.values()]
        left, top = min(xs), min(ys)
        if max(max(xs) - left, max(ys) - top) >= MAX_SIDE:
            self.rooms[start].error("", f"The rooms spread past the limit of {MAX_SIDE} by {MAX_SIDE}.")
        return {room: (x - left, y - top, z) for room, (x, y, z) in at.items()}

    def _fault(self, room: int, direction: Direction, message: str) -> None:
        """Report at whichever end wrote the way."""
        if direction not in self.rooms[room].fields:
            room, direction = self.ways[room][direction], OPPOSITE[direction]
        self.rooms[room].error(direction, message)
