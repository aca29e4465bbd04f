"""Steps a second in random play. Run as a script, it times one engine, under whichever Python has it."""

import random
import sys
import time


def _underlock(dice):
    from underlock import legal_commands, load_rules, new_game, observe, step

    rules, games = load_rules("delve"), 0
    while True:
        state, _ = new_game(rules, games := games + 1)
        while commands := legal_commands(state):
            state, _ = step(state, dice.choice(commands))
            yield observe(state)


def _nle(dice):
    from nle import nethack

    game, keys = nethack.Nethack(ttyrec=None), [*map(int, nethack.CompassDirection), 13]
    while True:
        game.reset()
        while not game.step(dice.choice(keys))[1]:
            yield None


def _minigrid(dice):
    import gymnasium
    import minigrid  # noqa: F401 (it registers its games)

    game = gymnasium.make("MiniGrid-DoorKey-8x8-v0")
    while True:
        game.reset()
        while not any(game.step(dice.randrange(7))[2:4]):
            yield None


def steps_per_second(name, seconds=1.5):
    steps = {"underlock": _underlock, "nle": _nle, "minigrid": _minigrid}[name](random.Random(1))
    next(steps)
    began, count = time.perf_counter(), 0
    while time.perf_counter() - began < seconds:
        for _ in range(500):
            next(steps)
        count += 500
    return count / (time.perf_counter() - began)


if __name__ == "__main__":
    print(steps_per_second(sys.argv[1]))
