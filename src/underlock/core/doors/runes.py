"""Three different runes in order. Each option is one whole sequence.

The clue counts the runes in the right place, and those that belong in another.
"""

from collections.abc import Sequence
from functools import cache
from itertools import permutations

from underlock.core.doors.listed import Listed, Secret
from underlock.core.model.facts import Reply
from underlock.core.model.things import Lock

RUNE_NAMES = ("sun", "moon", "star", "wave")
RUNES_IN_ORDER = 3


@cache
def sequences(size: int) -> tuple[Secret, ...]:
    return tuple(permutations(range(size), RUNES_IN_ORDER))


@cache
def _spelt(size: int) -> tuple[str, ...]:
    return tuple(" ".join(RUNE_NAMES[rune] for rune in sequence) for sequence in sequences(size))


class Runes(Listed):
    kind, sizes, usual = "runes", range(3, 5), 4
    verb = "touch {}"

    def secrets(self, size: int) -> tuple[Secret, ...]:
        return sequences(size)

    def options(self, lock: Lock, done: Sequence[int]) -> tuple[str, ...]:
        return _spelt(lock.size)

    def clue(self, lock: Lock, done: Sequence[int]) -> Reply | None:
        guess = sequences(lock.size)[done[-1] - 1]
        placed = sum(a == b for a, b in zip(guess, lock.secret, strict=True))
        return None if placed == RUNES_IN_ORDER else (placed, sum(rune in lock.secret for rune in guess) - placed)

    def par(self, lock: Lock) -> int:
        return 4

    def hint(self, lock: Lock) -> tuple[int, ...]:
        return lock.secret[:-1]
