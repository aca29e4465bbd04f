"""A dial. The secret is its number; the clue says where the number lies."""

from collections.abc import Sequence

from underlock.core.doors.listed import Listed, Secret, one_of
from underlock.core.model.facts import Reply
from underlock.core.model.things import Lock


class Combo(Listed):
    kind, sizes, usual = "combo", range(4, 31), 10
    verb = "turn the dial to {}"

    def secrets(self, size: int) -> tuple[Secret, ...]:
        return one_of(size)

    def clue(self, lock: Lock, done: Sequence[int]) -> Reply | None:
        if done[-1] == lock.secret[0]:
            return None
        return "higher" if lock.secret[0] > done[-1] else "lower"

    def par(self, lock: Lock) -> int:
        return lock.size.bit_length()

    def hint(self, lock: Lock) -> tuple[int, ...]:
        """The ends of a run of three numbers, which two tries always settle."""
        low = min((lock.secret[0] - 1) // 3 * 3 + 1, lock.size - 2)
        return low, low + 2

    def fits(self, hint: tuple[int, ...], secret: Secret) -> bool:
        return hint[0] <= secret[0] <= hint[1]
