"""Three different runes in order. Each option is one whole sequence.

The clue counts the runes in the right place, and those that belong in another.
"""

from collections.abc import Sequence
from functools import cache
from itertools import permutations

from underlock.core.doors.mechanism import Secret, all_but_last, begins, no_marks
from underlock.core.view import Clue

SIZES = range(3, 5)
USUAL = 4
NAMES = ("sun", "moon", "star", "wave")
LENGTH = 3

marks, hint, fits = no_marks, all_but_last, begins


@cache
def secrets(size: int) -> tuple[Secret, ...]:
    return tuple(permutations(range(size), LENGTH))


@cache
def options(size: int) -> tuple[str, ...]:
    return tuple(" ".join(NAMES[rune] for rune in sequence) for sequence in secrets(size))


def clue(size: int, secret: Secret, done: Sequence[int]) -> Clue | None:
    guess = secrets(size)[done[-1] - 1]
    placed = sum(a == b for a, b in zip(guess, secret, strict=True))
    return None if placed == LENGTH else (placed, sum(rune in secret for rune in guess) - placed)


def par(size: int, secret: Secret) -> int:
    return 4
