"""The screens round a puzzle: the title, the choice of hearing, the first puzzle, the wait and the ending."""

import threading

import pytest
from support.command_line import underlock
from support.pilot import dealt, new_app, open_app
from support.puzzles import opening, solve, store, towards_stair, truth_of

from underlock import Choose, Try
from underlock.core.doors.wards import option_for
from underlock.core.floors import build_fair_floor
from underlock.core.puzzle.grid import room_name
from underlock.play.journal import Journal
from underlock.play.lobby import Lobby
from underlock.play.next_puzzle import hearings_of
from underlock.play.request import Request
from underlock.ui.screens.title import enter, open_title, show_title


def press(app, *keys):
    for key in keys:
        app.press(key)
    return app.frame().text()


def choose(app, label):
    menu = app.screens[-1]
    menu.index = [option.label for option in menu.options()].index(label)
    return press(app, "enter")


def finish(app):
    """The ending, as the screen of play leads to it."""
    solve(app.session)
    app.screens[0].show(())
    return app.frame().text()


def titled():
    show_title(app := new_app())
    return app


def test_the_first_launch_offers_a_tiny_puzzle_that_is_not_ranked_and_leads_to_the_real_one():
    open_title(app := new_app())
    assert "is new to you" in choose(app, "Try a puzzle")
    press(app, "enter")
    assert len(app.session.view.rooms) < 30
    assert "A first puzzle is not ranked" in finish(app)
    assert "  None solved yet." in Journal().puzzles()
    press(app, "down", "enter")
    assert (app.session.ticket.origin, app.session.view.floor.grade, app.session.view.phase) == ("random", 1, "explore")


def test_the_tiny_puzzle_can_be_skipped_and_is_offered_once_and_never_with_a_seed():
    assert "is new to you" not in underlock("puzzle", "--seed", 1).stdout
    said = underlock("puzzle", "--new", typed="skip\n").stdout
    assert "is new to you" in said
    assert "Underlock: the puzzle" in said
    assert "is new to you" not in underlock("puzzle", "--new").stdout


def test_any_hearing_and_grade_can_be_chosen_with_its_sentence_and_bests_in_sight():
    hearings = hearings_of()
    last = hearings[-1]
    store(last.name, last.grades[0], seconds=83, origin="daily")
    choose(app := titled(), "Choose a puzzle")
    for hearing in hearings:
        text = " ".join(line[29:-2] for line in app.frame().text().splitlines())
        assert " ".join(hearing.text.split()) in " ".join(text.split())
        assert " @ " in text
        assert [grade for grade in range(1, 6) if f"Grade {grade}" in text] == list(hearing.grades)
        app.press("down")
    assert "best 1:23, clean" in press(app, "up")
    press(app, "right", "enter")
    floor = dealt(app).session.view.floor
    assert (floor.hearing, app.session.rules.stages[0].grade) == (last.name, last.grades[:2][-1])


def test_a_hard_puzzle_shows_that_it_is_dealt_and_is_dealt_once(monkeypatch):
    deals, go_on = [], threading.Event()

    def slowly(*arguments):
        deals.append(go_on.wait(60))
        return build_fair_floor(*arguments)

    monkeypatch.setattr("underlock.core.floors.build_fair_floor", slowly)
    monkeypatch.setattr("underlock.play.opening.random_seed", lambda: "1")
    for hearing in hearings_of():
        store(hearing.name, 3)
    choose(app := titled(), "New puzzle")
    app.screens[-1].tick()
    assert "Dealing a puzzle" in press(app, "enter", "down")
    go_on.set()
    assert (dealt(app).session.view.phase, app.session.view.sheet.slips) == ("explore", ())
    finish(app)
    app.rest()
    assert (deals, bool(app.session.epilogue.review)) == ([True], True)


def test_the_smallest_ending_names_every_guess():
    app, truth = open_app("puzzle", 1), truth_of(opening(1))
    app.size, session = (80, 23), app.session
    while not session.view.choice:  # straight to the stair, as one who knows the answers
        view = session.view
        if view.door:
            session.play(Try(option_for([truth[at] for at in view.wards])))
        else:
            session.play(towards_stair(view, truth))
    while not session.view.over:
        session.play(Choose(truth[session.view.choice.at] + 1))
    panel = " ".join(line[41:] for line in finish(app).splitlines()[:17])
    assert len(session.view.sheet.guesses) > 5
    assert all(room_name(at) in panel for at in session.view.sheet.guesses)


@pytest.mark.parametrize("size", [(80, 23), (80, 24), (160, 50)])
def test_the_ending_has_the_whole_result_with_next_first(size, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app = open_app("puzzle", 1)
    app.size = size
    text = " ".join(finish(app).split())
    for words in ("Clean solve", "Grade 2", "Time 0:", "Slips 0", "Guesses 0", "Hints 0", "Title menu"):
        assert words in text
    assert "underlock puzzle --hearing around --grade 2 --seed 1" in text
    assert "Next: around, grade 3" in text
    app.press("down")
    assert "Wrote" in press(app, "up", "up", "enter")
    assert (tmp_path / "puzzle.txt").exists()
    press(app, "down", "down", "enter")
    assert dealt(app).session.rules.stages[0].grade == 3
    show_title(app)
    assert "Resume the puzzle" in app.frame().text()


@pytest.mark.parametrize("hearing", [each.name for each in hearings_of()])
def test_a_first_puzzle_opens_with_all_of_its_introduction_in_sight(hearing):
    enter(app := new_app(), Lobby(Request("puzzle", hearing=hearing)))
    press(app, "enter")
    (intro,) = [line.text for line in app.session.log[0] if line.text != app.session.view.floor.hearing_text]
    assert app.session.ticket.origin == "first"
    assert len(intro) > 100
    assert intro in " ".join(press(app).split())
