"""Bolts whose state is hidden. The secret is which begin locked; the clue counts the unlocked."""

from collections.abc import Sequence

from underlock.core.doors.mechanism import (
    Secret,
    all_but_last,
    begins,
    flipped,
    no_marks,
    numerals,
    switch_settings,
)
from underlock.core.view import Clue

SIZES = range(2, 6)
USUAL = 2

options, secrets, marks, hint, fits = numerals, switch_settings, no_marks, all_but_last, begins


def clue(size: int, secret: Secret, done: Sequence[int]) -> Clue | None:
    right = sum(wanted == now for wanted, now in zip(secret, flipped(size, done), strict=True))
    return None if right == size else right


def par(size: int, secret: Secret) -> int:
    # Each switch is flipped, and flipped back if the count fell; the last needs no test.
    return 2 * size - 1
