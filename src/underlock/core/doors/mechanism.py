"""What every kind of door provides. `done` is always the options tried so far, which count from 1."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from msgspec import Struct

from underlock.core.dice import Dice
from underlock.core.model.facts import Attempt, Reply
from underlock.core.model.things import Lock
from underlock.core.model.view import DoorView


def options_done(tries: Sequence[Attempt]) -> list[int]:
    return [attempt.option for attempt in tries]


class Mechanism(ABC):
    kind: str
    verb: str  # with {} for an option: an order, which reads as what was done after "You"
    sizes: range
    usual: int  # the size, where a pack gives none
    guessed = False  # True if the door can only be guessed. On a generated floor, its wear then shows the answer
    overrun = 1  # where tries within par are free, one past par costs this many times the usual

    @abstractmethod
    def generate(self, dice: Dice, size: int) -> Lock:
        """A lock that does not start open."""

    @abstractmethod
    def is_sound(self, lock: Lock) -> bool:
        """Whether a lock from a save or a test is one that the other methods can work on."""

    @abstractmethod
    def options(self, lock: Lock, done: Sequence[int]) -> tuple[str, ...]: ...

    @abstractmethod
    def clue(self, lock: Lock, done: Sequence[int]) -> Reply | None:
        """The answer to the last of the options done, or None if it opens."""

    @abstractmethod
    def par(self, lock: Lock) -> int:
        """Tries that always suffice for one who reasons. It gives away nothing hidden."""

    @abstractmethod
    def hint(self, lock: Lock) -> tuple[int, ...]:
        """What its note says."""

    def action(self, option: str) -> str:
        return self.verb.format(option)

    def marks(self, lock: Lock, done: Sequence[int]) -> tuple[int, ...]:
        """What can be seen of its switches."""
        return ()

    def puzzle(self, lock: Lock, done: Sequence[int]) -> Struct | None:
        """All that is shown of a generated puzzle, as it now stands."""
        return None

    @abstractmethod
    def solve(self, door: DoorView) -> int:
        """The option to try next, by reasoning from what is shown."""

    def guess(self, door: DoorView, dice: Dice) -> int:
        """The best option to try next without any reasoning."""
        done = options_done(door.tries)
        return dice.pick([option for option in range(1, len(door.options) + 1) if option not in done])

    def answers_left(self, door: DoorView) -> int:
        """How many answers fit all that is shown."""
        return 1
