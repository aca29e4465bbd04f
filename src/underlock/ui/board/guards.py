"""What would follow if a hunted boss were where the player's pencil has it."""

from typing import NamedTuple

from underlock.core.doors.wards import WARDS
from underlock.core.knowledge.pencil import Reckoning
from underlock.core.model.view import View
from underlock.core.puzzle.grid import BOSS
from underlock.core.space import Pos, is_around
from underlock.narration.hunt import guards_down, losses, quarry


class Guarded(NamedTuple):
    at: Pos
    guards: tuple[Pos, ...]  # the monsters that are known or marked around it, and can still be dealt with
    down: int  # the guards that have been, with the wards' lock
    lock_is_shut: bool
    losses: list[tuple[int, str]]  # each move that it can lose, after how many guards


def guarded(view: View, reckoning: Reckoning) -> Guarded | None:
    """None unless just one room is a 4, and it has not been entered: the guards count only as it is first named."""
    if not (boss := quarry(view)):
        return None
    named, visited = reckoning.known | reckoning.marks, {room.at for room in view.rooms if room.visited}
    fours = [at for at, threat in named.items() if threat == BOSS]
    if len(fours) != 1 or fours[0] in visited:
        return None
    beyond_reach = reckoning.slain | set(view.wards)
    guards = [
        at for at, threat in sorted(named.items()) if threat and at not in beyond_reach and is_around(at, fours[0])
    ]
    is_shut = any(way.door and way.door.kind == WARDS for room in view.rooms for way in room.ways)
    return Guarded(fours[0], tuple(guards), guards_down(view, fours[0]), is_shut, losses(boss.foe))
