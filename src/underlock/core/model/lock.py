"""One particular lock. What its numbers mean is up to its kind, in `core/doors/`."""

from underlock.core.model.stored import Stored


class Lock(Stored, frozen=True):
    kind: str
    size: int  # for a generated puzzle, this is its grade
    secret: tuple[int, ...]
    layout: tuple[tuple[int, ...], ...] = ()  # a generated puzzle keeps its statements, tiles or bars here
