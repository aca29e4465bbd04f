"""Locks, for the bot that never reasons one out."""

from underlock.core.dice import Dice
from underlock.core.doors import MECHANISMS
from underlock.core.model.view import DoorView, View
from underlock.core.space import Pos

# The shares of locks that guessing opens within par
_LUCK = {"heads": 0.25, "runes": 0.17, "levers": 0.1}
_LUCK_WITH_NOTE = {"heads": 0.45, "runes": 1.0, "levers": 1.0}
_LUCK_AT_GRADE_1 = {"pipes": 0.35, "bars": 0.2}
_VAULT = 10  # in hit points


def luck(door: DoorView) -> float:
    """About how often guessing opens a lock within par."""
    if door.hint and door.kind in _LUCK_WITH_NOTE:
        return _LUCK_WITH_NOTE[door.kind]
    return _LUCK.get(door.kind, _LUCK_AT_GRADE_1.get(door.kind, 0.04) if door.size == 1 else 0.02)


def note_worths(view: View) -> dict[Pos, float]:
    """The worth, in hit points, of each unread note that would help a guess."""
    doors = (way.door for room in view.rooms for way in room.ways if way.door and way.door.fuse != 0)
    return {
        door.note: (_LUCK_WITH_NOTE[door.kind] - luck(door)) * (door.force or _VAULT)
        for door in doors
        if door.note and door.kind in _LUCK_WITH_NOTE
    }


def guess(door: DoorView, dice: Dice) -> int:
    """The note of a small lock leaves nothing to work out, so it is simply followed."""
    mechanism = MECHANISMS[door.kind]
    return mechanism.solve(door) if door.hint and door.puzzle is None else mechanism.guess(door, dice)


def is_lost(view: View, door: DoorView) -> bool:
    """Whether forcing is now cheaper than guessing on."""
    if door.counted < door.par:
        return False
    tries = (len(door.options) - len(door.tries) + 1) / 2
    harm = tries * view.stats.overrun_hp * MECHANISMS[door.kind].overrun
    return door.kind != "heads" or harm >= view.stats.force_hp(door.force or 0)
