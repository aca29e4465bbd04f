"""Each built-in hearing does what its sentence says, and the players' page agrees with the table."""

import re
from pathlib import Path

import pytest
from support.dealing import dealt, puzzle_rules, whole_view
from support.oracle import GRADES, near, voices_in
from support.proofs import truth_of

from underlock import HEARINGS

PAGE = (Path(__file__).parents[2] / "docs" / "hearings.md").read_text(encoding="utf-8")
TOWARDS = {"east": (1, 0), "west": (-1, 0), "south": (0, 1), "north": (0, -1)}
VOICES = {"bellower": {3: 10}, "drone": {3: 4}, "hush": {2: -2}, "mimic": {3: 1}}


def weight(view, a, b):
    """What a monster at b is worth to a listener at a, from the words of the hearing's sentence."""
    floor, dx, dy = view.floor, b[0] - a[0], b[1] - a[1]
    ways, around = {room.at: {way.to for way in room.ways} for room in view.rooms}, near(a, b, "around")

    def carries(here, there):
        return there in ways[here] or (there in view.wards and here not in view.wards and near(here, there, "beside"))

    match floor.hearing:
        case "draught":
            east, south = TOWARDS[floor.draught]
            return dx * east + dy * south in (0, 1, 2) and abs(dx * south + dy * east) <= 1
        case "marble":
            return around * (2 if b in floor.tiles else 1)
        case "ring":
            return dx % floor.width in (0, 1, floor.width - 1) and dy % floor.height in (0, 1, floor.height - 1)
        case "passages":
            return carries(a, b) or any(carries(a, between) and carries(between, b) for between in ways)
        case "cross":
            return near(a, b, "cross")
        case "sight":
            far = abs(dx) + abs(dy)
            line = [(a[0] + dx * step // far, a[1] + dy * step // far, 0) for step in range(far + 1)]
            return not dx * dy and all(map(carries, line, line[1:]))
        case "balance":
            return around * dx
        case "knight":
            return abs(dx * dy) == 2
    return around


@pytest.mark.parametrize("hearing", HEARINGS)
def test_every_room_hears_what_the_sentence_says(hearing):
    state = dealt(puzzle_rules(hearing, 1), 3)
    view, truth = whole_view(state), truth_of(state)
    voices = {threat: threat for threat in range(4)} | VOICES.get(hearing, {})
    assert voices_in(view) == voices and len(view.clues) == len(truth)
    for clue in view.clues:
        heard = {at: worth for at in truth if at != clue.at and (worth := weight(view, clue.at, at))}
        assert {room.at: room.weight for room in clue.rooms} == heard
        counts = hearing == "tally" and clue.at in view.floor.tiles
        total = sum(worth * (min(truth[at], 1) if counts else voices[truth[at]]) for at, worth in heard.items())
        if hearing == "liar":
            assert clue.totals in ((total - 2, total), (total, total + 2))
        elif hearing == "muffled" and total >= 5:
            assert clue.totals == tuple(range(5, 3 * len(heard) + 1))
        else:
            assert clue.totals == (total,)


def test_the_draught_blows_from_the_side_of_the_way_on():
    sides = set()
    for seed in range(60):
        view = whole_view(dealt(puzzle_rules("draught", 1), seed))
        (x, y, _), floor = next(room.at for room in view.rooms if room.place == "stair"), view.floor
        assert {"west": x, "east": floor.width - 1 - x, "north": y, "south": floor.height - 1 - y}[floor.draught] == 0
        assert all(weight(view, clue.at, room.at) for clue in view.clues for room in clue.rooms)
        sides.add(floor.draught)
        if sides == set(TOWARDS):
            break
    assert sides == set(TOWARDS)


def test_the_page_lists_every_hearing_as_the_table_has_it_with_the_voices_last():
    hearings = [puzzle_rules(name).stages[0].hearing for name in HEARINGS]
    rows = [f"| `{each.name}` | {each.text} | {each.trick} | {', '.join(map(str, each.grades))} |" for each in hearings]
    assert re.findall(r"^\| `.*", PAGE, flags=re.MULTILINE) == rows
    assert re.findall(r"^\| `(\w+)`", PAGE.partition("## The voices")[2], flags=re.MULTILINE) == list(VOICES)


def test_the_page_gives_the_grades_that_floors_are_held_to():
    rows = re.findall(r"^\| (\d) \| (\d) \| (?:None|At least (\d)) \|", PAGE, flags=re.MULTILINE)
    assert {0: (0, 0)} | {int(grade): (int(points), int(threes or 0)) for grade, points, threes in rows} == GRADES


def test_every_hearing_begins_at_grade_1_and_every_grade_has_a_choice_of_hearings():
    offered = [puzzle_rules(name).stages[0].hearing.grades for name in HEARINGS]
    assert all(1 in grades for grades in offered)
    assert all(sum(grade in grades for grades in offered) >= 2 for grade in range(1, 6))
