"""Any floor of a descent without the way to it, and a player who does all that can be done there.

That player is told the truth and is no bot, so what it comes to does not depend on how the tables are tuned.
"""

from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from support.descent import as_a_giant, descent_rules, opening
from support.proofs import truth_of
from underlock import Ambush, Choose, Command, Go, Listen, Try, deduce, observe, parse_command, step
from underlock.core.engine import close_turn, reopen, restore, settle
from underlock.core.knowledge.deduce import NEEDS
from underlock.core.model.state import Hero, State
from underlock.core.rules.arrive import begin_level


class Step(NamedTuple):
    before: State
    command: Command
    after: State
    events: tuple

    def of_type(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def floor_of(rules, seed, depth, stage):
    """The game as this floor begins."""
    hero = Hero(rules.options.hp, rules.options.gold, tools=rules.hero.tools, instruments=rules.hero.instruments)
    world = replace(opening(descent_rules()).world, seed=str(seed), depth=depth, route=(stage,), hero=hero)
    begin_level(turn := reopen(rules, world))
    close_turn(turn)
    return settle(turn)


def put_at(state, at):
    """The hero is put in a visited room, with oil to spare and a wound to heal."""
    world = state.world
    hero = replace(world.hero, oil=30, hp=state.stats.max_hp * 3 // 4)
    return restore(state.rules, replace(world, here=[room.at for room in world.rooms].index(at), hero=hero))


def doorsteps(view):
    """Each unvisited room that can be come to, with a visited room beside it and the way from there."""
    visited = {room.at: room for room in view.rooms if room.visited}
    return {way.to: (at, way) for at, room in visited.items() for way in room.ways if way.to not in visited}


def naming(way, threat):
    return Ambush(way.direction, threat) if threat else Go(way.direction)


def _next_room(view, truth, dice):
    """The room that is easiest to prove, or with dice any room. Then the way on, and last of all the boss."""
    ahead = {to: each for to, each in doorsteps(view).items() if not each[1].door or each[1].door.kind == "wards"}
    proved = {} if dice else {each.at: NEEDS.index(each.needs) for each in deduce(view) if not each.threats[1:]}
    rooms = dice.sample(sorted(ahead), len(ahead)) if dice else sorted(ahead)
    to = min(rooms, key=lambda to: (truth[to] == 4, bool(ahead[to][1].door), proved.get(to, len(NEEDS))), default=None)
    return to and ahead[to]


def _next_command(state, dice):
    view, truth = observe(state), truth_of(state)
    legal = {str(command): command for command in view.commands}
    if view.choice:
        return state, Choose(truth[view.choice.at] + 1 if view.choice.at else 1)
    if view.foe:
        return state, parse_command("sword")
    if view.door:
        return state, Try(1 + view.door.options.index(" ".join(str(truth[at]) for at in view.wards)))
    asking = [command for command in view.commands if isinstance(command, Listen)]
    if asking and (dice.random() < 0.3 if dice else len(view.clues) < 4):
        return put_at(state, view.at), dice.choice(asking) if dice else asking[0]
    if onward := legal.get("down") or legal.get("exit"):
        return state, onward
    if doorstep := _next_room(view, truth, dice):
        at, way = doorstep
        return put_at(state, at), naming(way, truth[way.to])
    return put_at(state, next(room.at for room in view.rooms if room.place == "stair")), Go("down")


def thorough(state, dice=None):
    """Each step of one who names every room rightly, opens the wards, calls the roll and takes every first card."""
    while not observe(state).over:
        before, command = _next_command(state, dice)
        state, events = step(before, command)
        assert state is not before, (command, events)
        yield Step(before, command, state, events)


@cache
def whole_run(hero, sentence):
    """A giant's way through the built-in descent. It is played once, and shared by every test."""
    return tuple(thorough(opening(as_a_giant(descent_rules(hero, sentence)))))
