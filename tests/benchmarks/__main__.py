"""Each figure beside its peer's, from rounds that take turns so that a busy machine slows both alike."""

import compileall
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import underlock
from benchmarks.dealing import dealing
from benchmarks.engines import ENGINES
from benchmarks.floors import floors, imagining
from benchmarks.locks import locks
from benchmarks.records import records, review
from benchmarks.report import report
from benchmarks.terminal import keys, launches, scale

PEERS = {name: "Minigrid" if "gym" in name else "nle" for name in ENGINES if name not in ("nle", "Minigrid")}


def engines():
    def speed(name):
        python = sys.executable if name in PEERS else os.environ.get("PEERS_PYTHON", sys.executable)
        done = subprocess.run([python, Path(__file__).with_name("engines.py"), name], capture_output=True, text=True)
        if done.returncode and name in PEERS:  # only a peer may be missing
            sys.exit(done.stderr)
        return 0 if done.returncode else float(done.stdout.split()[-1])

    names = [*PEERS, "nle", "Minigrid"]
    rounds = [[speed(name) for name in names] for _ in range(5)]
    figures = dict(zip(names, map(median, zip(*rounds, strict=True)), strict=True))
    for name, peer in PEERS.items():
        report(f"Random play: {name}", figures[name], "steps/s", peer, figures[peer])


compileall.compile_dir(Path(underlock.__file__).parent, quiet=1)  # as an installed copy is
PARTS = {
    "floors": lambda _: floors(),
    "dealing": lambda _: dealing(),
    "locks": lambda _: locks(),
    "imagine": lambda _: imagining(),
    "engines": lambda _: engines(),
    "launches": launches,
    "keys": keys,
    "scale": scale,
    "review": review,
    "records": records,
}
for name in sys.argv[1:] or PARTS:
    with tempfile.TemporaryDirectory() as folder:
        PARTS[name](folder)
