"""Input that was meant for the screen before: double clicks, bouncing and held keys, and keys typed ahead."""

from functools import cache

import pytest
from support.mouse import Mouser
from support.pilot import ARROWS, Pilot, dealt, open_app
from support.runs import commands_of, wander
from support.second_release import write_kept

from underlock import observe
from underlock.play.lobby import Lobby, Request
from underlock.ui.mouse import Mouse, Target
from underlock.ui.screens.heroes import Heroes
from underlock.ui.screens.title import enter, show_title


def press(app, keys, start=100.0, gap=0.1):
    for step, key in enumerate(keys):
        app.press(key, start + step * gap)


def place_of(app, label):
    index = [option.label for option in app.screens[-1].options()].index(label)
    rect = next(rect for rect, target in app.frame().targets if target == Target("pick", str(index)))
    return Mouse("click", rect.x + 4, rect.y)


def in_the_game_menu():
    app = open_app("descent", 1)
    app.size = (160, 40)
    app.press("enter")
    Mouser(app).pick(lambda option: option.label == "More")
    return app


@pytest.mark.parametrize("shake", [(0, 0), (1, 0), (0, -1)])
def test_a_double_click_answers_no_question_and_a_later_click_does(shake):
    app = in_the_game_menu()
    session, click = app.session, place_of(app, "New run")
    app.point(click, 100)
    question, again = app.screens[-1], click._replace(x=click.x + shake[0], y=click.y + shake[1])
    for step, mouse in enumerate([again._replace(kind="hover"), again, again], 1):
        app.point(mouse, 100 + step * 0.2)
    assert (app.screens[-1], question.title, app.session) == (question, "Are you sure?", session)
    app.point(place_of(app, "Yes, begin anew"), 102)
    assert dealt(app).session is not session


def test_a_double_click_on_any_menu_chooses_once():
    app = open_app("descent", 1)
    app.press("enter")
    for label in ("Shop: buy and sell", "Travel", "More"):
        click = place_of(app, label)
        app.point(click, 100)
        opened = app.screens[-1]
        app.point(click, 100.1)
        assert (app.screens[-1], app.session.view.turn) == (opened, 0)
        press(app, ["escape", "enter"], 101)
    show_title(app)
    click = place_of(app, "Choose a hero")
    app.point(click, 200), app.point(click, 200.1)
    assert isinstance(app.screens[-1], Heroes)


@pytest.mark.parametrize("times", [[0], [0.03], [0.2, 0.4, 0.6], [0.6 + step / 30 for step in range(40)]])
def test_the_enter_that_raised_a_question_does_not_answer_it(times):
    app = in_the_game_menu()
    app.screens[-1].index = 3
    app.press("enter", 100)
    question = app.screens[-1]
    for time in times:
        app.press("enter", 100 + time)
    app.tick(105)
    assert (app.screens[-1], question.title) == (question, "Are you sure?")
    app.press("enter", 106)
    assert app.screens[-1] is not question


@pytest.mark.parametrize(("presses", "answered"), [(30, False), (1, True)])
def test_enter_held_since_the_shell_does_not_answer_the_first_question(presses, answered):
    app = open_app("dungeon", 1)
    app.press("right")
    app.close()
    enter(app, Lobby(Request("dungeon", "2")))
    question = app.screens[-1]
    app.launched(100)
    press(app, ["enter"] * presses, 100.01, 0.03)
    app.tick(105)
    assert (app.screens[-1] is not question) == answered


def test_a_held_enter_opens_the_menu_and_chooses_nothing():
    app = open_app("maze", 1)
    app.press("enter", 100)
    press(app, ["enter"] * 30, 100.4, 0.03)
    app.tick(105)
    assert (app.session.view.turn, app.screens[-1].title) == (0, "What now?")


def kept_app(tmp_path):
    """Release 2's tables never change. On this seed, two steps west lead to a 2 that lies to the south."""
    return open_app("descent", 17, write_kept(tmp_path / "kept"))


def is_open_south(view):
    way = view.room.way("south")
    return way and not way.door and not view.known.get(way.to)


@cache
def way_to_an_empty_room():
    for seed in range(20):
        steps = list(wander("descent", seed, 25, slips=0))
        for before, command, after, _ in steps:
            was, view = observe(before), observe(after)
            unknown = view.at not in was.known and not view.room.slain and view.hero.oil > 6
            if str(command) in ARROWS and unknown and view.phase == "explore" and is_open_south(view):
                return seed, [each[1] for each in steps[: was.turn]], ARROWS[str(command)]
    raise AssertionError("There is no such room.")


def before_an_empty_room():
    """A descent, and the arrow towards an unknown room that is empty and has a way south."""
    seed, commands, arrow = way_to_an_empty_room()
    app = open_app("descent", seed)
    for command in commands:
        app.screens[0].perform(command)
    return app, arrow


@pytest.mark.parametrize("ahead", [["2"], ["1", "2", "2"], ["down", "enter"], ["a", "a"], ["enter", "enter"]])
@pytest.mark.parametrize("gap", [0, 0.25])
def test_keys_typed_ahead_for_a_fight_that_does_not_come_do_nothing(ahead, gap):
    app, arrow = before_an_empty_room()
    press(app, ["a", arrow, "3", *ahead], gap=gap)
    assert app.session.replay().commands[-1].startswith("ambush")
    assert (len(app.screens), "too soon" in app.remark) == (1, True)
    app.press("2", 105)
    assert app.session.replay().commands[-1] == "south"


def test_a_program_that_answers_the_frame_at_once_walks_on_after_a_wrong_ambush():
    app, arrow = before_an_empty_room()
    press(app, ["a", arrow, "3", "down"], gap=0.01)
    assert app.session.replay().commands[-1] == "south"


def test_a_tool_typed_ahead_for_a_fight_that_does_come_is_used(tmp_path):
    app = kept_app(tmp_path)
    press(app, ["left", "left", "a", "down", "2", "1"], gap=0)
    assert app.session.replay().commands[-2:] == ["ambush south 2", "use 1"]


def test_a_tool_s_digit_does_not_walk_when_the_fight_has_just_ended(tmp_path):
    app = kept_app(tmp_path)
    Pilot(app).press("left", "left", "a", "down", "2")
    now = 100
    while app.session.view.foe:
        app.press("a", now := now + 1)
    app.press("2", now + 0.1)
    assert "too soon" in app.remark


def test_a_pencil_s_digit_that_bounces_does_not_walk():
    app, arrow = before_an_empty_room()
    press(app, ["m", arrow, "2", "2"])
    assert (list(app.session.marks.values()), "too soon" in app.remark) == ([2], True)


def test_the_keypad_tries_no_door_that_it_runs_into():
    app = open_app("delve", 1)
    for command in commands_of("delve", 1):
        if str(command) in ARROWS:
            app.press({"north": "8", "south": "2", "west": "4", "east": "6"}[str(command)], app.session.view.turn * 9.0)
        else:
            app.screens[0].perform(command)
        if app.session.view.door:
            break
    turn = app.session.view.turn
    app.press("2", (turn - 1) * 9 + 0.1)
    assert (app.session.view.turn, "too soon" in app.remark) == (turn, True)
