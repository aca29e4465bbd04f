"""The fights of a run: the line that was played against the best one, and how they would have gone otherwise."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from underlock.core.combat.plans import Course, best_course, oil_spent
from underlock.core.combat.round import facing, fighter_in, open_fight
from underlock.core.doors.wards import wards_of
from underlock.core.effects.resolve import by_trigger
from underlock.core.knowledge.hints import rooms_ahead
from underlock.core.knowledge.position import Position
from underlock.core.knowledge.review.record import DEATH, PRICES, Moment, Record, Spent
from underlock.core.model.commands import FLEE, Command
from underlock.core.model.events import Weakened
from underlock.core.model.things import without_guards
from underlock.core.model.view import FoeView, View
from underlock.core.puzzle.grid import BOSS
from underlock.core.space import Pos, distance, is_around

_WIDTH, _GLANCE = 16, 3  # of the search for a line that is shown, and for one that only ranks a moment
_LEAST_SAVING = 2  # a better line is shown only if it saves at least this many hit points


class Line(Struct, frozen=True):
    commands: tuple[Command, ...]
    spent: Spent


def fight_turns(record: Record) -> list[list[int]]:
    """The turns of each fight that has no dice."""
    views = record.views
    groups = groupby(range(len(record.commands)), lambda turn: views[turn].foe and views[turn].at)
    return [list(turns) for fighting, turns in groups if fighting and views[0].stats.options.exact_fights]


def is_boss(view: View) -> bool:
    return bool(view.foe and (view.foe.threat == BOSS or view.room.place == "lair"))


def _course(view: View, width: int) -> Course:
    assert view.foe
    # The planner does not follow what relics do after a potion, so with such a relic it plans without any.
    stats = replace(view.stats, potions=0) if "drank" in by_trigger(view.stats.sources) else view.stats
    return best_course(stats, view.foe, facing(fighter_in(view), view.foe), PRICES, width)


def winning_line(view: View) -> Line | None:
    """One that is sure to slay the monster and live."""
    course = _course(view, _WIDTH)
    hero = course.fight.hero
    if not hero.hp or course.fight.foe_hp > 0 or course.revived:
        return None
    oil = oil_spent(view.stats, fighter_in(view), hero)
    return Line(course.commands, Spent(view.hero.hp - hero.hp, oil, course.potions))


def with_more(view: View, hp: int = 0, oil: int = 0) -> View:
    hero = view.hero
    return replace(view, hero=replace(hero, hp=min(hero.max_hp, hero.hp + hp), oil=(hero.oil or 0) + oil))


def _weakened(foe: FoeView, guards: int) -> FoeView:
    phases = tuple([replace(phase, pattern=without_guards(phase.pattern, guards)) for phase in foe.phases])
    return replace(foe, moves=without_guards(foe.moves, guards), phases=phases)


def _shut_wards(view: View) -> bool:
    return any(way.door and wards_of(way.door) for room in view.rooms for way in room.ways)


def meeting(view: View, at: Pos, threat: int, *, named: bool) -> View:
    """The first round against a monster of the census, had the hero stepped into its room from this view."""
    in_lair = any(room.at == at and room.place == "lair" for room in view.rooms)
    foe = next(line.foe for line in view.census if (line.threat, line.is_boss) == (threat, in_lair or threat == BOSS))
    if named and threat == BOSS:
        unlocked = any(room.visited and room.place in ("stair", "exit") for room in view.rooms)
        slain = sum(bool(room.slain) and is_around(room.at, at) for room in view.rooms)
        foe = _weakened(foe, slain + unlocked + view.stats.more_guards)
    hero = fighter_in(view)
    cooling = tuple([max(0, wait - view.stats.options.new_room_cools) for wait in hero.cooling])
    hero = replace(hero, oil=max(0, hero.oil - view.stats.action_oil), cooling=cooling)
    fight = replace(facing(hero, foe), status=replace(foe.status, stunned=named))
    met = open_fight(view.stats, foe, fight, ["meet", "ambush"] if named else ["meet"]).fight
    seen = replace(view.hero, hp=met.hero.hp, oil=met.hero.oil, cooling=met.hero.cooling, stored=met.hero.stored)
    return replace(view, hero=seen, foe=replace(foe, hp=met.foe_hp, off_guard=met.off_guard, status=met.status))


def worth_of_naming(view: View, at: Pos, threat: int) -> float:
    def cost(named: bool) -> float:
        if named and threat <= view.floor.catches:
            return 0
        return min(_course(meeting(view, at, threat, named=named), _GLANCE).cost, view.hero.hp + DEATH)

    return max(0.5, cost(False) - cost(True))


def fight_moments(record: Record) -> Iterator[Moment]:
    for turns in fight_turns(record):
        first, after = record.views[turns[0]], record.views[turns[-1] + 1]
        played, died = tuple(record.commands[turns[0] : turns[-1] + 1]), after.phase == "dead"
        spent = record.spent(turns[0], turns[-1])
        if not died and (after.foe or FLEE in played or (spent.hp < _LEAST_SAVING and not spent.potions)):
            continue
        line = winning_line(first)
        if line and (died or _saving(first, spent, line.spent) >= _LEAST_SAVING):
            cost = _saving(first, spent, line.spent) + DEATH * died
            yield Moment("fight", turns[0], cost, played, line.commands, spent=spent, instead=line.spent, fatal=died)
        yield from _guards(record, turns[0], line, spent, died=died)


def _saving(view: View, spent: Spent, instead: Spent) -> float:
    """In hit points. Oil that is burnt counts against it, but oil that is saved does not add to it."""
    saved = spent.hp - instead.hp + view.stats.healing * (spent.potions - instead.potions)
    return saved + PRICES.oil * min(0, spent.oil - instead.oil)


def _guards(record: Record, turn: int, best: Line | None, spent: Spent, *, died: bool) -> Iterator[Moment]:
    """A boss that was named while it had guards which would have cost no fight."""
    named = [event for event in record.events[turn - 1] if isinstance(event, Weakened)] if turn else []
    if not named:
        return
    view, first = record.views[turn - 1], record.views[turn]
    assert first.foe
    position = Position(view)
    threats = {at: position.threats(position.solved, at) for at in position.shape.at}
    ahead = [at for at, door in rooms_ahead(view).items() if not door and is_around(at, first.at)]
    rooms = tuple([at for at in sorted(ahead) if not threats[at][1:] and 0 < threats[at][0] <= view.floor.catches])
    reached = any(room.at in rooms_ahead(view) for room in view.rooms if room.place in ("stair", "exit"))
    lock = reached and _shut_wards(view) and not any(threats[at][1:] for at in view.wards)
    weaker = _weakened(first.foe, named[0].guards + len(rooms) + lock)
    # Each guard is some steps away, and the boss is fought with what oil is left after them.
    walk = 2 * sum(
        distance(view.at, at) for at in (*rooms, *[r.at for r in view.rooms if lock and r.place in ("stair", "exit")])
    )
    oil = walk * view.stats.action_oil
    if weaker == first.foe or oil >= (first.hero.oil or 0):
        return
    line = winning_line(replace(with_more(first, oil=-oil), foe=weaker))
    if line and (saved := _saving(first, best.spent, line.spent) if best else DEATH * died) >= _LEAST_SAVING:
        moment = Moment("boss", turn - 1, saved, (record.commands[turn - 1],), at=first.at, named=BOSS, held=BOSS)
        yield replace(
            moment, threats=(BOSS,), rooms=rooms, lock_too=lock, spent=spent, instead=line.spent, turns_it=not best
        )
