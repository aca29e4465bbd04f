"""The lessons, as they are played in plain mode and on the full screen."""

import re

import pytest
from support.command_line import lines, underlock
from support.terminal import Terminal

from underlock import parse_command
from underlock.content.descent.lessons import read_lessons
from underlock.content.pack import Pack
from underlock.narration.tips import TAUGHT_BY_LESSONS
from underlock.play.lessons import Lessons
from underlock.storage.saved_runs import saved_runs
from underlock.storage.settings import load_settings, tips_told
from underlock.ui.app import App
from underlock.ui.screens.title import learn

# What each lesson's words say to do.
TYPED = [
    "east, mark c1 1, east, east",
    "east, mark c1 3, south, east, east, north",
    "east, south, mark c1 1, north, north, east, east",
    "east, mark c1 1, east, east, south",
    "east, east, south, north, mark d1 1, east, south",
    "east, mark c1 3, east, plan 1 2 3 1 4, play, east",
    "east, mark c1 2, west, south, mark b3 1, east, mark c3 0, east, try",
]
KEYS = [
    "right m right 1 right right",
    "right m right 3 down right right up",
    "right down m c 1 1 up up right right",
    "right m right 1 right right down",
    "right right down up m right 1 right down",
    "right m right 3 right l 1 2 3 1 a enter right",
    "right m right 2 left down m b 3 1 right m c 3 0 right enter",
]
ALL_TYPED = ", ".join(TYPED).split(", ")
# Words that must not be seen before a lesson, by its number. Some are for no lesson at all.
FIRST_SEEN = {
    r"\bhint": 3,
    "census|to find|threat [123], ": 4,
    r"\b[Oo]il\b|\bHP\b|Turnkey": 5,
    "[Aa]mbush|Missile": 6,
    r"(?i)\bward": 7,
    r"(?i)\bgold\b|score|\bshop|sounding|landmark|suppose|roll call|\bTab\b|uncounted|of \?": 8,
}


def too_soon(text, number):
    return [found[0] for words, first in FIRST_SEEN.items() if number < first and (found := re.search(words, text))]


def opened(size=(80, 24), lesson=1, keys=""):
    app = App(load_settings(), {"animation": "off"})
    app.size = size
    learn(app)
    for key in ["escape", "enter"] * (lesson - 1) + keys.split():
        app.press(key)
    return app


def words_of(app):
    """The screen's text, with the lesson's words under the board joined up."""
    rows = app.frame().text().splitlines()
    return " ".join(" ".join([*(row[:40] for row in rows[1:18]), *rows[18:]]).split())


def test_plain_mode_tells_of_nothing_before_its_lesson_and_saves_nothing(home):
    shown = underlock("learn", typed=lines([*ALL_TYPED, "quit"])).stdout
    parts = re.split(r".*\nLesson \d of 7: ", shown)[1:]
    assert [too_soon(part, number) for number, part in enumerate(parts, 1)] == [[]] * 7
    assert "Wait:" not in shown
    assert "{" not in shown
    assert "the door is open" in parts[-1]
    assert not (home / "saves").exists()


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
def test_the_screen_shows_nothing_before_its_lesson(size):
    app = opened(size)
    assert "m mark" not in app.frame().text()
    for number, keys in enumerate(KEYS, 1):
        for key in keys.split():
            text = app.frame().text()
            assert f"Lesson {number} of 7" in text
            assert (too_soon(text, number), app.remark) == ([], "")
            app.press(key)
    assert "Press Enter to go down to floor 1." in app.frame().text()


def test_the_first_monster_is_caught_within_five_keys():
    assert "comes quietly" in words_of(opened(keys="right m right 1 right"))


def test_the_last_door_is_seen_open_and_leads_to_floor_1():
    app = opened(keys=" ".join(KEYS))
    assert "The door swings open" in words_of(app)
    assert tips_told() >= TAUGHT_BY_LESSONS
    with Terminal("learn") as terminal:
        for number in range(1, 7):
            terminal.see(f"Lesson {number} of 7").press("escape").see("Skip this lesson").press("enter")
        terminal.see("Lesson 7 of 7").press("escape").see("Skip this lesson").press("enter").see("go down to floor 1")
        assert terminal.press("enter").see("Floor 1 of").press("q").ended() == 0


def test_the_run_after_the_lessons_leaves_a_saved_one_alone():
    underlock("descent", "--seed", "kept", typed=lines(["quit"]))
    shown = underlock("learn", typed=lines([*ALL_TYPED, "1", "quit"])).stdout
    assert "Your other run stays saved." in shown
    assert "Floor 1 of" in shown
    runs = {run.state.world.seed: run.slot for run in saved_runs()}
    assert len(runs) == 2
    assert "kept" in runs
    assert all(runs.values())


def test_skipping_teaches_nothing_so_the_tips_are_still_to_come():
    assert "last of the lessons" in underlock("learn", typed=lines(["skip"] * 7)).stdout
    assert not TAUGHT_BY_LESSONS & tips_told()


@pytest.mark.parametrize(
    ("lesson", "keys", "said"),
    [
        (1, "right right", "so C1 is a 1. Mark it, and then walk in."),
        (1, "right m right 2", "C1 cannot be 2"),
        (1, "right m right 2 right", "Not quite: C1 is not a 2."),
        (2, "right m right 3 right", "C1 is too strong to catch"),
        (3, "right up m right 1 right", "nothing proves what is in C1 yet. Listen from B3 first."),
        (5, "right right right", "you cannot catch it in the dark"),
        (7, "right left down right right 1 1 1 enter", "By the clues, C1 is 2, B3 is 1 and C3 is 0."),
    ],
)
def test_a_wrong_step_or_a_lucky_guess_is_explained_and_taken_back(lesson, keys, said):
    *before, last = keys.split()
    app = opened(lesson=lesson, keys=" ".join(before))
    was = app.session.view
    app.press(last)
    assert said in words_of(app)
    assert app.session.view == was


@pytest.mark.parametrize("keys", ["3", "r", "l 3 1 2 enter"])
def test_a_lost_fight_stops_at_once_with_a_line_that_wins_and_begins_again(keys):
    app = opened(lesson=6, keys="right m right 3 right")
    first_round = app.session.view
    for key in keys.split():
        app.press(key)
        if "Yes, and die" in app.frame().text():
            app.press("down")
            app.press("enter")
    assert "use Thunderclap then" in words_of(app)
    line = re.search(r"one line that wins is: (.*?)\.", words_of(app))[1].split(", ")
    app.press("enter")
    assert app.session.view == first_round
    for move in line:
        app.press({"Magic Missile": "1", "Fireball": "2", "Thunderclap": "3", "Pole": "a"}[move])
    assert "is slain" in words_of(app)


def test_plain_mode_says_why_a_lesson_is_lost_and_begins_it_again():
    wasted = ["east", "east", "south", *["north", "south"] * 3]
    shown = underlock("learn", typed=lines([*["skip"] * 4, *wasted])).stdout
    _, after = shown.split("The oil is gone")
    assert "go straight to the oil at C2" in after
    assert "Lesson 5 of 7" in after


def test_a_right_mark_that_clashes_with_a_wrong_one_is_said_to_be_right():
    said = words_of(opened(lesson=4, keys="right m c 2 1 m c 1 1"))
    assert "C2 cannot be 1: the clues do not allow it. C1 is right" in said


def test_dials_stay_as_they_were_left_unless_a_ward_is_marked_anew():
    app = opened(lesson=7, keys="right down right 2 1 3 escape right")
    assert "Try 2 1 3" in app.frame().text()
    app = opened(lesson=7, keys="right down right 2 1 3 escape m c 3 0 right")
    assert "Try 2 1 0" in app.frame().text()


def test_plain_mode_walks_through_rooms_that_are_known_to_be_clear_and_through_no_other():
    shown = underlock("learn", typed=lines(["skip", "east", "go to d1", "go to c2"])).stdout
    assert "There is no way to D1" in shown
    assert "You are at C2." in shown


def test_a_plan_goes_by_names_and_a_fatal_one_is_not_offered_for_play():
    plans = ["plan missile pole magic missile", "plan missile, then pole"]
    shown = underlock("learn", typed=lines([*["skip"] * 5, "east", "mark c1 3", "east", *plans])).stdout
    *_, fatal, sound, _ = shown.split("> ")
    assert re.findall(r"Round \d. (.*?):", fatal) == ["Magic Missile", "Pole", "Magic Missile"]
    assert "DEATH" in fatal
    assert ["Type play" in fatal, "Type play" in sound] == [False, True]


def test_the_lessons_are_offered_once_and_one_key_skips_them():
    with Terminal() as terminal:
        assert terminal.see("New here").press("escape").see("New descent").press("q").ended() == 0
    with Terminal() as terminal:
        assert "New here" not in terminal.see("New descent").text


def test_plain_mode_offers_the_lessons_to_a_newcomer_at_a_terminal(home):
    with Terminal("--plain") as terminal:
        terminal.see("New here?").press("1", "enter").see("Lesson 1 of 7").press("q", "enter")
        assert terminal.ended() == 0
    assert not saved_runs()


def test_the_journal_knows_the_techniques_that_finished_lessons_have_named():
    underlock("learn", typed=lines(["skip"] * 7))
    assert "The difference: not met yet." in underlock("journal").stdout
    underlock("learn", typed=lines([*ALL_TYPED, "quit"]))
    shown = underlock("journal").stdout
    assert "The difference: introduced." in shown and "Stocktaking: not met yet." in shown


def own_lessons(folder, text):
    (folder / "descent").mkdir()
    (folder / "descent" / "Lessons.txt").write_text(text)
    return str(folder)


def test_a_lesson_with_no_list_of_what_it_shows_has_the_whole_game(tmp_path):
    text = "[One]\nmonsters: Bad Vintage\nmonster hp: 1\nmap:\n  |@-.-2->\ntext: Go.\nat b1: Now {mark}."
    lessons = Lessons(own_lessons(tmp_path, text))
    oil = lessons.view.hero.oil
    lessons.play(parse_command("east"))
    assert (lessons.hidden, lessons.coaching({"mark": "name it"})) == (frozenset(), "Now name it.")
    assert lessons.view.hero.oil < oil
    for command in ("ambush east 2", "sword", "east"):
        lessons.play(parse_command(command))
    assert lessons.outcome == "won"


@pytest.mark.parametrize(
    ("more", "drawing", "said"),
    [
        ("shows: gold", "@-.-S", "gold"),
        ("wards: z9", "@-.DS", "z9"),
        ("wards: b1", "@-.DS", "joined to no other room"),
        ("wards: d1", "@-.-S 2", "needs one door"),
        ("wards: d1", "@D.-S 2", "needs one door"),
        ("after z9: Hello.", "@-.-S", "after z9"),
        ("pattern: tickle 3", "@-2-S", "tickle"),
    ],
)
def test_a_fault_in_a_lesson_is_reported(tmp_path, more, drawing, said):
    pack = Pack(own_lessons(tmp_path, f"[One]\nmonsters: Bad Vintage\n{more}\nmap:\n  |{drawing}"))
    read_lessons(pack)
    assert [said in problem.message for problem in (*pack.report.errors, *pack.report.warnings)] == [True]
