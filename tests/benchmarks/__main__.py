"""Each figure beside its peer's, from rounds that take turns so that a busy machine slows both alike."""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

from support.command_line import write_pack
from support.pilot import piloted
from support.runs import winning_seed

import underlock
from benchmarks.floors import floors
from benchmarks.locks import locks
from benchmarks.stopwatch import Subject

UNDERLOCK = Path(sys.executable).with_name("underlock")
CRAWL = shutil.which("crawl", path=os.environ["PATH"] + ":/usr/games")
CRAWL_OPTIONS = "-no-save -name T -species Mi -background Fi -seed 1 -extra-opt-last weapon=waraxe"
EMPTY = """
import blessed
term = blessed.Terminal()
with term.fullscreen(), term.cbreak(), term.hidden_cursor():
    while True:
        print(term.home + "@", end="", flush=True)
        term.inkey()
"""
KEYS = {"up": "\x1bOA", "down": "\x1bOB", "right": "\x1bOC", "left": "\x1bOD", "enter": "\r"}
PACING = [KEYS["right"], KEYS["left"]]


def report(what, ours, unit, peer=None, theirs=None):
    line = f"{what:<52}{ours:>10,.{0 if ours > 99 else 2}f} {unit:<8}"
    if peer:
        line += (
            f"{peer}: {theirs:,.{0 if theirs > 99 else 2}f}, ratio {ours / theirs:.2f}"
            if theirs
            else f"{peer}: not installed"
        )
    print(line, flush=True)


def engines():
    def speed(name, python):
        done = subprocess.run([python, Path(__file__).with_name("engines.py"), name], capture_output=True, text=True)
        return float(done.stdout.split()[-1]) if done.returncode == 0 else 0

    peers = os.environ.get("PEERS_PYTHON", sys.executable)
    rounds = [(speed("underlock", sys.executable), speed("nle", peers), speed("minigrid", peers)) for _ in range(9)]
    ours, *theirs = map(median, zip(*rounds, strict=True))
    for peer, figure in zip(("nle", "Minigrid"), theirs, strict=True):
        report("Random delve play", ours, "steps/s", peer, figure)


def launches(scratch):
    def launch(argv, home=None):
        with Subject(argv, home or tempfile.mkdtemp(dir=scratch)) as subject:
            return subject.launch_ms

    empty = [sys.executable, "-c", EMPTY]
    delve = [UNDERLOCK, "delve", "--seed", 1]
    rounds = [(launch(empty), launch(delve), launch(delve, scratch)) for _ in range(81)]
    theirs, new, resumed = map(median, zip(*rounds, strict=True))
    report("Launch to the first frame of a new delve", new, "ms", "empty blessed program", theirs)
    report("Launch to the first frame of a resumed delve", resumed, "ms", "empty blessed program", theirs)


def paced(*subjects):
    """The median time of each, stepping to and fro."""
    for subject in subjects:
        subject.drain()
    rounds = [[subject.press(key)[0] for subject in subjects] for key in PACING * 40]
    return list(map(median, zip(*rounds, strict=True)))


def keys(scratch):
    seed = winning_seed("delve")
    pilot = piloted("delve", seed)
    crawl = None
    if CRAWL:
        with Subject([CRAWL, *CRAWL_OPTIONS.split()], scratch) as first:  # it builds a cache, and stays larger for it
            first.drain()
        crawl = Subject([CRAWL, *CRAWL_OPTIONS.split()], scratch)
    with Subject([UNDERLOCK, "delve", "--seed", 1, "--new"], scratch) as game:
        ours, *theirs = paced(game, *filter(None, [crawl]))
        report("Key to frame, stepping to and fro", ours, "ms", "Crawl", theirs and theirs[0])
    settings = Path(scratch, ".config/underlock/settings.toml")
    settings.parent.mkdir(parents=True)
    settings.write_text('animation = "off"')  # or its later frames would be counted with the next key
    with Subject([UNDERLOCK, "delve", "--seed", seed, "--new"], scratch) as game:
        game.drain()
        frames, theirs = [], []
        for number, key in enumerate(pilot.keys):
            frames.append((pilot.moves.get(number), *game.press(KEYS[key])))
            theirs += [crawl.press(PACING[len(theirs) % 2])[0]] if crawl and number % 8 == 0 else []
        peer = "Crawl, to and fro", theirs and median(theirs)
        report("Key to frame, over a whole game", median(ms for _, ms, _ in frames), "ms", *peer)
        moves = [frame for frame in frames if frame[0]]
        report("Key to frame, its moves alone", median(ms for _, ms, _ in moves), "ms", *peer)
        for what, phases in (
            ("any move", ("explore", "door", "fight")),
            ("a move into a fight", ("fight",)),
            ("any other move", ("explore", "door")),
        ):
            sizes = [size for phase, _, size in moves if phase in phases]
            report(f"Bytes for {what}, median", median(sizes), "bytes")
            report(f"Bytes for {what}, 95th percentile", quantiles(sizes, n=20, method="inclusive")[-1], "bytes")
        report("Memory after a whole game", game.megabytes(), "MB", "Crawl", crawl and crawl.megabytes())
        report("CPU while waiting for a key", game.idle_cpu_percent(), "%")
    if crawl:
        crawl.__exit__()


def scale(scratch):
    def dungeon(side, rows):
        grid = "\n".join(["s" + "n" * (side - 1), *["n" + "mi" * side] * (side - 2), "n" * (side - 1) + "f"])
        pack = write_pack(
            Path(scratch, f"pack{side}"),
            Map1="\n".join(row[:side] for row in grid.splitlines()),
            Items="".join(f"Cap {n},{n}\n" for n in range(rows)),
            Enemies="".join(f"Rat {n},Eek,3,p\n" for n in range(rows)),
        )
        return Subject([UNDERLOCK, "dungeon", "--pack", pack], tempfile.mkdtemp(dir=scratch))

    with dungeon(5, 10) as usual, dungeon(16, 100) as large, dungeon(50, 100) as vast:
        base, area, side = paced(usual, large, vast)
        # Along the first row, where a change has the most of the save written again.
        rounds = [(vast.press(KEYS["right"])[0], usual.press(key)[0]) for key in PACING * 24]
    onward, beside = map(median, zip(*rounds, strict=True))
    report("Key to frame, 10 times the rooms and rows", area, "ms", "usual size", base)
    report("Key to frame, 10 times the side and rows", side, "ms", "usual size", base)
    report("The same, into a new room each time", onward, "ms", "usual size", beside)
    delve = [UNDERLOCK, "delve", "--seed", 1]
    with Subject(delve, tempfile.mkdtemp(dir=scratch)) as young, Subject(delve, tempfile.mkdtemp(dir=scratch)) as old:
        young.hurry(PACING * 5), old.hurry(PACING * 5000)
        memory = old.megabytes(), young.megabytes()
        late, early = paced(old, young)
    report("Key to frame at turn 10,000", late, "ms", "turn 10", early)
    report("Memory at turn 10,000", memory[0], "MB", "turn 10", memory[1])


compileall.compile_dir(Path(underlock.__file__).parent, quiet=1)  # as an installed copy is
PARTS = {
    "floors": lambda _: floors(),
    "locks": lambda _: locks(),
    "engines": lambda _: engines(),
    "launches": launches,
    "keys": keys,
    "scale": scale,
}
for name in sys.argv[1:] or PARTS:
    with tempfile.TemporaryDirectory() as folder:
        PARTS[name](folder)
