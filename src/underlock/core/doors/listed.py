"""What the small doors share: each has so few secrets that they can all be listed, and tried against the clues."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product

from underlock.core.dice import Dice
from underlock.core.doors.mechanism import Mechanism, options_done
from underlock.core.model.things import Lock
from underlock.core.model.view import DoorView

Secret = tuple[int, ...]


class Listed(Mechanism):
    @abstractmethod
    def secrets(self, size: int) -> tuple[Secret, ...]: ...

    def generate(self, dice: Dice, size: int) -> Lock:
        return Lock(self.kind, size, dice.pick(self.secrets(size)))

    def is_sound(self, lock: Lock) -> bool:
        return lock.secret in self.secrets(lock.size)

    def options(self, lock: Lock, done: Sequence[int]) -> tuple[str, ...]:
        return tuple([str(number) for number in range(1, lock.size + 1)])

    def hint(self, lock: Lock) -> tuple[int, ...]:
        return lock.secret

    def fits(self, hint: tuple[int, ...], secret: Secret) -> bool:
        return secret[: len(hint)] == hint

    def candidates(self, door: DoorView) -> tuple[Lock, ...]:
        """The locks that fit everything known."""
        done = options_done(door.tries)
        secrets = self.secrets(door.size) if door.tell is None else ((door.tell,),)
        return tuple(
            lock
            for lock in (Lock(self.kind, door.size, secret) for secret in secrets)
            if (door.hint is None or self.fits(door.hint, lock.secret))
            and self.marks(lock, done) == door.marks
            and all(self.clue(lock, done[:count]) == attempt.clue for count, attempt in enumerate(door.tries, 1))
        )

    def answers_left(self, door: DoorView) -> int:
        return len(self.candidates(door))

    def solve(self, door: DoorView) -> int:
        return _best_split(self, self.candidates(door), len(door.options))


class Switches(Listed):
    """Each option flips a switch. The secret has a 1 for each that must be flipped."""

    def secrets(self, size: int) -> tuple[Secret, ...]:
        return _settings(size)

    def solve(self, door: DoorView) -> int:
        """Flip the switch that is most likely wrong. One that is surely wrong comes first."""
        now, locks = flipped(door.size, options_done(door.tries)), self.candidates(door)
        return 1 + max(range(door.size), key=lambda switch: sum(lock.secret[switch] != now[switch] for lock in locks))

    def guess(self, door: DoorView, dice: Dice) -> int:
        count = len(door.tries) % ((1 << door.size) - 1) + 1
        return (count & -count).bit_length()  # a Gray code visits every setting


@lru_cache(maxsize=1024)
def _best_split(mechanism: Listed, locks: tuple[Lock, ...], options: int) -> int:
    """The option that leaves the fewest secrets at worst, and might open the door."""

    def worst(option: int) -> tuple[int, bool]:
        clues = Counter(mechanism.clue(lock, [option]) for lock in locks)
        return max((count for clue, count in clues.items() if clue is not None), default=0), None not in clues

    return min(range(1, options + 1), key=worst)


@cache
def one_of(size: int) -> tuple[Secret, ...]:
    return tuple((option,) for option in range(1, size + 1))


@cache
def _settings(size: int) -> tuple[Secret, ...]:
    """Every set of switches that might need flipping, but the empty one."""
    return tuple(product((0, 1), repeat=size))[1:]


def flipped(size: int, done: Sequence[int]) -> tuple[int, ...]:
    return tuple([done.count(switch) % 2 for switch in range(1, size + 1)])
