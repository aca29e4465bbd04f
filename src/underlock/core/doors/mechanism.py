"""What every kind of door provides, and the parts that several kinds share."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Protocol

from underlock.core.view import Clue

Secret = tuple[int, ...]


class Mechanism(Protocol):
    SIZES: range
    USUAL: int

    def options(self, size: int) -> tuple[str, ...]: ...

    def secrets(self, size: int) -> tuple[Secret, ...]:
        """Every secret that it can have. With none of them does it start open."""

    def clue(self, size: int, secret: Secret, done: Sequence[int]) -> Clue | None:
        """The answer to the last of the options done so far, or None if it opens."""

    def marks(self, secret: Secret, done: Sequence[int]) -> tuple[int, ...]:
        """What can be seen of its state."""

    def par(self, size: int, secret: Secret) -> int:
        """Tries that always suffice for one who reasons. It gives away nothing hidden."""

    def hint(self, size: int, secret: Secret) -> tuple[int, ...]: ...

    def fits(self, hint: tuple[int, ...], secret: Secret) -> bool: ...


def no_marks(secret: Secret, done: Sequence[int]) -> tuple[int, ...]:
    return ()


def all_but_last(size: int, secret: Secret) -> tuple[int, ...]:
    return secret[:-1]


def whole(size: int, secret: Secret) -> tuple[int, ...]:
    return secret


def begins(hint: tuple[int, ...], secret: Secret) -> bool:
    return secret[: len(hint)] == hint


@cache
def numerals(size: int) -> tuple[str, ...]:
    return tuple(str(number) for number in range(1, size + 1))


@cache
def one_of(size: int) -> tuple[Secret, ...]:
    return tuple((option,) for option in range(1, size + 1))


@cache
def switch_settings(size: int) -> tuple[Secret, ...]:
    """Every set of switches that might need flipping, but the empty one."""
    return tuple(product((0, 1), repeat=size))[1:]


def flipped(size: int, done: Sequence[int]) -> tuple[int, ...]:
    return tuple([done.count(switch) % 2 for switch in range(1, size + 1)])
