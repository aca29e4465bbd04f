"""Steps a second in random play. Run as a script, it times one engine, under whichever Python has it."""

import random
import sys
import time
from functools import partial


def _underlock(game, dice):
    """Each step gives the seconds that are to be left out of the timing."""
    from underlock import legal_commands, load_rules, new_game, observe, step

    rules, games = load_rules(game), 0
    while True:
        began = time.perf_counter()
        state, _ = new_game(rules, games := games + 1)
        building = time.perf_counter() - began if game == "descent" else 0
        while commands := legal_commands(state):
            if game == "descent" and state.choice:  # it may be that of the next floor
                began = time.perf_counter()
            state, _ = step(state, dice.choice(commands))
            if state.dealt:
                building += time.perf_counter() - began
            observe(state)
            yield building
            building = 0


def _gym(game, masked, dice):
    import gymnasium

    import underlock.gym  # noqa: F401 (it registers its games)

    env = gymnasium.make(f"Underlock/{game}-v0")
    (_, info), every = env.reset(seed=1), range(env.action_space.n)
    while True:
        _, _, ended, cut, info = env.step(dice.choice(info["action_mask"].nonzero()[0] if masked else every))
        if ended or cut:
            _, info = env.reset()
        yield 0


def _nle(dice):
    from nle import nethack

    game, keys = nethack.Nethack(ttyrec=None), [*map(int, nethack.CompassDirection), 13]
    while True:
        game.reset()
        while not game.step(dice.choice(keys))[1]:
            yield 0


def _minigrid(dice):
    import gymnasium
    import minigrid  # noqa: F401 (it registers its games)

    game = gymnasium.make("MiniGrid-DoorKey-8x8-v0")
    while True:
        game.reset()
        while not any(game.step(dice.randrange(7))[2:4]):
            yield 0


ENGINES = {
    "descent": partial(_underlock, "descent"),
    "delve": partial(_underlock, "delve"),
    "descent gym, any action": partial(_gym, "Descent", False),
    "descent gym, legal actions": partial(_gym, "Descent", True),
    "delve gym, legal actions": partial(_gym, "Delve", True),
    "puzzle gym, any action": partial(_gym, "Puzzle", False),
    "puzzle gym, legal actions": partial(_gym, "Puzzle", True),
    "nle": _nle,
    "Minigrid": _minigrid,
}


def steps_per_second(name, seconds=1.5):
    steps = ENGINES[name](random.Random(1))
    next(steps)
    began, count = time.perf_counter(), 0
    while time.perf_counter() - began < seconds:
        began += sum([next(steps) for _ in range(500)])
        count += 500
    return count / (time.perf_counter() - began)


if __name__ == "__main__":
    print(steps_per_second(sys.argv[1]))
