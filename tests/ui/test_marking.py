"""Marking one room from the map, and the keys that follow a catch or a key that was dropped."""

import pytest
from support.board import on_screen, pos, press, shown
from support.hunted import hunted

from underlock import new_game
from underlock.core.engine import reopen, settle
from underlock.core.rules.survey import tell_of
from underlock.testing import relic, scene

FLOOR = """
s n n n n
2 n n n 1
n n 2 n >
"""


def on_the_floor(drawing=FLOOR, **more):
    return on_screen(scene(drawing, "descent", oil=20, **more).state, animation="off")


def type_quickly(app, keys, gap=0.1):
    remarks = []
    for step, key in enumerate(keys):
        app.press(key, 100 + step * gap)
        remarks.append(app.remark)
    return ["too soon" in remark for remark in remarks]


@pytest.mark.parametrize("after", [["m", "right", "2"], ["down"], ["2"], ["enter"], ["a", "down"]])
@pytest.mark.parametrize("threat", "12")
def test_no_key_is_dropped_after_a_catch(threat, after):
    net = relic("Net", "When you name a monster: +1 threat caught.")
    app = on_the_floor(FLOOR.replace("2", threat, 1), relics=net)
    assert not any(type_quickly(app, ["a", "down", threat, *after]))
    assert next(room.slain for room in app.session.view.rooms if room.at == pos("a2")) == int(threat)


def test_a_mark_can_be_made_straight_after_a_wrong_ambush():
    app = on_the_floor(FLOOR.replace("s n n", "s 1 n").replace("2 n n", "n n 3"))
    press(app, "down")
    assert not any(type_quickly(app, ["a", "right", "3", "m", "right", "2"]))
    assert (app.session.view.at, app.session.marks[pos("c2")]) == (pos("b2"), 2)


def test_the_tail_of_a_sequence_is_dropped_with_its_head_until_a_pause():
    app = on_the_floor()
    tail = ["down", *["right", "left"] * 6]
    assert type_quickly(app, ["a", "right", "3", *tail], gap=0.3)[3:] == [True] * len(tail)
    assert app.session.view.at == pos("b1")
    app.press("left", 110)
    assert app.session.view.at == pos("a1")


@pytest.mark.parametrize("keys", [["down"] * 2 + ["right"] * 4, "e3", "E3", ["e", "e", "3"]])
def test_a_room_is_reached_by_arrows_or_by_its_name(keys):
    app = on_the_floor()
    press(app, "m", *keys)
    assert app.screens[-1].pointer.at == pos("e3")


@pytest.mark.parametrize("keys", [["right", "right", "down"], "c2", "C2"])
def test_a_mark_puts_the_pencil_away_and_says_so(keys):
    app = on_the_floor()
    assert "mark, then walk on" in press(app, "m", *keys)
    assert "C2 marked. The pencil is away" in press(app, "2")
    assert (len(app.screens), app.session.marks) == (1, {pos("c2"): 2})


def test_a_threat_on_a_known_room_puts_the_pencil_away_too():
    app = on_the_floor()
    assert "A1 is known. The pencil is away" in press(app, "right", "m", "left", "2")
    assert (len(app.screens), app.session.marks) == (1, {})


def test_more_names_after_a_mark_are_marks_and_no_ambush():
    app = on_the_floor()
    type_quickly(app, "mC32A22E21")
    assert (app.session.view.turn, app.session.marks) == (0, {pos("c3"): 2, pos("a2"): 2, pos("e2"): 1})


def test_a_name_off_the_floor_is_answered():
    assert "There is no room E9" in press(on_the_floor(), *"me9")


def test_the_help_gives_the_boss_s_mark_only_on_its_floor():
    assert "0-4 mark" in press(on_screen(new_game(hunted(), 1)[0]), "?")
    assert "0-3 mark" in press(on_the_floor(), "?")


@pytest.mark.parametrize(("size", "word"), [((80, 24), "FOE"), ((160, 50), "MONSTER")])
def test_a_monster_that_the_map_shows_is_called_one(size, word):
    state = scene("s 1 n n n n n\nn n n n n n >", "descent").state
    turn = reopen(state.rules, state.world)
    tell_of(turn, 1)
    app = on_screen(settle(turn))
    app.size = size
    assert word in shown(app, "b1")
