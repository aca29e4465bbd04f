"""The manual's links resolve, and the examples on its pages for authors and programmers run as they are written."""

import json
import random
import re
import shlex
import shutil
from pathlib import Path

import pytest
from support.command_line import frames, lines, underlock
from support.manual import ROOT, examples, page
from support.runs import commands_of

PROSE = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def prose(path):
    return re.sub(r"(?ms)^```.*?^```", "", path.read_text("utf-8"))


def anchors(path):
    headings = re.findall(r"(?m)^#+ (.*)", prose(path))
    slugs = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    return {f"{slug}-{count}" if (count := slugs[:at].count(slug)) else slug for at, slug in enumerate(slugs)}


def test_every_relative_link_and_anchor_resolves():
    links = [(path, link) for path in PROSE for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(path))]

    def resolves(path, link):
        name, _, anchor = link.partition("#")
        target = path.parent / name if name else path
        return target.exists() and (not anchor or anchor in anchors(target))

    assert links
    assert [f"{path.name}: {link}" for path, link in links if not resolves(path, link)] == []


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def follow(name):
    """Do as the page says: save each named file, run each program and its tests, and give each command."""
    printed = []
    for file, language, text in examples(name):
        if file:
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(text, "utf-8")
        elif language == "python":
            exec(text, names := {})
            for test in [value for key, value in names.items() if key.startswith("test_")]:
                test()
        else:
            assert language == "sh", f"Nothing would run this example:\n{text}"
            printed += map(output_of, text.splitlines())
    return printed


def output_of(line):
    words = shlex.split(line, comments=True)
    start = words.index("underlock")
    done = underlock(*words[start + 1 :], env=dict(word.split("=") for word in words[:start]))
    assert (done.returncode, "Warning" in done.stdout + done.stderr) == (0, False), (line, done.stderr)
    return done.stdout


def test_the_first_pack():
    assert "It can be finished" in follow("first-pack")[0]
    route = ["east", "up", "loot", "down", "east", *(f"try {n}" for n in range(1, 11)), "exit"]
    last = frames("maze", route, "--pack", "bakery")[-1]
    assert (last["phase"], last["hero"]["score"], len(last["rooms"])) == ("won", 10, 4)
    report = json.loads(underlock("check", "kitchen", "--json").stdout)
    assert (report["errors"], report["warnings"], report["playable"]) == ([], [], ["descent", "puzzle"])
    (first,) = frames("descent", [], "--pack", "kitchen", "--seed", 1)
    assert (first["hero"]["name"], first["hero"]["relics"][0]["name"]) == ("Cook", "Hot Pan")
    (first,) = frames("puzzle", [], "--pack", "kitchen", "--hearing", "flue", "--seed", 1)
    assert first["floor"]["hearing"] == "flue"


def test_the_drawn_puzzle():
    assert ["The pantry" in each for each in follow("packs")] == [True, True]


def test_the_effect_is_read_as_it_is_written():
    follow("effects")
    (Path("coal") / "descent" / "More Heroes.txt").write_text("[Stoker]\nrelics: Live Coal")
    (relic,) = frames("descent", [], "--pack", "coal", "--seed", 1)[0]["hero"]["relics"]
    assert f"effect: {relic['text']}\n" in page("effects")


@pytest.mark.parametrize(("name", "first"), [("headless", r"(dead|won) [0-9]+\n"), ("gym", "")])
def test_the_programs_play_and_print_a_prompt(name, first, capsys):
    random.seed(1)
    follow(name)
    assert re.match(rf"(?s){first}You are playing.*open C3 0.*\nYou go .*\nCommands:", capsys.readouterr().out)


@pytest.mark.skipif(not shutil.which("tee"), reason="An example uses tee.")
def test_the_bots():
    simulated, _, scored, _ = follow("bots")
    assert ("1 game of the delve" in simulated, re.search(r"All +2 +100.0%", scored) is not None) == (True, True)
    assert "The position" in Path("prompt.txt").read_text("utf-8")


def test_the_tests_pass(home):
    underlock("descent", "--seed", 1, typed=lines(commands_of("descent", 1)[:20]))
    shutil.copy(home / "saves" / "descent.json", "bug.json")
    follow("testing")
