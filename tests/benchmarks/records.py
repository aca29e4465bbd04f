"""How long a review takes, and the title and end screens with 10,000 runs on record."""

import os
import subprocess
import time
from pathlib import Path
from statistics import median

import msgspec
from support.pilot import piloted

from benchmarks.report import report
from benchmarks.stopwatch import Subject
from benchmarks.terminal import KEYS, UNDERLOCK
from underlock import load_rules, simulate
from underlock.storage import scores


def review(scratch):
    os.environ["UNDERLOCK_HOME"] = scratch
    simulate(load_rules("descent"), "careful-no-planning", games=10, record=Path(scratch, "runs"))
    times = []
    for path in Path(scratch, "runs").iterdir():
        began = time.perf_counter()
        subprocess.run([UNDERLOCK, "review", path, "--json"], capture_output=True, check=True)
        times.append((time.perf_counter() - began) * 1000)
    del os.environ["UNDERLOCK_HOME"]
    report("underlock review, the slowest of ten whole runs", max(times), "ms")


def records(scratch):
    folder = Path(scratch, ".local/share/underlock/scores")
    folder.mkdir(parents=True)
    for number in range(10_000):
        score = scores.Score(1, "escape", f"s{number}", "chosen", None, "won", "", number, 1, 9, "2026-01-01T00:00:00Z")
        (folder / f"{number}.json").write_bytes(msgspec.json.encode(score))
    keys, titles, endings = piloted("escape", 1).keys, [], []
    for _ in range(5):
        with Subject([UNDERLOCK], scratch, ready=b"Journal") as title:
            titles.append(title.launch_ms)
        with Subject([UNDERLOCK, "escape", "--seed", 1], scratch, ready=b"quit") as game:
            for key in keys[:-1]:
                game.press(KEYS[key])
                game.drain(0.4)
            endings.append(game.press(KEYS[keys[-1]], patience=2)[0])
    report("Launch to the title, with 10,000 runs stored", median(titles), "ms")
    report("The last key to the end screen, with the same", median(endings), "ms")
