"""The oil that a door burns while it is worked. A whole lock at par takes 3 or 4, however many tries its par is."""

from math import ceil

from underlock.core.model.stats import Stats
from underlock.core.model.view import DoorView

_LEAST, _MOST = 3, 4


def oil_for_try(par: int, tries: int) -> int:
    """What a door that burns takes for the try that follows so many. Of many small moves, only every few burn."""
    return 0 if tries % ceil(par / _MOST) else ceil(_LEAST / par)


def next_burn(door: DoorView) -> int:
    return oil_for_try(door.par, len(door.tries)) if door.burns else 0


def is_quick(door: DoorView) -> bool:
    """Whether the next try is one of the small moves between two that burn. Those take no time."""
    return door.burns and door.counted < door.par and not next_burn(door)


def oil_at_par(stats: Stats, door: DoorView) -> int:
    """The oil that this door will still burn, if no try is wasted from here on."""
    if not door.burns or door.counted >= door.par:
        return 0
    done = len(door.tries)
    last = max(door.par, done + 1)  # a relic's free tries can outlast par
    return sum(oil_for_try(door.par, tries) for tries in range(max(done, stats.free_tries), last))
