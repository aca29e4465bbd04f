"""The descent's promises over many seeds: `floors N`, `play N`, `oracle N` or `deep N`."""

import sys
from multiprocessing import Pool

from support.descent import check_floors, check_play, compare_with_oracle
from support.runs import wander

from underlock import deduce, observe


def deep_rooms(seed):
    """The floors of a careful game, and the rooms that were first settled by two sums, a habit or the census."""
    settled, floors = {}, 0
    for before, *_ in wander("descent", seed, 1000, slips=0):
        view = observe(before)
        floors = view.hero.level
        for each in deduce(view) if view.phase == "explore" else ():
            if len(each.threats) == 1:
                settled.setdefault((floors, each.at), each.needs)
    return floors, sum(needs in ("two sums", "habit", "census") for needs in settled.values())


if __name__ == "__main__":
    check = {"floors": check_floors, "play": check_play, "oracle": compare_with_oracle, "deep": deep_rooms}[sys.argv[1]]
    with Pool() as pool:
        counts = list(pool.imap_unordered(check, range(int(sys.argv[2])), 10))
    total = [sum(column) for column in zip(*counts, strict=True)] if isinstance(counts[0], tuple) else sum(counts)
    print(f"{len(counts)} seeds, every promise kept: {total}")
