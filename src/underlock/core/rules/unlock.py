"""At a door: trying it, forcing it or stepping back. A door that opens is walked through."""

from msgspec.structs import replace

from underlock.core.doors import MECHANISMS, par_of
from underlock.core.events import Opened, Paid, Reason, Spoiled, SteppedBack, Tried
from underlock.core.rules import arrive, lamp
from underlock.core.state import Door
from underlock.core.turn import Turn
from underlock.core.view import Attempt


def faced(turn: Turn) -> tuple[int, Door]:
    assert turn.facing and turn.facing.door is not None
    return turn.facing.door, turn.doors[turn.facing.door]


def force_obstacle(turn: Turn) -> Reason | None:
    _, door = faced(turn)
    if door.force is None:
        return "not_allowed"
    cost = turn.powers.force_hp(door.force) + turn.powers.dark_toll(turn.hero.oil, turn.hero.hp)
    return "too_weak" if cost >= turn.hero.hp else None


def attempt(turn: Turn, option: int) -> None:
    index, door = faced(turn)
    waived = turn.powers.waives(len(door.tries))
    done = [*(earlier.option for earlier in door.tries), option]
    clue = MECHANISMS[door.kind].clue(door.size, door.secret, done)
    turn.events.append(Tried(door.kind, door.size, option, clue))
    lamp.toil(turn, 0 if waived else turn.powers.burn)
    counted = len(done) - door.waived - waived
    if clue is None:
        within_par = counted <= par_of(door.kind, door.size, door.secret, door.tell)
        points = turn.rules.terms.points
        turn.score("doors", points.door + (points.par if within_par else 0))
        _open(turn, Opened(door.kind, forced=False, within_par=within_par))
        return
    tries = (*door.tries, Attempt(option, clue))
    turn.put_door(index, replace(door, tries=tries, waived=door.waived + waived))
    if counted == door.fuse and not waived:
        behind = door.rooms[1]
        turn.put_room(behind, replace(turn.rooms[behind], spoiled=True))
        turn.events.append(Spoiled())


def force(turn: Turn) -> None:
    _, door = faced(turn)
    cost = turn.powers.force_hp(door.force or 0)
    lamp.toil(turn, 0)
    turn.hurt(cost)
    turn.events.append(Paid("hp", cost))
    _open(turn, Opened(door.kind, forced=True, within_par=False))


def leave(turn: Turn) -> None:
    turn.phase, turn.facing = "explore", None
    turn.events.append(SteppedBack())


def _open(turn: Turn, event: Opened) -> None:
    index, door = faced(turn)
    assert turn.facing
    turn.put_door(index, replace(door, open=True))
    if door.note is not None and not door.hinted:
        turn.put_room(door.note, replace(turn.rooms[door.note], spoiled=True))  # it has nothing left to tell
    turn.events.append(event)
    arrive.enter(turn, turn.facing)
