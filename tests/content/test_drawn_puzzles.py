"""Drawn puzzles: reading, proving, writing and playing them."""

import json
import re
from pathlib import Path

import pytest
from support.command_line import underlock, write_pack

from underlock import (
    HEARINGS,
    PackError,
    dump_state,
    imagine,
    load_rules,
    load_state,
    make_bot,
    new_game,
    observe,
    step,
)
from underlock.cli.check import check
from underlock.cli.new_pack import new_pack
from underlock.content.discover import assets
from underlock.content.drawn_puzzle import first_puzzle, puzzle_text, read_puzzle
from underlock.storage.snapshot import decode

MANUAL = (Path(__file__).parents[2] / "docs" / "packs.md").read_text("utf-8")
PANTRY = re.search(r"\[The pantry\][^`]*", MANUAL)[0]
TINY = "[Tiny]\nmap:\n  |@ ~ [2]\n  |~ ~ >\n"
SUBTRACT = "[Cook’s sum]\nhearing: around\nname 2: Cook’s Cat\nmap:\n  |. [3] >\n  |1 [2] ~\n  |@ ~ 1\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="mine.txt"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return save


def checked(path, capsys, pack=None):
    status = check(str(path), True, pack)
    report = json.loads(capsys.readouterr().out)
    assert (status, report["ok"]) == (int(bool(report["errors"])), not report["errors"])
    return report


def played(rules, seed=1):
    """Every state of a game that is played by proof alone."""
    states, bot = [new_game(rules, seed)[0]], make_bot("careful", 0)
    while not (view := observe(states[-1])).over:
        states.append(step(states[-1], bot(view))[0])
        assert len(states) < 600
    return states


def assert_solved(states):
    view = observe(states[-1])
    assert (view.phase, view.sheet.called, view.sheet.slips, view.sheet.guesses) == ("won", True, (), ())


def puzzle_in(states):
    """All that makes the puzzle: what is shown at the start, and every clue that a solver comes to hear."""
    first, last = observe(states[0]), observe(states[-1])
    rooms = {r.at: (r.place, r.shown, [(way.to, bool(way.door)) for way in r.ways]) for r in first.rooms}
    census = [(line.name, line.threat, line.total, line.voice, line.habit, line.rule) for line in first.census]
    return first.floor, first.at, rooms, census, set(last.clues), last.shown


def round_trip(rules, seed, saved):
    states = played(rules, seed)
    again = read_puzzle(saved(text := puzzle_text(rules, states[0].dealt.level)))
    assert puzzle_in(played(again)) == puzzle_in(states)
    assert puzzle_text(again, again.dealt[0].level) == text
    return text


@pytest.mark.parametrize(("seed", "hearing"), list(enumerate(HEARINGS)))
def test_a_dealt_puzzle_is_the_same_once_written_and_read(hearing, seed, saved):
    round_trip(load_rules("puzzle", hearing=hearing, grade=1), seed, saved)


def test_a_puzzle_of_three_clue_steps_keeps_its_grade(saved):
    assert "grade: 4" in round_trip(load_rules("puzzle", hearing="passages", grade=4), 1, saved)


def test_a_puzzle_from_a_pack_is_played_without_the_pack(tmp_path, saved):
    hearing = (
        "[around]\ntext: Odd.\nmap:\n |1 1 1 .\n |1 @ 2 1\n |1 1 1 .\nturns: yes\nshown: out by one\ntiles: tin\n"
        "tile weight: 2\nvoices: 1, 2, 4\nmonsters: 4, 2, 2\ngrades: 1"
    )
    habits = "[shy]\nrule: never on a corner\ntext: too shy for corners"
    bestiary = "".join(f"[Thing {threat}]\nthreat: {threat}\nhabit: shy\n" for threat in (1, 2, 3))
    write_pack(tmp_path / "p" / "descent", Hearings=hearing, Habits=habits, Bestiary=bestiary)
    text = round_trip(load_rules("puzzle", tmp_path / "p", grade=1, hearing="around"), 3, saved)
    assert all(part in text for part in ("[hearing: around]", "[habit: ", "leans high: ", "way on: "))


def test_a_pack_lends_its_hearing_to_a_drawn_puzzle(tmp_path, saved, capsys):
    pack = write_pack(tmp_path / "p" / "descent", Hearings="[east]\ntext: East.\nmap:\n |@ 1").parent
    path = saved(TINY + "hearing: east")
    assert read_puzzle(path, pack).dealt[0].level.floor.hearing_text == "East."
    assert checked(path, capsys, str(pack))["puzzle"]["hearing"] == "east"
    assert checked(path, capsys)["errors"][0]["line"] == 5


@pytest.mark.parametrize("hearing", HEARINGS)
def test_each_hearing_has_a_tiny_first_puzzle_that_needs_no_guess(hearing, capsys):
    rules = first_puzzle(hearing)
    level = rules.dealt[0].level
    assert (level.floor.hearing, len(level.rooms) <= 12) == (hearing, True)
    assert level.intro not in ("", level.floor.hearing_text)
    assert_solved(played(rules))
    report = checked(assets() / "puzzles" / f"First-{hearing}.txt", capsys)
    assert (report["warnings"], report["puzzle"]["sticking_points"] in ([], [2])) == ([], True)


def test_the_first_puzzles_are_no_part_of_a_pack(tmp_path):
    assert [first_puzzle(name) for name in ("eaves", "../tables/Items", "")] == [None] * 3
    assert len(list((assets() / "puzzles").iterdir())) == len(HEARINGS)
    assert new_pack(str(tmp_path / "p")) == 0
    assert sorted(path.name for path in (tmp_path / "p").iterdir()) == ["maps", "tables"]


@pytest.mark.parametrize("text", [TINY, PANTRY, SUBTRACT, "[Line]\nmap: @ ~ > [1]"])
def test_a_drawn_puzzle_can_be_played_imagined_and_dumped(text, saved):
    rules = read_puzzle(saved(text))
    states = played(rules)
    assert_solved(states)
    assert len(observe(states[0]).rooms) == len(rules.dealt[0].level.rooms)
    assert new_game(rules, "another")[0].world.rooms == states[0].world.rooms
    for seed, state in enumerate(states[:-1:3]):
        imagined = imagine(state, seed)
        assert observe(imagined) == observe(state)
        for each in (state, imagined):
            assert load_state(dump_state(each)).world == each.world


def test_the_clues_are_those_of_the_map(saved):
    view = observe(played(read_puzzle(saved(SUBTRACT)))[-1])
    totals = {clue.at[:2]: clue.totals for clue in view.clues}
    assert [totals[at] for at in ((0, 2), (1, 2), (2, 2), (2, 1))] == [(3,), (4,), (2,), (6,)]
    assert [(line.total, line.habit) for line in view.census] == [(2, "anywhere"), (1, "anywhere"), (1, "anywhere")]
    assert (view.census[1].name, view.wards, view.floor.grade) == ("Cook’s Cat", ((1, 0, 0), (1, 1, 0)), 1)


@pytest.mark.parametrize(
    "typed",
    [
        SUBTRACT.replace("\n", "\r\n").encode("utf-8-sig"),
        SUBTRACT.replace("\n", "\r").encode("utf-16"),
        SUBTRACT.encode("windows-1252"),
        SUBTRACT.replace("\n", " \t\n\n"),
        SUBTRACT.replace("hearing: around", "HEARING : Around").replace("map:", "Map:").replace("name", "NAME"),
        SUBTRACT.replace("  |", "\t").replace(" [", "\t[").replace("] ", "]\t"),
        SUBTRACT.replace("  |", "|"),
        SUBTRACT.replace("  |1", "  1"),
        SUBTRACT.replace(" [", "[").replace("] ", "]").replace("@ ~ 1", "@~1"),
        SUBTRACT.replace("@ ~ 1", "@\xa0˜ 1 |").replace(". [3]", "0 [ 3 ]"),
        f"# Try this\n{SUBTRACT}// Good luck",
    ],
)
def test_a_puzzle_is_read_as_people_type_and_save_it(typed, saved, capsys):
    assert checked(saved(typed), capsys) == checked(saved(SUBTRACT), capsys)


def test_three_dots_that_a_word_processor_joined_are_three_rooms(saved):
    text = "[Dots]\nmap:\n |@...\n |..~~\n |~~[1]>"
    assert read_puzzle(saved(text.replace("...", "…"))) == read_puzzle(saved(text))


@pytest.mark.parametrize("name", ["Map1.txt", "level.txt", "Floors.txt", "Hearings.txt", "sum", "sum.puzzle"])
def test_a_puzzle_can_have_any_name(name, saved, capsys):
    assert checked(saved(SUBTRACT, name), capsys)["playable"] == ["puzzle"]


def test_a_puzzle_in_a_pack_is_pointed_out(tmp_path, capsys):
    report = checked(write_pack(tmp_path / "p", Map1="s f", mine=TINY), capsys)
    assert [each["message"] for each in report["warnings"] if each["file"] == "mine.txt"] == [
        "It is not read: a drawn puzzle is no part of a pack. Check the file by itself."
    ]


@pytest.mark.parametrize(
    ("rest", "line", "words"),
    [
        ("map:\n |@ ~ 1\n |~ ~ [2]\n |~ > ~!\n |~ ~ ~ ~", 6, "Row 4 has 4 rooms, but row 1 has 3"),
        ("map:\n |@ ~ [1]\n |~ ~ .\n |~ > [2]\n |[2] [.] [1]", 6, "only 4 wards, but has C1, C3, A4, B4 and C4"),
        ("map:\n |@ ~ ~ >\n |[1] . 2 ~\n |[2] [.] 1 [1]", 5, "The walk stalls at "),
        ("map:\n |@ 1 >\n |. ~ [2]\n |~ ~ 3!", 3, "stalls at B1, which could be clear or a 1, and A2"),
        ("habit 1: indoor\nmap:\n |@ ~ [2]\n |1 ~ >", 5, "The 1 at A2 breaks its habit"),
        ("habit 2: paired\nmap:\n |@ ~ [2]\n |~ ~ >", 4, "The 2 at C1 breaks its habit"),
        ("map:\n |@ ~ [2]\n |~ 3 >", 4, "The stair at C2 cannot be reached from A1: a 3"),
        ("map:\n |@ ~ [2]\n |~ ~ | >", 4, "The stair at C2 cannot be reached from A1: walls"),
        ("map:\n |@_ ~ [2]\n |. | ~ >", 4, "A2 cannot be reached from A1"),
        ("map:\n |@ ~ [2]\n |~ 4 >", 4, 'In column B, "4" is not a room'),
        ("map:\n |@-~-[2]\n |~ ~ >", 3, "is not a room"),
        ("map:\n |@ ~ [2]\n |@ ~ >", 4, "only 1 start, but has A1 and A2"),
        ("map:\n |@ ~ [2]\n |~ ~ .", 2, "needs a stair"),
        ("map:\n |@ ~ 2\n |~ ~ >", 2, "needs a ward"),
        ("map:\n |@ ~ [.]\n |~ ~ >", 2, "needs a monster"),
        ("map:\n |@ ~ [2]\n |~ ~* >", 4, "B2 has a *, but the hearing around has no special rooms"),
        ("map:\n |@ ~ [2] > . . .", 3, "The limit is 6 by 6"),
        ("map:\n |" + "." * 500_000, 3, "The limit is 6 by 6"),
        ("map:\n" + " |@ . >\n" * 50_000, 9, "The map has 50,000 rows. The limit is 6 by 6"),
        ("hearing: around", 1, 'needs a line "map:"'),
        ("hearing: nite\nmap: @ > [1]", 2, 'Unknown hearing "nite"'),
        ("habit 1: sleepy\nmap: @ > [1]", 2, 'Unknown habit 1 "sleepy"'),
        ("habbit 1: indoor\nmap: @ > [1]", 2, 'Did you mean "habit 1"?'),
        ("name 1: Bob\nname 2: BOB\nmap: @ > [1]", 3, "its own name"),
        ("way on: west\nmap: @ > [1]", 2, "The stair lies east of the start"),
        ("hearing: liar\nleans high: A1, F9\nmap: @ > [1]", 3, 'no room "F9"'),
        ("grade: 6\nmap: @ > [1]", 2, "from 0 to 5"),
        ("map: @ > [1]\n[Another]\nmap: @ > [2]", 3, "one puzzle"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_fault_is_named_with_its_line_and_refused_for_play(rest, line, words, saved, capsys):
    path = saved(f"[Mine]\n{rest}")
    (error,) = checked(path, capsys)["errors"]
    assert (error["file"], error["line"]) == ("mine.txt", line)
    assert words in error["message"]
    with pytest.raises(PackError, match=re.escape(words)):
        read_puzzle(path)


def test_the_cure_that_check_offers_for_a_stall_works(saved, capsys):
    text = "[Mine]\nmap:\n |@ 1 >\n |. ~ [2]\n |~ ~ 3!"
    assert 'Giving B1 away, as "1!", would mend it.' in checked(saved(text), capsys)["errors"][0]["message"]
    assert_solved(played(read_puzzle(saved(text.replace("@ 1", "@ 1!")))))


def test_a_file_cannot_claim_a_grade_that_it_does_not_have(saved, capsys):
    report = checked(saved(SUBTRACT + "grade: 3"), capsys)
    assert (report["puzzle"]["shown_grade"], report["warnings"][0]["line"]) == (1, 8)


@pytest.mark.parametrize("data", [b"", b"\x89PNG\0", b"map:" + b"." * (1 << 20), b"map:\n|@ > [1]"], ids=len)
def test_what_is_no_puzzle_is_refused(data, saved, capsys, tmp_path):
    assert checked(saved(data), capsys)["puzzle"] is None
    for path in (saved(data), tmp_path, tmp_path / "missing"):
        with pytest.raises(PackError):
            read_puzzle(path)


def test_check_on_the_command_line_keeps_text_as_text(saved):
    done = underlock("check", saved(SUBTRACT.replace("sum]", "\x1b[2Jsum]")))
    assert (done.returncode, "\x1b" in done.stdout) == (0, False)
    assert "The easiest walk sticks 1 time.\nGrade 1.\n" in done.stdout


def test_a_saved_drawn_puzzle_does_not_need_its_file(saved, home):
    path = saved(SUBTRACT)
    assert underlock("puzzle", path, "--plain", typed="east\n").returncode == 0
    rules = read_puzzle(path)
    path.unlink()
    (save,) = (home / "saves").glob("*.json")
    state = decode(save.read_bytes())[0]
    assert (observe(state).at, state.rules.dealt[0].level) == ((1, 2, 0), rules.dealt[0].level)
