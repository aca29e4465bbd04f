"""Locks that missed par, and catches by the Turnkey that could have been dodged."""

from collections.abc import Iterator

from msgspec.structs import replace

from underlock.core.doors.wards import wards_of
from underlock.core.knowledge.forecast import forecast
from underlock.core.knowledge.review.record import DEATH, PRIZE, Moment, Record, Spent
from underlock.core.model.commands import Force, Go, Try
from underlock.core.model.events import Caught, Spoiled


def lock_moments(record: Record) -> Iterator[Moment]:
    """The locks that the player got wrong. Reasoning can always make par, so missing it is never bad luck."""
    views, commands, events = record.views, record.commands, record.events
    visits: dict[object, list[int]] = {}
    for turn in range(len(commands)):
        if (door := (view := views[turn]).door) and not wards_of(door):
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
        cost = max(0.5, spent.cost + PRIZE * spoiled)
        yield Moment("lock", first.turn, cost, played, spent=spent, fatal=spoiled)


def turnkey_moments(record: Record) -> Iterator[Moment]:
    """The first catch of each floor that a step would have dodged, other than into a dead end."""
    views, commands, events, told = record.views, record.commands, record.events, set[int]()
    for turn, happened in enumerate(events):
        view = views[turn]
        for caught in [event for event in happened if isinstance(event, Caught)]:
            onward = {room.at for room in view.rooms if room.visited and not room.foe and room.ways[1:]}
            steps = [Go(way.direction) for way in view.room.ways if way.to in onward and not way.door]
            toll = view.stats.dark_toll(0, view.hero.hp)
            safe = [step for step in steps if step in view.commands and forecast(view, step).hp <= toll]
            if safe and view.hero.level not in told:
                told.add(view.hero.level)
                died = forecast(view, commands[turn]).fatal
                cost = caught.damage + DEATH * died
                yield Moment(
                    "turnkey", turn, cost, (commands[turn],), (safe[0],), spent=Spent(caught.damage), fatal=died
                )
