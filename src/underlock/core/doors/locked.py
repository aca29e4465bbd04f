"""A key in one of several hiding places. The secret is the right option."""

from collections.abc import Sequence

from underlock.core.doors.listed import Listed, Secret, one_of
from underlock.core.model.facts import Reply
from underlock.core.model.things import Lock

HIDING_PLACES = ("mat", "flower pot", "fake rock", "loose brick", "old boot")


class Locked(Listed):
    kind, sizes, usual, guessed = "locked", range(3, 6), 3, True
    verb = "look under the {}"

    def secrets(self, size: int) -> tuple[Secret, ...]:
        return one_of(size)

    def options(self, lock: Lock, done: Sequence[int]) -> tuple[str, ...]:
        return HIDING_PLACES[: lock.size]

    def clue(self, lock: Lock, done: Sequence[int]) -> Reply | None:
        return None if done[-1] == lock.secret[0] else "no"

    def par(self, lock: Lock) -> int:
        return lock.size
