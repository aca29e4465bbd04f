"""Opening a door by reasoning from its clues."""

from collections import Counter
from functools import lru_cache

from underlock.core.dice import Dice
from underlock.core.doors import MECHANISMS
from underlock.core.doors.mechanism import Secret, flipped
from underlock.core.ruleset import DoorKind
from underlock.core.view import DoorView


def candidates(door: DoorView) -> tuple[Secret, ...]:
    """The secrets that fit everything known."""
    mechanism = MECHANISMS[door.kind]
    done = [attempt.option for attempt in door.tries]
    secrets = mechanism.secrets(door.size) if door.tell is None else ((door.tell,),)
    return tuple(
        secret
        for secret in secrets
        if (door.hint is None or mechanism.fits(door.hint, secret))
        and mechanism.marks(secret, done) == door.marks
        and all(
            mechanism.clue(door.size, secret, done[:count]) == attempt.clue
            for count, attempt in enumerate(door.tries, 1)
        )
    )


def reasoned_try(door: DoorView) -> int:
    secrets = candidates(door)
    if door.kind in ("deadbolt", "code", "levers"):
        # Flip the switch that is most likely wrong. One that is surely wrong comes first.
        now = flipped(door.size, [attempt.option for attempt in door.tries])
        return 1 + max(range(door.size), key=lambda switch: sum(s[switch] != now[switch] for s in secrets))
    return _best_split(door.kind, door.size, secrets)


@lru_cache(maxsize=1024)
def _best_split(kind: DoorKind, size: int, secrets: tuple[Secret, ...]) -> int:
    """The option that leaves the fewest secrets at worst, and might open the door."""
    mechanism = MECHANISMS[kind]

    def worst(option: int) -> tuple[int, bool]:
        clues = Counter(mechanism.clue(size, secret, [option]) for secret in secrets)
        return max((count for clue, count in clues.items() if clue is not None), default=0), None not in clues

    return min(range(1, len(mechanism.options(size)) + 1), key=worst)


def blind_try(door: DoorView, dice: Dice) -> int:
    """The best that can be done without clues: never come back to a setting that has been tried."""
    done = [attempt.option for attempt in door.tries]
    if door.kind in ("deadbolt", "code", "levers"):
        count = len(done) % ((1 << door.size) - 1) + 1
        return (count & -count).bit_length()  # a Gray code visits every setting
    return dice.pick([option for option in range(1, len(door.options) + 1) if option not in done])
