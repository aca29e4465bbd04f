"""A dial. The secret is its number; the clue says where the number lies."""

from collections.abc import Sequence

from underlock.core.doors.mechanism import Secret, no_marks, numerals, one_of
from underlock.core.view import Clue

SIZES = range(4, 31)
USUAL = 10

options, secrets, marks = numerals, one_of, no_marks


def clue(size: int, secret: Secret, done: Sequence[int]) -> Clue | None:
    if done[-1] == secret[0]:
        return None
    return "higher" if secret[0] > done[-1] else "lower"


def par(size: int, secret: Secret) -> int:
    return size.bit_length()


def hint(size: int, secret: Secret) -> tuple[int, ...]:
    """The ends of a run of three numbers, which two tries always settle."""
    low = min((secret[0] - 1) // 3 * 3 + 1, size - 2)
    return low, low + 2


def fits(hint: tuple[int, ...], secret: Secret) -> bool:
    return hint[0] <= secret[0] <= hint[1]
