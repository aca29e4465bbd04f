"""The moments of a run that mattered most.

Each is judged from the view in which the player chose, so bad luck is never a mistake: a gamble is not among them,
however it turned out. Costs are in hit points, with oil at the price that the planner gives it.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from underlock.core.combat.plans import Prices, best_course
from underlock.core.combat.round import facing, fighter_in, open_fight
from underlock.core.effects.resolve import by_trigger
from underlock.core.knowledge.deduce import NEEDS, Needs, deduce
from underlock.core.knowledge.forecast import forecast, round_ahead
from underlock.core.knowledge.position import Position
from underlock.core.model.commands import FLEE, Ambush, Command, Force, Go, Try
from underlock.core.model.events import Caught, Events, Spoiled
from underlock.core.model.view import View
from underlock.core.puzzle.solver import ONE_CLUE
from underlock.core.space import Pos, toward

MOST_MISTAKES = 4
_WIDTH = 16
_LEAST_SAVING = 2  # a better line is shown only if it saves at least this many hit points
_VAULT, _DEATH = 8, 30
_PRICES = Prices()


class Spent(Struct, frozen=True):
    hp: int = 0  # less any that were healed
    oil: int = 0
    potions: int = 0


class Moment(Struct, frozen=True):
    kind: Literal["room", "fight", "lock", "turnkey", "deduction", "slip", "guess", "dials"]
    turn: int  # how many commands had been played
    cost: float
    played: tuple[Command, ...]
    better: tuple[Command, ...] = ()
    at: Pos | None = None  # the room that was entered
    needs: Needs | None = None
    spent: Spent = Spent()
    instead: Spent = Spent()  # what the better line would have spent
    fatal: bool = False  # what was played ended the run, or lost a vault its prize
    named: int = 0  # for a slip or a guess, the threat that the player gave the room, and the one that it had
    held: int = 0


def moments(
    views: Sequence[View],
    commands: Sequence[Command],
    events: Sequence[Events],
    hinted: Collection[tuple[int, Pos]] = (),
) -> list[Moment]:
    """The dearest mistakes, and then the hardest deduction. Each command has its view and its events.

    `hinted` has the depth and the room of each hint that was taken.
    """

    def is_own(entry: Moment) -> bool:
        view = views[entry.turn]
        given = [at for depth, at in hinted if depth == view.hero.level]
        return entry.at is not None and not follows_from_hints(view, entry.at, given)

    entries = [entry for turn, command in enumerate(commands) if (entry := _entering(views[turn], command))]
    mistakes = [
        *(entry for entry in entries if entry.kind == "room"),
        *_fights(views, commands),
        *_locks(views, commands, events),
        *_catches(views, commands, events),
    ]
    praised = [entry for entry in entries if entry.kind == "deduction" and is_own(entry)]
    hardest = sorted(praised, key=lambda entry: (NEEDS.index(entry.needs or "quiet"), entry.turn))[-1:]
    return sorted(mistakes, key=lambda moment: -moment.cost)[:MOST_MISTAKES] + hardest


def follows_from_hints(view: View, at: Pos, hinted: Collection[Pos]) -> bool:
    """Whether hints gave this room, or left no more to do for it than to read one clue at a time."""
    if not hinted or at in hinted:
        return bool(hinted)
    position = Position(view)
    board = position.marked
    for room in (room for room in hinted if room in position.shape.cells):
        if len(threats := position.threats(position.solved, room)) == 1:
            board = position.naming(board, room, threats[0])
    return len(position.threats(position.settle(board, ONE_CLUE[:1]), at)) == 1


def _entering(view: View, command: Command) -> Moment | None:
    if not isinstance(command, Go | Ambush) or Ambush(command.direction, 1) not in view.commands:
        return None
    at, named = toward(view.at, command.direction), command.threat if isinstance(command, Ambush) else 0
    proved = next((each for each in deduce(view) if each.at == at), None)
    if proved is None:
        return None
    exact = proved.threats[0] if len(proved.threats) == 1 else None
    moment = Moment("deduction", view.turn, 0, (command,), at=at, needs=proved.needs)
    if exact == named:
        return moment if named and proved.needs not in ("quiet", "one sum") else None
    if not exact and (not named or named in proved.threats):
        return None
    oil = (
        min(view.stats.wrong_ambush_oil, (view.hero.oil or 0) + view.stats.spare_oil - view.stats.action_oil)
        if named
        else 0
    )
    cost = _PRICES.oil * max(0, oil) + (_worth_of_ambush(view, at, exact) if exact else 0)
    better = Ambush(command.direction, exact) if exact else Go(command.direction)
    return replace(moment, kind="room", cost=cost, better=(better,), spent=Spent(oil=max(0, oil)))


def _worth_of_ambush(view: View, at: Pos, threat: int) -> float:
    is_boss = any(room.at == at and room.place == "lair" for room in view.rooms)
    foe = next(line.foe for line in view.census if (line.threat, line.is_boss) == (threat, is_boss))

    def cost(ambushed: bool) -> float:
        fight = replace(facing(fighter_in(view), foe), status=replace(foe.status, stunned=ambushed))
        met = open_fight(view.stats, foe, fight, ["meet", "ambush"] if ambushed else ["meet"]).fight
        return min(best_course(view.stats, foe, met, _PRICES, 3).cost, view.hero.hp + _DEATH)

    return max(0.5, cost(False) - cost(True))


def _fights(views: Sequence[View], commands: Sequence[Command]) -> Iterator[Moment]:
    for fighting, group in groupby(range(len(commands)), lambda turn: views[turn].foe and views[turn].at):
        turns = list(group)
        first, after = views[turns[0]], views[turns[-1] + 1]
        played = tuple(commands[turns[0] : turns[-1] + 1])
        died = after.phase == "dead"
        if not fighting or not first.stats.options.exact_fights or after.foe or (FLEE in played and not died):
            continue
        spent = Spent(
            first.hero.hp - after.hero.hp, _oil(first) - _oil(after), first.stats.potions - after.stats.potions
        )
        if (better := _best_line(first)) is None or (better[0] == (FLEE,) and not died):
            continue
        line, instead = better
        saved = spent.hp - instead.hp + first.stats.healing * (spent.potions - instead.potions)
        cost = saved + _PRICES.oil * (spent.oil - instead.oil)
        if died or min(saved, cost) >= _LEAST_SAVING:
            yield Moment(
                "fight", first.turn, cost + _DEATH * died, played, line, spent=spent, instead=instead, fatal=died
            )


def _oil(view: View) -> int:
    return (view.hero.oil or 0) + view.stats.spare_oil


def _best_line(view: View) -> tuple[tuple[Command, ...], Spent] | None:
    """A line that is sure to slay the monster and live, or else running if that is survived."""
    assert view.foe
    # The planner does not follow what relics do after a potion, so with such a relic it plans without any.
    stats = replace(view.stats, potions=0) if "drank" in by_trigger(view.stats.sources) else view.stats
    course = best_course(stats, view.foe, facing(fighter_in(view), view.foe), _PRICES, _WIDTH)
    line, hero, potions = course.commands, course.fight.hero, course.potions
    if not hero.hp or course.fight.foe_hp > 0 or course.revived:
        outcome = round_ahead(view, view.foe, FLEE)
        line, hero, potions = (FLEE,), outcome.fight.hero, 0
        if FLEE not in view.commands or not hero.hp or outcome.broken:
            return None
    flask = view.stats.options.lamp.flask_oil if view.stats.options.lamp else 0
    return line, Spent(view.hero.hp - hero.hp, _oil(view) - hero.oil - flask * hero.flasks, potions)


def _locks(views: Sequence[View], commands: Sequence[Command], events: Sequence[Events]) -> Iterator[Moment]:
    """The locks that the player got wrong. Reasoning can always make par, so missing it is never bad luck."""
    visits: dict[object, list[int]] = {}
    for turn in range(len(commands)):
        if door := (view := views[turn]).door:
            visits.setdefault((view.hero.level, view.at, door.kind, door.purpose, door.more), []).append(turn)
    for turns in visits.values():
        first, happened = views[turns[0]], [event for turn in turns for event in events[turn]]
        played, free = tuple(commands[turn] for turn in turns), first.stats.options.par_is_free
        spoiled = free and Spoiled() in happened
        tries = sum(isinstance(command, Try) for command in played) - first.stats.free_tries
        forced = free and Force() in played and not any(views[turn].turnkey for turn in turns)
        assert first.door
        if first.door.tries or not (spoiled or forced or tries > first.door.par):
            continue
        costs = [forecast(replace(views[turn], turnkey=None), commands[turn]) for turn in turns]
        costs = costs if free else costs[first.door.par + first.stats.free_tries :]
        spent = Spent(sum(cost.hp for cost in costs), sum(cost.oil for cost in costs))
        cost = max(0.5, spent.hp + _PRICES.oil * spent.oil + _VAULT * spoiled)
        yield Moment("lock", first.turn, cost, played, spent=spent, fatal=spoiled)


def _catches(views: Sequence[View], commands: Sequence[Command], events: Sequence[Events]) -> Iterator[Moment]:
    for turn, happened in enumerate(events):
        view = views[turn]
        for caught in [event for event in happened if isinstance(event, Caught)]:
            visited = {room.at for room in view.rooms if room.visited and not room.foe}
            steps = [Go(way.direction) for way in view.room.ways if way.to in visited and not way.door]
            if safe := [step for step in steps if step in view.commands and not forecast(view, step).hp]:
                died = forecast(view, commands[turn]).fatal
                cost = caught.damage + _DEATH * died
                yield Moment(
                    "turnkey", turn, cost, (commands[turn],), (safe[0],), spent=Spent(caught.damage), fatal=died
                )
