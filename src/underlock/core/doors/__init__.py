"""The kinds of door: one module each, all with the functions of `Mechanism`."""

from underlock.core.doors import basic, code, combo, deadbolt, levers, locked, runes
from underlock.core.doors.mechanism import Mechanism, Secret
from underlock.core.ruleset import DoorKind

MECHANISMS: dict[DoorKind, Mechanism] = {
    "basic": basic,
    "locked": locked,
    "deadbolt": deadbolt,
    "combo": combo,
    "code": code,
    "levers": levers,
    "runes": runes,
}

# These hold no reasoning, so a generated floor lets their wear give them away.
GUESSED: tuple[DoorKind, ...] = ("basic", "locked")


def par_of(kind: DoorKind, size: int, secret: Secret, tell: bool) -> int:
    return 1 if tell else MECHANISMS[kind].par(size, secret)
