"""The descent's promises over many seeds: `floors N`, `play N`, `oracle N` or `deep N`, and `kept N` for old packs."""

import sys
from multiprocessing import Pool

from support.built_in import check_as_dealt, check_careless_route, floor_numbered
from support.descent import check_floors, check_play, compare_with_oracle, roam
from support.runs import wander

from underlock import HEROES, deduce, observe


def floor(number):
    """Returns how many instruments' answers were among the clues of the proofs."""
    check_as_dealt(state := floor_numbered(number))
    return check_careless_route(state, number)


def oracle(seed):
    return compare_with_oracle(list(roam(HEROES[seed % len(HEROES)], seed))[6::7])


def deep_rooms(seed):
    """The floors of a careful game, and the rooms that were first settled by more than one sum."""
    settled, floors = {}, 0
    for before, *_ in wander("descent", seed, 1000, slips=0):
        view = observe(before)
        floors = view.hero.level
        for each in deduce(view) if view.phase == "explore" else ():
            if len(each.threats) == 1:
                settled.setdefault((floors, each.at), each.needs)
    return floors, sum(needs not in ("quiet", "one sum") for needs in settled.values())


CHECKS = {"floors": floor, "kept": check_floors, "play": check_play, "oracle": oracle, "deep": deep_rooms}

if __name__ == "__main__":
    with Pool() as pool:
        counts = list(pool.imap_unordered(CHECKS[sys.argv[1]], range(int(sys.argv[2]))))
    total = [sum(column) for column in zip(*counts, strict=True)] if isinstance(counts[0], tuple) else sum(counts)
    print(f"{len(counts)} seeds, every promise kept: {total}")
