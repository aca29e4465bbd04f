"""Push or pull. The secret is the right option."""

from underlock.core.doors import locked

SIZES = range(2, 3)
USUAL = 2

secrets, clue, marks, par = locked.secrets, locked.clue, locked.marks, locked.par
hint, fits = locked.hint, locked.fits


def options(size: int) -> tuple[str, ...]:
    return "push", "pull"
