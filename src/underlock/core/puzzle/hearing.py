"""A hearing makes the clue for a room: which rooms it takes in, their weights, and how the total is shown.

A hearing is an entry in a table. Its pattern gives the rooms and weights, and it names one of the `REACHES` and one of
the `SHOWINGS`. A new kind of either is one function here, and nothing else needs to know of it.
"""

from collections.abc import Callable, Sequence

from msgspec import Struct

from underlock.core.puzzle.grid import RELATED, Relation, Shape, bit
from underlock.core.space import Direction
from underlock.core.stored import Stored

Terms = tuple[tuple[int, int], ...]  # cells with their weights


class Hearing(Stored, frozen=True, cache_hash=True):
    name: str
    text: str  # one sentence that explains it
    pattern: tuple[tuple[int, int, int], ...]  # steps east, steps south, and a weight
    reach: str = "through walls"
    shown: str = "exact"
    figure: int = 0  # the number in the way of showing, if it has one
    turns: bool = False  # the pattern is drawn with the way on to the east, and turns with it
    counts: bool = False  # each monster adds 1, and not its voice
    tiles: str = ""  # the name of the special rooms that some hearings have, such as marble
    tile_share: int = 0  # per cent of the rooms
    tile_weight: int = 1  # multiplies the weight of such a room
    tiles_count: bool = False  # from such a room, each monster adds 1
    voices: tuple[tuple[int, int], ...] = ()  # threats that have another voice under this hearing
    grades: tuple[int, ...] = ()  # those that a floor can be made to
    trick: str = ""  # a word of advice on how to reason under it

    def counts_from(self, tiled: bool) -> bool:
        """Whether a room, which may be a special one, counts heads."""
        return self.counts or (self.tiles_count and tiled)


USUAL_ROOMS: dict[Relation, str] = {
    "beside": "the four rooms to the north, south, east and west",
    "around": "the eight rooms around",
    "cross": "the two nearest rooms in each of the four directions",
}


def usual_hearing(relation: Relation) -> Hearing:
    """How a hero hears on a floor that names no hearing of its own."""
    pattern = tuple([(dx, dy, 1) for dx, dy in RELATED[relation]])
    text = f"A room hears {USUAL_ROOMS[relation]}."
    return Hearing("sides" if relation == "beside" else relation, text, pattern, grades=(1, 2, 3, 4, 5))


class Acoustics(Struct, frozen=True):
    """All of a floor that a hearing may depend on."""

    shape: Shape
    ways: Sequence[int]  # for each cell, the mask of those that it opens into
    wards: int = 0
    tiles: int = 0
    draught: Direction | None = None

    def carries(self, cell: int) -> int:
        """Where sound goes from a cell. A ward's bricks are thin, so it is heard from any side."""
        return self.ways[cell] | (0 if self.wards & bit(cell) else self.shape.reach["beside"][cell] & self.wards)


# Each reach is given a listening cell and an offset of the pattern. It returns the cell that is heard there, if any.


def _through_walls(floor: Acoustics, cell: int, dx: int, dy: int) -> int | None:
    x, y, z = floor.shape.at[cell]
    return floor.shape.cells.get((x + dx, y + dy, z))


def _along_passages(floor: Acoustics, cell: int, dx: int, dy: int) -> int | None:
    """Only if there is a walk to it with no detour."""
    other = _through_walls(floor, cell, dx, dy)
    if other is None or not (dx or dy):
        return other
    east, south = (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)
    for back_x, back_y in ((dx - east, dy), (dx, dy - south)):
        before = _through_walls(floor, cell, back_x, back_y)
        joined = before is not None and before != other and floor.carries(before) & bit(other)
        if joined and _along_passages(floor, cell, back_x, back_y) is not None:
            return other
    return None


def _round_the_edges(floor: Acoustics, cell: int, dx: int, dy: int) -> int | None:
    """What runs off one edge of the floor comes back on at the edge opposite."""
    shape = floor.shape
    x, y, z = shape.at[cell]
    return shape.cells.get(((x + dx) % shape.width, (y + dy) % shape.height, z))


REACHES: dict[str, Callable[[Acoustics, int, int, int], int | None]] = {
    "through walls": _through_walls,
    "along passages": _along_passages,
    "round the edges": _round_the_edges,
}


def turned(hearing: Hearing, draught: Direction | None) -> list[tuple[int, int, int]]:
    """The pattern as it lies on a floor whose way on is on this side."""
    east, south = {"south": (0, 1), "west": (-1, 0), "north": (0, -1)}.get(draught or "", (1, 0))
    if not hearing.turns:
        east, south = 1, 0
    return [(dx * east - dy * south, dx * south + dy * east, weight) for dx, dy, weight in hearing.pattern]


def earshot(hearing: Hearing, floor: Acoustics) -> list[Terms]:
    """For each cell, the cells that it hears, in order, with their weights."""
    pattern = turned(hearing, floor.draught)
    return [_heard(hearing, pattern, floor, cell) for cell in range(len(floor.shape.at))]


def heard_in(hearing: Hearing, floor: Acoustics, cell: int) -> Terms:
    return _heard(hearing, turned(hearing, floor.draught), floor, cell)


def _heard(hearing: Hearing, pattern: Sequence[tuple[int, int, int]], floor: Acoustics, cell: int) -> Terms:
    reach, heard = REACHES[hearing.reach], {}
    for dx, dy, weight in pattern:
        if (other := reach(floor, cell, dx, dy)) is not None and other != cell:
            heard[other] = weight * (hearing.tile_weight if floor.tiles & bit(other) else 1)
    return tuple(sorted(heard.items()))


class Reading(Struct, frozen=True):
    """What a way of showing has to go on."""

    total: int
    low: int  # the least and the most that the rooms could make, whatever lives in them
    high: int
    figure: int
    leans: bool  # a hidden coin that was tossed for this room


# Each way of showing returns every total that the player must allow for. The true one is always among them.


def _out_by_one(reading: Reading) -> Sequence[int]:
    """The number that is heard is one more or one less than the truth, so there are two totals, two apart."""
    total = reading.total
    upward = total + 2 <= reading.high if reading.leans else total - 2 < reading.low
    return [each for each in ((total, total + 2) if upward else (total - 2, total)) if each <= reading.high]


def _up_to(reading: Reading) -> Sequence[int]:
    return (
        [reading.total] if reading.total < reading.figure else range(max(reading.low, reading.figure), reading.high + 1)
    )


def _odd_or_even(reading: Reading) -> Sequence[int]:
    return range(reading.low + (reading.total - reading.low) % 2, reading.high + 1, 2)


SHOWINGS: dict[str, Callable[[Reading], Sequence[int]]] = {
    "exact": lambda reading: [reading.total],
    "out by one": _out_by_one,
    "up to N": _up_to,
    "odd or even": _odd_or_even,
}


def totals_shown(hearing: Hearing, total: int, limits: tuple[int, int], leans: bool) -> tuple[int, ...]:
    return tuple(SHOWINGS[hearing.shown](Reading(total, *limits, hearing.figure, leans)))
