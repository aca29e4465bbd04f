"""The puzzle in the full screen: solving it with each kind of input, its lock, its roll call and its pencil."""

import json
import re
import zlib
from pathlib import Path

import pytest
from support.board import (
    Arrows,
    Clicker,
    Typist,
    begun,
    open_puzzle,
    pos,
    press,
    prose,
    shown,
    stair,
    tiles,
    to_the_lock,
    to_the_roll_call,
    visited,
)
from support.pilot import keyboard_of
from support.terminal import KEYS, Terminal

from underlock import observe
from underlock.core.puzzle.grid import room_name
from underlock.play.lobby import Request
from underlock.storage.snapshot import decode
from underlock.ui.mouse import room_target
from underlock.ui.screens.puzzle_ending import PuzzleEnding

# B1 hears C1 and C2, and B2 hears those and C3. The wards are E1 and D4, and the stair is E4.
DRAWN = """
[Lesson]
hearing: around
map:
  |@ . 1 . [2]
  |. . 2 . .
  |. . 3 . .
  |.! 1 . [1] >
"""


@pytest.fixture
def drawn(tmp_path):
    (tmp_path / "Lesson.txt").write_text(DRAWN)
    return Request("puzzle", file=str(tmp_path / "Lesson.txt"))


@pytest.fixture
def app(drawn):
    return begun(drawn)


def is_perfect(app):
    view = app.session.view
    return view.phase == "won" and view.sheet.called and not view.sheet.slips


@pytest.mark.parametrize(("hand", "seed"), [(Typist, 1), (Arrows, 2), (Clicker, 3)])
def test_a_puzzle_is_solved_with_one_kind_of_input(hand, seed):
    hand = to_the_roll_call(hand(app := open_puzzle(seed)))
    hand.open(stair(app))
    assert is_perfect(app)
    assert isinstance(app.screens[-1], PuzzleEnding)
    if isinstance(hand, Arrows):
        assert set(hand.keys) <= {"up", "down", "left", "right", "enter", "escape"}


def test_a_puzzle_is_solved_on_a_terminal_with_each_room_typed_in_one_burst(drawn, tmp_path, monkeypatch):
    app = begun(drawn)
    hand = to_the_roll_call(Typist(app))
    hand.open(stair(app))
    monkeypatch.setenv("UNDERLOCK_HOME", str(tmp_path / "other"))
    with Terminal("puzzle", drawn.file) as terminal:
        terminal.ready()
        for keys in re.findall(r"[a-e]\d\d?\r?|\r", "".join(KEYS.get(key, key) for key in hand.keys)):
            terminal.send(keys).until(lambda: terminal.read(0.02))
            terminal.settle()
        terminal.see("Slips +0")
        assert terminal.press("q").ended() == 0
        assert terminal.restored()


def burst(app, text):
    keyboard = keyboard_of(app)
    for key in keyboard.feed(text.encode(), 1.0) + keyboard.feed(b"", 2.0):
        app.press(key, 2.0)


@pytest.mark.parametrize(
    ("text", "marks", "opened"),
    [
        ("c22\r", {"c2": (2,)}, {"c2"}),
        ("C11\r", {"c1": (1,)}, {"c1"}),
        ("c33", {"c3": (3,)}, set()),
        ("e21", {"e2": (1,)}, set()),
        ("c21/2", {"c2": (1, 2)}, set()),
        ("c2-3", {"c2": (0, 1, 2)}, set()),
        ("c11c22", {"c1": (1,), "c2": (2,)}, set()),
    ],
)
def test_fast_typing_is_not_taken_for_a_paste(app, text, marks, opened):
    before = visited(app)
    burst(app, text)
    pencil = {at: (mark,) for at, mark in app.session.marks.items()} | app.session.doubts
    assert pencil == {pos(name): mark for name, mark in marks.items()}
    assert (visited(app) - before) & set(map(pos, ("c1", "c2", "c3"))) == set(map(pos, opened))


@pytest.mark.parametrize(
    "text",
    ["hello\r", "banana", "decade\r", "bad\r", "see\r", "exit\r", "ls\r", "abc123\r", "a3f9c2e1", "318\r", "2026"],
)
def test_a_pasted_word_does_not_play(app, text):
    press(app, "c", "2")
    before = app.session.view, app.session.notes, press(app)
    burst(app, text)
    assert (app.session.view, app.session.notes) == before[:2]
    assert press(app).split("\n")[:-1] == before[2].split("\n")[:-1]


@pytest.mark.parametrize(
    ("keys", "said"),
    [("c33", "too strong"), ("d41", "is a ward"), ("c21/2", "not sure"), ("c2-3", "not sure"), ("[c22", "not sure")],
)
def test_a_3_a_ward_a_doubt_or_a_supposition_is_not_entered(app, keys, said):
    view = app.session.view
    press(app, *keys)
    assert said in press(app, "enter")
    press(app, "space")
    Clicker(app).open(app.screens[0].solving.pointer.at)
    assert app.session.view is view


def test_opening_the_rest_opens_what_the_marks_leave_clear(app):
    assert "open the rest" in press(app, *"c11", "enter", *"c22c1")
    press(app, "enter")
    assert pos("d1") in visited(app)
    assert pos("c2") not in visited(app)


@pytest.mark.parametrize("keys", ["c22d11/2", "[c22", "c22[d10"])
def test_opening_the_rest_enters_no_doubt_and_rests_on_no_supposition(app, keys):
    press(app, *"c11", "enter", *keys, *"c1", "enter")
    assert pos("d1") not in visited(app)


def test_a_doubt_that_is_left_half_typed_is_forgotten_at_a_click(app):
    press(app, *"c21/")
    Clicker(app).at(room_target(pos("b1")), "right")
    press(app, "2")
    assert pos("b1") not in app.session.marks | app.session.doubts


def test_the_dials_start_at_the_pencil_and_a_miss_is_not_offered_again(app):
    to_the_lock(Typist(app))
    assert "Try 2 1" in press(app)
    assert "Try 3 0" in press(app, "3", "0")
    assert "That one has missed" in press(app, "enter")
    view = app.session.view
    press(app, "enter")
    Clicker(app).try_dials()
    assert app.session.view is view
    assert len(view.door.tries) == 1
    assert "Try 2 1" in press(app, "up", "up", "up", "right", "up")
    press(app, "enter")
    assert not app.session.view.door


def test_a_click_turns_a_dial_and_a_right_click_turns_it_back(app):
    hand = to_the_lock(Clicker(app))
    assert "Try 2 2" in hand.turn(1)
    assert "Try 1 2" in hand.turn(0, "right")
    assert not app.session.view.door.tries


@pytest.mark.parametrize("keys", ["e1x", "e1/1"])
def test_a_dial_with_no_plain_mark_must_be_set_before_a_try(app, keys):
    to_the_lock(Typist(app))
    press(app, "escape", *keys, *"e4")
    assert "Set every dial" in press(app, "enter")
    press(app, "enter")
    assert not app.session.view.door.tries


def test_the_roll_call_asks_first_about_rooms_with_no_mark(app):
    to_the_roll_call(Typist(app))
    press(app, *"c3xe4", "enter")
    assert "1 room with no mark will be called clear: C3" in prose(app)
    press(app, "enter")
    assert not app.session.view.sheet.called
    press(app, "enter", "down", "enter")
    assert app.session.view.over
    assert not is_perfect(app)


def test_the_roll_call_asks_first_about_suppositions(app):
    to_the_roll_call(Typist(app))
    press(app, *"[c32e4", "enter")
    assert not app.session.view.sheet.called
    assert "only supposing will be called too: C3" in prose(app)


def test_doubts_are_shown_and_undone(app):
    press(app, *"c21/2")
    assert "1or2" in shown(app, "c2")
    press(app, *"c1-3")
    assert "not 3" in shown(app, "c1")
    press(app, *"-0")
    assert app.session.doubts[pos("c1")] == (1, 2)
    press(app, *"uuu")
    assert (app.session.marks, app.session.doubts) == ({pos("c2"): 1}, {})
    assert "no mark to take back" in press(app, *"uu")
    assert not app.session.marks


@pytest.mark.parametrize(("key", "marks"), [("[", {"c1": 1}), ("]", {"c1": 2, "c2": 1})])
def test_suppositions_are_dropped_or_kept_together(app, key, marks):
    assert "supposing" in press(app, *"c11c3-0[c12c21")
    assert "1?" in shown(app, "c2")
    assert "supposing" not in press(app, key)
    assert app.session.marks == {pos(name): threat for name, threat in marks.items()}
    assert app.session.doubts == {pos("c3"): (1, 2, 3)}
    assert "supposing" in press(app, "u")


def test_a_pinned_clue_is_compared_with_the_one_at_the_cursor(app):
    press(app, *"b1pb2")
    assert "both C1 and C2 only B2 C3 only B1 nothing" in prose(app)
    grounds = {room_name(at): styles & {"shared", "heard", "pinned"} for at, (_, styles) in tiles(app).items()}
    assert {name: each for name, each in grounds.items() if each} == {
        "C1": {"shared"},
        "C2": {"shared"},
        "C3": {"heard"},
    }
    assert "both" not in press(app, *"b1pb2")


def test_marks_doubts_and_suppositions_survive_a_resume(app, drawn):
    press(app, *"c11c2-3[c33")
    notes = app.session.notes
    app.close()
    app = begun(drawn)
    assert app.session.notes == notes
    assert all(sign in shown(app, name) for name, sign in {"c1": "(●1)", "c2": "not 3", "c3": "3?"}.items())
    press(app, "[")
    assert app.session.marks == {pos("c1"): 1}


def test_marks_saved_by_the_second_release_still_show(home):
    saved = (Path(__file__).parent.parent / "storage/stored/format-2/runs/descent/save.json").read_bytes()
    (home / "saves").mkdir(parents=True)
    view = observe(decode(saved)[0])
    rooms = [(x, y, 0) for x in range(view.floor.width) for y in range(view.floor.height)]
    at = next(at for at in rooms if at not in view.known)
    # That release kept a change of the pencil as one more line, whose checksum goes on from the last.
    line = b'{"notes":{"depth":%d,"marks":[[[%d,%d,0],2]],"hints":1}' % (view.hero.level, *at[:2])
    checksum = zlib.crc32(line, json.loads(saved.splitlines()[-1])["checksum"])
    (home / "saves" / "descent.json").write_bytes(saved + line + b',"checksum":%d}\n' % checksum)
    app = begun(Request("descent"))
    assert (app.session.marks, app.session.notes.hints) == ({at: 2}, 1)
    assert re.search(r"\(▲2\)|!2!", shown(app, room_name(at)))
