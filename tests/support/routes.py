"""A puzzle played through `step` by one who opens rooms with no care for proof, with the oracle looking on."""

from msgspec.structs import replace

from support.oracle import Oracle
from support.proofs import check_deductions, check_hints, sticking_points, truth_of
from underlock import Ambush, Choose, Go, observe, step
from underlock.core.engine import restore


def stood_at(state, at):
    rooms = tuple(replace(room, visited=True) if room.at == at else room for room in state.world.rooms)
    return restore(state.rules, replace(state.world, rooms=rooms, here=[room.at for room in rooms].index(at)))


def unprovable(state):
    return [at for at, threats in Oracle(observe(state)).possible().items() if len(threats) > 1]


def check_route(state, dice, rooms):
    """Open so many rooms, some by a wrong name, and then call the roll rightly. Returns how many were guesses."""
    truth, guesses = truth_of(state), []
    for number in range(rooms):
        visited = {room.at: room for room in observe(state).rooms if room.visited}
        ways = [(at, way) for at, room in visited.items() for way in room.ways if way.to not in visited]
        if not (ways := [(at, way) for at, way in ways if not way.door and truth[way.to] < 3]):
            break
        at, way = dice.choice(ways)
        named, before = truth[way.to] if dice.random() < 0.85 else (truth[way.to] + 1) % 3, stood_at(state, at)
        guesses += [way.to] if named == truth[way.to] and way.to in unprovable(before) else []
        state, _ = step(before, Ambush(way.direction, named) if named else Go(way.direction))
        assert state is not before
        if number % 5 == 4:
            check_deductions(observe(state), truth)
            check_hints(observe(state), truth, dice)
    sticking_points(state)
    state = stood_at(state, next(room.at for room in observe(state).rooms if room.place == "stair"))
    guesses += unprovable(state)
    state, _ = step(state, Go("down"))
    while choice := observe(state).choice:
        state, _ = step(state, Choose(truth[choice.at] + 1))
    assert sorted(observe(state).sheet.guesses) == sorted(guesses)
    return len(guesses)
