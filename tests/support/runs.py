"""Games played through `step`."""

import random
from functools import cache, lru_cache

from underlock import Refused, legal_commands, load_rules, make_bot, new_game, observe, step
from underlock.core.doors import MECHANISMS

GAMES = ("delve", "dungeon", "maze", "escape")
rules_of = cache(load_rules)


def wander(game, seed, most=300, slips=1.0):
    """Each (before, command, after, events) of a careful player who plays at random this often."""
    state, _ = new_game(rules_of(game), seed)
    dice, bot = random.Random(seed), make_bot("careful", seed)
    for _ in range(most):
        if not legal_commands(state):
            return
        if dice.random() < slips:
            command, bot = dice.choice(legal_commands(state)), make_bot("careful", seed)
        else:
            command = bot(observe(state))
        after, events = step(state, command)
        yield state, command, after, events
        state = after


def mixed(game, seeds):
    """Random play, which stays near the start, and nearly careful play, which gets deep."""
    for seed in seeds:
        yield from _mixed(game, seed)


@lru_cache(maxsize=32)
def _mixed(game, seed):
    return (*wander(game, seed, 150), *wander(game, seed, 350, slips=0.04))


@cache
def careful_game(game, seed):
    """Each (before, command, after, events) of a whole game. It is played once, and shared by every test."""
    return tuple(wander(game, seed, 3000, slips=0))


@cache
def winning_seed(game):
    """Many tests play seed 1 whatever comes of it, so that is tried first."""
    return next(seed for seed in range(1, 50) if observe(careful_game(game, seed)[-1][2]).phase == "won")


def commands_of(game, seed):
    return [command for _, command, _, _ in careful_game(game, seed)]


def refusal(game, command):
    """Why a command is refused, having checked that nothing changed."""
    after = game.play(command)
    (event,) = after.events
    assert isinstance(event, Refused)
    assert after.state is game.state
    return event.reason


def of_type(game, kind):
    return [event for event in game.events if isinstance(event, kind)]


def names(items):
    return [item.name for item in items]


def solve(door):
    """The option that reasoning tries next."""
    return MECHANISMS[door.kind].solve(door)
