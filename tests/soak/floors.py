"""Graded floors against the oracle: `N` of them, or as many as `N SECONDS` allows. None may force a guess or fall
short of the grade that it shows. `N SECONDS FIRST` goes on from where a run stopped.

`routes N` instead checks proofs and guesses along careless routes.
"""

import random
import sys
import time
from collections import defaultdict
from itertools import count, islice

from benchmarks.dealing import deal, summary
from support.dealing import dealt, descent_with, every_puzzle, game_on, puzzle_rules
from support.proofs import is_its_grade
from support.routes import check_route

# The low grades are played most and cost least, so they come up in more rounds: one round in so many.
RARITY = {1: 1, 2: 2, 3: 4, 4: 6, 5: 12}


def soak(floors, seconds=float("inf"), first=0):
    rows = [(hearing, grade, puzzle_rules(hearing, grade)) for hearing, grade in every_puzzle()]
    rows += [("descent", grade, descent_with(f"grade: {grade}")) for grade in (1, 2, 3)]
    jobs = ((row, turn // RARITY[row[1]]) for turn in count() for row in rows if turn % RARITY[row[1]] == 0)
    deals, faults, ends = defaultdict(list), 0, time.monotonic() + seconds
    for (name, grade, rules), number in islice(jobs, first, floors):
        level, figures = deal(rules, seed := 100_000 + number)
        try:
            assert is_its_grade(game_on(rules, level)), "it is not the grade that it shows"
        except AssertionError as fault:
            faults += 1
            print(f"{name}, grade {grade}, seed {seed}: {fault}", flush=True)
        deals[name, grade].append(figures)
        if time.monotonic() > ends:
            break
    for (name, grade), figures in deals.items():
        print(summary(name, grade, figures))
    for grade in RARITY:
        print(summary("all", grade, [each for key in deals if key[1] == grade for each in deals[key]]))
    print(f"{sum(map(len, deals.values()))} floors in {time.process_time():.0f} s of CPU, {faults} with a fault")
    sys.exit(bool(faults))


def routes(seeds):
    puzzles, guesses = every_puzzle(), 0
    for seed in range(seeds):
        dice, puzzle = random.Random(seed), puzzles[seed % len(puzzles)]
        guesses += check_route(dealt(puzzle_rules(*puzzle), seed), dice, dice.randrange(22))
    print(f"{seeds} routes with {guesses} guesses, every promise kept")


if __name__ == "__main__":
    routes(int(sys.argv[2])) if sys.argv[1] == "routes" else soak(*map(int, sys.argv[1:]))
