"""How long a graded floor takes to deal, how often it reaches its grade, and how many rooms its map gives away."""

import time
from statistics import mean, median, quantiles

from support.dealing import every_puzzle, place_of, puzzle_rules

from underlock.core.floors import build_level


def given_away(rules, level):
    """A landmark, a vault or a way on is always on the map, so it is not counted."""
    always = ("landmark", "vault", "lair", "stair", "exit")
    return sum(room.told and rules.kinds[room.kind].place not in always for room in level.rooms)


def summary(name, grade, deals):
    """Each deal is its milliseconds, its grade and the rooms that it gives away."""
    times, grades, given = zip(*deals, strict=True)
    slow = quantiles(times, n=100, method="inclusive")[-1] if len(times) > 1 else times[0]
    return (
        f"{name:<22} grade {grade}: {len(deals)} floors, {grades.count(grade) / len(deals):6.1%} reach it, "
        f"median {median(times):4.0f} ms, 99th percentile {slow:5.0f} ms, "
        f"{mean(given):.1f} rooms given"
    )


def deal(rules, seed, place=None):
    """`place` is a depth and a stage."""
    began = time.process_time()
    level = build_level(rules, str(seed), *(place or place_of(rules, seed)))
    return level, ((time.process_time() - began) * 1000, level.floor.grade, given_away(rules, level))


def dealing(seeds=40):
    """The puzzles. `floors` does the same for the descent."""
    for hearing, grade in every_puzzle():
        rules = puzzle_rules(hearing, grade)
        print(summary(hearing, grade, [deal(rules, seed)[1] for seed in range(seeds)]), flush=True)
