"""The delve's promises over many seeds."""

import sys
from multiprocessing import Pool

from support.promises import check_seed

if __name__ == "__main__":
    seeds = int(sys.argv[1])
    with Pool() as pool:
        steps = sum(pool.imap_unordered(check_seed, range(seeds), 20))
    print(f"{seeds} seeds, {steps} steps: every promise kept")
