"""Tiles to turn until oil from the funnel reaches every bolt. Turning one tile, any way round, is one try.

The layout is the funnel's tile, then a tile and a side for each bolt, then the open sides of every tile as bits. The
secret is par. The clue counts the bolts that are oiled. Tiles count from 0 along the rows, and sides as in `SIDES`.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec import Struct

from underlock.core.dice import Dice
from underlock.core.doors.generated import Generated, has_fumbled_enough, members
from underlock.core.doors.pipes_hard import FALSE_LEADS, hard_scramble
from underlock.core.doors.pipes_routes import SIDES, WEST, Plumbing, Route, Tiles, routes, turned, wrong_tiles
from underlock.core.model.facts import Reply
from underlock.core.model.things import Lock
from underlock.core.model.view import DoorView

TURNS = ("", "clockwise", "around", "anticlockwise")
_STRAIGHT, _BEND, _TEE = 0b0101, 0b0011, 0b0111
_DECK = (_STRAIGHT,) * 2 + (_BEND,) * 5 + (_TEE,) * 3
_TILES = {turned(shape, quarters) for shape in _DECK for quarters in range(4)}


class _Grade(NamedTuple):
    columns: int
    rows: int
    bolts: int
    par: int


_GRADES = (_Grade(4, 3, 2, 3), _Grade(5, 4, 2, 4), _Grade(5, 4, 3, 5), _Grade(5, 4, 3, 5), _Grade(5, 4, 3, 6))


class Tile(Struct, frozen=True):
    name: str
    column: int  # from 1 at the west
    row: int  # from 1 at the north
    opens: tuple[str, ...]
    oiled: bool


class Port(Struct, frozen=True):
    """The funnel or a bolt, which lies beyond one side of a tile at the edge."""

    tile: str
    side: str
    oiled: bool


class Twist(Struct, frozen=True):
    option: int
    tile: str
    quarters: int  # clockwise
    opens: tuple[str, ...]  # afterwards


class PipesPuzzle(Struct, frozen=True):
    columns: int
    rows: int
    funnel: Port
    bolts: tuple[Port, ...]
    tiles: tuple[Tile, ...]
    moves: tuple[Twist, ...]


def tile_name(column: int, row: int) -> str:
    return f"{'ABCDE'[column - 1]}{row}"


@cache
def _name(tile: int, columns: int) -> str:
    return tile_name(tile % columns + 1, tile // columns + 1)


@cache
def side_names(tile: int) -> tuple[str, ...]:
    return tuple(SIDES[side] for side in members(tile))


@cache
def _bolt_places(columns: int, rows: int) -> tuple[tuple[int, int], ...]:
    """Down the east edge, then back along the south edge as far as the second column."""
    east = [(row * columns + columns - 1, 1) for row in range(rows)]
    return (*east, *(((rows - 1) * columns + column, 2) for column in range(columns - 2, 0, -1)))


def _plumbing(lock: Lock) -> Plumbing:
    (funnel,), bolts, _ = lock.layout
    return Plumbing(*_GRADES[lock.size - 1][:2], funnel, tuple(zip(bolts[::2], bolts[1::2], strict=True)))


@lru_cache(maxsize=4)
def _twists(tiles: Tiles) -> tuple[tuple[int, int], ...]:
    """The tile and quarter turns of each option. A straight has only one other way to lie."""
    ways = [(1,) if turned(tile, 2) == tile else (1, 2, 3) for tile in tiles]
    return tuple((index, quarters) for index, each in enumerate(ways) for quarters in each)


@lru_cache(maxsize=4)
def _labels(tiles: Tiles, columns: int) -> tuple[str, ...]:
    return tuple([f"{_name(tile, columns)} {TURNS[quarters]}" for tile, quarters in _twists(tiles)])


def _after(tiles: Tiles, done: Sequence[int]) -> Tiles:
    now, twists = list(tiles), _twists(tiles)
    for option in done:
        index, quarters = twists[option - 1]
        now[index] = turned(now[index], quarters)
    return tuple(now)


def shown(door: DoorView) -> PipesPuzzle:
    assert isinstance(door.puzzle, PipesPuzzle)
    return door.puzzle


def position(door: DoorView) -> tuple[Plumbing, Tiles]:
    puzzle = shown(door)
    index = {tile.name: number for number, tile in enumerate(puzzle.tiles)}
    bolts = tuple((index[bolt.tile], SIDES.index(bolt.side)) for bolt in puzzle.bolts)
    tiles = tuple(sum(1 << SIDES.index(side) for side in tile.opens) for tile in puzzle.tiles)
    return Plumbing(puzzle.columns, puzzle.rows, index[puzzle.funnel.tile], bolts), tiles


def _cheapest(plumbing: Plumbing, tiles: Tiles) -> Route:
    return min(routes(plumbing, tiles), key=lambda route: (len(wrong_tiles(route, tiles)), len(route)))


def plan(door: DoorView) -> list[Twist]:
    """The fewest turns that open it from here, in the order in which the oil comes to them."""
    plumbing, tiles = position(door)
    route, twists = _cheapest(plumbing, tiles), _twists(tiles)
    needs, wrong = dict(route), wrong_tiles(route, tiles)
    bare = tuple(needs.get(index, 0) for index in range(len(tiles)))
    return [
        next(
            move
            for move, (tile, quarters) in zip(shown(door).moves, twists, strict=True)
            if tile == index and not needs[index] & ~turned(tiles[index], quarters)
        )
        for index in plumbing.oiled(bare)
        if index in wrong
    ]


def _greediest(plumbing: Plumbing, tiles: Tiles) -> list[int]:
    """The options that feed the most bolts at once, and then wet the most tiles."""
    spreads = []
    for index, quarters in _twists(tiles):
        after = (*tiles[:index], turned(tiles[index], quarters), *tiles[index + 1 :])
        oiled = plumbing.oiled(after)
        spreads.append((sum([after[tile] >> side & 1 for tile, side in plumbing.bolts if tile in oiled]), len(oiled)))
    most = max(spreads)
    return [option for option, spread in enumerate(spreads, 1) if spread == most]


def _punishes_greed(plumbing: Plumbing, tiles: Tiles, par: int) -> bool:
    """Whether one who only follows the oil comes to a point where every greediest turn is a mistake."""
    best = [route for route in routes(plumbing, tiles) if len(wrong_tiles(route, tiles)) == par]
    for left in range(par - 1, 0, -1):
        afters = (_after(tiles, [option]) for option in _greediest(plumbing, tiles))
        tiles = next((after for after in afters if any(len(wrong_tiles(way, after)) == left for way in best)), ())
        if not tiles:
            return True
    return False


def _grade_of(plumbing: Plumbing, tiles: Tiles, par: int) -> int:
    costs = [(route, wrong_tiles(route, tiles)) for route in routes(plumbing, tiles)]
    best = [(route, wrong) for route, wrong in costs if len(wrong) == par]
    if min(len(route) for route, _ in best) == min(len(route) for route, _ in costs):
        return 1
    oiled = plumbing.oiled(tiles)
    return 3 if all(any(tile in oiled for tile in wrong) for _, wrong in best) else 2


class Pipes(Generated):
    kind = "pipes"
    verb = "turn {}"
    most_draws, lucky = (70, 70, 70, 115, 115), (2, 1, 1, 3, 3)

    def draw(self, dice: Dice, grade: int) -> Lock | None:
        columns, rows, count, par = _GRADES[grade - 1]
        places = _bolt_places(columns, rows)
        # Spreading the picks apart keeps a tile between any two bolts.
        picks = sorted(dice.shuffled(range(len(places) - count + 1))[:count])
        bolts = tuple(places[pick + gaps] for gaps, pick in enumerate(picks))
        plumbing = Plumbing(columns, rows, dice.below(rows) * columns, bolts)
        shapes = tuple([dice.pick(_DECK) for _ in range(columns * rows)])
        ways = routes(plumbing, shapes)
        if grade in FALSE_LEADS:
            hard = hard_scramble(dice, plumbing, shapes, par, grade)
            if hard and _punishes_greed(plumbing, hard, par):
                return Lock(self.kind, grade, (par,), ((plumbing.funnel,), sum(bolts, ()), hard))
            return None
        # The routes depend on the shapes alone, so one search serves for several scrambles.
        for _ in range(6 if len(ways) > 2 else 0):
            tiles = [turned(shape, dice.below(4)) for shape in shapes]
            route = min(ways, key=lambda route: len(wrong_tiles(route, tiles)))
            if len(wrong := wrong_tiles(route, tiles)) < par:
                continue
            # Each tile put right on the cheapest route lowers the fewest turns by exactly one.
            for index in dice.shuffled(wrong)[par:]:
                while dict(route)[index] & ~tiles[index]:
                    tiles[index] = turned(tiles[index], 1)
            start = tuple(tiles)
            if not plumbing.oiled(start) or _grade_of(plumbing, start, par) != grade:
                continue
            if grade == 1 or _punishes_greed(plumbing, start, par):
                return Lock(self.kind, grade, (par,), ((plumbing.funnel,), sum(bolts, ()), start))
        return None

    def is_sound(self, lock: Lock) -> bool:
        if lock.size not in self.sizes:
            return False
        columns, rows, count, _ = _GRADES[lock.size - 1]
        if [len(part) for part in lock.layout] != [1, 2 * count, columns * rows]:
            return False
        plumbing, tiles = _plumbing(lock), lock.layout[2]
        return (
            plumbing.funnel in range(0, columns * rows, columns)
            and len(set(plumbing.bolts) & set(_bolt_places(columns, rows))) == count
            and set(tiles) <= _TILES
            and bool(routes(plumbing, tiles))
            and lock.secret == (len(wrong_tiles(_cheapest(plumbing, tiles), tiles)),) != (0,)
        )

    def options(self, lock: Lock, done: Sequence[int]) -> tuple[str, ...]:
        return _labels(lock.layout[2], _GRADES[lock.size - 1].columns)

    def clue(self, lock: Lock, done: Sequence[int]) -> Reply | None:
        fed = _plumbing(lock).fed(_after(lock.layout[2], done))
        return None if all(fed) else sum(fed)

    def par(self, lock: Lock) -> int:
        return lock.secret[0]

    def hint(self, lock: Lock) -> tuple[int, ...]:
        """The column and row, from 1, of the tile that a cheapest route turns and the fewest others do."""
        plumbing, tiles = _plumbing(lock), lock.layout[2]
        others = [wrong_tiles(route, tiles) for route in routes(plumbing, tiles)]
        tile = min(wrong_tiles(_cheapest(plumbing, tiles), tiles), key=lambda tile: sum(tile in o for o in others))
        return tile % plumbing.columns + 1, tile // plumbing.columns + 1

    def puzzle(self, lock: Lock, done: Sequence[int]) -> PipesPuzzle:
        plumbing, tiles = _plumbing(lock), _after(lock.layout[2], done)
        columns, oiled = plumbing.columns, plumbing.oiled(tiles)
        names = [_name(index, columns) for index in range(len(tiles))]
        bolts = zip(plumbing.bolts, plumbing.fed(tiles), strict=True)
        return PipesPuzzle(
            columns,
            plumbing.rows,
            Port(names[plumbing.funnel], SIDES[WEST], True),
            tuple(Port(names[tile], SIDES[side], fed) for (tile, side), fed in bolts),
            tuple(
                Tile(names[index], index % columns + 1, index // columns + 1, side_names(tile), index in oiled)
                for index, tile in enumerate(tiles)
            ),
            tuple(
                Twist(option, names[index], quarters, side_names(turned(tiles[index], quarters)))
                for option, (index, quarters) in enumerate(_twists(lock.layout[2]), 1)
            ),
        )

    def solve(self, door: DoorView) -> int:
        return plan(door)[0].option

    def guess(self, door: DoorView, dice: Dice) -> int:
        """Follow the oil, one turn at a time."""
        return self.solve(door) if has_fumbled_enough(door) else dice.pick(_greediest(*position(door)))
