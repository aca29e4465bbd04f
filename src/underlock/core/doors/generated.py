"""What the four puzzle locks share: each is drawn at random until one needs the reasoning of its grade."""

from abc import abstractmethod

from underlock.core.dice import Dice
from underlock.core.doors.mechanism import Mechanism
from underlock.core.model.things import Lock
from underlock.core.model.view import DoorView


class Generated(Mechanism):
    sizes, usual = range(1, 6), 2
    most_draws: tuple[int, ...]  # for each grade; this bounds the time that one lock can take
    # For each grade, this is a state of the dice whose first draw succeeds. It is used if the draws run out.
    lucky: tuple[int, ...]

    @abstractmethod
    def draw(self, dice: Dice, grade: int) -> Lock | None:
        """One attempt, of bounded work, at a lock of this grade."""

    def generate(self, dice: Dice, size: int) -> Lock:
        for _ in range(self.most_draws[size - 1]):
            if lock := self.draw(dice, size):
                return lock
        lock = self.draw(Dice(self.lucky[size - 1]), size)
        assert lock
        return lock


def has_fumbled_enough(door: DoorView) -> bool:
    """Whether a guessing bot has used five times par, and may now use the solution.

    Without this limit, blind moves could wander for thousands of tries.
    """
    return len(door.tries) >= 5 * door.par


def members(mask: int) -> tuple[int, ...]:
    """The bits that are set, counted from 0."""
    return tuple([bit for bit in range(mask.bit_length()) if mask >> bit & 1])
