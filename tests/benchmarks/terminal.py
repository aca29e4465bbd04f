"""The program on a pseudo-terminal, beside Crawl: launches, keys, memory, and how they grow with the game."""

import os
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from support.command_line import write_pack
from support.pilot import ARROWS, piloted
from support.runs import winning_seed

from benchmarks.report import report
from benchmarks.stopwatch import Subject
from underlock import load_rules, new_game, observe
from underlock.content.discover import assets
from underlock.core.space import OPPOSITE

UNDERLOCK = Path(sys.executable).with_name("underlock")
CRAWL = shutil.which("crawl", path=os.environ["PATH"] + ":/usr/games")
CRAWL_OPTIONS = "-no-save -name T -species Mi -background Fi -seed 1 -extra-opt-last weapon=waraxe"
KEYS = {"up": "\x1bOA", "down": "\x1bOB", "right": "\x1bOC", "left": "\x1bOD", "enter": "\r"}
PACING = [KEYS["right"], KEYS["left"]]

IDLE_KEY = "\x1b[15~"


def crawl_in(scratch):
    """Its first launch builds a cache, and is slower and larger for it, so that one is thrown away."""
    if not CRAWL:
        return None
    if not Path(scratch, ".crawl").exists():
        with Subject([CRAWL, *CRAWL_OPTIONS.split()], scratch) as first:
            first.drain()
    return Subject([CRAWL, *CRAWL_OPTIONS.split()], scratch)


def launches(scratch):
    def launch(*arguments, home=None):
        with Subject([UNDERLOCK, *arguments], home or tempfile.mkdtemp(dir=scratch)) as subject:
            return subject.launch_ms

    def crawl():
        if not CRAWL:
            return 0
        with crawl_in(scratch) as subject:
            return subject.launch_ms

    rounds = [
        (crawl(), launch("descent", "--seed", seed), launch("descent", home=scratch), launch("delve", "--seed", seed))
        for seed in range(31)
    ]
    theirs, *ours = map(median, zip(*rounds, strict=True))
    for what, figure in zip(("a new descent", "a resumed descent", "a new delve"), ours, strict=True):
        report(f"Launch to the first frame of {what}", figure, "ms", "Crawl", theirs)


def keys(scratch):
    crawl = crawl_in(scratch)
    settings = Path(scratch, ".config/underlock/settings.toml")
    settings.parent.mkdir(parents=True)
    settings.write_text('animation = "off"')  # or its later frames would be counted with the next key
    for game in ("descent", "delve"):
        _whole_game(game, scratch, crawl)
    if crawl:
        crawl.__exit__()


def _whole_game(game, scratch, crawl):
    seed = winning_seed(game)
    pilot, frames, theirs = piloted(game, seed), [], []
    with Subject([UNDERLOCK, game, "--seed", seed, "--new"], scratch) as subject:
        subject.drain()
        for number, key in enumerate(pilot.keys):
            if pilot.keys[max(0, number - 2) : number] == [key, key]:
                subject.press(IDLE_KEY)  # three alike at this pace would be taken for a key that is held
            frames.append(subject.press(KEYS[key]))
            if hasattr(key, "awaited"):
                time.sleep(3)  # keys do nothing while the next floor is dealt
                subject.drain()
            theirs += [crawl.press(PACING[len(theirs) % 2])[0]] if crawl and number % 8 == 0 else []
        subject.drain()
        assert list(Path(scratch).rglob(f"scores/*-{game}-*.json")), "the keys did not finish the game"
        times, peer = [ms for ms, _ in frames], ("Crawl, to and fro", theirs and median(theirs))
        report(f"Key to frame, over a whole {game}", median(times), "ms", *peer)
        report("  its keys that play a command", median(times[number] for number in pilot.commands), "ms", *peer)
        report("  its slowest key", max(times), "ms")
        report("  bytes for a key, median", median(size for _, size in frames), "bytes")
        report("  bytes for a key, 95th percentile", quantiles([size for _, size in frames], n=20)[-1], "bytes")
        report("  memory at its end", subject.megabytes(), "MB", "Crawl", crawl and crawl.megabytes())
        report("  CPU while waiting for a key", subject.idle_cpu_percent(), "%")


def _multiplied(path, times):
    """A table with each entry so many times, under new names."""
    text = path.read_text("utf-8")
    looks = r"\nlooks like: \1" if path.match("descent/Bestiary.txt") else ""
    entries = re.split(r"(?m)^(?=\[)", text)[1:]
    copies = (
        re.sub(r"^\[(.*)\]", rf"[\1 {copy}]" + ("" if re.search("picture|looks like", entry) else looks), entry)
        for copy in range(1, times)
        for entry in entries
    )
    return "\n".join([text, *copies])


def _descent(scratch, times):
    """With oil enough to pace for ever. Returns it, and the two keys that pace."""
    tables, folder = assets() / "tables", Path(tempfile.mkdtemp(dir=scratch))
    own = {name: _multiplied(tables / "descent" / f"{name}.txt", times) for name in ("Bestiary", "Relics")}
    floors = re.sub(r"(?m)^oil: .*", "oil: 999999", (tables / "descent" / "Floors.txt").read_text("utf-8"))
    write_pack(folder / "pack" / "descent", Floors=floors, **own)
    write_pack(folder / "pack", Rooms=_multiplied(tables / "Rooms.txt", times))
    way = observe(new_game(load_rules("descent", folder / "pack"), 1)[0]).room.ways[0].direction
    subject = Subject([UNDERLOCK, "descent", "--seed", 1, "--pack", folder / "pack"], folder)
    return subject, [KEYS[ARROWS[way]], KEYS[ARROWS[OPPOSITE[way]]]]


def _paced(*pairs):
    """The median time of each, stepping to and fro."""
    for subject, _ in pairs:
        subject.drain()
    rounds = [[subject.press(pacing[count % 2])[0] for subject, pacing in pairs] for count in range(80)]
    return list(map(median, zip(*rounds, strict=True)))


def scale(scratch):
    usual, large, old = (_descent(scratch, times) for times in (1, 10, 1))
    with usual[0], large[0], old[0]:
        old[0].hurry(old[1] * 25_000)
        base, tables, late = _paced(usual, large, old)
        report("Key to frame, 10 times the tables", tables, "ms", "usual size", base)
        report("Key to frame at turn 50,000", late, "ms", "the first turns", base)
        report("Memory at turn 50,000", old[0].megabytes(), "MB", "the first turns", usual[0].megabytes())
