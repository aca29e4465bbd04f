"""`underlock benchmark`, run as a researcher runs it."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support.command_line import PROGRAM, refused, underlock
from support.manual import examples, page
from support.sweeps import sized

from underlock import new_game, observe, read_run, step

DOC = page("bots")
BOTS = """
import os, sys, threading
from underlock import make_bot, observe

careful, last = make_bot("careful", 1), None

def remembering(view):
    global last
    assert view.turn == 0 or (view.floor, view.turn - 1) == last, "two games were mixed"
    last = view.floor, view.turn
    if view.turn == 0:
        print("a new game")
        with open("games", "a") as file:
            print(os.getpid(), file=file)
    return careful(view)

class Counting:
    turn = 0
    def __call__(self, view):
        assert view.turn == self.turn
        self.turn += 1
        return careful(view)

def unreliable(view):
    if view.turn == 2 and not os.path.exists("mended"):
        if view.floor.grade == 1:
            return 1 // 0
        if view.floor.grade == 2:
            os._exit(3)
        if view.floor.grade == 3:
            threading.Event().wait()
        if view.floor.grade == 4:
            return "dance"
    return careful(view)

def stuck_at_the_third(view):
    if view.floor.grade == 3 and not os.path.exists("mended"):
        print("stuck", flush=True)
        threading.Event().wait()
    return remembering(view)

async def searching(view, imagine):
    raise RuntimeError(observe(imagine(1)) == view)

def cut_off(view):
    if view.floor.grade > 1 and not os.path.exists("mended"):
        raise ConnectionError("down")
    return careful(view)

def quitter(view):
    if view.sheet.slips:
        raise RuntimeError("let me try again")
    return next(command for command in view.commands if str(command).startswith("ambush"))
"""


@pytest.fixture(autouse=True)
def bots(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)


def figures(bot, *arguments):
    done = underlock("benchmark", "--bot", bot, "--json", *arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def games_begun():
    return Path("games").read_text().split()


def test_the_table_and_the_json_give_the_same_figures():
    done = underlock("benchmark", "--bot", "careful-two-clues", "--games", 5)
    report = figures("careful-two-clues", "--games", 5)
    proved = report["overall"]["proved"]
    assert (report["complete"], report["fingerprint"] in DOC, report["overall"]["solved"]["count"]) == (False, True, 3)
    assert [score["solved"]["share"] for score in report["by_grade"].values()] == [1, 1, 1, 0, 0]
    assert proved["low"] < proved["share"] < proved["high"]
    assert re.search(rf"All +5 +60.0% \(23-88\) +{proved['of']} +{proved['share']:.1%}", done.stdout)
    assert all(words in done.stdout for words in (report["fingerprint"], "only 5 of the 240", *report["by_hearing"]))
    assert done.stderr.splitlines()[-1] == "5 of 5 puzzles, 3 solved"
    assert [name for name in keys(report) if f"`{name}`" not in DOC] == []


def keys(report):
    game = report["games"][0]
    return [*report, *report["overall"], *report["overall"]["solved"], *report["endings"], *game, *game["steps"][0]]


def test_games_at_once_do_not_share_a_bot_s_state_and_give_the_same_report():
    jobs = sized(2, 3)
    alone = figures("mine:Counting", "--games", 2 * jobs)
    together = figures("mine:remembering", "--games", 2 * jobs, "--jobs", jobs)
    assert (together["overall"]["solved"]["count"], len(set(games_begun()))) == (2 * jobs, jobs)
    assert together == alone | {"bot": "mine:remembering"}


def test_a_bot_with_a_second_parameter_can_imagine():
    assert "RuntimeError(True)" in figures("mine:searching", "--games", 1)["games"][0]["error"]


def test_a_failed_game_is_recorded_and_the_rest_go_on():
    words = "--games", 5, "--timeout", 4, "--resume", "r.jsonl", "--record", "replays"
    done = underlock("benchmark", "--bot", "mine:unreliable", "--json", *words)
    report = json.loads(done.stdout)
    assert [game["ending"] for game in report["games"]] == ["error", "error", "error", "illegal", "called"]
    assert (done.returncode, report["overall"]["solved"]["share"]) == (0, 0.2)
    for said in (
        r"In puzzle 1, at turn 2, the bot raised ZeroDivisionError.*mine.py, line 27\.",
        "In puzzle 2, at turn 2, the bot ended its process, with status 3",
        "In puzzle 3, at turn 2, the bot gave no answer in 4 seconds",
        'In puzzle 4, at turn 2, the bot chose "dance", which is not legal. That is not a command.',
    ):
        assert len(re.findall(said, done.stderr)) == 1
    assert len(read_run("replays/benchmark-mine_unreliable-001.json").commands) == 2
    run = read_run("replays/benchmark-mine_unreliable-005.json")
    state = new_game(run.rules, run.seed)[0]
    for command in run.commands:
        state = step(state, command)[0]
    assert observe(state).sheet.called

    Path("mended").touch()
    assert figures("mine:unreliable", *words) == report
    again = figures("mine:unreliable", *words, "--retry")
    assert ([game["solved"] for game in again["games"]], again["retried"]) == ([True, True, True, False, True], 3)
    assert figures("mine:unreliable", *words) == again


def test_an_outage_stops_the_run_which_can_then_go_on():
    words = "benchmark", "--bot", "mine:cut_off", "--json", "--games", 6, "--resume", "r"
    stopped = underlock(*words, "--patience", 3)
    assert (stopped.returncode, len(json.loads(stopped.stdout)["games"])) == (1, 4)
    assert re.search("Stopped with 2 puzzles unplayed: .* 3 games running.* in r. .*--retry", stopped.stderr)
    Path("mended").touch()
    resumed = underlock(*words)
    assert (resumed.returncode, "3 games that can be played again. For that, add --retry" in resumed.stderr) == (
        0,
        True,
    )
    retried = underlock(*words, "--retry")
    assert (json.loads(retried.stdout)["overall"]["solved"]["count"], "--retry" in retried.stderr) == (6, False)


def test_breaking_down_after_a_slip_earns_no_retry():
    first = figures("mine:quitter", "--games", 1, "--resume", "r")
    assert (first["endings"]["error"], first["overall"]["wrong"]) == (1, 1)
    assert figures("mine:quitter", "--games", 1, "--resume", "r", "--retry") == first


@pytest.mark.skipif(sys.platform == "win32", reason="It needs POSIX signals.")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM", "SIGINT"])
def test_a_run_that_is_killed_leaves_no_bot_behind_and_goes_on_where_it_was(name):
    words = ["--games", "4", "--resume", "r.jsonl"]
    command = [*PROGRAM, "benchmark", "--bot", "mine:stuck_at_the_third", *words]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        awaited = {"stuck\n", "2 of 4 puzzles, 2 solved\n"}
        while awaited:
            line = process.stderr.readline()
            assert line
            awaited = {each for each in awaited if each.strip() not in line}
        assert "in use" in refused(*command[len(PROGRAM) :]).stderr
        process.send_signal(getattr(signal, name))
        said = process.stderr.read()  # it returns only when the bot has gone too
        assert ("Traceback" in said, "are in r.jsonl. To go on, run the same" in said) == (False, name == "SIGINT")
    with open("r.jsonl", "a") as file:
        file.write('{"puzzle":3,"hear')
    Path("mended").touch()
    report = figures("mine:stuck_at_the_third", *words)
    assert (report["overall"]["solved"]["count"], len(games_begun())) == (4, 4)
    assert [json.loads(line).get("puzzle") for line in Path("r.jsonl").read_text().splitlines()] == [None, 1, 2, 3, 4]


def test_a_file_that_is_not_this_run_s_is_refused_and_left_whole():
    figures("mine:remembering", "--games", 1, "--resume", "r")
    ours = Path("r").read_bytes()
    for data, words, said in (
        (ours, ["mine:Counting"], 'another bot, "mine:remembering"'),
        (ours, ["mine:remembering", "--text"], "without --text"),
        (ours.replace(b'"fingerprint":"', b'"fingerprint":"0'), ["mine:remembering", "--changed"], "another set"),
        (ours.replace(b'"release":"', b'"release":"0'), ["mine:remembering"], "by release"),
        (ours.replace(b'"solved"', b'"solv'), ["mine:remembering"], "damaged at line 2"),
        (b"my thesis", ["careful"], "not a file of benchmark results"),
    ):
        Path("r").write_bytes(data)
        done = refused("benchmark", "--games", 2, "--resume", "r", "--bot", *words)
        assert (done.returncode, said in done.stderr, Path("r").read_bytes()) == (1, True, data), done.stderr

    Path("r").write_bytes(b"\xef\xbb\xbf" + ours.replace(b"\n", b"\r\n").rstrip())
    Path("mine.py").write_text(BOTS + "# edited\n")
    words = "--games", 2, "--resume", "r"
    assert "was edited" in underlock("benchmark", "--bot", "mine:remembering", *words).stderr
    assert figures("mine:remembering", *words, "--changed") == figures("mine:remembering", *words)
    assert len(games_begun()) == 2


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("--bot mine:missing", 2, "cannot be loaded"),
        ("--bot sneak", 2, "has no bot"),
        ("--bot careful --text", 2, "for your own"),
        ("--bot careful --hearing loud", 2, "It has around, balance"),
        ("--bot careful --hearing knight --grade 5", 2, "no grade 5 of knight. It has 1 and 2"),
        ("--bot careful --jobs 65", 2, "from 1 to 64"),
        ("--bot careful --retry", 2, "need --resume"),
        ("--bot careful --resume .", 1, "not an ordinary file"),
        ("--bot careful --record mine.py", 1, "cannot be written"),
    ],
)
def test_a_mistake_gets_one_line(words, status, said):
    done = (underlock if "mine:" in words else refused)("benchmark", *words.split())
    assert (done.returncode, said in done.stderr, done.stderr.count("\n"), done.stdout) == (status, True, 1, "")


def test_the_text_agent_in_the_docs_solves_puzzles_with_a_model_that_can_reason(monkeypatch):
    Path("agent.py").write_text(next(text for file, _, text in examples("bots") if file == "agent.py"))
    Path("model.py").write_text("import sys\nfrom support import reader\nprint(reader.answer(sys.stdin.read()))")
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]))
    assert "add --text" in underlock("benchmark", "--bot", "agent:play", "--games", 1, env={"MODEL": "exit"}).stderr
    monkeypatch.setenv("MODEL", f'"{sys.executable}" model.py')
    report = figures("agent:play", "--text", "--games", 1)
    assert (report["overall"]["solved"]["count"], report["text"]) == (1, True)
