"""A generated floor while it is being built. Ground cells come first, then lofts and cellars."""

from msgspec.structs import replace

from underlock.core.dice import Dice
from underlock.core.doors import MECHANISMS
from underlock.core.floors.level import hang_door, lattice
from underlock.core.model.facts import DoorPurpose
from underlock.core.model.level import Door, Way
from underlock.core.model.ruleset import DoorSpec, Recipe
from underlock.core.space import COMPASS, Pos, heading


class Draft:
    def __init__(self, recipe: Recipe, dice: Dice) -> None:
        self.recipe, self.dice = recipe, dice
        self.ground = lattice(recipe.width, recipe.height)
        self.at = list(self.ground.at)
        self.near = list(self.ground.near)
        # For each room, this maps each room joined to it to the index of the door between them, or None.
        self.joins: list[dict[int, int | None]] = [{} for _ in self.at]
        self.doors: list[Door] = []
        self.pools = dict(recipe.kinds)
        self.kinds: dict[int, int] = {}
        self.threats: dict[int, int] = {}
        self.named: dict[int, int] = {}  # the monsters that a set piece asks for by name
        self.piece_doors: list[tuple[int, int, tuple[DoorSpec, ...]]] = []  # still to be hung
        self.calm: set[int] = set()  # rooms that must hold no monster
        self.sealed: set[int] = set()  # rooms with no way in but the one that they are given
        self.draught = dice.pick(COMPASS)
        self.start = 0
        self.goal = 0  # the stair, or the boss's lair

    def assign(self, room: int, use: str) -> None:
        self.kinds[room] = self.dice.pick(self.pools[use])

    def add_room(self, at: Pos) -> int:
        self.at.append(at)
        self.near.append(())
        self.joins.append({})
        return len(self.at) - 1

    def join(self, a: int, b: int, door: int | None = None) -> None:
        self.joins[a][b] = self.joins[b][a] = door

    def bar(self, before: int, behind: int, locks: tuple[DoorSpec, ...], purpose: DoorPurpose) -> None:
        door = hang_door(self.dice, locks, before, behind)
        fuse = self.recipe.fuse if purpose == "vault" and self.recipe.fuse else None
        self.join(before, behind, len(self.doors))
        self.doors.append(
            replace(door, purpose=purpose, force=self.recipe.force, fuse=fuse, tell=MECHANISMS[door.lock.kind].guessed)
        )

    def ways(self, room: int) -> tuple[Way, ...]:
        joins = self.joins[room]
        ways = [
            way if joins[way.to] is None else Way(way.direction, way.to, joins[way.to])
            for way in (self.ground.ways[room] if room < len(self.ground.at) else ())
            if way.to in joins
        ]
        if len(ways) < len(joins):
            level = [way.to for way in ways]
            ways += [Way(heading(self.at[room], self.at[to]), to) for to in joins if to not in level]
        return tuple(ways)
