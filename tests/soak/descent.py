"""The descent's promises over many seeds: `floors N`, `play N` or `enumeration N`."""

import sys
from multiprocessing import Pool

from support.descent import check_floors, check_play, compare_with_enumeration

if __name__ == "__main__":
    check = {"floors": check_floors, "play": check_play, "enumeration": compare_with_enumeration}[sys.argv[1]]
    with Pool() as pool:
        counts = list(pool.imap_unordered(check, range(int(sys.argv[2])), 10))
    total = [sum(column) for column in zip(*counts, strict=True)] if isinstance(counts[0], tuple) else sum(counts)
    print(f"{len(counts)} seeds, every promise kept: {total}")
