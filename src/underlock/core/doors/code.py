"""Keys that each flip a visible mark between O and X. It is the deadbolt with its switches on show."""

from collections.abc import Sequence

from underlock.core.doors.deadbolt import Deadbolt
from underlock.core.doors.listed import flipped
from underlock.core.model.things import Lock


class Code(Deadbolt):
    kind, sizes, usual = "code", range(3, 6), 3
    verb = "press key {}"

    def marks(self, lock: Lock, done: Sequence[int]) -> tuple[int, ...]:
        return flipped(lock.size, done)
