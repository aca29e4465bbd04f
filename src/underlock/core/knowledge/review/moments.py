"""The moments of a run that mattered most, in the order in which the review tells them."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from underlock.core.knowledge.review.ending import what_ended
from underlock.core.knowledge.review.fights import fight_moments
from underlock.core.knowledge.review.locks import lock_moments, turnkey_moments
from underlock.core.knowledge.review.namings import Judged
from underlock.core.knowledge.review.oil import dark_harm, oil_moment
from underlock.core.knowledge.review.record import Moment, Record
from underlock.core.knowledge.review.rooms import descent_faults, praise, puzzle_faults

MOST_MISTAKES = 4
_MOST_OF_A_KIND = 2  # so that four fights do not crowd out the one room that was misread
_DARK_WORTH_TELLING = 4  # hit points


def moments(record: Record, judged: Sequence[Judged]) -> list[Moment]:
    """What ended the run, then the dearest of its other mistakes, and last the hardest deduction."""
    last = record.views[-1]
    options = last.stats.options
    if options.counts_guesses and not options.has_fights:
        return puzzle_faults(record, judged) + praise(record, judged)
    mistakes = [
        *descent_faults(record, judged),
        *fight_moments(record),
        *lock_moments(record),
        *turnkey_moments(record),
    ]
    if options.exact_fights:
        dark = [depth for depth in range(1, last.hero.level + 1) if dark_harm(record, depth) >= _DARK_WORTH_TELLING]
        mistakes += [oil_moment(record, depth) for depth in dark]
    told = [what_ended(record, mistakes)] if last.phase == "dead" and options.exact_fights else []
    misread = {each.turn: each for each in mistakes if each.kind == "room"}
    told = [_with_room(each, misread) for each in told]
    mistakes = [
        each for each in mistakes if not (each.kind == "room" and any(e.turn == each.turn and e.at for e in told))
    ]
    for moment in sorted(mistakes, key=lambda moment: -moment.cost):
        alike = [each for each in told if each.kind == moment.kind]
        if len(told) < MOST_MISTAKES and len(alike) < _MOST_OF_A_KIND and moment.turn not in [e.turn for e in alike]:
            told.append(moment)
    return told + praise(record, judged)


def _with_room(moment: Moment, misread: Mapping[int, Moment]) -> Moment:
    """Oil that a wrong name spilt comes with the proof that would have saved it."""
    room = misread.get(moment.turn)
    if room and moment.burning and moment.burning.waste == "wrong name" and moment.kind == "oil":
        return replace(moment, at=room.at, threats=room.threats, proof=room.proof)
    return moment
