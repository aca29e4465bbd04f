"""The program on a pseudo-terminal, beside Crawl: launches, keys, memory, and how they grow with the game."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from support.command_line import lines, saved_turn, write_pack
from support.pilot import ARROWS, piloted
from support.runs import commands_of, winning_seed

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

BOARD = b"help"  # it is in the footer of a game, and not in that of the wait for a floor
IDLE_KEY = "\x1b[15~"


def crawl_in(scratch):
    """Its first launch builds a cache, and is slower and larger for it, so that one is thrown away."""
    if not CRAWL:
        return None
    if not Path(scratch, ".crawl").exists():
        with Subject([CRAWL, *CRAWL_OPTIONS.split()], scratch) as first:
            first.drain()
    return Subject([CRAWL, *CRAWL_OPTIONS.split()], scratch)


def _without_animation(home):
    settings = Path(home, ".config/underlock/settings.toml")
    settings.parent.mkdir(parents=True)
    settings.write_text('animation = "off"')
    return home


def _plain(home, *arguments, commands=()):
    typed, env = lines([*commands, "quit"]), {"HOME": str(home)}
    subprocess.run(
        [UNDERLOCK, *map(str, arguments), "--plain"],
        input=typed.encode(),
        env=env,
        stdout=subprocess.DEVNULL,
        check=True,
    )


def launches(scratch):
    """As with Crawl, the cache is there already, unless the row says that it is not."""
    fresh = partial(tempfile.mkdtemp, dir=scratch)
    halfway, known, cache = fresh(), fresh(), Path(fresh())

    def launch(*arguments, home=None, ready=BOARD, cache=cache):
        with Subject([UNDERLOCK, *arguments], home or fresh(), ready, cache) as subject:
            return subject.launch_ms

    def crawl(_):
        if not CRAWL:
            return 0
        with crawl_in(scratch) as subject:
            return subject.launch_ms

    commands = commands_of("descent", seed := winning_seed("descent"))
    _plain(halfway, "descent", "--seed", seed, commands=commands[: len(commands) // 2])
    assert saved_turn(Path(halfway, ".local/share/underlock"), "descent") == len(commands) // 2
    launch(home=known, ready=b"New here")  # after the welcome, a launch shows the title
    rows = {
        "the title": lambda _: launch(home=known, ready=b"Journal"),
        "a descent that is half done": lambda _: launch("descent", home=halfway),
        "a new descent, or its stair": lambda seed: launch("descent", "--seed", seed, ready=b"@"),
        "its board, with no animation": lambda seed: launch(
            "descent", "--seed", seed, home=_without_animation(fresh())
        ),
        "a new descent, with no cache": lambda seed: launch("descent", "--seed", seed, ready=b"@", cache=None),
        "a new puzzle of grade 2": lambda seed: launch("puzzle", "--grade", 2, "--seed", seed),
        "a new delve": lambda seed: launch("delve", "--seed", seed),
    }
    rounds = [[each(seed) for each in (crawl, *rows.values())] for seed in range(22)]
    theirs, *ours = map(median, zip(*rounds[1:], strict=True))  # the first round fills the cache
    for what, figure in zip(rows, ours, strict=True):
        report(f"Launch to {what}", figure, "ms", "Crawl", theirs)


def keys(scratch):
    crawl = crawl_in(scratch)
    _without_animation(scratch)  # or its later frames would be counted with the next key
    for game in ("descent", "delve"):
        _plain(scratch, game)  # to fill the cache
        shutil.rmtree(Path(scratch, ".local"))
        _whole_game(game, scratch, crawl)
    if crawl:
        crawl.__exit__()


def _whole_game(game, scratch, crawl):
    seed = winning_seed(game)
    pilot, frames, theirs = piloted(game, seed), [], []
    with Subject([UNDERLOCK, game, "--seed", seed, "--new"], scratch, BOARD) as subject:
        subject.drain()
        at_first = subject.megabytes()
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
        report("  bytes for a command, median", median(frames[number][1] for number in pilot.commands), "bytes")
        report("  bytes for a key, 95th percentile", quantiles([size for _, size in frames], n=20)[-1], "bytes")
        report("  memory at its start", at_first, "MB")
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
    subject = Subject([UNDERLOCK, "descent", "--seed", 1, "--pack", folder / "pack"], folder, BOARD)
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
