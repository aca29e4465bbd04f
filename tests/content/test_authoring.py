"""Mazes, escapes and the delve's content, as an author writes them."""

import json
import sys

import pytest
from support.command_line import frames, underlock, write_pack
from support.runs import GAMES, rules_of

from underlock import PackError, load_rules, new_game
from underlock.play.simulation import play_game
from underlock.testing import Game


def test_new_pack_writes_the_built_in_content_and_never_overwrites(tmp_path):
    pack = tmp_path / "new" / "pack"
    assert underlock("new-pack", pack).returncode == 0
    assert all(load_rules(game, pack) == rules_of(game) for game in GAMES)
    report = json.loads(underlock("check", pack, "--json").stdout)
    assert (report["ok"], report["warnings"], len(report["maps"])) == (True, [], 3)
    (pack / "maps" / "Map1.txt").write_text("mine")
    again = underlock("new-pack", pack)
    assert (again.returncode, (pack / "maps" / "Map1.txt").read_text()) == (1, "mine")
    assert "already exists" in again.stderr


def test_check_lists_only_what_the_files_hold(tmp_path):
    pack = write_pack(tmp_path / "p", Map1="s n m\ni n f", Items="Cap,10", Enemies="Ghoul,Mine!,4,p")
    assert json.loads(underlock("check", pack / "Items.txt", "--json").stdout) == {
        "ok": True, "maps": [], "items": [{"name": "Cap", "kind": "armor", "value": 10}], "enemies": [],
        "games": {"dungeon": []}, "playable": ["dungeon"], "warnings": [], "errors": [],
    }  # fmt: skip
    report = json.loads(underlock("check", pack, "--json").stdout)
    assert report["maps"] == [{"file": "Map1.txt", "rows": ["snm", "inf"]}]
    assert report["enemies"] == [{"name": "Ghoul", "quip": "Mine!", "hp": 4, "kind": "physical"}]
    assert "  s n m\n  i n f" in underlock("check", pack).stdout


def test_every_problem_is_listed_at_once(tmp_path):
    pack = write_pack(tmp_path / "p", Map1="s x\nn n", Items="Cap,lots\nHat,-1")
    done = underlock("check", pack, "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["ok"]) == (1, False)
    assert [(e["file"], e["line"]) for e in report["errors"]] == [
        ("Items.txt", 1),
        ("Items.txt", 2),
        ("Map1.txt", None),
        ("Map1.txt", 1),
    ]
    played = underlock("dungeon", "--pack", pack)
    assert (played.returncode, played.stdout, played.stderr.count("underlock: ")) == (1, "", 4)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("[A]\neast: B\n[B]", None, "cannot be finished"),
        ("[A]\n[B]\nexit: Bye", 2, "B cannot be reached"),
        ("[A]\neast: Bee\nexit: Bye", 2, 'no room called "Bee"'),
        ("[A]\nexit: Bye\ninteract needs: Key", 3, "Key is needed here but cannot be reached: no room gives it"),
        ("[A]\nexit: Bye\nloot needs: Key\nloot gives: Key", 3, "where it cannot be got first"),
        ("[A]\neast: B\nsouth: B\n[B]\nexit: Bye", 2, "loop does not close"),
        ("[A]\neast: B\n[B]\nwest: C\n[C]\nexit: Bye", 4, "leads to both A and C"),
        ("[A]\nexit: Bye\neast: B\n[B]\nexit: Bye", 5, "second exit"),
        ("[A]\nexit: Bye\neast door: combo", 3, "leads nowhere"),
        ("[A]\neast: B\neast door: combo 99\n[B]\nexit: Bye", 3, "out of range"),
        ("[A]\neast: B\neast door: portcullis\n[B]\nexit: Bye", 3, "Use basic, locked"),
        ("[A]\nexit: Bye\ntxet: Hello", 3, 'Did you mean "text"?'),
        ("[A]\nexit: Bye\neither: yes\nloot gives: Key\ninteract needs: Key", 5, "which closes this one"),
        pytest.param("[A]\nexit: Bye\nloot gives: " + "a," * 101, 3, "limit of 100", id="long-list"),
        ("[A]\nexit: Bye\n[a]", 3, "already defined"),
        ("[maze]\nstart: Z\n[A]\nexit: Bye", 2, 'no room called "Z"'),
    ],
)
def test_a_maze_that_cannot_work_says_why(tmp_path, text, line, cause):
    with pytest.raises(PackError) as refusal:
        load_rules("maze", write_pack(tmp_path / "p", Maze=text))
    assert any(error.line == line and cause in error.message for error in refusal.value.errors), refusal.value


def test_a_maze_has_storeys_and_doors(tmp_path):
    pack = write_pack(tmp_path / "p", Maze="[Hall]\nup: Loft\nup door: basic\n[Loft]\nexit: Out.")
    played = frames("maze", ["up", "try 1", "try 2", "exit"], "--pack", pack, "--seed", 1)
    assert (played[1]["phase"], played[-1]["phase"], played[-1]["at"]) == ("door", "won", [0, 0, 1])
    assert "[1^]" in underlock("check", pack).stdout


def test_an_escape_is_its_rooms_in_order(tmp_path):
    pack = write_pack(tmp_path / "p", Escape="[One]\ndoor: runes\n[Two]\ndoor: levers 5\n[Out]\nexit: Free!")
    rules = load_rules("escape", pack)
    assert Game(*new_game(rules, 1)).view.door.kind == "runes"
    assert play_game(rules, "careful", "1").phase == "won"


def test_a_few_lines_replace_each_part_of_the_delve(tmp_path):
    pack = write_pack(
        tmp_path / "p",
        Bestiary="[Moth]\npattern: jab, guard\nhp: 2\n",
        Rooms="[Pantry]\nloot gives: 5 gold\n",
        Relics="[Lucky Spoon]\neffect: sword 9\ntext: Big hits.\n",
        Floors="[Attic]\nmonsters: 4, 0, 0\noil: 90\nforce: 5\nfinds: 5\nshop: relic\nset piece: 100\n",
        Piece="[Nook]\nwest: outside\nmonster: 1\n",
        Pictures="[Moth]\npicture:\n  | >o<\n",
        Numbers="[delve]\nhp: 500\n",
    )
    rules = load_rules("delve", pack)
    game = Game(*new_game(rules, 1))
    assert (game.view.hero.hp, game.view.floor.last, game.view.shop[-1].item.name) == (500, 1, "Lucky Spoon")
    assert (rules.monsters[0].name, rules.monsters[0].picture.rows[0]) == ("Moth", ">o<")
    assert {"Pantry", "Nook"} <= {rules.kinds[room.kind].name for room in game.state.world.rooms}
    report = json.loads(underlock("simulate", "delve", "--pack", pack, "--games", 4, "--json").stdout)
    assert (report["games"], report["wins"]) == (4, 4)


def test_a_maze_cannot_be_given_a_limit_on_its_inventory(tmp_path):
    with pytest.raises(PackError, match="line 2: Only a game with fights"):
        load_rules("maze", write_pack(tmp_path / "p", Numbers="[maze]\nslots: 1"))


def test_a_file_whose_name_is_not_text_still_plays(tmp_path):
    name = "Maze-caf\udce9" if sys.platform == "linux" else "Maze-café"  # other systems allow no such name
    pack = write_pack(tmp_path / "p", **{name: "[A]\nexit: Bye."})
    assert "Bye." in underlock("maze", "--pack", pack, typed="x\n").stdout
