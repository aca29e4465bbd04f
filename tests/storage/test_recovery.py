"""After a power cut, damage or a full disk, the furthest state is kept, and an ending is scored once."""

import errno
import io
import os
import shutil
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from msgspec.structs import replace
from support.command_line import lines, saved_turn, underlock
from support.runs import commands_of
from support.sittings import finish, parked, play, said, sitting
from support.terminal import Terminal

from underlock import load_rules
from underlock.play import pack_changes
from underlock.play.labels import new_id
from underlock.play.lobby import Lobby
from underlock.play.request import Request
from underlock.storage import files, scores
from underlock.storage.snapshot import decode

STORED = Path(__file__).parent / "stored"


def killed(home, turns):
    """The save of a run that was never quit, and its lines."""
    sitting("maze", turns, seed="1")[0].close()
    save = home / "saves" / "maze.json"
    return save, save.read_bytes().splitlines(keepends=True)


@contextmanager
def full_disk(monkeypatch):
    """Empty files can be made, but nothing can be put in them."""

    def refuse(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(files, "open", refuse, raising=False)
        yield


@pytest.mark.parametrize(("kept", "turn"), [(1, 40), (6, 40), (41, 40), (44, 43)])
def test_a_save_that_was_cut_short_resumes_at_the_further_of_it_and_its_copy(home, kept, turn):
    save, whole = killed(home, 45)
    save.write_bytes(b"".join(whole[:kept]))
    assert (parked("maze").view.turn, saved_turn(home, "maze")) == (turn, turn)
    assert not (home / "saves" / "set-aside").exists()


@pytest.mark.parametrize(("turns", "line", "turn"), [(18, 18, 17), (18, 9, 8), (45, 9, 40), (45, 44, 43)])
@pytest.mark.parametrize("spoil", [lambda text: text.replace(b"command", b"commend"), lambda text: b"\0" * 9 + text])
def test_a_damaged_line_costs_only_the_turns_from_there_on(home, turns, line, turn, spoil):
    save, whole = killed(home, turns)
    save.write_bytes(damaged := b"".join([*whole[:line], spoil(whole[line]), *whole[line + 1 :]]))
    for _ in range(2):  # leaving at the question loses nothing
        lobby = Lobby(Request("maze"))
        assert f"(turn {turn})" in lobby.question.resume
        lobby.close()
    assert "set aside" in said(parked("maze"))
    assert saved_turn(home, "maze") == turn
    assert [path.read_bytes() for path in (home / "saves" / "set-aside").iterdir()] == [damaged]


def test_a_damaged_save_stays_until_its_turns_are_written_again(home, monkeypatch):
    save, whole = killed(home, 18)
    save.write_bytes(b"".join(whole) + b"damage\n")
    with full_disk(monkeypatch):
        parked("maze")
    assert parked("maze").view.turn == 18


@pytest.mark.skipif(os.name == "nt", reason="Windows has no limit on a file's size.")
def test_a_win_under_a_file_size_limit_is_scored_once():
    first, *rest = commands_of("escape", 1)
    underlock("escape", "--seed", 1, typed=lines([first]))
    limited = ["sh", "-c", 'ulimit -f 0; exec "$0" -B -m underlock "$@"', sys.executable]
    with Terminal("escape", "--plain", program=limited) as terminal:
        terminal.send(lines(rest)).see("Final score").ended()
    assert "has since ended: Escaped" in underlock("escape").stdout
    assert underlock("scores").stdout.count("escaped") == 1


@pytest.mark.parametrize("saved_first", [True, False])
def test_a_death_in_the_daily_on_a_full_disk_is_the_ranked_try(home, monkeypatch, saved_first):
    monkeypatch.setattr("underlock.play.request.daily_seed", lambda: "daily-2026-01-01")
    if saved_first:
        parked("dungeon", 2, daily=True)
    with full_disk(monkeypatch):
        lobby, session = sitting("dungeon", daily=True)
        while not session.view.over:
            session.play(session.view.commands[0]) if session.view.foe else play(session, 1)
        lobby.begin(lobby.following(session, same_seed=False), session)
        lobby.close()
    assert parked("dungeon", daily=True).ticket.origin == "retry"
    (score,) = scores.history()[0]
    assert (score.origin, score.outcome, score.score) == ("daily", "dead", session.view.hero.score)
    assert [path.suffix for path in (home / "scores").iterdir()] == [".json"]


def test_an_ending_gets_its_replay_if_there_is_room_again_before_quitting(monkeypatch):
    _, session = sitting("escape", seed="1")
    with full_disk(monkeypatch):
        finish(session)
    session.close()
    assert (session.epilogue.replay.exists(), len(scores.history()[0])) == (True, 1)


def test_a_file_s_stamp_is_taken_after_it_is_closed(tmp_path, monkeypatch):
    class LateClock(io.FileIO):
        """As on Windows, the time changes when the file is closed."""

        def close(self):
            super().close()
            os.utime(path, (next(clock),) * 2)

    path, clock = tmp_path / "save", iter(range(10**9, 2 * 10**9, 10))
    stamp = files.write_whole(path, b"a")
    monkeypatch.setattr(files, "open", LateClock, raising=False)
    for _ in range(3):
        stamp = files.append(path, b"b", stamp)
        assert stamp == files.stamp_of(path)
    assert path.read_bytes() == b"abbb"


@pytest.mark.parametrize("game", ["delve", "dungeon"])
def test_a_first_release_pack_has_changed_only_once_it_is_edited(tmp_path, game):
    state, run = decode((STORED / "format-1" / "runs" / f"{game}-pack" / "save.json").read_bytes())
    pack = shutil.copytree(STORED / "format-1" / "pack", tmp_path / "pack", copy_function=shutil.copy)
    began = "20000101-000000-delve-000000"  # so that every file is newer, and only the rules can tell
    assert (run.ticket.pack is not None, pack_changes.has_changed(str(pack), state.rules, began)) == (True, False)
    (pack / ("Relics.txt" if game == "delve" else "Map1.txt")).unlink()
    assert pack_changes.has_changed(str(pack), state.rules, began)


def test_a_pack_that_a_new_release_reads_differently_has_not_changed(tmp_path):
    pack = shutil.copytree(STORED / "format-1" / "pack", tmp_path / "pack")
    for path in (*pack.iterdir(), pack):
        os.utime(path, (time.time() - 100,) * 2)
    rules = load_rules("delve", pack)
    assert not pack_changes.has_changed(str(pack), replace(rules, monsters=rules.monsters[1:]), new_id("delve"))
