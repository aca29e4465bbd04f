"""How long a puzzle lock takes to make."""

import statistics
import time

from underlock.core.dice import stream
from underlock.core.doors import MECHANISMS


def locks(seeds=1000):
    for kind in ("pins", "heads", "pipes", "bars"):
        for grade in MECHANISMS[kind].sizes:
            times = []
            for seed in range(seeds):
                dice, began = stream(str(seed), kind), time.process_time()
                MECHANISMS[kind].generate(dice, grade)
                times.append((time.process_time() - began) * 1000)
            print(
                f"{kind} {grade}: median {statistics.median(times):.1f} ms, worst {max(times):.0f} ms of processor time"
            )
