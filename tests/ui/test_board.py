"""The board: it stays in its place, fits, hides no danger, reads in ASCII, and animates without getting in the way."""

import random
import re

import pytest
import wcwidth
from support.board import (
    Clicker,
    Typist,
    ahead,
    on_screen,
    open_puzzle,
    places,
    pos,
    press,
    stair,
    tiles,
    to_the_lock,
    to_the_roll_call,
    truth,
    visited,
)
from support.pilot import open_app
from support.runs import commands_of
from support.sweeps import sized

from underlock.content.descent.habits import Habits
from underlock.content.descent.library import Library
from underlock.content.pack import Pack
from underlock.glyphs import to_ascii
from underlock.narration.story import Line
from underlock.testing import door, item, monster, relic, room, scene
from underlock.ui.cells import spelt
from underlock.ui.mouse import Mouse, room_target
from underlock.ui.panels.log import log_rows
from underlock.ui.screens.play import Play

SIZES = [(80, 23), (100, 34), (160, 50)]
ODD_SIZES = [(81, 25), (80, 60), (201, 23), (97, 37), (133, 38)]


def test_the_board_keeps_its_place_between_walking_fighting_and_a_lock():
    app, seen = open_app("descent", 1, animation="off"), {}
    for command in commands_of("descent", 1):
        if (view := app.session.view).hero.level > 1:
            break
        if view.phase not in seen:
            seen[view.phase] = [places(app.frame()) for app.size in SIZES]
        app.screens[0].perform(command)
    assert [len(rects) for rects in seen["explore"]] == [25] * 3
    assert seen["explore"] == seen["fight"] == seen["door"]


def test_six_rooms_by_six_fit_the_smallest_window():
    app = open_puzzle()
    app.size = 80, 23
    rects = places(app.frame())
    assert len(rects) == 36
    assert all(rect.h >= 2 and rect.y + rect.h < 21 and rect.x + rect.w < 40 for rect in rects.values())
    to_the_lock(Typist(app))
    assert places(app.frame()) == rects
    assert re.search("Try . . .", press(app))


def check_frame(app):
    canvas = app.frame()
    rows = [spelt(row) for row in canvas.chars]
    assert (len(rows), {wcwidth.width(row) for row in rows}) == (app.size[1], {app.size[0]})
    for top, row in enumerate(rows):  # every panel's frame is whole
        for left, right in (corners.span() for corners in re.finditer("╭ [^╭]*╮$", row.rstrip())):
            bottom = next(y for y in range(top + 1, len(rows)) if rows[y][left] != "│")
            assert (rows[bottom][left], rows[bottom][right - 1]) == ("╰", "╯"), canvas.text()
            assert {each[right - 1] for each in rows[top + 1 : bottom]} <= {"│"}, canvas.text()
    assert {sign for sign in canvas.text() if not sign.isascii() and "?" in to_ascii(sign)} == set()
    assert to_ascii(canvas.text()).isascii()
    return canvas


KEYS = [*["up", "down", "left", "right", "enter"] * 4, *"0123" * 3, *"abcdef456/-pu[]hh9?zi", "escape", "tab", "space"]
FUZZED = [("around", None), ("balance", to_the_lock), ("marble", to_the_roll_call), ("liar", None), ("tally", None)]


@pytest.mark.parametrize(("hearing", "start"), FUZZED)
def test_no_frame_overflows_or_loses_a_glyph_under_random_keys_and_clicks(hearing, start):
    dice, app = random.Random(hearing), open_puzzle(1, hearing, glyphs="ascii" if start else "unicode")
    if start:
        start(Typist(app))
    session = app.session
    for _ in range(sized(50, 160)):
        if dice.random() < 0.1:
            app.size = dice.choice(SIZES + ODD_SIZES)
        canvas = check_frame(app)
        if session.view.over or app.session is not session or not isinstance(app.screens[0], Play):
            break
        if (roll := dice.random()) < 0.1:
            app.tick(float("inf"))
        elif roll < 0.4 and canvas.targets:
            rect = dice.choice(canvas.targets)[0]
            app.point(Mouse(dice.choice(["click", "click", "right", "hover", "wheel down"]), rect.x, rect.y))
        else:
            app.press(dice.choice(KEYS))


@pytest.mark.parametrize("size", SIZES)
def test_in_ascii_a_clear_room_is_told_from_an_unknown_one_and_only_a_ward_has_a_question_mark(size):
    app = open_puzzle(glyphs="ascii")
    app.size = size
    view, drawn = app.session.view, {at: to_ascii("".join(rows)) for at, (rows, _) in tiles(app).items()}
    unknown = drawn.keys() - view.known.keys() - set(view.wards)
    assert unknown
    assert all(re.search(r"\.\.\.|:::", drawn[at]) for at in unknown)
    assert not any(re.search(r"\.\.\.|:::", drawn[at]) for at in view.known)
    assert all("clear" in drawn[at] for at in view.known.keys() - visited(app) - {stair(app)} if not view.known[at])
    assert {at for at, text in drawn.items() if "?" in text} == set(view.wards)


@pytest.mark.parametrize("rows", [1, 9], ids=["roomy", "cramped"])
@pytest.mark.parametrize("beside", ["find", "item", "note", "nothing"])
def test_a_revealed_monster_is_never_hidden_by_another_sign(beside, rows):
    props = {"find": (room("Hoard", loot_gives="9 gold"),), "item": (item("Cap", "armor"),)}.get(beside, ())
    lock = door("combo", 3, **({"note": "a"} if beside == "note" else {}))
    drawing = "@-m-n-a-nDn" + "\n|\nn-n-n-n-n-n" * (rows - 1)
    legend = {"m": monster(hp=1), "a": (*props, monster("Lurker", threat=3)), "D": lock}
    grass = relic("Grass", "When you catch a monster: the map shows 1 hidden monster.")
    game = scene(drawing, "descent", relics=[grass], **legend).play("ambush east 1")
    assert game.view.shown[pos("d1")] == 3
    app = on_screen(game.state)
    for app.size in SIZES:
        assert "3" in "".join(tiles(app)[pos("d1")][0]), press(app)


def test_each_habit_s_short_label_is_as_exact_as_its_rule():
    relations = {
        "on": "outer wall",
        "beside": "beside|side by side",
        "around": "8 rooms around",
        "in line": "row or column",
    }
    targets = {
        "outer wall": "outer wall",
        "landmark": "~",
        "way on": ">",
        "own kind": "own kind|at most one",
        "any monster": "no monster",
        "threat 3": "a 3",
    }
    habits = Habits(Library(Pack(None))).named.values()
    assert len({habit.brief for habit in habits}) == len(habits) >= 12
    for habit in habits:
        assert re.search(relations[habit.relation], habit.brief), habit
        assert re.search(targets[habit.target], habit.brief), habit
        assert bool(re.match("(not|no|never|off|at most) ", habit.brief)) != habit.always, habit


@pytest.mark.parametrize("height", [1, 2, 3, 4])
def test_a_tip_never_displaces_what_just_happened(height):
    log = [(Line("Old news.", "text"),), (Line("You catch it.", "good"),), *[(Line("Tip: " + "so " * 60, "tip"),)] * 2]
    rows = ["".join(text for text, _ in row) for row in log_rows(log, 78, height)]
    assert len(rows) == height
    assert rows[0] == "You catch it."


def test_a_turn_with_nothing_to_tell_leaves_the_log_as_it_was():
    log = [(Line("You catch it.", "good"),), (Line("Tip: Mark it.", "tip"),)]
    assert log_rows([(), log[0], (), log[1], ()], 78, 4) == log_rows(log, 78, 4)
    assert log_rows([(), ()], 78, 4) == []


def test_each_catch_is_in_the_log_of_the_smallest_window_whatever_tips_it_brings():
    app = open_puzzle(animation="off")
    app.size, threats, hand, caught = (80, 23), truth(app), Typist(app), 0
    while rooms := [at for at in ahead(app) if threats[at] < 3]:
        at = rooms[0]
        if at not in app.session.view.known:
            hand.mark(at, threats[at])
        hand.open(at)
        if threats[at]:
            name = next(line.name for line in app.session.view.census if line.threat == threats[at])
            assert name in " ".join(press(app).split("\n")[-3:-1]), press(app)
            caught += 1
    assert caught > 3


def catching(**settings):
    app = open_puzzle(**settings)
    app.tick(float("inf"))
    threats, hand = truth(app), Typist(app)
    while not (rooms := [at for at in ahead(app) if threats[at] in (1, 2) and at not in app.session.view.known]):
        hand.open(next(at for at in ahead(app) if threats[at] < 3))
    hand.mark(rooms[0], threats[rooms[0]])
    hand.open(rooms[0])
    return app


def test_an_animation_plays_to_its_end_and_leaves_no_deadline():
    app, frames = catching(), []
    while app.deadline is not None:
        frames.append(press(app))
        app.tick(float("inf"))
        assert len(frames) < 9
    assert "GOT!" in frames[-1]
    assert "GOT!" not in press(app)


@pytest.mark.parametrize("key", ["left", "down", "u", "h", "escape", "?", "click"])
def test_any_key_ends_an_animation_and_is_obeyed(key):
    moving, still = catching(), catching(animation="off")
    assert (moving.deadline is None, still.deadline is None) == (False, True)
    assert press(moving) != press(still)
    for app in (moving, still):
        Clicker(app).at(room_target(pos("e1")), "right") if key == "click" else app.press(key)
    assert tiles(moving) == tiles(still)
    assert [type(screen) for screen in moving.screens] == [type(screen) for screen in still.screens]
    assert moving.deadline is None


def test_with_the_setting_off_nothing_is_animated_from_start_to_end():
    class Watcher(Typist):
        def press(self, *keys):
            for key in keys:
                super().press(key)
                assert self.app.deadline is None

    app = open_puzzle(animation="off")
    to_the_roll_call(Watcher(app)).open(stair(app))
    assert app.session.view.over
