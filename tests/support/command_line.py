"""The program, run as a user runs it."""

import json
import os
import subprocess
import sys

from underlock.storage.snapshot import decode

PROGRAM = [sys.executable, "-m", "underlock"]


def underlock(*arguments, typed="", env=None):
    data = typed if isinstance(typed, bytes) else typed.encode()
    words = [word if isinstance(word, bytes) else str(word) for word in arguments]
    done = subprocess.run(
        [*PROGRAM, *words], input=data, capture_output=True, timeout=120, env=os.environ | (env or {})
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    assert "has a bug" not in done.stderr, done.stderr
    return done


def lines(commands):
    return "".join(f"{command}\n" for command in commands)


def frames(game, commands, *arguments):
    done = underlock(game, "--json", *arguments, typed=lines(commands))
    assert done.returncode == 0
    return [json.loads(line) for line in done.stdout.splitlines()]


def saved_run(home, game):
    """The run in a save, with its journal played on."""
    return decode((home / "saves" / f"{game}.json").read_bytes())[1]


def saved_turn(home, game):
    return saved_run(home, game).world.turn


def write_pack(folder, **files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / f"{name}.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder
