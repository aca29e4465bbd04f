"""A row of levers, each of which flips its neighbours too. All must be up. The secret is which to pull."""

from collections.abc import Sequence
from functools import cache

from underlock.core.doors.mechanism import Secret, begins, flipped, numerals, switch_settings, whole
from underlock.core.view import Clue

SIZES = range(3, 7)
USUAL = 4

options, hint, fits = numerals, whole, begins


@cache
def secrets(size: int) -> tuple[Secret, ...]:
    """For each position that takes two or three pulls, its shortest solution."""
    shortest: dict[tuple[int, ...], Secret] = {}
    for pulls in sorted(switch_settings(size), key=sum):
        shortest.setdefault(marks(pulls, ()), pulls)
    return tuple(pulls for up, pulls in shortest.items() if 2 <= sum(pulls) <= 3 and not all(up))


def marks(secret: Secret, done: Sequence[int]) -> tuple[int, ...]:
    """1 for each lever that is up."""
    owed = [wanted ^ now for wanted, now in zip(secret, flipped(len(secret), done), strict=True)]
    return tuple([1 - sum(owed[max(0, lever - 1) : lever + 2]) % 2 for lever in range(len(secret))])


def clue(size: int, secret: Secret, done: Sequence[int]) -> Clue | None:
    up = sum(marks(secret, done))
    return None if up == size else up


def par(size: int, secret: Secret) -> int:
    return sum(secret)
