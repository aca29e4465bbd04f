"""What is known of a floor before any of it is walked: its shape, its landmarks, and the census with its habits."""

from typing import Literal

from msgspec import Struct

from underlock.core.puzzle.clue import Voices
from underlock.core.puzzle.grid import BOSS, Relation, Shape, bit
from underlock.core.stored import Stored

Target = Literal["outer wall", "corner", "landmark", "way on", "own kind", "any monster", "threat 3"]


class Habit(Stored, frozen=True, cache_hash=True):
    """Where a kind of monster lives: always, or never, in this relation to that target."""

    text: str  # the words that complete the sentence "The monster is ..."
    brief: str
    always: bool
    relation: Relation
    target: Target

    @property
    def in_pairs(self) -> bool:
        return self.always and self.target == "own kind"

    @property
    def is_social(self) -> bool:
        """Whether it is about other monsters, and not about the map."""
        return self.target in ("own kind", "any monster", "threat 3")


class Kind(Struct, frozen=True):
    """One kind of monster. A floor has one for each threat, and may have a boss."""

    threat: int
    voice: int
    total: int | None = None  # with the slain. None where the census does not say.
    habit: Habit | None = None
    name: str = ""


class Facts:
    """`kinds` is by value, so it begins with the kind for 1. A boss lives in one of the `lair` cells.

    For a boss that is hunted, those are all the cells where it could be.
    """

    def __init__(
        self, shape: Shape, kinds: tuple[Kind, ...], landmarks: int = 0, way_on: int = 0, lair: int = 0
    ) -> None:
        self.shape, self.landmarks, self.way_on = shape, landmarks, way_on
        self.kinds = dict(enumerate(kinds, 1))
        self.voices: Voices = (0, *[kind.voice for kind in kinds])
        self.threats = (0, *[kind.threat for kind in kinds])
        self.habits = {value: kind.habit for value, kind in self.kinds.items() if kind.habit}
        self.totals = {value: kind.total for value, kind in self.kinds.items() if kind.total is not None}
        self.blank = shape.all * 0b1111 | lair << BOSS  # the board of which nothing is known
        self.homes = {value: self._home(kind.habit) for value, kind in self.kinds.items()}
        # For a habit that is about other monsters: the values that count as its target.
        self.targets = {value: self._targets(value, habit) for value, habit in self.habits.items() if habit.is_social}

    def _home(self, habit: Habit | None) -> int:
        """The cells where a kind can live, whatever the other monsters do."""
        shape = self.shape
        if habit is None or habit.is_social:
            return shape.all
        regions = {"outer wall": shape.outer, "corner": shape.corners, "landmark": self.landmarks}
        near = shape.spread(regions.get(habit.target, self.way_on), habit.relation)
        return near if habit.always else shape.all & ~near

    def _targets(self, own: int, habit: Habit) -> int:
        if habit.target == "own kind":
            return 1 << own
        return sum(1 << v for v, kind in self.kinds.items() if habit.target == "any monster" or kind.threat == 3)

    @property
    def hunts(self) -> bool:
        return self.threats[-1] == BOSS

    def value_of(self, cell: int, threat: int) -> int:
        """A boss in a lair has the threat of a 3, but a value of its own."""
        return BOSS if threat and not self.hunts and self.blank & bit(cell, BOSS) else threat

    def cells_with(self, board: int, value: int) -> int:
        """The cells that may have this value."""
        return board >> value & self.shape.all

    def target_cells(self, board: int, value: int) -> tuple[int, int]:
        """For a habit that is about other monsters: the cells that may hold its target, and those that surely do."""
        shape = self.shape
        wanted = shape.all * self.targets[value]
        may = shape.touched(board & wanted)
        return may, may & ~shape.touched(board & ~wanted)

    def out_of_place(self, placing: int) -> int:
        """The cells whose monsters break their habits."""
        strays = 0
        for value, habit in self.habits.items():
            allowed = self.homes[value]
            if habit.is_social:
                near = self.shape.spread(self.target_cells(placing, value)[0], habit.relation)
                allowed = near if habit.always else ~near
            strays |= self.cells_with(placing, value) & ~allowed
        return strays
