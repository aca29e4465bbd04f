"""Leaving a floor: the roll call where it has wards, and then the choice of the next floor, or the end."""

from msgspec.structs import replace

from underlock.core.floors.choices import floors_offered
from underlock.core.model.events import Called, Gained
from underlock.core.model.level import Room
from underlock.core.model.state import Pending
from underlock.core.rules import choose, ending, naming, survey
from underlock.core.rules.turn import Turn

_ROLL_CALL = Pending("roll call")


def leave_floor(turn: Turn) -> None:
    if not turn.sheet.called and any(turn.rules.kinds[room.kind].place == "ward" for room in turn.rooms):
        turn.choices += (_ROLL_CALL,)
    else:
        _go_on(turn)


def is_barred(turn: Turn) -> bool:
    """Nobody leaves while the boss lives.

    On the last floor the roll can be called all the same, since it ends there.
    """
    return turn.boss_at_large and (turn.sheet.called or turn.depth != turn.floor.last)


def _go_on(turn: Turn) -> None:
    if turn.boss_at_large:
        return
    if turn.kind.place == "exit" or turn.depth == turn.floor.last:
        ending.win(turn)
    else:
        stages = tuple(dict(turn.foretold.casts)) or floors_offered(turn.rules, turn.seed, turn.depth + 1, turn.route)
        turn.choices += (Pending("floor", stages=stages),)


def _roll(turn: Turn) -> list[Room]:
    return [room for room in turn.rooms if not room.visited]


def asked(turn: Turn) -> Room:
    return _roll(turn)[len(turn.sheet.answers)]


def give_up(turn: Turn) -> None:
    turn.sheet = replace(turn.sheet, answers=())
    _go_on(turn)


def answer(turn: Turn, threat: int) -> None:
    """Nothing is confirmed until every room has been named."""
    answers, roll = (*turn.sheet.answers, (asked(turn).at, threat)), _roll(turn)
    turn.sheet = replace(turn.sheet, answers=answers)
    if len(answers) < len(roll):
        turn.choices = (_ROLL_CALL, *turn.choices)
        return
    right = [room for room, (_, named) in zip(roll, answers, strict=True) if named == turn.threat_in(room)]
    guessed = naming.missed_as_guesses(turn, right)
    right = [room for room in right if room.at not in guessed]
    perfect = len(right) == len(roll) and not turn.sheet.slips
    naming.note_guesses(turn, right)
    for index, room in enumerate(turn.rooms):
        if not room.visited:
            if room not in right:
                naming.slip(turn, room.at)
            survey.tell_of(turn, index)
    turn.sheet = replace(turn.sheet, called=True)
    turn.events.append(Called(len(right), len(roll), perfect))
    turn.score("finds", turn.rules.options.points.par if perfect else 0)
    is_last = turn.depth == turn.floor.last
    missing = turn.stats.max_hp - turn.hero.hp
    # Above the last floor it gives back only half, or no wound would matter to one who always calls it right.
    healing = missing * turn.boss_at_large if is_last else (missing + 1) // 2
    if perfect and (healed := turn.heal(healing)):
        turn.events.append(Gained("hp", healed))
    if perfect and not is_last:  # there a relic would come too late to be worth having
        choose.offer_cards(turn, "roll call")
    _go_on(turn)
