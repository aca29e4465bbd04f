"""At a door: trying it, forcing it or stepping back. A door that opens is walked through."""

from msgspec.structs import replace

from underlock.core.doors import MECHANISMS, par_of
from underlock.core.doors.mechanism import options_done
from underlock.core.doors.oil import oil_for_try
from underlock.core.doors.wards import WARDS
from underlock.core.knowledge.forecast import try_cost
from underlock.core.knowledge.hints import advice_for
from underlock.core.model.events import Advised, Opened, Paid, Reason, Spoiled, SteppedBack, Tried
from underlock.core.model.facts import Attempt
from underlock.core.model.level import Door
from underlock.core.rules import arrive, choose, lamp, naming, survey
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
    par, toll = par_of(lock, door.tell), turn.stats.dark_toll(turn.hero.oil, turn.hero.hp)
    burn, past_par = oil_for_try(par, len(door.tries)) if door.burns else 0, len(door.tries) - door.waived >= par
    oil, hp = try_cost(turn.stats, lock.kind, len(door.tries), past_par, turn.hero.hp - toll, burn)
    lamp.pay_for_action(turn, oil)
    if hp:
        turn.hurt(hp)
        turn.events.append(Paid("hp", hp))
    counted = len(done) - door.waived - waived
    guessed = lock.kind == WARDS and _name_wards(turn, door, right=clue is None)
    if clue is None:
        within_par = counted <= par and not door.advised and not guessed
        points = turn.rules.options.points
        turn.score("doors", points.door + (points.par if within_par else 0))
        _open(turn, Opened(lock.kind, forced=False, within_par=within_par, more=len(door.following)))
        if within_par and lock.kind == WARDS and turn.floor.pays:
            choose.pay_for_harder_floor(turn)
        return
    tries = (*door.tries, Attempt(option, clue))
    turn.put_door(index, replace(door, tries=tries, waived=door.waived + waived))
    if counted == door.fuse and not waived:
        _spoil(turn, door)


def _name_wards(turn: Turn, door: Door, right: bool) -> bool:
    """The right combination puts the wards on the map. In a game with no other price for a miss, one is a slip.

    Returns whether it was right only by a guess that the sentence counts as a miss.
    """
    guessed = []
    wards = [index for index, room in enumerate(turn.rooms) if room.at in door.lock.layout]
    if right:
        naming.note_guesses(turn, [turn.rooms[index] for index in wards])
        guessed = naming.missed_as_guesses(turn, [turn.rooms[index] for index in wards])
        for at in guessed:
            naming.slip(turn, at)
        for index in wards:
            survey.tell_of(turn, index)
    elif not turn.rules.options.has_fights:
        naming.slip(turn, turn.rooms[door.rooms[1]].at)
    return bool(guessed)


def _spoil(turn: Turn, door: Door) -> None:
    behind = door.rooms[1]
    if not turn.rooms[behind].spoiled:
        turn.put_room(behind, replace(turn.rooms[behind], spoiled=True, items=()))
        turn.events.append(Spoiled())


def can_advise(turn: Turn) -> bool:
    _, door = faced(turn)
    generated = MECHANISMS[door.lock.kind].puzzle(door.lock, ()) is not None
    return not door.advised and (generated or turn.rules.options.par_is_free)


def advise(turn: Turn) -> None:
    """Give a hint, from what the player can see. Par is forfeited, and a vault is spoiled."""
    index, door = faced(turn)
    assert turn.facing and turn.seen
    way = turn.seen.rooms[turn.room.known - 1].way(turn.facing.direction)
    assert way and way.door
    turn.put_door(index, replace(door, advised=True))
    turn.events.append(Advised(" ".join(advice_for(turn.seen, way.door))))
    if door.fuse is not None:
        _spoil(turn, door)


def force(turn: Turn) -> None:
    _, door = faced(turn)
    cost = turn.stats.force_hp(door.force or 0)
    lamp.pay_for_action(turn, 0)
    cost = min(cost, turn.hero.hp - 1)  # the Turnkey may have hurt the hero since the cost was checked
    turn.hurt(cost)
    turn.events.append(Paid("hp", cost))
    _open(turn, Opened(door.lock.kind, forced=True, within_par=False, more=len(door.following)))


def leave(turn: Turn) -> None:
    turn.phase, turn.facing = "explore", None
    turn.events.append(SteppedBack())


def _open(turn: Turn, event: Opened) -> None:
    index, door = faced(turn)
    assert turn.facing
    if door.following:
        lock, *later = door.following
        turn.put_door(index, Door(lock, door.rooms, door.purpose, door.force, following=tuple(later), burns=door.burns))
    else:
        turn.put_door(index, replace(door, open=True))
    if door.note is not None and not door.hinted:
        # The note is useless once the lock is open.
        turn.put_room(door.note, replace(turn.rooms[door.note], spoiled=True))
    turn.events.append(event)
    if door.following:
        arrive.face(turn, turn.facing)
    else:
        arrive.enter(turn, turn.facing)
