"""The program, run as a user runs it."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress

from underlock.storage.snapshot import decode

PROGRAM = [sys.executable, "-m", "underlock"]


def underlock(*arguments, typed="", env=None):
    data = typed if isinstance(typed, bytes) else typed.encode()
    words = [word if isinstance(word, bytes) else str(word) for word in arguments]
    done = subprocess.run(
        [*PROGRAM, *words], input=data, capture_output=True, timeout=120, env=os.environ | (env or {})
    )
    done.stdout, done.stderr = (each.decode().replace(os.linesep, "\n") for each in (done.stdout, done.stderr))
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


def remove(path):
    """Delete a file or a folder, as far as another program can. Windows keeps a lock's file while it is held."""
    with suppress(PermissionError):
        shutil.rmtree(path, ignore_errors=sys.platform == "win32") if path.is_dir() else path.unlink()
