"""What `check` says of a pack's hearings, grades and casts."""

from collections import Counter
from itertools import count, islice

import pytest
from support.command_line import write_pack

from underlock import load_rules, new_game, observe
from underlock.cli.check import check
from underlock.content.descent.fairness import report_unfair_floors
from underlock.content.games import assemble
from underlock.content.inspection import inspect
from underlock.content.pack import Pack
from underlock.core.floors.choices import cast_of
from underlock.core.knowledge.position import facts_of
from underlock.core.puzzle.grade import Site, crossing
from underlock.core.puzzle.grid import bit, mask_of
from underlock.core.puzzle.hearing import Acoustics

EAVES = "[eaves]\ntext: The room to the north counts double.\nmap:\n  |1 2 1\n  |1 @ 1\n  |1 1 1\ngrades: 1-2\n"
HALL = "[Hall]\nmonsters: 4, 3, 2\noil: 30\nforce: 5\n"
CRUSH = "[The Crush]\nmonsters: 8, 2, 1\noil: 30\nforce: 5\nsize: 6x6\n"


@pytest.fixture
def short_repair(monkeypatch, fresh_floors):
    """A grade that is out of reach takes every walk that is allowed, which is seconds."""
    monkeypatch.setattr("underlock.core.floors.fair._WALKS", (200, 200))


def pack_of(tmp_path, **files):
    return str(write_pack(tmp_path / "p" / "descent", **files).parent)


def bestiary(*kinds):
    return "".join(f"[{habit} {threat}]\nthreat: {threat}\nhabit: {habit}\n" for threat, habit in kinds)


def problems(found):
    return [(each.file, each.line) for each in (*found.errors, *found.warnings) if each.file]


def test_the_built_in_floors_pass_the_trial_that_check_spares_them():
    pack = Pack(None)
    report_unfair_floors(pack, assemble("descent", pack), set())
    assert (pack.report.errors, pack.report.warnings) == ({}, {})


UNFAIR = ((1, "rival"), (2, "none"), (3, "none"))  # eight rivals cannot each have one of six rows
MORE = [(t, habit) for t in (1, 2, 3) for habit in ("wall hugger", "heretic", "shirker", "timid", "indoor")]


@pytest.mark.parametrize("kinds", [UNFAIR, (*UNFAIR, *MORE), (*MORE, *UNFAIR)])
def test_more_monsters_do_not_hide_an_unfair_one(kinds, tmp_path):
    found = inspect(pack_of(tmp_path, Floors=CRUSH, Bestiary=bestiary(*kinds)))
    (error,) = found.errors
    assert (error.line, "cannot be made fair" in error.message, "8 rival 1" in error.message) == (2, True, True)


def test_more_monsters_do_not_hide_one_that_can_be_placed_but_not_proved(tmp_path):
    silent = "[Ghost]\nthreat: 1\nvoice: 0\n"
    for more in ((), MORE):
        kinds = bestiary(*more, *UNFAIR[1:]) + silent
        (error,) = inspect(pack_of(tmp_path, Floors=CRUSH, Bestiary=kinds)).errors
        assert "8 Ghost" in error.message


def test_a_refused_floor_that_is_played_anyway_is_fair_and_has_a_true_census(tmp_path):
    rules = load_rules("descent", pack_of(tmp_path, Floors=CRUSH, Bestiary=bestiary(*UNFAIR, *MORE)))
    unfair = (seed for seed in count() if rules.monsters[cast_of(rules, str(seed), 1, 0)[0].monster].name == "rival 1")
    for seed in (0, 1, 2, *islice(unfair, 3)):
        state = new_game(rules, seed)[0]
        view, rooms = observe(state), state.world.rooms
        living = Counter(rules.monsters[room.foe.monster].name for room in rooms if room.foe)
        assert {line.name: line.left for line in view.census} == living
        assert sorted(living.values()) == [1, 2, 8]
        placing = sum(bit(i, rules.monsters[r.foe.monster].threat if r.foe else 0) for i, r in enumerate(rooms))
        facts, ways = facts_of(view), [mask_of(way.to for way in room.ways) for room in rooms]
        assert not facts.out_of_place(placing)
        goal = next(i for i, room in enumerate(rooms) if rules.kinds[room.kind].place in ("stair", "exit"))
        site = Site(facts, view.floor.hears, Acoustics(facts.shape, ways), state.world.here, goal)
        given = mask_of(i for i, room in enumerate(rooms) if room.told)
        assert crossing(site, placing, given).fair
        assert given.bit_count() < len(rooms) // 3


def test_a_habit_that_a_graded_floor_never_keeps_is_no_fault(tmp_path):
    kinds = bestiary((1, "rival"), (2, "wall hugger"), (3, "wall hugger"))
    assert inspect(pack_of(tmp_path, Floors=CRUSH + "grade: 1\nhabits: 1", Bestiary=kinds)).errors == ()
    assert len(inspect(pack_of(tmp_path, Floors=CRUSH + "grade: 1\nhabits: 3", Bestiary=kinds)).errors) == 1


@pytest.mark.parametrize(
    "line", ["hearing: nite", "grade: 6", "grade: hard", "wards: 5", "wards: -1", "habits: 4", "catches: 4"]
)
def test_a_bad_key_of_a_floor_names_its_line(line, tmp_path):
    found = inspect(pack_of(tmp_path, Floors=HALL + line))
    assert (problems(found), found.unplayable) == ([("descent/Floors.txt", 5)], ["descent"])
    assert line.partition(":")[0] in found.errors[0].message


@pytest.mark.parametrize("lines", ["threat: 1\nvoice: 11", "threat: 1\nvoice: loud", "boss on floor: 3\nvoice: -11"])
def test_a_bad_voice_names_its_line(lines, tmp_path):
    found = inspect(pack_of(tmp_path, Bestiary=f"[Crier]\n{lines}"))
    assert (problems(found), "voice" in found.errors[0].message) == ([("descent/Bestiary.txt", 3)], True)


@pytest.mark.parametrize(
    ("floor", "warned"),
    [
        (HALL + "grade: 1", False),
        (HALL + "grade: 5\nhearing: muffled", True),
        (HALL.replace("4, 3, 2", "1, 0, 0") + "grade: 3", True),
    ],
)
def test_a_floor_that_seldom_reaches_its_grade_is_warned_of_once(floor, warned, tmp_path, short_repair):
    found = inspect(pack_of(tmp_path, Floors=floor))
    assert (found.errors, problems(found)) == ((), [("descent/Floors.txt", 5)] * warned)
    assert any("seldom reaches grade" in each.message for each in found.warnings) == warned


def test_a_new_hearing_is_reported_as_a_puzzle(tmp_path, capsys):
    assert check(pack_of(tmp_path, Hearings=EAVES, Floors=HALL + "hearing: Eaves\nwards: 2"), False) == 0
    said = capsys.readouterr().out
    assert "The puzzle:\n  Hearing eaves, at grades 1 and 2\n" in said
    assert "Hearing eaves, grade 0, 2 wards, 3 habits, catches up to threat 1" in said
    assert said.endswith("0 errors, 0 warnings.\nCan be played: descent and puzzle.\n")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("monsters: 12, 12, 12", "cannot be made fair"),
        ("monsters: 0, 0, 0", "needs a monster"),
        ("monsters: 1, 0, 0", "seldom reaches grade 2"),
        ("rooms of: The Attic", 'no floor called "The Attic"'),
    ],
)
def test_a_hearing_whose_puzzle_is_not_as_it_says_is_told_of(line, words, tmp_path, short_repair):
    found = inspect(pack_of(tmp_path, Hearings=EAVES + line))
    assert problems(found) == [("descent/Hearings.txt", 7 if "seldom" in words else 8)]
    assert words in (*found.errors, *found.warnings)[0].message
