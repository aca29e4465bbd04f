"""Hints in the full screen: they are true, they lead all the way down, and the board lights what they speak of."""

import re

import pytest
from support.board import Clicker, on_screen, open_puzzle, press, prose, stair, tiles, truth, visited
from support.command_line import write_pack
from support.dealing import UNALIKE
from support.pilot import open_app
from support.sweeps import sized

from underlock import deduce
from underlock.core.puzzle.grid import room_name
from underlock.play.next_puzzle import hearings_of
from underlock.testing import door, scene

FLOORS = """
[The Undercroft]
depths: 1
size: 5x5
monsters: 4, 3, 2
oil: 99
force: 5
hearing: {hearing}
grade: {grade}
wards: 2
catches: 2

[The Sluices]
depths: 2
size: 5x5
monsters: 2, 2, 1
oil: 30
force: 5
"""
HEARINGS = hearings_of()
FOLLOWED = [hearing for hearing in HEARINGS if sized(hearing.name in UNALIKE, True)]


def take_hint(app):
    """Read a hint to its end, and mark its answer. It must be true, and the answer must come last."""
    threats = truth(app)
    press(app, "h")
    screen, steps = app.screens[-1], app.screens[-1].steps
    for _ in steps[1:]:
        assert steps[-1].lines[0] not in prose(app)
        app.press("h")
    assert " ".join(steps[-1].lines[0].split()) in prose(app)
    assert all(line[0].isalnum() for step in steps for line in step.lines), steps
    app.press("enter")
    assert app.screens[-1] is not screen
    assert not screen.hint.proof or threats[screen.hint.proof.at] in screen.hint.proof.threats
    assert all(threats[at] == mark for at, mark in app.session.marks.items())
    return screen.hint


def check_the_clue_in_hand(app):
    """The lit rooms, their weights and the written sum, against the floor's true monsters."""
    view, threats = app.session.view, truth(app)
    if not view.room.clues:
        return
    clue, named, drawn = view.room.clues[0], app.session.marks | view.known, tiles(app)
    weights = {room.at: room.weight for room in clue.rooms}
    lit = {at for at, (_, styles) in drawn.items() if "heard" in styles}
    assert lit == weights.keys() - named.keys()
    for at in lit | {at for at in weights if named.get(at)}:
        sign = {1: "+", -1: "-"}.get(weights[at], f"×{weights[at]}")
        assert any(row.endswith(sign) for row in drawn[at][0]), (room_name(at), drawn[at][0])
    adds = clue.adds(view.floor.voices)
    made = {at: weight * adds[threats[at]] for at, weight in weights.items()}
    written = prose(app).partition(f"{room_name(clue.at)} {'counts' if clue.counts else 'hears'} ")[2]
    heard, taken, left = re.match(
        r"(.+?)(?: heads?)?(?: ([-+] \d+) for .+?)? = (.+?) ?(?:left for|explained)", written
    ).groups()
    assert says(heard, sum(made.values())), written
    assert int((taken or "0").replace(" ", "")) == -sum(made[at] for at in made.keys() - lit), written
    assert says(left, sum(made[at] for at in lit)) if lit else left == "all", written


def says(words, total):
    numbers = [int(number) for number in re.findall(r"-?\d+", words)]
    if "more" in words:
        return total >= numbers[0]
    return numbers[0] <= total <= numbers[1] if " to " in words else total in numbers


@pytest.mark.parametrize("hearing", FOLLOWED, ids=lambda hearing: hearing.name)
def test_hints_lead_through_the_wards_and_the_roll_call_to_the_next_floor(hearing, tmp_path):
    grade = min([grade for grade in hearing.grades if grade > 1] or [1])
    write_pack(tmp_path / "descent", Floors=FLOORS.format(hearing=hearing.name, grade=grade))
    app = open_app("descent", 1, tmp_path, animation="off")
    session, mouse, threats = app.session, Clicker(app), truth(app)
    for _ in range(80):
        if (hint := take_hint(app)).kind == "leave":
            break
        assert hint.kind in ("proof", "enter")
        if hint.kind == "enter":
            mouse.open(hint.proof.at)
            assert hint.proof.at in visited(app)
            check_the_clue_in_hand(app)
    mouse.open(stair(app))
    assert "Try " + " ".join(str(threats[at]) for at in session.view.wards) in press(app)
    press(app, "enter")
    if session.view.at != stair(app):
        mouse.open(stair(app))
    assert "All the rest are clear" in press(app, ">")
    assert "Perfect!" in press(app, "enter")
    app.tick(float("inf"))
    assert "Perfect!" in press(app)
    drawn = tiles(app)
    assert all(str(threat) in drawn[at][0][1] for at, threat in threats.items() if threat and at not in visited(app))
    assert "take it" in press(app, "enter")
    while session.view.choice:
        press(app, "right", "enter")
    assert (session.view.hero.level, session.marks) == (2, {})


def test_a_wrong_mark_is_named_and_never_built_on():
    app = open_puzzle()
    proof = take_hint(app).proof
    app.session.pencil(proof.at, (proof.threats[0] + 1) % 4)
    assert f"Your mark on {room_name(proof.at)} cannot be right" in press(app, "h") + prose(app)
    press(app, "escape")
    view = app.session.view
    far = next(each.at for each in deduce(view) if len(each.threats) > 2)
    app.session.pencil_all({proof.at: (), far: next(each.threats[:1] for each in deduce(view) if each.at == far)})
    press(app, "h")
    assert f"Nothing proves your mark on {room_name(far)}" in prose(app)
    assert app.screens[-1].hint.proof == proof


def test_one_hint_is_counted_once_and_one_that_proves_nothing_is_not():
    app = open_puzzle()
    press(app, "h", "escape", "h", "h", "h", "escape")
    assert app.session.notes.hints == 1
    proofs = 0
    while (hint := take_hint(app)).kind == "proof":
        proofs += 1
    assert hint.kind == "enter"
    assert app.session.notes.hints == proofs > 0


def test_the_hint_says_when_the_only_sure_way_is_through_a_door():
    app = on_screen(scene("@-nDn", "descent", D=door("pins")).state)
    press(app, "right")
    while take_hint(app).kind == "proof":
        pass
    press(app, "h")
    assert "The only sure way on is through the pin door" in prose(app)
