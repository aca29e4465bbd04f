"""Every ordinary way of writing a file gives the same game as the clean one."""

import csv
import io
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.command_line import write_pack
from support.sweeps import sized

from underlock import PackError, load_rules
from underlock.content.inspection import inspect

MAP = [list("snm"), list("inf")]
ITEMS = [["Health Potion", 25], ["Bag o' Gold", 20], ["Café Apron", 7]]
ENEMIES = [["Eel", 'Well, "hello"; goodbye', 4, "p"], ["Señor Wisp", "Boo", 2, "m"]]
CLEAN = (
    [("snm", "inf")],
    [("health potion", "potion", 25), ("bag o' gold", "gold", 20), ("café apron", "armor", 7)],
    [("eel", 'well, "hello"; goodbye', 4, "physical"), ("señor wisp", "boo", 2, "magical")],
)


def understood(path):
    found = inspect(str(path))
    assert found.errors == ()
    return (
        [rows for _, rows in found.maps],
        [(i.name.lower(), i.kind, i.value) for i in found.items],
        [(e.name.lower(), e.quip.lower(), e.hp, e.kind) for e in found.enemies],
    )


def warnings(path):
    return [(problem.line, problem.message) for problem in inspect(str(path)).warnings if problem.file]


@st.composite
def written(draw, rows, header):
    """The rows of a file, in any mix of the forms."""

    def one(*options):
        return draw(st.sampled_from(options))

    separator = one(",", ";", "\t", *([] if header else [" "]))
    number = one("{}", "{}.0", "{}.00", "+{}", " {} ", "{},0" if separator != "," else "{}")
    words = one({}, {"p": "physical", "m": "Magical"}) if header else {}
    rows = [[number.format(c) if isinstance(c, int) else words.get(c, c) for c in row] for row in rows]
    if header and draw(st.booleans()):
        order = draw(st.permutations(range(len(header))))
        rows = [[row[column] for column in order] for row in (header, *rows)]
    out = io.StringIO()
    quoting = one(csv.QUOTE_MINIMAL, csv.QUOTE_ALL)
    csv.writer(out, delimiter=separator, quoting=quoting, lineterminator="\n").writerows(rows)
    tail = one("", separator, separator * 2, "  ")
    lines = one([], ["My Cellar Pack"], ["My Cellar Pack" + separator * 2]) + [
        line + tail for line in out.getvalue().splitlines()
    ]
    lines = [
        part for line in lines for part in (*one([], [], [""], ["# a note, with 2 commas,"], [separator * 2]), line)
    ]
    text = "".join(line + one("\n", "\r\n", "\r") for line in lines)
    text = one(str, str.upper, str.lower, str.rstrip)(text).replace("'", one("'", "’"))
    return text.encode(one("utf-8", "utf-8-sig", "utf-16", "cp1252"))


@settings(max_examples=sized(60, 250))
@given(written(MAP, None), written(ITEMS, ["Name", "Value"]), written(ENEMIES, ["Name", "Quip", "Hit Points", "Type"]))
def test_any_mix_of_forms_reads_the_same(grid, items, enemies):
    with tempfile.TemporaryDirectory() as folder:
        assert understood(write_pack(Path(folder), Map1=grid, Items=items, Enemies=enemies)) == CLEAN


FRAGMENTS = st.sampled_from(
    ["s", "f", "m", ",", ";", "\t", '"', "\n", "\r", " ", "7", "-", "1e9", "name", "hp", "#", "[A]", "[maze]",
     "[piece]", "east: A", "exit:", "picture:", "|", ":", "loot gives:", "effect:", "size:",
     "\x1b", "é", "\0"]
)  # fmt: skip


@settings(max_examples=sized(80, 200))
@given(
    st.sampled_from(["Map1", "Items", "Enemies", "Maze", "Escape", "Piece", "Floors", "Relics", "Numbers", "Pictures"]),
    st.binary(max_size=60) | st.lists(FRAGMENTS, max_size=30).map("".join),
)
def test_arbitrary_bytes_give_a_pack_or_a_located_error(name, content):
    with tempfile.TemporaryDirectory() as folder:
        found = inspect(str(write_pack(Path(folder), **{name: content})))
    assert all(error.file == f"{name}.txt" and error.message.isprintable() for error in found.errors)
    assert found.errors or found.games or name == "Pictures"


@pytest.mark.parametrize(
    "text",
    ["snm\ninf", "s n e\ni n f", "Level 1\n3 2\nS N M\nI N F", "A,B,C\ns,n,m\ni,n,f", ",s,n,m\n,i,n,f",
     "start,nothing,monster\nitem,nothing,finish", "s n m  # the hall\ni n f",
     "sep=;\ns;n;m\ni;n;f", "Mines\ns n m\ni n f"],
)  # fmt: skip
def test_forms_of_a_map(tmp_path, text):
    assert understood(write_pack(tmp_path / "p", Map1=text))[0] == CLEAN[0]


@pytest.mark.parametrize(
    ("text", "enemy", "warned"),
    [
        ("Eel,Boo,4", ("eel", "boo", 4, "physical"), "No type"),
        ("Eel,4,m", ("eel", "", 4, "magical"), "No quip"),
        ("Eel,4", ("eel", "", 4, "physical"), "No quip"),
        ("Eel", ("eel", "", 3, "physical"), "No hp"),
        ("Eel,4,f", ("eel", "", 4, "magical"), "No quip"),
        ("Eel,4,n", ("eel", "", 4, "physical"), "No quip"),
        ("Eel,Boo,4,m,slimy", ("eel", "boo", 4, "magical"), "Extra column 5"),
        ("Eel,Well, well,4,m", ("eel", "well, well", 4, "magical"), "as one quip"),
        ("id,HP (max),name,level\n1,4,Eel,9", ("eel", "", 4, "physical"), "Extra column 1 and 4"),
        ('Eel,"Two\nlines",4,m', ("eel", "two lines", 4, "magical"), None),
        ("Eel,Boo,4,m\nTotal,,4,", ("eel", "boo", 4, "magical"), "total"),
        ("```csv\nEel,Boo,4,m\n```", ("eel", "boo", 4, "magical"), None),
        (",Eel,Boo,4,m", ("eel", "boo", 4, "magical"), "first column is empty"),
        ("\x1b[32mEel\x1b[0m,Boo,4,m", ("eel", "boo", 4, "magical"), "Control characters"),
        ("Eel,42,4,m", ("eel", "42", 4, "magical"), None),
        ("Eel,Boo,4,m  # the boss", ("eel", "boo", 4, "magical"), None),
        ("E\x1b[2Jel,Boo\x07,4,m", ("e[2jel", "boo", 4, "magical"), "Control characters"),
    ],
)
def test_forms_of_an_enemy(tmp_path, text, enemy, warned):
    pack = write_pack(tmp_path / "p", Enemies=text)
    assert understood(pack)[2] == [enemy]
    assert any(warned in message for _, message in warnings(pack)) if warned else warnings(pack) == []


@pytest.mark.parametrize(
    ("text", "thing"),
    [
        ("Cap", ("cap", "armor", 10)),
        ("Med Kit", ("med kit", "potion", 25)),
        ("Bag o' Gold,15,m", ("bag o' gold", "gold", 15)),
        ("Key,50,k", ("key", "treasure", 50)),
        ("Tonic,25,p", ("tonic", "potion", 25)),
        ("Gem,9,Treasure", ("gem", "treasure", 9)),
        ('Cap,"1,200"', ("cap", "armor", 1200)),
        ("Cap;1.200,00", ("cap", "armor", 1200)),
        ("Cap,1.2E+01", ("cap", "armor", 12)),
        ("Cap,$12", ("cap", "armor", 12)),
        ("Cap,\t12", ("cap", "armor", 12)),
        ("Items\nCap", ("cap", "armor", 10)),
        ("Cap,12\nTotal,12", ("cap", "armor", 12)),
        ("帽子,１２", ("帽子", "armor", 12)),
    ],
)
def test_forms_of_an_item(tmp_path, text, thing):
    assert understood(write_pack(tmp_path / "p", Items=text))[1] == [thing]


def test_a_potion_listed_at_another_price_gets_a_warning(tmp_path):
    pack = write_pack(tmp_path / "p", Items="Cap,3\nHealth Potion,40")
    assert understood(pack)[1][1] == ("health potion", "potion", 25)
    assert [line for line, _ in warnings(pack)] == [2]


def test_maps_are_found_by_name_among_litter_and_played_in_the_order_of_their_numbers(tmp_path):
    files = {
        "src/res/level10.CSV": "s,m,f", "src/res/MAP2": "sif", "src/res/Map1.txt": "snf", "bin/res/Map1.txt": "sf",
        "src/Map.java": "class Map {}", "bin/Item.class": "\0", "mapgen": "\x7fELF\0\0", "MapIdeas.txt": "More rooms!",
        "__MACOSX/Map1.txt": "\0", "._Map3.txt": "\0", ".git/Items": "\0", "Map1.txt~": "x", "Items-README.txt": "Hi",
        "src/res/ItemList.tsv": "Cap\t3", "out/ItemList.tsv": "Cap\t3", "src/res/enemies.txt": "Eel,Boo,4,p",
    }  # fmt: skip
    for name, text in files.items():
        (tmp_path / "p" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "p" / name).write_text(text)
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "p" / "Map7.txt")
    assert understood(tmp_path / "p") == (
        [("snf",), ("sif",), ("smf",)],
        [("cap", "armor", 3)],
        [("eel", "boo", 4, "physical")],
    )


def test_what_a_pack_lacks_comes_from_the_built_in_content_with_a_warning(tmp_path):
    pack = write_pack(tmp_path / "p", Map1="sf")
    assert load_rules("dungeon", pack).items == load_rules("dungeon").items
    assert len(inspect(str(pack)).warnings) == 2


def test_files_at_the_limits_are_read(tmp_path):
    grid = "\n".join(["s" + "n" * 99, *["m" * 100] * 98, "n" * 99 + "f"])
    rules = load_rules("dungeon", write_pack(tmp_path / "p", Map1=grid, Items="name,value\n" + "Cap,3\n" * 10_000))
    assert (len(rules.stages[0].rows), len(rules.items)) == (100, 10_000)


@pytest.mark.parametrize(
    ("name", "content", "line", "cause"),
    [
        ("Map1", "n n\nn f", None, "no start"),
        ("Map1", "s n\nn n", None, "no finish"),
        ("Map1", "s n\n\ns f", 3, "second start"),
        ("Map1", "s n n\nn f\nn n n", 2, "Ragged"),
        ("Map1", "s x\nn f", 1, 'Unknown letter "x"'),
        ("Map1", "nxn\nsnf", 1, 'Unknown letter "x"'),
        ("Map1", "s,,f\nn,,n", 1, "empty cell"),
        ("Map1", "s # f\nn # n", 1, 'Unknown letter "#"'),
        ("Map1", "sf" + "n" * 99, 1, "limit of 100"),
        ("Map1", "sf\n" + "nn\n" * 100, 101, "limit of 100"),
        ("Map1", " \n", None, "empty"),
        ("Map1", "# nothing yet", None, "no rows"),
        ("Items", b"PK\x03\x04abc", None, "binary"),
        ("Items", bytes(range(256)), None, "binary"),
        ("Items", "x" * (2**20 + 1), None, "1 MiB"),
        ("Items", "Cap,3\n" * 10_001, 10_001, "limit of 10,000"),
        ("Items", "Cap,3\rHat,lots", 2, "not a number"),
        ("Items", "Cap,3\r\nHat,nan", 2, "not a number"),
        ("Items", "Cap,-3", 1, "out of range"),
        ("Items", "Cap,1e99", 1, "out of range"),
        ("Items", "Cap,2.5", 1, "not a whole number"),
        ("Items", "Cap,1.200", 1, "thousands or decimals"),
        ("Items", "Cap,3\nHat,1,000", 2, "one number or two"),
        ("Items", "Cap,3,z", 1, "Unknown type"),
        ("Items", "Health Potion 25", 1, "Put a comma"),
        ("Items", "Cap,3\n,4", 2, "no name"),
        ("Items", ",3\n,4", 1, "no name"),
        ("Items", "name,value", None, "no rows"),
        ("Items", "name,value,value\nCap,1,2", 1, "Two columns"),
        ("Enemies", "Eel,Boo,0,p", 1, "out of range"),
        ("Enemies", "Eel,Boo,4,undead", 1, "Unknown type"),
        ("Enemies", "Eel,Boo,four,p", 1, "not a number"),
        ("Enemies", "Eel,4,2\nRat,3,1", 1, "both hold numbers"),
        ("Enemies", 'Eel,"Boo,4,p\nRat,Eek,3,p', 1, "never closed"),
        ("Enemies", "Eel,Boo,4,p\nCod,Hi,4,p\nRat,3", 3, "Add the column"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_wrong_is_refused_with_its_file_line_and_cause(tmp_path, name, content, line, cause):
    with pytest.raises(PackError) as refusal:
        load_rules("dungeon", write_pack(tmp_path / "p", **{name: content}))
    assert any((e.file, e.line) == (f"{name}.txt", line) and cause in e.message for e in refusal.value.errors)


def test_two_files_that_claim_one_place_are_refused(tmp_path):
    with pytest.raises(PackError, match=r"differs from Map1\.txt"):
        load_rules("dungeon", write_pack(tmp_path / "p", Map1="sf", Level1="snf"))
