"""Which puzzle is dealt: Next, the daily, and what programs and seeds get."""

from datetime import date, timedelta

import pytest
from support.command_line import frames, underlock
from support.puzzles import solve, store
from support.sittings import parked, said, sitting

from underlock.play.next_puzzle import daily_puzzle, hearings_of, next_puzzle

GRADES = {each.name: each.grades for each in hearings_of()}
FIRST = next(iter(GRADES))


def kind(session):
    return session.view.floor.hearing, session.rules.stages[0].grade


def test_a_newcomer_starts_at_grade_1_and_a_seed_or_a_program_at_2():
    assert kind(parked("puzzle")) == (FIRST, 1)
    assert kind(parked("puzzle", seed="1", new=True)) == (FIRST, 2)
    store(FIRST, 3)
    floor = frames("puzzle", [])[0]["floor"]
    assert (floor["hearing"], floor["grade"]) == (FIRST, 2)


@pytest.mark.parametrize(
    ("result", "grade"),
    [
        ({}, 3),
        ({"slips": 1}, 2),
        ({"guesses": 1}, 2),
        ({"hints": 1}, 2),
        ({"slips": 1, "guesses": 1, "hints": 1}, 1),
        ({"call": "none"}, 1),
        ({"origin": "daily"}, 1),
        ({"origin": "retry"}, 1),
        ({"origin": "first"}, 1),
        ({"outcome": "abandoned", "call": "none"}, 1),
    ],
)
def test_next_follows_the_last_result_that_counts(result, grade):
    store(FIRST, 2, **result)
    assert next_puzzle()[1] == grade


def test_clean_solves_climb_to_the_top_and_then_meet_every_hearing():
    dealt = []
    for _ in range(6 * len(GRADES)):
        dealt.append(next_puzzle())
        store(*dealt[-1])
    assert [grade for _, grade in dealt[:5]] == [1, 2, 3, 4, 5]
    assert all(grade in GRADES[name] for name, grade in dealt)
    assert {name for name, _ in dealt} == set(GRADES)


def test_hearings_come_plainest_first_and_never_after_a_bad_result():
    dealt = []
    for _ in range(6):
        dealt.append(next_puzzle()[0])
        store(dealt[-1], 1, slips=1)
    gentle = [name for name in GRADES if 1 in GRADES[name]]
    assert dealt == [name for name in gentle[:3] for _ in range(2)]
    store(dealt[-1], 1, slips=5)
    assert next_puzzle() == (dealt[-1], 1)


def test_naming_one_of_the_two_leaves_the_other_to_next():
    name = next(name for name in GRADES if max(GRADES[name]) < 5)
    store(FIRST, 5)
    assert next_puzzle(hearing=name.upper()) == (name.upper(), max(GRADES[name]))
    assert 4 in GRADES[next_puzzle(grade=4)[0]]
    for mode in ([], ["--json"]):
        refused = underlock("puzzle", "--hearing", name, "--grade", 5, *mode)
        assert (refused.returncode, refused.stdout) == (2, "")
        assert all(str(grade) in refused.stderr.partition("It has")[2] for grade in GRADES[name])


@pytest.mark.parametrize(
    "arguments",
    ["puzzle --grade 0", "puzzle --grade x", "puzzle --hearing nose", "puzzle --daily --grade 2", "maze --grade 2"],
)
def test_a_choice_that_cannot_be_had_is_refused_in_one_line(arguments):
    done = underlock(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_the_daily_rises_through_the_week_and_its_hearing_varies():
    days = [daily_puzzle(f"daily-{date(2030, 1, 7) + timedelta(day)}") for day in range(70)]  # from a Monday
    assert [grade for _, grade in days] == [1, 2, 3, 3, 4, 5, 5] * 10
    assert all(grade in GRADES[name] for name, grade in days)
    assert len({name for name, _ in days[::7]}) > 5
    assert all(saturday != sunday for saturday, sunday in zip(days[5::7], days[6::7], strict=True))


@pytest.fixture
def monday(monkeypatch):
    monkeypatch.setattr("underlock.play.request.daily_seed", lambda: "daily-2030-01-07")
    return "daily-2030-01-07"


def test_the_daily_is_one_fair_try_and_its_line_names_no_room(monday, monkeypatch):
    monkeypatch.setattr("underlock.play.session.monotonic", lambda: 0)
    other = parked("puzzle")
    first = parked("puzzle", 2, daily=True)
    lobby, session = sitting("puzzle", daily=True)
    assert (session.ticket, session.view.turn, kind(session)) == (first.ticket, 2, daily_puzzle(monday))
    assert solve(session).epilogue.share == "Underlock puzzle 2030-01-07, grade 1: 0:00, clean"
    lobby.close()
    lobby, again = sitting("puzzle", daily=True)
    assert (again.ticket.origin, solve(again).epilogue.share) == ("retry", "")
    lobby.close()
    assert parked("puzzle").ticket == other.ticket


def test_seeing_the_daily_s_seed_from_a_program_spends_the_try(monday):
    step = frames("puzzle", [], "--seed", monday)[0]["commands"][0]
    frames("puzzle", [step], "--seed", monday)
    assert "counts as a retry" in said(parked("puzzle", daily=True))


def test_one_seed_at_another_grade_is_no_retry():
    for grade, origin in (1, "chosen"), (1, "retry"), (2, "chosen"):
        lobby, session = sitting("puzzle", seed="1", grade=grade)
        assert solve(session).ticket.origin == origin
        lobby.close()
