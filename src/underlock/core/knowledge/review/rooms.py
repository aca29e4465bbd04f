"""The moments of reading a floor: rooms, dials and roll calls that went wrong, and the best that was worked out."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product

from msgspec.structs import replace

from underlock.core.doors.wards import option_for, wards_of
from underlock.core.knowledge.errands import leads_on, may_hear
from underlock.core.knowledge.forecast import forecast
from underlock.core.knowledge.hints import easiest_proof, rooms_ahead, whole_proof
from underlock.core.knowledge.position import Position, Proof
from underlock.core.knowledge.review.fights import worth_of_naming
from underlock.core.knowledge.review.namings import Judged
from underlock.core.knowledge.review.record import DEATH, PRIZE, Moment, Record, Spent
from underlock.core.knowledge.routes import route, safe_steps
from underlock.core.model.commands import Ambush, Force, Go, Try
from underlock.core.model.events import Ambushed
from underlock.core.model.view import View
from underlock.core.puzzle.grid import BOSS
from underlock.core.puzzle.technique import TECHNIQUES
from underlock.core.space import Pos

_LEAST_PRAISED = TECHNIQUES.index("odd or even")
_OIL_TO_GO_ON = 3  # with less to spare, opening another room is no advice


def praise(record: Record, judged: Sequence[Judged]) -> list[Moment]:
    """The hardest step that was the player's own. It is always that of a monster."""
    own = [
        (TECHNIQUES.index(each.proof.technique), each.naming.turn, each)
        for each in judged
        if each.verdict == "found"
        and each.naming.named
        and each.proof.technique
        and each.proof.technique in each.techniques
    ]
    best = [each for rank, _, each in sorted(own, key=lambda entry: entry[:2])[-1:] if rank >= _LEAST_PRAISED]
    return [replace(_about(record, each), kind="deduction", cost=0, given=each.given) for each in best]


def other_way(view: View) -> Proof | None:
    """The easiest room to prove and open with the oil in hand. One that would hear something new comes first."""
    position, steps, oil = Position(view), safe_steps(view), view.hero.oil
    unsettled = position.shape.open(position.solved)

    def is_near(at: Pos) -> bool:
        return oil is None or (at in steps and len(route(steps, at)) * view.stats.retrace_oil + _OIL_TO_GO_ON <= oil)

    def tells(at: Pos) -> bool:
        return bool(unsettled & position.shape.mask(may_hear(view, at)))

    doors = rooms_ahead(view)
    ahead = {at: position.threats(position.solved, at) for at in doors if not doors[at] and is_near(at)}
    for must_tell, most in product((True, False), (view.floor.catches, 2)):
        rooms = [at for at, threats in ahead.items() if not threats[1:] and threats[0] <= most]
        rooms = [at for at in rooms if tells(at) or (not must_tell and leads_on(view, position, unsettled, at))]
        if shown := [at for at in rooms if not position.threats(position.marked, at)[1:]]:
            return Proof(shown[0], ahead[shown[0]])
        if proof := easiest_proof(position, rooms):
            return proof
    return None


def _about(record: Record, judged: Judged) -> Moment:
    naming, proof = judged.naming, judged.proof
    played = (record.commands[naming.turn],)
    return Moment("slip", naming.turn, 1, played, (), naming.at, naming.named, naming.held or 0, proof.threats, proof)


def _too_soon(record: Record, judged: Judged) -> Moment:
    return replace(_about(record, judged), proof=other_way(record.views[judged.naming.turn]))


def puzzle_faults(record: Record, judged: Sequence[Judged]) -> list[Moment]:
    """Every slip and guess in turn, after whatever kept the puzzle from being solved."""
    last, faults = record.views[-1], list[Moment]()
    for turn, group in groupby(judged, lambda each: each.naming.turn):
        together = [each for each in group if each.verdict != "hinted"]
        if any(each.naming.held is None for each in together):
            faults.append(_dials(record, [turn], together))
            continue
        for each in together:
            if each.naming.named != each.naming.held:
                slip = _about(record, each) if each.verdict == "missed" else _too_soon(record, each)
                faults.append(replace(slip, ended=each.naming.how == "call"))
            elif each.naming.at in last.sheet.guesses:
                faults.append(replace(_too_soon(record, each), kind="guess"))
    if last.over and not last.sheet.answers and (turns := _calls_begun(record, 1)):
        view = record.views[turns[-1]]
        proof = easiest_proof(position := Position(view), position.shape.at) if _is_settled(view) else other_way(view)
        faults.append(Moment("call", turns[-1], 1, (record.commands[turns[-1]],), proof=proof, ended=True))
    return sorted(faults, key=lambda moment: not moment.ended)


def descent_faults(record: Record, judged: Sequence[Judged]) -> Iterator[Moment]:
    for each in judged:
        if each.naming.how == "entering" and each.verdict in ("missed", "unproved"):
            yield from _entering(record, each)
    for depth in range(1, record.views[-1].hero.level + 1):
        here = [each for each in judged if record.views[each.naming.turn].hero.level == depth]
        turns = [t for t in record.turns_on(depth) if (door := record.views[t].door) and wards_of(door)]
        tries = [turn for turn in turns if isinstance(record.commands[turn], Try | Force)]
        # To force the lock with the Turnkey about may well be the best that there is.
        if tries[1:] or any(record.commands[turn] == Force() and not record.views[turn].turnkey for turn in tries):
            moment = _dials(record, tries, [each for each in here if each.naming.turn == tries[0]])
            yield from [moment] if moment.proof else []  # with nothing to prove or open, trying was all there was
        yield from _roll_call(record, depth, [each for each in here if each.naming.how == "call"])


def _entering(record: Record, judged: Judged) -> Iterator[Moment]:
    naming, threats = judged.naming, judged.proof.threats
    view, command = record.views[naming.turn], record.commands[naming.turn]
    assert isinstance(command, Go | Ambush)
    named = [event for event in record.events[naming.turn] if isinstance(event, Ambushed)]
    spent, exact = Spent(oil=sum(event.oil for event in named)), None if threats[1:] else threats[0]
    if judged.verdict == "missed":
        better = Ambush(command.direction, exact) if exact else Go(command.direction)
        cost = spent.cost + (worth_of_naming(view, naming.at, exact) if exact else 0)
        moment = replace(_about(record, judged), kind="boss" if exact == BOSS else "room", cost=cost, spent=spent)
        yield replace(moment, better=(better,) if exact is not None else ())
    # Only a floor with wards promises that no guess is ever needed.
    elif view.wards and (naming.named != naming.held or any(event.guessed for event in named)):
        last = record.end_of_fight(naming.turn)
        spent = replace(spent, hp=max(0, record.spent(naming.turn, last).hp))
        died = record.views[last + 1].phase == "dead"
        if (moment := _too_soon(record, judged)).proof:
            yield replace(moment, kind="guess", cost=max(0.5, spent.cost) + DEATH * died, spent=spent, fatal=died)


def _dials(record: Record, turns: Sequence[int], first_try: Sequence[Judged]) -> Moment:
    view, played = record.views[turns[0]], tuple([record.commands[turn] for turn in turns])
    costs = [forecast(replace(record.views[turn], turnkey=None), record.commands[turn]) for turn in turns]
    spent = Spent(sum(cost.hp for cost in costs), sum(cost.oil for cost in costs))
    cost = max(1, spent.cost + PRIZE * view.floor.pays)
    moment, position = Moment("dials", turns[0], cost, played, spent=spent, fatal=view.floor.pays), Position(view)
    wards = {at: position.threats(position.solved, at) for at in view.wards}
    if unknown := tuple([at for at, threats in wards.items() if threats[1:]]):
        moment = replace(moment, rooms=unknown)
    else:
        moment = replace(moment, better=(Try(option_for([threats[0] for threats in wards.values()])),))
    if missed := next((each for each in first_try if each.verdict == "missed"), None):
        proof, named = missed.proof, missed.naming.named
    elif unknown:
        return replace(moment, proof=other_way(view))
    else:  # it was forced, though every ward could be proved
        proofs = [whole_proof(position, position.marked, at) for at in wards]
        proof, named = max(proofs, key=lambda each: len(each.steps)), 0
    return replace(moment, at=proof.at, named=named, threats=proof.threats, proof=proof)


def _calls_begun(record: Record, depth: int) -> list[int]:
    """The turns on which a roll call was begun."""
    return [
        turn
        for turn in record.turns_on(depth)
        if not record.views[turn].choice and (choice := record.views[turn + 1].choice) and choice.kind == "roll call"
    ]


def _is_settled(view: View) -> bool:
    position = Position(view)
    return not position.shape.open(position.solved)


def _roll_call(record: Record, depth: int, answers: Sequence[Judged]) -> Iterator[Moment]:
    """A call that could have been perfect. After a slip on the floor it has no prize to lose."""
    turns = _calls_begun(record, depth)
    if not turns or (view := record.views[turns[-1]]).sheet.slips:
        return
    called = any(record.views[turn + 1].sheet.called for turn in record.turns_on(depth))
    wrong = [each for each in answers if each.naming.named != each.naming.held]
    if missed := [each for each in wrong if each.verdict == "missed"]:
        others = tuple([each.naming.at for each in wrong if each is not missed[0]])
        yield replace(_about(record, missed[0]), cost=PRIZE / len(wrong), rooms=others)
    elif depth < record.views[-1].hero.level and not called and _is_settled(view):
        proof = easiest_proof(position := Position(view), position.shape.at)
        yield Moment("call", turns[-1], PRIZE, (record.commands[turns[-1]],), proof=proof)
