"""A row of levers, each of which flips its neighbours too. All must be up. The secret is which to pull."""

from collections.abc import Sequence
from functools import cache

from underlock.core.doors.listed import Secret, Switches, flipped
from underlock.core.model.facts import Reply
from underlock.core.model.things import Lock


def _raised(secret: Secret, done: Sequence[int]) -> tuple[int, ...]:
    """1 for each lever that is up."""
    owed = [wanted ^ now for wanted, now in zip(secret, flipped(len(secret), done), strict=True)]
    return tuple([1 - sum(owed[max(0, lever - 1) : lever + 2]) % 2 for lever in range(len(secret))])


@cache
def _shortest_solutions(settings: tuple[Secret, ...]) -> tuple[Secret, ...]:
    """For each position that takes two or three pulls, its shortest solution."""
    shortest: dict[tuple[int, ...], Secret] = {}
    for pulls in sorted(settings, key=sum):
        shortest.setdefault(_raised(pulls, ()), pulls)
    return tuple(pulls for up, pulls in shortest.items() if 2 <= sum(pulls) <= 3 and not all(up))


class Levers(Switches):
    kind, sizes, usual = "levers", range(3, 7), 4
    verb = "pull lever {}"

    def secrets(self, size: int) -> tuple[Secret, ...]:
        return _shortest_solutions(super().secrets(size))

    def marks(self, lock: Lock, done: Sequence[int]) -> tuple[int, ...]:
        return _raised(lock.secret, done)

    def clue(self, lock: Lock, done: Sequence[int]) -> Reply | None:
        up = sum(_raised(lock.secret, done))
        return None if up == lock.size else up

    def par(self, lock: Lock) -> int:
        return sum(lock.secret)
