"""Doors as an author writes them: `combo`, `combo 15` or `any`."""

from underlock.content.entries import Entry
from underlock.core.doors import MECHANISMS
from underlock.core.ruleset import DoorKind, Lock

_ANY: tuple[DoorKind, ...] = ("basic", "locked", "deadbolt", "combo", "code")


def read_locks(entry: Entry, key: str, default: str | None = "") -> tuple[Lock, ...]:
    locks = []
    for part in entry.parts(key, default):
        if part.lower() == "any":
            locks += [Lock(kind, MECHANISMS[kind].USUAL) for kind in _ANY]
            continue
        word, _, size = part.partition(" ")
        kind = entry.among(key, word, MECHANISMS)
        sizes = MECHANISMS[kind].SIZES
        locks.append(Lock(kind, entry.figure(key, size, sizes[0], sizes[-1]) if size else MECHANISMS[kind].USUAL))
    return tuple(locks)
