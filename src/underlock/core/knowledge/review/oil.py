"""Where a floor's oil went, and the largest waste of it that could have been helped."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from underlock.core.knowledge.hints import rooms_ahead
from underlock.core.knowledge.position import Position
from underlock.core.knowledge.review.record import Burning, Moment, OilUse, Record, Spent, Waste, oil_of
from underlock.core.knowledge.routes import route, safe_steps
from underlock.core.model.commands import Go, Listen
from underlock.core.model.events import Ambushed, Caught, Entered, Listened, Stumbled
from underlock.core.model.view import View
from underlock.core.space import Pos


def dark_harm(record: Record, depth: int, until: int | None = None) -> int:
    """The hit points that stumbling and the Turnkey took on a floor, before the turn `until`."""
    turns = [turn for turn in record.turns_on(depth) if until is None or turn < until]
    events = [event for turn in turns for event in record.events[turn]]
    return sum(event.damage for event in events if isinstance(event, Stumbled | Caught))


def oil_moment(record: Record, depth: int) -> Moment:
    """It stands at the largest waste or, with none, where the lamp went out."""
    turns = [turn for turn in record.turns_on(depth) if record.views[turn + 1].hero.level == depth]
    dry = next((turn + 1 for turn in turns if not oil_of(record.views[turn + 1])), None)
    lit, uses = [turn for turn in turns if dry is None or turn < dry], Counter[OilUse]()
    for turn in lit:
        wrong = _lost_by_naming(record, turn)
        uses.update({"wrong names": wrong})
        uses.update({_use(record, turn): max(0, record.spent(turn, turn).oil - wrong)})
    wasted, turn, waste = max(_wastes(record, lit), key=lambda each: each[0], default=(0, lit[-1], None))
    burning, harm = Burning(tuple((+uses).most_common()), dry, waste, wasted), dark_harm(record, depth)
    return Moment("oil", turn, harm, (record.commands[turn],), spent=Spent(harm), burning=burning)


def _lost_by_naming(record: Record, turn: int) -> int:
    return sum(event.oil for event in record.events[turn] if isinstance(event, Ambushed))


def _use(record: Record, turn: int) -> OilUse:
    view, entered = record.views[turn], [event for event in record.events[turn] if isinstance(event, Entered)]
    if view.foe or view.door:
        return "fights" if view.foe else "locks"
    if entered:
        return "new rooms" if entered[0].first else "walking back"
    return "instruments" if isinstance(record.commands[turn], Listen) else "finds"


def _wastes(record: Record, turns: Sequence[int]) -> Iterator[tuple[int, int, Waste | None]]:
    """Each with its oil, and the turn on which it began."""
    views = record.views
    for turn in turns:
        if lost := _lost_by_naming(record, turn):
            yield lost, turn, "wrong name"
        asked = [event for event in record.events[turn] if isinstance(event, Listened) and event.instrument]
        if asked and (oil := record.spent(turn, turn).oil) > 0 and are_proved(views[turn], asked[0].rooms):
            yield oil, turn, "idle question"

    def walks_back(turn: int) -> bool:
        return isinstance(record.commands[turn], Go) and _use(record, turn) == "walking back"

    for is_walk, group in groupby(turns, walks_back):
        walk = list(group)
        steps, goal = safe_steps(views[walk[0]]), views[walk[-1] + 1].at
        is_safe = is_walk and (goal in steps or goal == views[walk[0]].at)
        if is_safe and (extra := (len(walk) - len(route(steps, goal))) * views[walk[0]].stats.retrace_oil) > 0:
            yield extra, walk[0], "detour"
    at_vault = [turn for turn in turns if (door := views[turn].door) and door.purpose == "vault"]
    if oil := sum(max(0, record.spent(turn, turn).oil) for turn in at_vault):
        yield oil, at_vault[0], "vault"
    exploring = [turn for turn in turns if views[turn].phase == "explore"]
    for turn in exploring[bisect_left(exploring, True, key=lambda turn: _could_leave(views[turn])) :][:1]:
        view = views[turn]
        steps = safe_steps(view)
        way_on = next(room.at for room in view.rooms if room.place in ("stair", "exit"))
        doors = [room.at for room in view.rooms if room.visited and any(way.to == way_on for way in room.ways)]
        walk_out = min(len(route(steps, at)) for at in doors) * view.stats.retrace_oil + view.stats.action_oil
        if (spare := oil_of(view) - walk_out) > 1:
            yield spare, turn, "lingering"


def _could_leave(view: View) -> bool:
    """Whether the wards could be proved, with the way on found and no boss to bar it."""
    reached = {*rooms_ahead(view), *(room.at for room in view.rooms if room.visited)}
    found = any(room.at in reached for room in view.rooms if room.place in ("stair", "exit"))
    if not view.wards or not found or any(line.is_boss and line.left != 0 for line in view.census):
        return False
    return are_proved(view, view.wards)


def are_proved(view: View, rooms: Sequence[Pos]) -> bool:
    position = Position(view)
    return not position.shape.open(position.solved) & position.shape.mask(rooms)
