"""Doors as an author writes them: `combo`, `combo 15` or `any`."""

from underlock.content.reading.entries import Entry
from underlock.core.doors import DOOR_KINDS, MECHANISMS
from underlock.core.model.ruleset import DoorSpec

_ANY: tuple[str, ...] = ("basic", "locked", "deadbolt", "combo", "code")


def read_locks(entry: Entry, key: str, default: str | None = "") -> tuple[DoorSpec, ...]:
    locks = []
    for part in entry.parts(key, default):
        if part.lower() == "any":
            locks += [DoorSpec(kind, MECHANISMS[kind].usual) for kind in _ANY]
            continue
        word, _, size = part.partition(" ")
        kind = entry.among(key, word, DOOR_KINDS)
        sizes, size = MECHANISMS[kind].sizes, size if kind == word.lower() else ""
        locks.append(DoorSpec(kind, entry.figure(key, size, sizes[0], sizes[-1]) if size else MECHANISMS[kind].usual))
    return tuple(locks)
