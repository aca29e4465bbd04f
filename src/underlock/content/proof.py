"""Proof that a maze can be finished, and that every thing that it needs can be had.

Ways and their barriers work in both directions, doors always open and things are never used up. So taking an offer
never does harm, unless it closes the other offer of its room. Only those choices have to be tried both ways.
"""

from collections.abc import Container

from msgspec import Struct

from underlock.content.reading.entries import Entry, nearest
from underlock.core.model.things import Offer, RoomKind
from underlock.core.space import DIRECTIONS, Direction
from underlock.text import listed

_MOST_TRIES = 2000
Ways = list[dict[Direction, int]]  # for each room


class _Walk(Struct):
    rooms: set[int]
    held: set[str]
    open_choices: list[int]  # rooms in which either offer could be taken, and neither has been


def _offers(kind: RoomKind) -> dict[str, Offer]:
    return {verb: offer for verb, offer in (("loot", kind.loot), ("interact", kind.interact)) if offer}


def _needs(kind: RoomKind) -> dict[str, tuple[str, ...]]:
    """The things that a room's offers and ways need, keyed by the word that comes before "needs" in the file."""
    return {verb: offer.needs for verb, offer in _offers(kind).items()} | {b.way: b.needs for b in kind.barriers}


class _Maze:
    def __init__(self, kinds: tuple[RoomKind, ...], ways: Ways, start: int) -> None:
        self._kinds, self._ways, self._start = kinds, ways, start
        needed = {name for kind in kinds for names in _needs(kind).values() for name in names}
        # A choice matters only if both of its sides give something that is needed.
        self.dilemmas = {
            room
            for room, kind in enumerate(kinds)
            if kind.either and sum(any(t.name in needed for t in o.gives.things) for o in _offers(kind).values()) == 2
        }
        self.tries = 0

    def walk(self, closed: Container[tuple[int, str]], undecided: Container[int] = ()) -> _Walk:
        """All that can be reached without the closed offers, and without either offer of the undecided rooms."""
        done = _Walk({self._start}, set(), [])
        waiting: dict[str, list[tuple[int, str]]] = {}
        queue = [(self._start, what) for what in self._things_to_do(self._start)]
        for room, what in queue:
            kind = self._kinds[room]
            if lacking := [name for name in _needs(kind).get(what, ()) if name not in done.held]:
                waiting.setdefault(lacking[0], []).append((room, what))
            elif what in DIRECTIONS:
                if (other := self._ways[room][what]) not in done.rooms:
                    done.rooms.add(other)
                    queue += [(other, what) for what in self._things_to_do(other)]
            elif room in undecided:
                done.open_choices.append(room)
            elif (room, what) not in closed:
                for thing in _offers(kind)[what].gives.things:
                    done.held.add(thing.name)
                    queue += waiting.pop(thing.name, [])
        return done

    def _things_to_do(self, room: int) -> list[str]:
        return [*self._ways[room], *_offers(self._kinds[room])]

    def can_leave(self, done: _Walk, exit_room: int) -> bool:
        return exit_room in done.rooms and done.held >= set(_needs(self._kinds[exit_room]).get("exit", ()))

    def can_be_finished(self, exit_room: int) -> bool:
        """Whether some set of choices reaches the exit. The search gives up after `_MOST_TRIES` sets."""
        stack: list[dict[int, str]] = [{}]  # for each room that has been decided, the offer that was closed
        while stack and self.tries < _MOST_TRIES:
            self.tries += 1
            closed = stack.pop()
            done = self.walk(closed.items(), self.dilemmas - closed.keys())
            if self.can_leave(done, exit_room):
                return True
            if done.open_choices and self.can_leave(self.walk(closed.items()), exit_room):
                stack += [closed | {done.open_choices[0]: verb} for verb in ("loot", "interact")]
        return False


def prove(rooms: list[Entry], kinds: tuple[RoomKind, ...], ways: Ways, start: int) -> None:
    maze = _Maze(kinds, ways, start)
    most = maze.walk(())  # as if both sides of every choice could be had
    _prove_needs(rooms, kinds, maze, most)
    exits = [room for room, kind in enumerate(kinds) if kind.place == "exit"]
    for room in exits[1:]:
        rooms[room].error("exit", f"A second exit: {kinds[exits[0]].name} is one, and a maze has only one.")
    for room, entry in enumerate(rooms):
        if room not in exits and "exit needs" in entry.fields:
            entry.error("exit needs", 'This room is not the exit: it has no "exit:" line.')
    if not exits:
        rooms[0].source.error(None, 'The maze cannot be finished: no room has an "exit:" line.')
    elif exits[0] not in most.rooms:
        rooms[exits[0]].error("exit", f"The maze cannot be finished: {kinds[exits[0]].name} cannot be reached.")
    elif not maze.can_leave(most, exits[0]):
        rooms[exits[0]].error("exit needs", "The maze cannot be finished: what its exit needs cannot be had.")
    elif not maze.can_be_finished(exits[0]):
        where = listed([kinds[room].name for room in sorted(maze.dilemmas)[:5]])
        why = (
            "there are too many choices to prove it" if maze.tries >= _MOST_TRIES else "it needs both sides of a choice"
        )
        rooms[exits[0]].error("exit", f"The maze cannot be finished: {why}. See {where}.")


def _prove_needs(rooms: list[Entry], kinds: tuple[RoomKind, ...], maze: _Maze, most: _Walk) -> None:
    sources = {thing.name: kind for kind in kinds for offer in _offers(kind).values() for thing in offer.gives.things}
    for room, (entry, kind) in enumerate(zip(rooms, kinds, strict=True)):
        for what, names in _needs(kind).items():
            key = f"{what} needs"
            for name in names if key in entry.fields else ():  # a barrier is reported at the end that wrote it
                source, rival = sources.get(name), {"loot": "interact", "interact": "loot"}.get(what)
                if name not in most.held:
                    why = f"it is in {source.name}, where it cannot be got first" if source else "no room gives it"
                    advice = (
                        ""
                        if source
                        else " Put a comma between two things."
                        if " and " in name
                        else f" {nearest(name, sources)}".rstrip()
                    )
                    entry.error(key, f"{name} is needed here but cannot be reached: {why}.{advice}")
                elif kind.either and rival and name not in maze.walk([(room, rival)]).held:
                    entry.error(key, f"{name} comes only by the other choice here, which closes this one.")
                elif source and source.either:
                    entry.warn("", f"{name} is needed here, and the other choice in {source.name} loses it.")
