"""JSON lines, simulation and the rest of the command line."""

import json
import re

import pytest
from support.command_line import frames, launched, underlock, write_pack
from support.runs import GAMES, commands_of

from underlock import __version__


def test_one_object_at_the_start_and_one_for_each_line(home, tmp_path):
    pack = write_pack(tmp_path / "p", Map1="s i m f", Items="Cap,10", Enemies="Ghoul,Mine!,4,p")
    start, took, met = frames("dungeon", ["EAST", " east "], "--pack", pack)
    assert (start["turn"], start["at"], start["commands"], start["foe"], start["door"]) == (
        0,
        [0, 0, 0],
        ["east"],
        None,
        None,
    )
    assert took["hero"]["pack"][0].items() >= {"name": "Cap", "kind": "armor", "value": 10}.items()
    assert met["foe"].items() >= {"name": "Ghoul", "kind": "physical", "hp": 4, "max_hp": 4}.items()
    assert (met["phase"], [room["at"] for room in met["rooms"]]) == ("fight", [[0, 0, 0], [1, 0, 0], [2, 0, 0]])
    assert ([event["type"] for event in met["events"]], "Mine!" in met["text"][1]) == (["entered", "met"], True)
    assert not home.exists()


def test_any_other_line_gets_a_refusal_and_all_else_is_as_it_was():
    typed = b"\nxyzzy\n\xff\xfe\ntry\ntry -1\ntry " + b"9" * 5000 + b"\neast east\n{}\nnorth"
    start, *rest = map(json.loads, launched("dungeon", "--json", typed=typed).stdout.splitlines())
    assert [[event["type"] for event in frame["events"]] for frame in rest] == [["refused"]] * 9
    assert all(frame | {"events": 0, "text": 0} == start | {"events": 0, "text": 0} for frame in rest)


@pytest.mark.parametrize("game", GAMES)
def test_it_exits_at_the_end_of_the_game(game):
    commands = commands_of(game, 1)
    played = frames(game, [*commands, "north"], "--seed", 1)
    assert [frame["turn"] for frame in played] == list(range(len(commands) + 1))
    assert (played[-1]["phase"] in ("won", "dead"), played[-1]["commands"]) == (True, [])


def test_a_pack_s_warnings_go_to_standard_error(tmp_path):
    done = underlock("dungeon", "--json", "--pack", write_pack(tmp_path / "p", Items="Cap"))
    assert (json.loads(done.stdout)["turn"], "Items.txt, line 1" in done.stderr) == (0, True)


def test_simulate_prints_its_figures_and_records_replays_that_play(tmp_path):
    said = underlock(
        "simulate", "delve", "--bot", "brute", "--games", 6, "--seed", 40, "--record", tmp_path / "r"
    ).stdout
    assert re.search(r"Wins: 0 \(0.0%; from 0.0% to 39.0%.*Deaths by floor:\n +1 ", said, re.DOTALL)
    replays = sorted((tmp_path / "r").iterdir())
    assert [json.loads(path.read_text())["seed"] for path in replays] == [str(seed) for seed in range(40, 46)]
    assert "You die." in underlock("replay", replays[0]).stdout


@pytest.mark.parametrize(
    "arguments",
    [("chess",), ("--bogus",), ("delve", "--seed"), ("delve", "--daily", "--seed", "1"), ("--plain", "--json"),
     ("check",),     ("simulate", "delve", "--games", "0"), ("simulate", "delve", "--bot", "\x1b[2J")],
)  # fmt: skip
def test_bad_usage_is_one_sentence_and_status_2(arguments):
    done = underlock(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n"), "\x1b" in done.stderr) == (2, "", 1, False)


@pytest.mark.parametrize("command", [("replay",), ("check",), ("dungeon", "--pack"), ("simulate", "maze", "--pack")])
def test_a_missing_file_is_named_with_status_1(tmp_path, command):
    done = underlock(*command, tmp_path / "gone")
    assert (done.returncode, str(tmp_path / "gone") in done.stderr) == (1, True)


def test_help_and_version():
    assert launched("--version").stdout == f"underlock {__version__}\n"
    assert all(word in underlock("--help").stdout for word in (*GAMES, "check", "new-pack", "replay", "simulate"))
