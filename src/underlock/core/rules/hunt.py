"""A boss that has no lair: it is found by reasoning, and weakened through its guards."""

from msgspec.structs import replace

from underlock.core.model.events import Weakened
from underlock.core.model.level import Foe
from underlock.core.rules.foes import wards_are_open
from underlock.core.rules.turn import Turn
from underlock.core.space import is_around


def weakened(turn: Turn, boss: Foe) -> Foe:
    """The boss in the hero's room, which has just been named.

    Its guards are whatever lived in the eight rooms around it, and the wards' lock counts as one more. They are not
    counted until now, since to say that a monster was a guard would tell where the boss is.
    """
    slain = sum(bool(room.slain) and is_around(room.at, turn.room.at) for room in turn.rooms)
    guards = slain + wards_are_open(turn) + turn.stats.more_guards
    monster = turn.rules.monsters[boss.monster]
    if turn.sheet.miscalled(turn.room.at, monster.threat):
        # Any roll call uncovers the floor, so one made at random would otherwise be as good as a hunt.
        turn.events.append(Weakened(monster.name, guards, ()))
        return boss
    moves = [move for phase in range(len(monster.phases) + 1) for move in monster.pattern_in(phase)]
    lost = {move.guard: move.name for move in sorted(moves, key=lambda move: move.guard) if 0 < move.guard <= guards}
    turn.events.append(Weakened(monster.name, guards, tuple(lost.values())))
    return replace(boss, guards_down=guards)
