"""Pipes of grades 4 and 5, which cannot be solved one bolt at a time.

A bolt is a false lead if every cheapest way to oil it alone turns a tile that par has no turn to spare for. Such boards
are rare, so tiles are turned one at a time, and a turn is kept unless it takes the board further from its grade.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from underlock.core.dice import Dice
from underlock.core.doors.pipes_routes import WEST, Plumbing, Route, Tiles, routes, turned, wrong_tiles

FALSE_LEADS = {4: 2, 5: 3}  # by grade
_ROUTES = range(8, 64)  # with fewer, the best seldom has enough rivals; more take too long to weigh
_TURNS = 150


class _Prices:
    """The turns that each of some routes needs. They are the bytes of one integer, so one sum updates them all."""

    def __init__(self, ways: Sequence[Route], tiles: Tiles) -> None:
        self.ways = ways
        # For each tile and the sides that are asked of it, a 1 for each route that asks.
        self._asked: list[dict[int, int]] = [defaultdict(int) for _ in tiles]
        for index, way in enumerate(ways):
            for tile, sides in way:
                self._asked[tile][sides] += 1 << 8 * index
        self.total = sum([self._wrong(*tile) for tile in enumerate(tiles)])

    def _wrong(self, tile: int, opens: int) -> int:
        return sum([asking for sides, asking in self._asked[tile].items() if sides & ~opens])

    def turn(self, tile: int, old: int, new: int) -> None:
        self.total += self._wrong(tile, new) - self._wrong(tile, old)

    def cheapest(self, among: range, tiles: Sequence[int]) -> Iterator[frozenset[int]]:
        """The tiles to turn for each of the cheapest among these routes."""
        prices = self.total.to_bytes(len(self.ways), "little")
        fewest, index = min(prices[among.start : among.stop]), among.start - 1
        while (index := prices.find(fewest, index + 1, among.stop)) >= 0:
            yield frozenset(wrong_tiles(self.ways[index], tiles))


def hard_scramble(dice: Dice, plumbing: Plumbing, shapes: Tiles, par: int, grade: int) -> Tiles | None:
    """These shapes, lying so that only one set of tiles makes par, and enough of the bolts are false leads."""
    ways = routes(plumbing, shapes)
    if len(ways) not in _ROUTES:
        return None
    whole, alone, used = range(len(ways)), [], sorted({tile for way in ways for tile, _ in way})
    for bolt in plumbing.bolts:
        own = routes(plumbing._replace(bolts=(bolt,)), shapes)
        alone.append(range(len(ways), len(ways) + len(own)))
        ways += own
    if not all(alone):
        return None
    tiles = [turned(shape, dice.below(4)) for shape in shapes]
    prices = _Prices(ways, tuple(tiles))

    def faults(most: int) -> int:
        """How far the board is from its grade. The count is given up once it is past `most`."""
        cheapest = prices.cheapest(whole, tiles)
        best = next(cheapest)
        found = abs(len(best) - par) + (not tiles[plumbing.funnel] >> WEST & 1)
        if found > most or (found := found + any(other != best for other in cheapest)) > most:
            return found
        leads = sum([not any(way <= best for way in prices.cheapest(own, tiles)) for own in alone])
        return found + abs(FALSE_LEADS[grade] - leads)

    left = faults(len(tiles))
    for _ in range(_TURNS):
        tile, total = dice.pick(used), prices.total
        old, tiles[tile] = tiles[tile], turned(tiles[tile], dice.roll(1, 3))
        prices.turn(tile, old, tiles[tile])
        if prices.total != total and (then := faults(left)) <= left:
            left = then
        else:
            tiles[tile], prices.total = old, total
        if not left:
            return tuple(tiles)
    return None
