"""A key in one of several hiding places. The secret is the right option."""

from collections.abc import Sequence

from underlock.core.doors.mechanism import Secret, begins, no_marks, one_of, whole
from underlock.core.view import Clue

SIZES = range(3, 6)
USUAL = 3

secrets, marks, hint, fits = one_of, no_marks, whole, begins


def options(size: int) -> tuple[str, ...]:
    return ("mat", "flower pot", "fake rock", "loose brick", "old boot")[:size]


def clue(size: int, secret: Secret, done: Sequence[int]) -> Clue | None:
    return None if done[-1] == secret[0] else "no"


def par(size: int, secret: Secret) -> int:
    return size
