"""Puzzles played well or badly, and results stored without playing."""

from itertools import count

from support.runs import rules_of
from underlock import Ambush, Choose, Go, make_bot, new_game, observe, step
from underlock.core.observe import post_mortem
from underlock.core.space import toward
from underlock.storage import scores

_numbers = count()


def solution(state, bot="careful"):
    """The commands with which a bot finishes the puzzle."""
    player, commands = make_bot(bot, 1), []
    while not (view := observe(state)).over:
        commands.append(player(view))
        state, _ = step(state, commands[-1])
    return commands


def opening(seed, **choices):
    return new_game(rules_of("puzzle", **choices), seed)[0]


def solve(session, until=lambda view: view.over):
    bot = make_bot("careful", 1)
    while not until(session.view):
        session.play(bot(session.view))
    return session


def give_up(session):
    solve(session, lambda view: view.choice).play(Choose(len(session.view.choice.options)))
    return session


def truth_of(state):
    """Each room's threat."""
    for command in solution(state):
        state, _ = step(state, command)
    return {room.at: room.foe.threat if room.foe else room.slain for room in post_mortem(state)}


def next_door(view):
    """The rooms beside the hero that the map does not show, each with its direction."""
    ways = [way.direction for way in view.room.ways if not way.door and way.to not in view.shown]
    return {toward(view.at, direction): direction for direction in ways}


def naming(direction, threat):
    return Ambush(direction, threat) if threat else Go(direction)


def towards_stair(view, truth):
    """The next step of a shortest walk to the stair that meets no 3, and then the step down it."""
    rooms = {room.at: room for room in view.rooms}
    steps = {view.at: Go("down")}
    for at in (queue := [view.at]):
        if rooms[at].place == "stair":
            return steps[at]
        for way in rooms[at].ways:
            if way.to not in steps and truth[way.to] < 3:
                first = naming(way.direction, 0 if rooms[way.to].visited else truth[way.to])
                steps[way.to] = first if at == view.at else steps[at]
                queue.append(way.to)
    raise AssertionError


def store(hearing, grade, slips=0, guesses=0, hints=0, call="right", seconds=100, origin="random", outcome="won"):
    """Record a result, as later than every one before it."""
    number = next(_numbers)
    result = scores.PuzzleResult(hearing, grade, seconds, slips, guesses, call)
    ended = f"2020-01-01T00:00:00.{number:06}Z"
    score = scores.Score(1, "puzzle", str(number), origin, None, outcome, "", 0, 1, 1, ended, None, 0, hints, result)
    scores.record(f"stored-{number:06}", score)
