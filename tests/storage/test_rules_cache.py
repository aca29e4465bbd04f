"""The cache of the built-in rules must never give rules that the tables would not."""

import shutil

import pytest
from support.command_line import underlock, write_pack
from support.runs import GAMES

from underlock import load_rules
from underlock.content.discover import assets
from underlock.play import rules_cache
from underlock.play.request import Request


@pytest.fixture
def readings(monkeypatch):
    """Each time that the tables are read."""
    calls, read = [], rules_cache.read_rules
    monkeypatch.setattr(rules_cache, "read_rules", lambda *asked: calls.append(asked) or read(*asked))
    return calls


def cached(game, **choices):
    return Request(game, **choices).read_rules(cached=True)[0]


def test_each_game_and_choice_is_read_once_and_comes_back_the_same(readings):
    asked = [(game, {}) for game in dict.fromkeys([*GAMES, "puzzle"])]
    asked += [("descent", {"hero": "Poacher"}), ("descent", {"sentence": 10})]
    asked += [("puzzle", {"grade": 3}), ("puzzle", {"hearing": "knight"})]
    for game, choices in asked * 2:
        assert cached(game, **choices) == load_rules(game, **choices)
    assert len(readings) == len(asked)


@pytest.mark.parametrize(
    "spoil",
    [lambda data: b"", lambda data: data[:-9], lambda data: b"\xff" * 99, lambda data: data.replace(b"oor", b"our")],
)
def test_a_damaged_file_is_written_again(home, spoil):
    cached("escape")
    (path,) = (home / "cache").iterdir()
    whole = path.read_bytes()
    path.write_bytes(spoil(whole))
    assert path.read_bytes() != whole
    assert cached("escape") == load_rules("escape")
    assert path.read_bytes() == whole


def test_a_game_starts_where_the_cache_cannot_be_written(home):
    home.mkdir()
    (home / "cache").write_text("in the way")
    done = underlock("escape", "--plain", typed="quit\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert (home / "saves" / "escape.json").exists()


def test_a_change_to_a_table_or_the_code_or_the_version_is_noticed(tmp_path, monkeypatch, readings):
    tables, code = shutil.copytree(assets(), tmp_path / "assets"), tmp_path / "code"
    monkeypatch.setattr(rules_cache, "assets", lambda: tables)
    monkeypatch.setattr(rules_cache, "_PACKAGE", code)
    files = [code / "text.py", code / "content" / "descent" / "rooms.py", code / "core" / "dice.py"]
    for count, path in enumerate([*files, *files, tables / "tables" / "Numbers.txt"], 1):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a") as file:
            file.write("# a comment\n")
        cached("escape"), cached("escape")
        assert len(readings) == count
    monkeypatch.setattr(rules_cache, "__version__", "99")
    cached("escape")
    assert len(readings) == count + 1


def test_a_pack_is_read_afresh(tmp_path):
    for hp in (41, 42):
        folder = write_pack(tmp_path / "pack", Numbers=f"[delve]\nhp: {hp}\n")
        assert cached("delve", pack=str(folder)).options.hp == hp
    assert cached("delve") == load_rules("delve")
