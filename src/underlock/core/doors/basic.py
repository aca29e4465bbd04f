"""Push or pull. It is the locked door with two options."""

from collections.abc import Sequence

from underlock.core.doors.locked import Locked
from underlock.core.model.things import Lock

WAYS = ("push", "pull")


class Basic(Locked):
    kind, sizes, usual = "basic", range(2, 3), 2
    verb = "{} the door"

    def options(self, lock: Lock, done: Sequence[int]) -> tuple[str, ...]:
        return WAYS
