"""What a release stored opens whole, and plays on to the very result that the release gave.

Each folder under stored/format-N/runs was written by that release and is never changed: a save from the middle of a
run, the replay of the whole run, and what the release answered on every turn.
"""

import json
import shutil
from pathlib import Path

import pytest
from support.command_line import lines, underlock

from underlock import load_state, observe, parse_command, step
from underlock.cli.json_view import frame
from underlock.storage import scores
from underlock.storage.snapshot import decode

STORED = Path(__file__).parent / "stored"
every_run = pytest.mark.parametrize(
    "run", sorted(STORED.glob("format-*/runs/*")), ids=lambda run: f"{run.parent.parent.name}-{run.name}"
)


def stored(run):
    replay = json.loads((run / "replay.json").read_bytes())
    return replay, [json.loads(line) for line in (run / "turns.jsonl").read_text().splitlines()]


def released_part(now, then):
    """Later releases may add fields, so only those that were there are compared."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: released_part(now[key], then[key]) for key in then}
    if isinstance(then, list) and isinstance(now, list | tuple) and len(now) == len(then):
        return [released_part(*pair) for pair in zip(now, then, strict=True)]
    return now


@every_run
def test_a_released_save_plays_on_turn_for_turn_as_it_did(run):
    replay, turns = stored(run)
    state, _ = decode((run / "save.json").read_bytes())
    first = observe(state).turn
    assert 0 < first < len(replay["commands"])
    for command, then in zip(replay["commands"][first:], turns[first + 1 :], strict=True):
        state, events = step(state, parse_command(command))
        assert released_part(frame(observe(state), events), then) == then


@every_run
def test_a_released_save_is_resumed_and_scored(run, home):
    replay, _ = stored(run)
    (home / "saves").mkdir(parents=True)
    shutil.copy(run / "save.json", home / "saves" / f"{replay['game']}.json")
    first = observe(decode((run / "save.json").read_bytes())[0]).turn
    done = underlock(replay["game"], typed=lines([*replay["commands"][first:], "yes"]))
    assert (
        "with 0 slips, 0 guesses and 1 hint"
        if replay["game"] == "puzzle"
        else f"Final score: {replay['ending']['score']}"
    ) in done.stdout
    assert [score.score for score in scores.history()[0]] == [replay["ending"]["score"]]
    assert underlock("replay", next((home / "replays").iterdir())).returncode == 0


@every_run
def test_a_released_replay_plays_to_its_ending(run):
    replay, _ = stored(run)
    pack = ["--pack", run.parent.parent / "pack"] if replay["pack"] else []
    done = underlock("replay", run / "replay.json", *pack)
    assert done.stdout.endswith("0 slips.\n" if replay["game"] == "puzzle" else f"Score {replay['ending']['score']}.\n")


# The generator and the content of the descent and the puzzle may change, so their seeds are not promised.
@pytest.mark.parametrize(
    "run", [run for run in STORED.glob("format-*/runs/*") if not run.name.startswith(("descent", "puzzle"))], ids=str
)
def test_the_same_seed_and_commands_still_give_the_released_game(run):
    replay, turns = stored(run)
    pack = ["--pack", run.parent.parent / "pack"] if replay["pack"] else []
    done = underlock(replay["game"], "--json", "--seed", replay["seed"], *pack, typed=lines(replay["commands"]))
    assert released_part([json.loads(line) for line in done.stdout.splitlines()], turns) == turns


@pytest.mark.parametrize("path", sorted(STORED.glob("format-*/states/*.json")), ids=lambda path: path.stem)
def test_a_released_dump_opens_and_plays_on_as_its_run_did(path):
    replay, turns = stored(path.parent.parent / "runs" / path.stem)
    state = load_state(path.read_text())
    for turn in range(observe(state).turn, len(replay["commands"])):
        state, events = step(state, parse_command(replay["commands"][turn]))
        assert released_part(frame(observe(state), events), turns[turn + 1]) == turns[turn + 1]
    assert observe(state).over


def test_a_released_journal_and_its_scores_open(home):
    shutil.copytree(STORED / "format-2" / "home", home)
    assert underlock("journal").stdout.split("Monsters met")[0].count("With ") == 1
    assert "1 of 1 run: 1 at sentence 2" in underlock("journal").stdout
    assert "Poacher, sentence 2" in underlock("scores").stdout
