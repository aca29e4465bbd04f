"""A missed proof, stepped through and tried again, and the journal's techniques: on the screen and in plain mode."""

import re

import pytest
from support.board import Typist, open_puzzle, press, prose, tiles, to_the_roll_call
from support.command_line import lines, underlock
from support.pilot import new_app
from support.sweeps import sized

from underlock.core.knowledge.hints import next_hint
from underlock.core.knowledge.review.namings import Tally
from underlock.core.puzzle.grid import room_name
from underlock.core.puzzle.technique import TECHNIQUES
from underlock.narration.techniques import NAMED
from underlock.play.techniques import example_of, mastery
from underlock.ui.screens.journal import show_journal


def finish(app):
    hand = to_the_roll_call(Typist(app))
    while not app.session.view.over:
        hand.open(app.session.view.at) if app.screens[-1] is app.screens[0] else hand.press("enter")
    app.rest()
    return app.session.epilogue


def slipped():
    """A finished puzzle with one slip, in a room that could be proved."""
    for seed in range(20):
        app = open_puzzle(seed, animation="off")
        proof, view = next_hint(app.session.view, {}).proof, app.session.view
        if proof.clues and proof.threats in ((1,), (2,)) and any(w.to == proof.at for w in view.room.ways):
            Typist(app).open(proof.at)
            return app, finish(app)
    raise AssertionError


def test_a_slip_is_stepped_through_on_the_board_and_then_proved():
    app, epilogue = slipped()
    proof, hand = epilogue.review.tellings[0].proof, Typist(app)
    assert f"Slip: {room_name(proof.at)}" in press(app, "v")
    for step in proof.steps:
        press(app, "right")
        assert f"{NAMED[step.technique].name} {step.text}" in prose(app)
        lit = {at for at, (_, styles) in tiles(app).items() if "heard" in styles}
        assert not step.clues or set(step.rooms) <= lit
    assert f"So {room_name(proof.at)} is a {proof.threats[0]}." in press(app, "right")
    assert "To pick a room, point at it and press Enter." in " ".join(press(app, "t").split())
    assert "Not yet: a mark needs its proof" in press(app, str(proof.threats[0]), "enter")
    assert "The technique is" in press(app, "h", "h") + press(app, "escape")
    for at in {clue.at for clue in proof.clues}:
        hand.press(*room_name(at), "enter")
    assert "Proved." in press(app)
    assert "Slip:" in press(app, "enter")
    assert app.session.notes.hints == 0


def test_plain_mode_offers_the_same_puzzle_and_the_journal_counts_the_miss():
    _, epilogue = slipped()
    proof = epilogue.review.tellings[0].proof
    name, rooms = room_name(proof.at), " ".join({room_name(clue.at) for clue in proof.clues})
    assert "--plain --retry 1" in underlock("review", epilogue.replay).stdout
    typed = ["prove", f"mark {name} {proof.threats[0]}", "prove z9", f"prove {name}", "?", "prove", f"prove {rooms}"]
    said = underlock("review", epilogue.replay, "--retry", 1, typed=lines(typed)).stdout
    assert re.search(f"(?s)Mark {name} first.*not a room.*no clue from {name}.*Type a mark.*Not yet.*Proved", said)
    refused = underlock("review", epilogue.replay, "--retry", 99)
    assert (refused.returncode, "has no missed proof. Try 1" in refused.stderr) == (2, True)
    assert re.search(rf"{NAMED[proof.technique].title}: .* missed 1,", underlock("journal").stdout)


@pytest.mark.parametrize("seed", range(sized(1, 3)))
def test_one_who_only_follows_hints_is_credited_with_nothing(seed):
    app = open_puzzle(seed, grade=3, animation="off")
    while (hint := next_hint(app.session.view, app.session.marks)).kind != "leave":
        if hint.kind == "proof":
            press(app, "h", "h", "h", "h", "enter")
        else:
            Typist(app).open(hint.proof.at)
    review = finish(app).review
    assert (review.moments, sum(review.techniques.values(), Tally()).found) == ([], 0)
    assert sum(review.techniques.values(), Tally()).hinted > 3


def test_the_journal_works_through_each_technique():
    show_journal(app := new_app())
    press(app, "down", "down", "down", "enter")
    for technique in TECHNIQUES:
        proof = example_of(technique).proof
        assert len(proof.steps) <= 3
        assert re.search(f"{NAMED[technique].title} +not met yet", press(app))
        press(app, *["right"] * len(proof.steps))
        assert f"{NAMED[technique].name} {proof.steps[-1].text}" in prose(app)
        assert f"Prove {room_name(proof.at)}" in press(app, "t")
        press(app, "escape", "down")
    assert (
        example_of("difference").proof.why[-1].replace(" + ", " plus ")
        in underlock("journal", "the", "difference").stdout
    )
    assert underlock("journal", "luck").returncode == 2


@pytest.mark.parametrize(
    ("runs", "level"),
    [
        ([], "not met yet"),
        ([Tally(4)], "learning"),
        ([Tally(3), Tally(2)], "mastered"),
        ([Tally(0, 0, 9)], "often missed"),
        ([Tally(10), Tally(0, 9)], "mastered"),
        ([Tally(2, 3), Tally(5, 1), Tally(50)], "often missed"),
    ],
)
def test_mastery_goes_by_the_latest_runs(runs, level):
    assert mastery(runs).level == level
