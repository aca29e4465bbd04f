"""Mutate real saves, dumped states, replays or pack files for some seconds.

Anything but a clear refusal or a game is a bug.
"""

import random
import re
import sys
import tempfile
import time
import zlib
from pathlib import Path

import msgspec
from support.runs import GAMES, commands_of

from underlock import legal_commands, load_state, new_game
from underlock.cli.check import _account
from underlock.content.discover import assets
from underlock.content.inspection import inspect
from underlock.play.playback import Playback
from underlock.storage.replays import decode_replay
from underlock.storage.snapshot import Unreadable, decode
from underlock.testing import Game

TOKENS = [b"0", b"-1", b"1", b"2", b"7", b"99", b"1e99", b"null", b"true", b'""', b"[]", b",", b";", b"\t", b'"', b"\n",
          b"\r", b":", b"[", b"]", b"|", b"-", b"%", b"\xff",
          b"\x00", b"\x1b", "怪".encode(), b"outside", b"any"]  # fmt: skip
dice = random.Random(1)


def mutated(data):
    for _ in range(dice.choice((1, 1, 1, 2, 4))):
        at = dice.randrange(len(data) + 1)
        word = re.compile(dice.choice((rb"[0-9]+", rb"\w+", rb"(?m)^.{0,200}\n", rb"."))).search(data, at)
        start, end = word.span() if word else (at, at)
        other = dice.choice(re.findall(rb"\w+", data[max(0, at - 600) : at + 600]) or TOKENS)
        data = data[:start] + dice.choice((dice.choice(TOKENS), other, b"", b"%d" % dice.randrange(9))) + data[end:]
    return data


def play(state):
    game = Game(state)
    for _ in range(12):
        if commands := legal_commands(game.state):
            game = game.play(str(dice.choice(commands)))
    game.screen()


def saves(folder):
    stored = [path.read_bytes() for path in sorted(Path(__file__).parent.parent.glob("storage/stored/*/saves/*"))]
    while True:
        # Sealed again, or the checksum would turn nearly all of them away.
        head, mark, run = dice.choice(stored).rpartition(b',"checksum":')[0].rpartition(b',"run":')
        body = mutated(head) + mark + run if dice.random() < 0.3 else head + mark + mutated(run)
        try:
            play(decode(body + b',"checksum":%d}' % zlib.crc32(body))[0])
            yield True
        except Unreadable:
            yield False


def states(folder):
    stored = [path.read_bytes() for path in sorted(Path(__file__).parent.parent.glob("storage/stored/*/states/*"))]
    while True:
        head, mark, run = dice.choice(stored).rpartition(b',"run":')
        try:
            state = load_state(mutated(head) + mark + run if dice.random() < 0.3 else head + mark + mutated(run))
        except ValueError:
            yield False
        else:
            play(state)
            yield True


def replays(folder):
    games = [
        {"game": game, "seed": "1", "commands": list(map(str, commands_of(game, 1)[:40]))}
        for game in ("descent", *GAMES)
    ]
    while True:
        try:
            yield bool(Playback(decode_replay(mutated(msgspec.json.encode(dice.choice(games) | {"format": 1})))))
        except Unreadable:
            yield False


def packs(folder):
    files = sorted(assets().rglob("*.txt"))
    files += sorted(Path(__file__).parent.parent.glob("storage/stored/*/pack/**/*.txt")) * 2
    while True:
        source = dice.choice(files)
        path = Path(folder, source.parent.name, source.name)
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(mutated(source.read_bytes()))
        found = inspect(str(path))
        assert all(error.file for error in found.errors)
        _account(found)
        for rules in found.games.values():
            play(new_game(rules, dice.random())[0])
        yield not found.errors


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        cases = {"saves": saves, "states": states, "replays": replays, "packs": packs}[sys.argv[1]](scratch)
        deadline, outcomes = time.monotonic() + int(sys.argv[2]), []
        while time.monotonic() < deadline:
            outcomes.append(next(cases))
    print(f"{len(outcomes)} {sys.argv[1]}: {sum(outcomes)} played, {outcomes.count(False)} refused, none crashed")
