"""The kinds of door: one file each, with a subclass of `Mechanism`. Their looks are in `narration/doors/`."""

from underlock.core.doors import bars, basic, code, combo, deadbolt, heads, levers, locked, pins, pipes, runes, wards
from underlock.core.doors.mechanism import Mechanism
from underlock.core.model.things import Lock

MECHANISMS: dict[str, Mechanism] = {
    mechanism.kind: mechanism
    for mechanism in (
        basic.Basic(),
        locked.Locked(),
        deadbolt.Deadbolt(),
        combo.Combo(),
        code.Code(),
        levers.Levers(),
        runes.Runes(),
        pins.Pins(),
        heads.Heads(),
        pipes.Pipes(),
        bars.Bars(),
        wards.Wards(),
    )
}
# Those that can be hung anywhere. The wards' lock belongs to its floor.
DOOR_KINDS = tuple(kind for kind in MECHANISMS if kind != wards.WARDS)


def par_of(lock: Lock, tell: bool) -> int:
    return 1 if tell else MECHANISMS[lock.kind].par(lock)
