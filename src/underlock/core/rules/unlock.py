"""At a door: trying it, forcing it or stepping back. A door that opens is walked through."""

from msgspec.structs import replace

from underlock.core.doors import MECHANISMS, par_of
from underlock.core.doors.mechanism import options_done
from underlock.core.model.events import Opened, Paid, Reason, Spoiled, SteppedBack, Tried
from underlock.core.model.facts import Attempt
from underlock.core.model.state import Door
from underlock.core.rules import arrive, lamp
from underlock.core.rules.turn import Turn


def faced(turn: Turn) -> tuple[int, Door]:
    assert turn.facing and turn.facing.door is not None
    return turn.facing.door, turn.doors[turn.facing.door]


def force_obstacle(turn: Turn) -> Reason | None:
    _, door = faced(turn)
    if door.force is None:
        return "not_allowed"
    cost = turn.stats.force_hp(door.force) + turn.stats.dark_toll(turn.hero.oil, turn.hero.hp)
    return "too_weak" if cost >= turn.hero.hp else None


def attempt(turn: Turn, option: int) -> None:
    index, door = faced(turn)
    lock, mechanism = door.lock, MECHANISMS[door.lock.kind]
    waived = len(door.tries) < turn.stats.free_tries
    done = [*options_done(door.tries), option]
    clue = mechanism.clue(lock, done)
    turn.events.append(Tried(lock.kind, lock.size, option, clue, mechanism.options(lock, done[:-1])[option - 1]))
    lamp.pay_for_action(turn, 0 if waived else turn.stats.action_oil)
    counted = len(done) - door.waived - waived
    if clue is None:
        within_par = counted <= par_of(lock, door.tell)
        points = turn.rules.options.points
        turn.score("doors", points.door + (points.par if within_par else 0))
        _open(turn, Opened(lock.kind, forced=False, within_par=within_par))
        return
    tries = (*door.tries, Attempt(option, clue))
    turn.put_door(index, replace(door, tries=tries, waived=door.waived + waived))
    if counted == door.fuse and not waived:
        behind = door.rooms[1]
        turn.put_room(behind, replace(turn.rooms[behind], spoiled=True))
        turn.events.append(Spoiled())


def force(turn: Turn) -> None:
    _, door = faced(turn)
    cost = turn.stats.force_hp(door.force or 0)
    lamp.pay_for_action(turn, 0)
    turn.hurt(cost)
    turn.events.append(Paid("hp", cost))
    _open(turn, Opened(door.lock.kind, forced=True, within_par=False))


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
