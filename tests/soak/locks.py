"""The puzzle locks against brute force, over many seeds. From tests/: python -m soak.locks 1000 [KIND] [GRADE]"""

import sys

from core.test_hard_locks import check_reasoning
from core.test_locks import EVERY, check_lock

if __name__ == "__main__":
    seeds = int(sys.argv[1])
    for kind, grade in [pair for pair in EVERY if {pair[0], str(pair[1])} >= set(sys.argv[2:])]:
        different = len({check_lock(kind, grade, seed) for seed in range(seeds)})
        for seed in range(seeds if grade > 3 else 0):
            check_reasoning(kind, grade, seed)
        print(f"{kind} {grade}: {seeds} seeds, {different} different, every promise kept", flush=True)
        assert grade < 3 or different >= 0.9 * seeds
