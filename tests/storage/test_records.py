"""What a finished run leaves: a score, a morgue file, a replay and a line to share."""

import json
import pickle
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.command_line import lines, underlock, write_pack
from support.runs import commands_of
from support.terminal import Terminal

from underlock.content.games import load_rules
from underlock.play.playback import Playback
from underlock.play.seeds import daily_seed
from underlock.storage.replays import decode_replay
from underlock.storage.rulesets import fingerprint
from underlock.storage.settings import load_settings
from underlock.storage.snapshot import Unreadable


def finish(game, seed, *options):
    return underlock(game, *(options or ("--seed", seed)), typed=lines(commands_of(game, seed)) + "yes\n")


def test_chosen_seeds_retries_and_the_daily_are_ranked_apart():
    finish("escape", 1), finish("escape", 1), finish("escape", 2)
    daily = finish("escape", daily_seed(), "--daily")
    assert f"Underlock escape {daily_seed()[6:]} escaped, " in daily.stdout
    boards = {board.splitlines()[0]: len(board.splitlines()) - 1 for board in underlock("scores").stdout.split("\n\n")}
    assert boards == {"Escape: daily seeds": 1, "Escape: chosen seeds": 2, "Escape: retries": 1}


def test_a_seed_that_was_abandoned_is_a_retry():
    underlock("escape", "--seed", 1), underlock("escape", "--new", "--seed", 2)
    finish("escape", 1, "--new", "--seed", 1)
    assert underlock("scores").stdout.splitlines()[0] == "Escape: retries"


def test_a_damaged_score_is_named_and_hides_no_other(home):
    finish("escape", 1)
    (home / "scores" / "bad.json").write_text("{")
    shown = underlock("scores").stdout
    assert ("escaped" in shown, "bad.json" in shown) == (True, True)


def test_stored_scores_and_settings_open(home):
    shutil.copytree(Path(__file__).parent / "stored" / "format-1", home, ignore=shutil.ignore_patterns("saves"))
    assert underlock("scores").stdout.count(" turns ") == 2
    settings = load_settings()
    assert (settings.choices["keys"], settings.bindings, settings.problems) == ("vi", {"loot": "space"}, [])


def test_the_morgue_file_tells_the_cause_the_score_the_last_turns_and_the_floor(home):
    finish("dungeon", 1)
    (morgue,) = (home / "morgue").iterdir()
    assert all(part in morgue.read_text() for part in ("seed 1", "Slain by the", "Total", "You die.", "[@ ]", "M1"))


@pytest.fixture
def replay(home):
    finish("escape", 3)
    return next((home / "replays").iterdir())


def test_a_replay_pauses_and_steps_both_ways(replay):
    turns = len(json.loads(replay.read_text())["commands"])
    with Terminal("replay", replay) as terminal:
        terminal.see(f"Turn 1 of {turns}").press("space").see("paused").send("\x1b[H").see("Turn 0 of")
        terminal.press("right", "right").see("Turn 2 of").press("left").see("Turn 1 of")
        terminal.press("up", "up", "up", "space").see(f"Turn {turns} of {turns}, end").see("Congratulations")
        assert terminal.press("q").ended() == 0


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"edition": 0}, "other rules"),
        ({"content": "0"}, "other rules or content"),
        ({"format": 9}, "newer version"),
        ({"game": "chess"}, "unknown game"),
        ({"commands": ["north"]}, 'command 1, "north", is not legal'),
        ({"commands": []}, "ends differently"),
        ({"seed": None}, "not a replay"),
    ],
)
def test_a_replay_never_plays_on_wrongly(replay, change, said):
    replay.write_text(json.dumps(json.loads(replay.read_text()) | change))
    done = underlock("replay", replay)
    assert (done.returncode, done.stdout, said in done.stderr) == (1, "", True)


def test_a_replay_needs_only_the_game_the_seed_and_the_commands(tmp_path):
    (tmp_path / "r").write_text('{"game": "dungeon", "seed": 1, "commands": ["east"]}')
    assert "1. east: You go east" in underlock("replay", tmp_path / "r").stdout


def test_a_replay_outlives_its_pack_and_can_be_shared(home, tmp_path):
    pack = write_pack(tmp_path / "p", Maze="[Hall]\nexit: Out at last.")
    underlock("maze", "--pack", pack, typed="x\n"), underlock("maze", "--pack", pack, typed="x\n")
    replay, elsewhere = next((home / "replays").iterdir()), {"UNDERLOCK_HOME": str(tmp_path / "other")}
    shutil.copytree(pack, tmp_path / "kept")
    write_pack(pack, Maze="[Hall]\nexit: Changed.")
    assert len(list((home / "rulesets").iterdir())) == 1
    assert "Out at last." in underlock("replay", replay).stdout

    bare = shutil.copy(replay, tmp_path / "bare.json")
    assert "other rules or content" in underlock("replay", bare, env=elsewhere).stderr
    assert "Out at last." in underlock("replay", bare, "--pack", tmp_path / "kept", env=elsewhere).stdout

    shared = tmp_path / "shared.json"
    assert underlock("replay", replay, "--export", shared).returncode == 0
    assert "Out at last." in underlock("replay", shared, env=elsewhere).stdout
    assert underlock("replay", replay, "--export", shared).returncode == 1
    shared.write_text(shared.read_text().replace("Out at last", "Edited"))
    assert "damaged rules" in underlock("replay", shared).stderr


def test_a_fingerprint_depends_on_the_values_alone():
    rules = load_rules("delve")
    assert fingerprint(pickle.loads(pickle.dumps(rules))) == fingerprint(rules) != fingerprint(load_rules("maze"))


@given(st.binary(max_size=40))
def test_arbitrary_bytes_are_refused_as_a_replay(data):
    with pytest.raises(Unreadable):
        Playback(decode_replay(b'{"game":"escape",' + data))
