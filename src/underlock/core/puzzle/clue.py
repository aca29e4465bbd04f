"""The one form of every clue: over these rooms, the sum of weight times voice is one of these totals.

The arithmetic that a map does for the player is here too. It reads the record alone, so it is right for any hearing.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from msgspec import Struct

from underlock.core.puzzle.grid import room_name
from underlock.core.space import Pos
from underlock.text import listed

Voices = tuple[int, ...]  # what each value adds to a noise, beginning with 0 for no monster
PLAIN_VOICES: Voices = (0, 1, 2, 3)
NOISE = "noise"


class Heard(Struct, frozen=True):
    at: Pos
    weight: int = 1


class Clue(Struct, frozen=True, cache_hash=True):
    at: Pos  # where it was heard
    rooms: tuple[Heard, ...]
    totals: tuple[int, ...]  # in rising order, with the slain and the caught still counted
    source: str = NOISE  # or the name of what gave it
    counts: bool = False  # each monster adds 1, and not its voice

    @property
    def name(self) -> str:
        return room_name(self.at) if self.source == NOISE else f"the {self.source} at {room_name(self.at)}"

    def adds(self, voices: Voices) -> Voices:
        """What each value adds to this clue, before its room's weight."""
        return heads(voices) if self.counts else voices


def heads(voices: Voices) -> Voices:
    return (0, *[1] * (len(voices) - 1))


def bounds(weights: Iterable[int], adds: Voices) -> tuple[int, int]:
    """The least and the most that rooms of these weights could make."""
    low = high = 0
    quietest, loudest = min(adds), max(adds)
    for weight in weights:
        low += weight * (quietest if weight > 0 else loudest)
        high += weight * (loudest if weight > 0 else quietest)
    return low, high


class Remainder(Struct, frozen=True):
    """What is left of a clue once some of its rooms are known."""

    rooms: tuple[Heard, ...]  # those that are not known
    totals: tuple[int, ...]  # what they may make. It is empty if the known rooms cannot be right.
    low: int  # the least and the most that such rooms could ever make
    high: int
    silent: bool  # there can be no monster in any of them

    @property
    def figure(self) -> str:
        """As short as a map needs it: 3, 2/4, 1-3, 5+ or odd."""
        return spoken(self.totals, self.high, short=True)

    @property
    def words(self) -> str:
        return spoken(self.totals, self.high)


def remainder(clue: Clue, voices: Voices, known: Mapping[Pos, int]) -> Remainder:
    """`known` gives the values of some rooms."""
    adds, taken, rooms = clue.adds(voices), 0, []
    for room in clue.rooms:
        if room.at in known:
            taken += room.weight * adds[known[room.at]]
        else:
            rooms.append(room)
    low, high = bounds([room.weight for room in rooms], adds)
    totals = tuple([total - taken for total in clue.totals if low <= total - taken <= high])
    # Nothing left is a silence only if every monster can be heard, and none can cancel another.
    silent = totals == (0,) and not (low and high) and all(adds[1:])
    return Remainder(tuple(rooms), totals, low, high, silent)


def spoken(totals: Sequence[int], most: int | None = None, *, short: bool = False) -> str:
    """A set of totals, in rising order. `most` is the highest that there could have been."""
    if len(totals) < 2:
        return str(totals[0]) if totals else "nothing"
    gaps, first, last = {b - a for a, b in pairwise(totals)}, totals[0], totals[-1]
    if gaps == {1} and last == most:
        return f"{first}+" if short else f"{first} or more"
    if gaps == {1} and (len(totals) > 2 or short) and (first >= 0 or not short):
        return f"{first}-{last}" if short else f"{first} to {last}"
    if gaps == {2} and len(totals) > 2 and most is not None and last >= most - 1 and first <= 1:
        parity = "odd" if first % 2 else "even"
        return parity if short else f"an {parity} number"
    if short:
        return f"{first}/{last}" if len(totals) == 2 else f"{first}..{last}"
    return listed([str(total) for total in totals], "or")


def in_terms(rooms: Sequence[Heard]) -> str:
    """Rooms with their weights: "B1 and twice C2", or as a sum where some are taken away, "C1 + C2 - A1"."""
    if all(room.weight > 0 for room in rooms):
        times = {1: "", 2: "twice "}
        plain_first = sorted(rooms, key=lambda room: room.weight)  # "twice C2 and B1" would seem to double both
        return listed([times.get(room.weight, f"{room.weight} times ") + room_name(room.at) for room in plain_first])
    signs = {1: "+ ", -1: "- "}
    terms = [
        signs.get(room.weight, f"{'+' if room.weight > 0 else '-'} {abs(room.weight)}×") + room_name(room.at)
        for room in sorted(rooms, key=lambda room: room.weight < 0)
    ]
    return " ".join(terms).removeprefix("+ ").replace("- ", "minus ", terms[0][0] == "-")


def map_marks(clues: Sequence[Clue], voices: Voices, known: Mapping[Pos, int], follows: bool) -> dict[Pos, int]:
    """The values that a map writes in without being asked: the rooms that a silence hears are clear, and a
    clue of one room names it.

    With `follows` it also names the only room that could make a noise, and goes on from what it has written.
    """
    marks: dict[Pos, int] = {}
    so_far = dict(known)
    while True:
        unsettled = []
        for clue in clues:
            left = remainder(clue, voices, so_far)
            alone = len(left.rooms) == 1 and (follows or len(clue.rooms) == 1)
            fitting = _fitting(left, clue.adds(voices)) if alone else []
            if left.silent or len(fitting) == 1:
                marks.update({room.at: fitting[0] if fitting else 0 for room in left.rooms})
                so_far.update(marks if follows else {})
            elif left.rooms:
                unsettled.append(clue)
        if not follows or len(unsettled) == len(clues):
            return marks
        clues = unsettled


def _fitting(left: Remainder, adds: Voices) -> list[int]:
    return [value for value, add in enumerate(adds) if left.rooms[0].weight * add in left.totals]
