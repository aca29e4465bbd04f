"""The lessons."""

from support.command_line import lines, underlock
from support.runs import solve
from support.terminal import Terminal

from underlock import deduce, parse_command
from underlock.core.puzzle.grid import room_name
from underlock.play.lessons import FINISHED, Lessons
from underlock.storage.settings import load_settings
from underlock.ui.app import App
from underlock.ui.screens.title import learn

LESSONS = [
    "east, south, south, east, east",
    "east, south, east, east, east",
    "east, ambush east 2, use 1, sword, east",
    "east, north, south, south, ambush east 2, use 1, east",
    "east, ambush east 2, use 1, east",
    "east, ambush east 3, use 1, use 2, use 1, use 3, use 1, east",
    "east, east",
]


def commands(count=None):
    return [command for lesson in LESSONS[:count] for command in lesson.split(", ")]


def after(texts):
    lessons = Lessons()
    for text in texts:
        lessons.play(parse_command(text))
    return lessons


def test_plain_mode_goes_through_every_lesson_and_touches_no_save(home):
    answer = f"try {solve(after(commands()).view.door)}"
    shown = underlock("learn", typed=lines([*commands(), answer])).stdout
    assert shown.endswith(f"{FINISHED}\n")
    assert "type mark, then the room" in shown
    assert "{" not in shown
    assert not (home / "saves").exists()


def test_each_lesson_needs_the_step_that_it_teaches():
    def proved(count, *more):
        found = deduce(after([*commands(count), *more]).view)
        return {room_name(each.at): (each.threats[0], each.needs) for each in found if len(each.threats) == 1}

    assert proved(1, "east")["C1"] == (3, "one sum")
    assert "C3" not in proved(3, "east")
    assert proved(3, "east", "north")["C3"] == (2, "two sums")
    assert proved(4, "east")["C2"][0] == 2
    assert proved(4, "east")["C2"][1] in ("habit", "census")


def test_a_wrong_step_is_explained_and_taken_back():
    for wrong in ("east", "ambush east 1"):
        lessons = after([*commands(2), "east", wrong])
        assert (lessons.view.at, lessons.view.phase) == ((1, 0, 0), "explore")
        assert "so C1 is a 2" in lessons.log[-1][-1].text


def test_the_fight_kills_one_who_does_not_plan_and_begins_again():
    lessons = after([*commands(5), "east", "ambush east 3", *["sword"] * 4])
    assert (lessons.view.floor.title, lessons.view.turn) == ("Lesson 6 of 7: A plan", 0)


def test_every_word_of_every_lesson_fits_the_smallest_window():
    app = App(load_settings(), {"animation": "off"})
    learn(app)
    for text in commands():
        app.screens[0].perform(parse_command(text))
        rows = app.frame().text().splitlines()
        shown = " ".join(" ".join(row[1:39] for row in rows[2:18]).split())
        assert app.session.coaching({}).split("{")[0].strip() in shown
        assert not any(" more " in row[:40] and "━" in row[:40] for row in rows)


def test_the_lessons_are_offered_once_and_one_key_skips_them():
    with Terminal() as terminal:
        assert terminal.see("New here").press("escape").see("New descent").press("q").ended() == 0
    with Terminal() as terminal:
        assert "New here" not in terminal.see("New descent").text
