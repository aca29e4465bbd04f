"""No file is misread in silence: each slip gives the meant result, or a message at its line that names the cause."""

import json

import pytest
from support.command_line import frames, underlock, write_pack

from underlock import load_rules
from underlock.content.inspection import inspect

EXIT = "[A]\nexit: Bye\n"


@pytest.mark.parametrize(
    ("gives", "points", "things"),
    [
        ("2,500 points", 2500, []),
        ("+10 points", 10, []),
        ("Key, 1,000,000 Points., Cup", 1_000_000, ["Key", "Cup"]),
        ("1 000 pts", 1000, []),
        ("Key 2,10 points", 10, ["Key 2"]),
        ("Compass Points", 0, ["Compass Points"]),
    ],
)
def test_points_are_read_as_people_write_them(tmp_path, gives, points, things):
    last = frames("maze", ["loot"], "--pack", write_pack(tmp_path / "p", Maze=f"{EXIT}loot gives: {gives}"))[-1]
    assert (last["hero"]["score"], [item["name"] for item in last["hero"]["pack"]]) == (points, things)


def problems(tmp_path, **files):
    found = inspect(str(write_pack(tmp_path / "p", **files)))
    return {
        sort: [(each.line, each.message) for each in getattr(found, sort) if each.file]
        for sort in ("errors", "warnings")
    }


@pytest.mark.parametrize(
    ("name", "content", "sort", "line", "cause"),
    [
        ("Maze", EXIT + "loot gives: ten points", "errors", 3, "looks like points"),
        ("Maze", EXIT + "loot gives: 2, 500 points", "errors", 3, "looks like points"),
        ("Maze", EXIT + "loot gives: 10 points and a Key", "errors", 3, "looks like points"),
        ("Maze", EXIT + "loot gives: 2,5 points", "errors", 3, "not a whole number"),
        ("Maze", EXIT + "loot gives: 10 pionts", "warnings", 3, "name of one thing"),
        ("Maze", EXIT + "loot gives: 10 gold", "warnings", 3, "only points"),
        ("Maze", EXIT + "loot gives: Key; Cup", "warnings", 3, "name of one thing"),
        ("Maze", EXIT + "text: Hm.\n  east door: combo", "warnings", 4, "remove the indent"),
        ("Maze", EXIT + "text: Hm.\n  loot gives: Key", "warnings", 4, "remove the indent"),
        ("Maze", EXIT + "text: Hm.\n  [B]", "warnings", 4, "remove the indent"),
        ("Maze", EXIT + "text: Hm.\n  | >o<", "warnings", 3, '"picture:"'),
        ("Maze", EXIT + "text: It is the\n  #1 room.", "warnings", 4, "is a comment"),
        ("Maze", EXIT + "loot gives: Key\n[thing: Kye]\ntext: Iron.", "warnings", 4, "Nothing gives [thing: Kye]"),
        ("Maze", EXIT + "loot hints: It is locked.", "errors", 3, '"loot needs:"'),
        ("Maze", EXIT + "loot costs: 3 hp", "errors", 3, "no costs"),
        ("Rooms", "[A]\nloot needs: Key", "errors", 2, "Only a maze"),
        ("Numbers", "[delve]\nshop oil prices: 30, 1,200", "warnings", 2, "two numbers"),
        ("Numbers", "[attack: Kick]\ndamage: 3", "warnings", 1, "never used"),
        ("Pictures", "[Gobbo]\npicture:\n  | >o<", "warnings", 1, "never seen"),
        ("Bestiary", "[Moth]\nfloors: 9", "warnings", 2, "only 6 floors"),
        ("Items", "Cap,3\n#1 Hat,10", "warnings", 2, "shape of a row"),
        ("Items", "Cap\n#1 Hat", "warnings", 2, "shape of a row"),
        ("Map1", "s n f\n# n i", "warnings", 2, "shape of a row"),
        ("Map1", "snf\n#ni", "warnings", 2, "shape of a row"),
        ("Enemies", "Eel,Boo,4\nNewt,\nPlip,3\nRat,Eek,2", "errors", 2, "Join the two lines"),
        ("Enemies", "Newt,\nPlip,3\nRat,Eek,2", "errors", 1, "Join the two lines"),
        ("Enemies", "Newt,\nPlip,3", "warnings", 1, "join the two lines"),
        ("Items", "Cap,\n3\nHat,4", "errors", 1, "Join the two lines"),
        ("Items", "Čepice,3\nŤap,4".encode("cp1250"), "errors", None, "encoding"),
        ("Items", "Cap,3\nШапка,4".encode("cp1251"), "errors", 2, "Save it as UTF-8"),
        ("Items", "Café,3\n".encode() + "Café,4".encode("cp1252"), "errors", 1, "Save it as UTF-8"),
        ("Items", "Шапка,3".encode("utf-16-le"), "errors", None, "byte order mark"),
        (
            "Relics",
            "[Hat]\neffect: When you attack, if it is magical: +5 damage.",
            "errors",
            2,
            "the monster is magical",
        ),
        ("Relics", "[Hat]\neffect: When you hit, deal 2.", "errors", 2, "Put a colon"),
        ("Relics", "[Hat]\neffect: When you hit: deal 2 and heal 1.", "errors", 2, "Put a comma"),
        ("Relics", "[Hat]\neffect: When you hit: deal 1.5.", "errors", 2, "whole numbers"),
        ("Numbers", "[move: strike]\ndamage: 2", "warnings", 2, "in per cent"),
        ("Numbers", "[delve]\nhp: 50%", "warnings", 2, "not a share"),
        ("Numbers", "[descent]\nhp: 50", "errors", 1, "folder called descent"),
        ("Heroes", "[Cook]\nhp: 50", "warnings", None, "folder called descent"),
        ("Monsters", "[Moth]\nhp: 50", "warnings", None, "not read"),
        ("Maze", EXIT + "door: combo", "errors", 3, "say which"),
        ("Piece", "[A]\nwest: outside\neast door: combo", "errors", 3, "leads nowhere"),
        ("Piece", "[A]\nwest: outside\nmonster: Flour Weevle", "errors", 3, 'mean "flour weevil"'),
    ],
    ids=lambda value: ascii(value)[-24:],
)
def test_a_slip_is_named_at_its_line(tmp_path, name, content, sort, line, cause):
    found = problems(tmp_path, **{name: content})
    assert any(at == line and cause in message for at, message in found[sort]), found
    assert sort == "errors" or line is None or not found["errors"]


@pytest.mark.parametrize(
    "files",
    [
        {"Maze": EXIT + "text: A sign reads\n  Notice to all: keep out.\n# east: Nowhere"},
        {"Items": "# My items, as of today\nShop Stock,\nCap,3\nHat,4"},
        {"Map1": "# The first map\n# fin\ns n n n f"},
    ],
)
def test_what_is_as_it_was_meant_gets_no_doubt(tmp_path, files):
    found = problems(tmp_path, **files)
    assert [message for _, message in found["errors"] + found["warnings"] if "title" not in message] == []


@pytest.mark.parametrize(
    "content",
    ["Cap,3,Hood,4,Mitt,5,", "Cap,3\nHood,4,Mitt,5", "name,value\nCap,3,Hood,4,Mitt,5", "Cap;3;a;Hood;4;a;Mitt;5;a",
     *("Cap,3\nHood,4\nMitt,5".encode(wide) for wide in ("utf-16", "utf-32"))],
    ids=range(6),
)  # fmt: skip
def test_three_items_are_three(tmp_path, content):
    items = load_rules("dungeon", write_pack(tmp_path / "p", Items=content)).items
    assert [(item.name, item.value) for item in items] == [("Cap", 3), ("Hood", 4), ("Mitt", 5)]


def test_a_quoted_field_may_have_many_lines_and_any_may_begin_with_a_hash(tmp_path):
    pack = write_pack(tmp_path / "p", Enemies='Eel,"a\n#b\n\nc,1\nd\ne\nf" ,4,m\nRat,Eek,3,p')
    assert [(each.quip, each.hp) for each in load_rules("dungeon", pack).monsters] == [
        ("a #b c,1 d e f", 4),
        ("Eek", 3),
    ]


@pytest.mark.parametrize("copy", ["map", "Map1 (1)", "map1 - Copy (2)"])
def test_a_copy_of_a_map_is_no_new_level(tmp_path, copy):
    pack = write_pack(tmp_path / "p", map1="s n f", map2="s m f", map3="s n f", **{copy: "S,N,F\r\n"})
    assert [stage.rows for stage in load_rules("dungeon", pack).stages] == [("snf",), ("smf",), ("snf",)]


def test_only_a_game_s_own_files_can_stop_it(tmp_path):
    pack = write_pack(tmp_path / "p", maze="#####\n#S E#", maze2="###\n#E#", numbers="1 2 3", rooms="Hall 1 2")
    write_pack(pack / "game", map1="s n f")
    write_pack(pack / "descent", Numbers="[descent]\nhp: 9")
    assert frames("dungeon", ["east"], "--pack", pack)[-1]["at"] == [1, 0, 0]
    assert frames("descent", [], "--pack", pack)[0]["turn"] == 0
    report = json.loads(underlock("check", pack, "--json").stdout)
    assert (report["ok"], report["playable"]) == (False, ["dungeon", "descent"])
    assert "Can be played: dungeon and descent.\nCannot be played: maze and delve." in underlock("check", pack).stdout
