"""The pieces that every builder of a level needs."""

from functools import lru_cache

from msgspec import Struct

from underlock.core.dice import Dice
from underlock.core.doors import MECHANISMS
from underlock.core.model.level import Door, Way
from underlock.core.model.ruleset import DoorSpec
from underlock.core.space import COMPASS, Pos, toward


class Lattice(Struct, frozen=True):
    """A rectangle of cells with no inner walls, numbered along its rows."""

    at: tuple[Pos, ...]
    ways: tuple[tuple[Way, ...], ...]
    near: tuple[tuple[int, ...], ...]
    edges: tuple[tuple[int, int], ...]  # the lower cell first


@lru_cache(maxsize=16)
def lattice(width: int, height: int) -> Lattice:
    at = tuple((x, y, 0) for y in range(height) for x in range(width))
    cells = {pos: cell for cell, pos in enumerate(at)}
    ways = tuple(tuple(Way(d, cells[toward(pos, d)]) for d in COMPASS if toward(pos, d) in cells) for pos in at)
    near = tuple(tuple(way.to for way in out) for out in ways)
    return Lattice(at, ways, near, tuple((a, b) for a, others in enumerate(near) for b in others if a < b))


def hang_door(dice: Dice, locks: tuple[DoorSpec, ...], before: int, behind: int) -> Door:
    spec = dice.pick(locks)
    return Door(MECHANISMS[spec.kind].generate(dice, spec.size), (before, behind))
