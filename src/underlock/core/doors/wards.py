"""The stair's lock, with a dial for each ward. The combination is what lives in them, and a miss says only no."""

from collections.abc import Sequence
from functools import cache
from itertools import product

from msgspec import Struct

from underlock.core.dice import Dice
from underlock.core.doors.mechanism import Mechanism, options_done
from underlock.core.model.facts import Reply
from underlock.core.model.things import Lock
from underlock.core.model.view import DoorView
from underlock.core.space import Pos

WARDS = "wards"
MOST_WARDS = 4
_THREATS = range(4)


class WardsPuzzle(Struct, frozen=True):
    wards: tuple[Pos, ...]


def option_for(threats: Sequence[int]) -> int:
    """The option that sets the dials to these threats."""
    return 1 + sum(threat * len(_THREATS) ** place for place, threat in enumerate(reversed(threats)))


def combination_count(wards: int) -> int:
    return len(_combinations(wards))


def wards_of(door: DoorView) -> tuple[Pos, ...]:
    return door.puzzle.wards if isinstance(door.puzzle, WardsPuzzle) else ()


def lock_for(wards: dict[Pos, int]) -> Lock:
    return Lock(WARDS, len(wards), tuple(wards.values()), tuple(wards))


@cache
def _combinations(size: int) -> tuple[str, ...]:
    return tuple(" ".join(map(str, threats)) for threats in product(_THREATS, repeat=size))


class Wards(Mechanism):
    """Its layout is the positions of the wards, and its secret is their threats."""

    kind, verb, sizes, usual = WARDS, "try {} on the dials", range(1, MOST_WARDS + 1), 3
    overrun = 4

    def generate(self, dice: Dice, size: int) -> Lock:
        raise ValueError("The wards' lock is made from its floor.")

    def is_sound(self, lock: Lock) -> bool:
        whole = len(lock.secret) == len(lock.layout) == lock.size and all(len(at) == 3 for at in lock.layout)
        return whole and all(threat in _THREATS for threat in lock.secret)

    def options(self, lock: Lock, done: Sequence[int]) -> tuple[str, ...]:
        return _combinations(lock.size)

    def clue(self, lock: Lock, done: Sequence[int]) -> Reply | None:
        return None if done[-1] == option_for(lock.secret) else "no"

    def par(self, lock: Lock) -> int:
        return 1

    def hint(self, lock: Lock) -> tuple[int, ...]:
        return lock.secret  # so it is never given a note

    def puzzle(self, lock: Lock, done: Sequence[int]) -> WardsPuzzle:
        return WardsPuzzle(tuple([(x, y, z) for x, y, z in lock.layout]))

    def solve(self, door: DoorView) -> int:
        """The door alone shows nothing to reason from. `knowledge.hints` reasons from its floor."""
        return min(set(range(1, len(door.options) + 1)) - set(options_done(door.tries)))
