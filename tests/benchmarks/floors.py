"""How long the descent takes to build a floor, and to reason about one."""

import time
from collections import defaultdict
from statistics import median, quantiles

from support.descent import descent_rules, roam
from support.runs import mixed

from benchmarks.dealing import deal, summary
from underlock import HEROES, deduce, imagine
from underlock.core.floors.choices import floors_offered, grades_at, last_depth


def milliseconds(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return (time.process_time() - began) * 1000


def floors(seeds=30):
    """Both floors of every stair, at the sentence that changes nothing and at the one that changes most."""
    for sentence in (0, 10):
        deals = defaultdict(list)
        for number in range(seeds):
            rules, seed = descent_rules(HEROES[number % len(HEROES)], sentence), str(number)
            for depth in range(1, last_depth(rules) + 1):
                for stage in floors_offered(rules, seed, depth, ()):
                    grade = grades_at(rules, seed, depth)[stage]
                    deals[grade].append(deal(rules, seed, (depth, stage))[1])
        for grade, each in sorted(deals.items()):
            print(summary(f"descent, sentence {sentence}", grade, each), flush=True)
    views = (view for seed in range(-(-seeds // 3)) for _, view in roam(HEROES[seed % len(HEROES)], seed))
    times = [milliseconds(deduce, view) for view in views]
    print(f"deduce: median {median(times):.2f} ms, 99th percentile {quantiles(times, n=100)[-1]:.1f} ms")


def imagining():
    for game in ("descent", "delve"):
        times = [milliseconds(imagine, after, 1) for *_, after, _ in list(mixed(game, range(3)))[::10]]
        print(f"imagine, in the {game}: median {median(times):.1f} ms, worst {max(times):.0f} ms")
