"""A programmer's own bot, from Python and from the command line, and how `simulate` ends."""

import asyncio
import json
import os
import signal
import subprocess
import sys

import msgspec
import pytest
from support import reader
from support.command_line import PROGRAM, underlock
from support.runs import rules_of

from underlock import BotError, Go, describe, dump_state, make_bot, observe, read_run, simulate

BOTS = """
def last(view):
    print("thinking")
    return view.commands[-1]

def clumsy(view):
    return view.commands[0] if view.turn < 3 else 1 // 0

def misuse(view):
    import underlock
    return underlock.describe(None)

def cheat(view):
    return "exit"
"""


@pytest.fixture
def bots(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(BOTS)
    (tmp_path / "broken.py").write_text("\ndef last(view:\n")
    monkeypatch.chdir(tmp_path)


def test_python_and_the_command_line_give_the_same_record(bots, tmp_path):
    # The second bot never gets out, so its game takes every turn that is allowed.
    for name, bot, games in (("careful", "careful", 2), ("mine:last", lambda view: view.commands[-1], 1)):
        printed = underlock(
            "simulate", "escape", "--bot", name, "--games", games, "--seed", 5, "--json", "--record", "r"
        )
        summary = simulate(rules_of("escape"), bot, games=games, seed=5)
        assert json.loads(printed.stdout) == json.loads(msgspec.json.encode(summary)) | {"bot": name}
    assert [read_run(f"r/escape-{name}.json").seed for name in ("careful-6", "mine_last-5")] == ["6", "5"]


@pytest.mark.parametrize(
    ("bot", "status", "said"),
    [
        ("mine:clumsy", 1, ["seed 7, at turn 3", "ZeroDivisionError", "mine.py, line 7", "maze-mine_clumsy-7.json"]),
        ("mine:cheat", 1, ["seed 7, at turn 0", '"exit", which is not legal. This is not the exit.']),
        ("mine:misuse", 1, ["seed 7, at turn 0", "AttributeError", "mine.py, line 11"]),
        ("broken:last", 2, ["cannot be loaded", "SyntaxError", "broken.py, line 2"]),
        ("mine:missing", 2, ["cannot be loaded"]),
        ("nowhere:last", 2, ["No module named"]),
    ],
)
def test_a_bot_that_fails_is_reported_with_its_seed_and_turn(bots, bot, status, said):
    done = underlock("simulate", "maze", "--bot", bot, "--seed", 7, "--record", "r")
    assert (done.returncode, [words for words in said if words not in done.stderr]) == (status, [])


@pytest.mark.parametrize("bot", [lambda view: Go("up"), lambda view: None, lambda view: view.nothing])
def test_in_python_it_raises(bot):
    with pytest.raises(BotError, match="seed 4, at turn 0") as failed:
        simulate(rules_of("dungeon"), bot, games=2, seed=4)
    assert (failed.value.seed, failed.value.turn) == ("4", 0)


def test_a_second_parameter_gives_imagined_states_that_differ_from_each_other():
    careful, floors = make_bot("careful", 1), set()

    def searching(view, imagine):
        if view.turn in (0, 5):
            states = [imagine(seed) for seed in range(3)]
            assert [observe(state) for state in states] == [view] * 3
            assert "hidden seed" not in "".join(map(dump_state, states))
            floors.update(state.world.rooms for state in states)
        return careful(view)

    assert simulate("puzzle", searching, games=1, seed="hidden seed").clean == 1
    assert len(floors) == 6


def test_an_asynchronous_bot_keeps_one_event_loop():
    loops = []

    async def bot(view):
        loops.append(asyncio.get_running_loop())
        return view.commands[0]

    simulate("maze", bot, games=1)
    assert (len(loops) > 1, len(set(loops))) == (True, 1)


def test_a_second_parameter_with_a_default_is_left_alone():
    assert simulate("escape", lambda view, place=0: view.commands[place], games=1).games == 1


def test_a_class_has_a_new_instance_for_each_game_and_may_answer_by_shortcuts():
    first_turns = []

    class Reader:
        is_new = True

        def __call__(self, view):
            first_turns.extend([view.turn] * self.is_new)
            self.is_new = False
            return reader.answer(describe(view))

    assert (simulate("puzzle", Reader, games=2, grade=1).clean, first_turns) == (2, [0, 0])


def unread(*arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        return subprocess.run([*PROGRAM, *map(str, arguments)], stdout=pipe, stderr=pipe, timeout=120).returncode


def test_a_closed_pipe_changes_neither_the_work_nor_the_status(tmp_path):
    assert unread("simulate", "escape", "--games", 30, "--record", tmp_path / "r") == 0
    assert len(list((tmp_path / "r").iterdir())) == 30
    assert (unread("check", tmp_path / "gone"), unread("check", tmp_path / "gone", "--json"), unread("scores")) == (
        1,
        1,
        0,
    )


@pytest.mark.skipif(sys.platform == "win32", reason="It needs POSIX signals.")
@pytest.mark.parametrize("send", ["kill", "killpg"])
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_signal_ends_simulate_and_its_workers_quietly(send, name):
    command = [*PROGRAM, "simulate", "escape", "--games", "2500"]  # the first line comes after a tenth of them
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as process:
        process.stderr.readline()
        getattr(os, send)(process.pid, getattr(signal, name))
        assert b"Traceback" not in process.stderr.read()  # it returns only when the workers have gone too
    assert process.returncode == 128 + getattr(signal, name)


# Runs the program, and sends it a signal just as it has taken a lock that another thread needs.
SIGNAL_INSIDE_A_LOCK = """
import itertools, os, signal, sys, threading
from underlock.cli.main import main

enter, taken = threading.Condition.__enter__, itertools.count()
main_thread = os.getpid(), threading.get_ident()

def enter_and_signal(condition):
    held = enter(condition)
    if (os.getpid(), threading.get_ident()) == main_thread and next(taken) == 30:
        signal.raise_signal(getattr(signal, sys.argv[1]))
    return held

threading.Condition.__enter__ = enter_and_signal
sys.exit(main(["simulate", "escape", "--games", "30000"]))
"""


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_signal_at_the_worst_moment_does_not_hang_simulate(name):
    ended = subprocess.run([sys.executable, "-c", SIGNAL_INSIDE_A_LOCK, name], capture_output=True, timeout=30)
    assert (ended.returncode, ended.stderr) == (128 + getattr(signal, name), b"")
