"""What ended a descent. A cause is named only if the review finds that the hero would have lived without it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from underlock.core.combat.plans import oil_spent
from underlock.core.combat.round import fighter_in
from underlock.core.knowledge.forecast import round_ahead
from underlock.core.knowledge.review.fights import fight_turns, is_boss, meeting, winning_line, with_more
from underlock.core.knowledge.review.oil import are_proved, dark_harm, oil_moment
from underlock.core.knowledge.review.record import DEATH, Moment, Record, Spent, oil_of
from underlock.core.knowledge.review.rooms import other_way
from underlock.core.model.commands import FLEE
from underlock.core.model.events import Caught
from underlock.core.model.view import View
from underlock.core.space import Pos

OIL_FOR_A_FIGHT = 6  # a fight that is lost with less, and won with this much, was lost for want of oil


def what_ended(record: Record, mistakes: Sequence[Moment]) -> Moment:
    depth, fights = record.views[-1].hero.level, fight_turns(record)
    if any(isinstance(event, Caught) for event in record.events[-1]):
        cause = replace(oil_moment(record, depth), fatal=True)
    elif fights and fights[-1][-1] == len(record.commands) - 1:
        last = record.views[fights[-1][0]]
        assert last.foe
        same = [turns for turns in fights if _place(record.views[turns[0]]) == _place(last)]
        cause = replace(next(_causes(record, same, mistakes)), killer=last.foe.name)
        cause = replace(cause, last_hp=record.views[same[0][0]].hero.hp)
    else:
        cause = _worn_down(record, len(record.commands) - 1)
    return replace(cause, ended=True, cost=max([cause.cost, DEATH, *(each.cost for each in mistakes)]))


def _place(view: View) -> tuple[int, Pos]:
    return view.hero.level, view.at


def _causes(record: Record, bouts: Sequence[Sequence[int]], mistakes: Sequence[Moment]) -> Iterator[Moment]:
    """Those of a death in a fight, with the likeliest to be of use first. The hero ran from each bout but the last."""
    turns = bouts[-1]
    first, depth = record.views[turns[0]], record.views[-1].hero.level
    assert first.foe
    before = record.views[max(0, bouts[0][0] - 1)]
    # A 3 never has to be fought, and nor has anything else while another room can be proved.
    is_avoidable = (
        not is_boss(first) and bool(first.floor.hears) and (first.foe.threat == 3 or _had_choice(before, first))
    )
    yield from _drains(record, bouts[0][0], mistakes)
    entering = [each for each in mistakes if each.turn == bouts[0][0] - 1 and each.kind in ("room", "boss", "guess")]
    for each in entering:
        if each.kind == "guess" or each.turns_it:
            yield each
        elif each.at and each.better and each.named != each.held:
            if each.held <= before.floor.catches:
                yield replace(each, turns_it=True)
            elif line := winning_line(meeting(before, each.at, each.held, named=True)):
                yield replace(each, turns_it=True, instead=line.spent)
    yield from (each for each in mistakes if each.kind == "fight" and each.fatal)
    for bout in reversed(bouts[:-1]):
        if line := winning_line(record.views[bout[0]]):
            played, spent = tuple(record.commands[bout[0] : bout[-1] + 1]), record.spent(bout[0], bout[-1])
            yield Moment("fight", bout[0], DEATH, played, line.commands, spent=spent, instead=line.spent)
    if is_avoidable:  # no name would have won it, but the proof was there to keep the hero out
        yield from (replace(each, better=()) for each in entering if each.kind == "room")
    harm, short = dark_harm(record, depth), max(0, OIL_FOR_A_FIGHT - oil_of(first))
    lit = with_more(first, harm, short)
    # In the dark nothing can be named, so oil would also have bought the ambush.
    if before.hero.oil == 0 and not bouts[1:] and before.floor.hears and are_proved(before, [first.at]):
        lit = meeting(
            with_more(before, dark_harm(record, depth, turns[0] - 1), short), first.at, first.foe.threat, named=True
        )
    if (harm or short) and first.hero.oil is not None and winning_line(lit):
        yield replace(oil_moment(record, depth), turns_it=True)
    running = round_ahead(first, first.foe, FLEE)
    if is_avoidable and FLEE in first.commands and running.fight.hero.hp and not running.broken:
        spent, played = record.spent(turns[0], turns[-1]), tuple(record.commands[turns[0] :])
        oil = oil_spent(first.stats, fighter_in(first), running.fight.hero)
        instead = Spent(first.hero.hp - running.fight.hero.hp, oil)
        yield Moment("fight", turns[0], DEATH, played, (FLEE,), spent=spent, instead=instead, fatal=True)
    earlier = [each for each in mistakes if each.turn < turns[0] - 1 and record.views[each.turn].hero.level == depth]
    for each in sorted(earlier, key=lambda each: each.instead.hp - each.spent.hp)[:1]:
        saved = each.spent.hp - each.instead.hp
        if saved > 0 and each.instead.potions <= each.spent.potions and winning_line(with_more(first, saved)):
            yield replace(each, turns_it=True)
    yield replace(_worn_down(record, turns[0]), burning=oil_moment(record, depth).burning)


def is_spent(hp: int, view: View) -> bool:
    """Whether a hero with so few hit points was nearly dead."""
    return 4 * hp <= view.hero.max_hp


def _drains(record: Record, met: int, mistakes: Sequence[Moment]) -> Iterator[Moment]:
    """If the hero met the last monster nearly dead, the mistakes that did most to bring that about, dearest first."""
    first = record.views[met]
    if not is_spent(first.hero.hp, first):
        return
    # What was lost before the hero last had half their health has been made good.
    since = max((turn for turn in range(met) if 2 * record.views[turn].hero.hp > first.hero.max_hp), default=0)
    drains = []
    for each in mistakes:
        last = record.end_of_fight(each.turn + len(each.played) - 1)
        if each.kind != "oil" and since <= last < met - 1:
            each = _with_its_fight(record, each, last)
            if (
                saved := each.spent.hp - each.instead.hp
            ) >= first.hero.hp and each.instead.potions <= each.spent.potions:
                drains.append((saved, each))
    # Going in wrongly comes before how the fight then went, and so it wins a tie.
    for saved, each in sorted(drains, key=lambda drain: (-drain[0], drain[1].turn)):
        if winning_line(with_more(first, saved)):
            yield replace(each, drained=True)


def _with_its_fight(record: Record, moment: Moment, last: int) -> Moment:
    """A room that was misread, with what its fight cost, and what that would have cost after the right name."""
    if moment.kind not in ("room", "boss") or moment.named == moment.held or not (moment.at and moment.better):
        return moment
    view, spent = record.views[moment.turn], replace(moment.spent, hp=record.spent(moment.turn, last).hp)
    if moment.held <= view.floor.catches:
        return replace(moment, spent=spent)
    line = winning_line(meeting(view, moment.at, moment.held, named=True))
    return replace(moment, spent=spent, instead=line.spent) if line else moment


def _had_choice(before: View, first: View) -> bool:
    other = other_way(before)
    return bool(other and other.at != first.at and other.threats[0] <= before.floor.catches)


def _worn_down(record: Record, last: int) -> Moment:
    """With no one choice to blame: what had taken the hero's hit points on this floor, before the turn `last`."""
    losses, turns = Counter[str](), record.turns_on(record.views[-1].hero.level)
    for turn in turns:
        view = record.views[turn]
        cause = view.foe.name if view.foe else "locks" if view.door else "the dark" if view.hero.oil == 0 else "finds"
        losses[cause] += max(0, record.spent(turn, turn).hp) if turn < last else 0
    played, hp = tuple(record.commands[last:]), record.views[min(turns, default=last)].hero.hp
    return Moment("end", last, DEATH, played, fatal=True, came_with=hp, losses=tuple((+losses).most_common()))
