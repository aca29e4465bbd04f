"""The program, given a command line and typed input as a user gives them."""

import gc
import io
import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from unittest import mock

from underlock.cli.main import main
from underlock.storage.slot import Slot
from underlock.storage.snapshot import decode

PROGRAM = [sys.executable, "-m", "underlock"]
_OWN_PROCESS = ("simulate", "benchmark")  # they start workers, take signals and import a user's modules


def underlock(*arguments, typed="", env=None):
    """Run it in this process where that is the same, since starting Python takes longer than most commands do."""
    own_process = arguments and arguments[0] in _OWN_PROCESS
    return _checked(_in_a_process if own_process else _in_this_process, arguments, typed, env)


def refused(*arguments):
    """Run it in this process whatever the command, for a test in which no game is played."""
    return _checked(_in_this_process, arguments, "", None)


def launched(*arguments, typed="", env=None):
    """Run it in a new process, for a test of what a process starts with or leaves behind."""
    return _checked(_in_a_process, arguments, typed, env)


def _checked(run, arguments, typed, env):
    words = [word if isinstance(word, bytes) else str(word) for word in arguments]
    done = run(words, typed if isinstance(typed, bytes) else typed.encode(), env or {})
    done.stdout, done.stderr = (each.decode().replace(os.linesep, "\n") for each in (done.stdout, done.stderr))
    assert "Traceback" not in done.stderr
    assert "has a bug" not in done.stderr, done.stderr
    return done


def _in_a_process(words, typed, env):
    return subprocess.run([*PROGRAM, *words], input=typed, capture_output=True, timeout=120, env=os.environ | env)


def _in_this_process(words, typed, env):
    stdin, stdout, stderr = (io.TextIOWrapper(io.BytesIO(data), "utf-8") for data in (typed, b"", b""))
    slots, claim, on_sigterm = [], Slot.claim, signal.getsignal(signal.SIGTERM)
    with (
        mock.patch.dict(os.environ, env),
        mock.patch.multiple(sys, stdin=stdin, stdout=stdout, stderr=stderr),
        mock.patch.object(Slot, "claim", lambda slot, *wanted: slots.append(slot) or claim(slot, *wanted)),
    ):
        try:
            status = main([os.fsdecode(word) for word in words])
        except SystemExit as ending:
            status = ending.code
        finally:
            gc.enable()
            signal.signal(signal.SIGTERM, on_sigterm)
            for slot in slots:  # as the end of a process would
                slot.release()
    return subprocess.CompletedProcess(words, status, *(each.detach().getvalue() for each in (stdout, stderr)))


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
