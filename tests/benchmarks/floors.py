"""How long the descent takes to build a floor, and to reason about one."""

import time
from statistics import median, quantiles

from support.descent import descent_rules, roam
from support.runs import mixed

from underlock import HEROES, deduce, imagine
from underlock.core.floors import build_level
from underlock.core.floors.choices import floors_offered


def milliseconds(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return (time.process_time() - began) * 1000


def floors(seeds=100):
    for hero in (HEROES[0], "Bellringer"):  # one for each way of hearing
        rules = descent_rules(hero)
        times = [
            milliseconds(build_level, rules, str(seed), depth, floors_offered(rules, str(seed), depth, ())[0])
            for seed in range(seeds)
            for depth in range(1, 7)
        ]
        worst = quantiles(times, n=100)[-1]
        print(f"A floor for the {hero}, with its locks: median {median(times):.1f} ms, 99th percentile {worst:.0f} ms")
    times = [milliseconds(deduce, view) for seed in range(20) for _, view in roam(HEROES[seed % len(HEROES)], seed)]
    print(f"deduce: median {median(times):.2f} ms, 99th percentile {quantiles(times, n=100)[-1]:.1f} ms")


def imagining():
    for game in ("descent", "delve"):
        times = [milliseconds(imagine, after, 1) for *_, after, _ in list(mixed(game, range(3)))[::10]]
        print(f"imagine, in the {game}: median {median(times):.1f} ms, worst {max(times):.0f} ms")
