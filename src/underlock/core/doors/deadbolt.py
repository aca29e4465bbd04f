"""Bolts whose state is hidden. The secret says which bolts begin locked, and the clue counts the unlocked ones."""

from collections.abc import Sequence

from underlock.core.doors.listed import Switches, flipped
from underlock.core.model.facts import Reply
from underlock.core.model.things import Lock


class Deadbolt(Switches):
    kind, sizes, usual = "deadbolt", range(2, 6), 2
    verb = "toggle bolt {}"

    def clue(self, lock: Lock, done: Sequence[int]) -> Reply | None:
        right = sum(wanted == now for wanted, now in zip(lock.secret, flipped(lock.size, done), strict=True))
        return None if right == lock.size else right

    def par(self, lock: Lock) -> int:
        # Each switch is flipped, and flipped back if the count fell; the last needs no test.
        return 2 * lock.size - 1

    def hint(self, lock: Lock) -> tuple[int, ...]:
        return lock.secret[:-1]
