"""What to do at a door: solve it, guess at it, force it or step back."""

from math import inf

from underlock.bots.descent.fighting import oil_price
from underlock.bots.descent.style import Skills
from underlock.bots.odds import Chances
from underlock.bots.wards import combinations
from underlock.core.dice import Dice
from underlock.core.doors import MECHANISMS
from underlock.core.knowledge.forecast import forecast, try_cost
from underlock.core.model.commands import FORCE, LEAVE, Command, Try
from underlock.core.model.view import DoorView, View
from underlock.core.space import Pos, distance

# The shares of locks that guessing opens within par
_LUCK = {"heads": 0.25, "runes": 0.17, "levers": 0.1}
_LUCK_WITH_NOTE = {"heads": 0.45, "runes": 1.0, "levers": 1.0}
_LUCK_AT_GRADE_1 = {"pipes": 0.35, "bars": 0.2}
_VAULT = 10  # in hit points


def at_door(view: View, door: DoorView, skills: Skills, dice: Dice) -> Command:
    if door.fuse == 0 or (view.turnkey and door.fuse and forecast(view, Try(1)).hp):
        return LEAVE
    if FORCE in view.commands:
        cost, tries = view.stats.force_hp(door.force or 0), max(1, door.par - door.counted)
        hunted = view.turnkey and tries > max(1, distance(view.turnkey.next, view.at))
        lost = not skills.locks and _is_lost(view, door)
        if hunted or lost or cost <= 2 < tries:
            return FORCE
    return Try(MECHANISMS[door.kind].solve(door) if skills.locks else _guess(door, dice))


def at_wards(view: View, door: DoorView, odds: Chances) -> Command:
    """The floor is this lock's puzzle, so a bot does as well at it as it reasons about rooms."""
    best, chance = combinations(door, odds)[0]
    paying = door.counted >= door.par or (view.turnkey and chance < 1)
    if FORCE in view.commands and paying and forcing_cost(view, door) < trying_cost(view, door, odds):
        return FORCE
    return best


def trying_cost(view: View, door: DoorView, odds: Chances) -> float:
    """The hit points that the wards' lock is likely to cost, if the likeliest combinations are tried in turn."""
    cost, shut = 0.0, 1.0
    for more, (_, chance) in enumerate(combinations(door, odds)):
        oil, hp = try_cost(
            view.stats, door.kind, len(door.tries) + more, door.counted + more >= door.par, view.hero.max_hp
        )
        cost += shut * (hp + oil * oil_price(view) + (view.turnkey.harm / 2 if view.turnkey and more else 0))
        shut -= chance
    return cost


def forcing_cost(view: View, door: DoorView) -> float:
    return inf if door.force is None else view.stats.force_hp(door.force)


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


def _guess(door: DoorView, dice: Dice) -> int:
    """The note of a small lock leaves nothing to work out, so it is simply followed."""
    mechanism = MECHANISMS[door.kind]
    return mechanism.solve(door) if door.hint and door.puzzle is None else mechanism.guess(door, dice)


def _is_lost(view: View, door: DoorView) -> bool:
    """Whether forcing is now cheaper than guessing on."""
    if door.counted < door.par:
        return False
    tries = (len(door.options) - len(door.tries) + 1) / 2
    harm = tries * view.stats.overrun_hp * MECHANISMS[door.kind].overrun
    return door.kind != "heads" or harm >= view.stats.force_hp(door.force or 0)
