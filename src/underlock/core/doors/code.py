"""Keys that each flip a visible mark between O and X. It is the deadbolt with its switches on show."""

from collections.abc import Sequence

from underlock.core.doors import deadbolt
from underlock.core.doors.mechanism import Secret, flipped

SIZES = range(3, 6)
USUAL = 3

options, secrets, clue, par = deadbolt.options, deadbolt.secrets, deadbolt.clue, deadbolt.par
hint, fits = deadbolt.hint, deadbolt.fits


def marks(secret: Secret, done: Sequence[int]) -> tuple[int, ...]:
    return flipped(len(secret), done)
