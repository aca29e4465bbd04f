"""The descent through the screens, plain mode and JSON lines."""

import json
import re

import pytest
from support.command_line import frames, lines, saved_run, underlock
from support.descent import descent_rules, opening
from support.pilot import ARROWS, Pilot, open_app
from support.proofs import truth_of
from support.runs import commands_of, winning_seed

from underlock import Ambush, deduce, observe
from underlock.core.puzzle.grid import room_name
from underlock.core.space import toward
from underlock.narration.threats import THREAT_SHAPES
from underlock.storage.snapshot import decode


@pytest.fixture
def win():
    seed = winning_seed("descent")
    return seed, commands_of("descent", seed)


def before_the_first_ambush(win):
    seed, commands = win
    pilot = Pilot(open_app("descent", seed, animation="off"))
    for turn in pilot.follow(commands):
        view, command = pilot.app.session.view, commands[turn]
        if isinstance(command, Ambush) and command.threat > view.floor.catches:
            at, proved = toward(view.at, command.direction), {each.at: each.threats for each in deduce(view)}
            if at not in view.known and proved.get(at) == (command.threat,):
                return pilot, command
    raise AssertionError("The bot never proved a room.")


def test_json_lines_play_to_a_win(win):
    seed, commands = win
    every = frames("descent", commands, "--seed", seed)
    assert every[-1]["phase"] == "won"
    assert {frame["phase"] for frame in every} == {"explore", "fight", "door", "choice", "won"}
    assert {frame["hero"]["level"] for frame in every if frame["floor"]["omen"]} == {2, 5}


def test_plain_mode_plays_to_a_win_and_the_score_names_the_hero(win, home):
    seed, commands = win
    # The first hint has nothing to prove, and the next two are steps of one proof.
    turn = before_the_first_ambush(win)[0].app.session.view.turn
    typed = ["hint", *commands[:turn], "hint", "hint", *commands[turn:]]
    done = underlock("descent", "--seed", seed, typed=lines(typed), env={"UNDERLOCK_HOME": str(home / "plain")})
    assert "Escaped." in done.stdout
    (score,) = (json.loads(path.read_text()) for path in (home / "plain" / "scores").iterdir())
    assert (score["hero"], score["sentence"], score["hints"]) == ("Lamplighter", 0, 1)


def test_arrows_and_enter_win_with_no_label_cut_and_every_turn_saved(win, home):
    seed, commands = win
    pilot = Pilot(open_app("descent", seed, animation="off"))
    for number, turn in enumerate(pilot.follow(commands)):
        assert "…" not in pilot.app.frame().text()
        if number % 25 == 0:
            assert decode((home / "saves" / "descent.json").read_bytes())[0].world.turn == turn
    assert "You escaped" in pilot.app.frame().text()
    assert set(pilot.keys) <= {"up", "down", "left", "right", "enter"}


def test_a_room_is_marked_and_saved_and_walking_in_is_the_ambush(win, home):
    pilot, ambush = before_the_first_ambush(win)
    session, arrow = (
        pilot.app.session,
        ARROWS[ambush.direction],
    )
    at, turn = toward(session.view.at, ambush.direction), session.view.turn
    pilot.press("m", arrow, str(ambush.threat))
    assert f"({THREAT_SHAPES[ambush.threat]}{ambush.threat})" in pilot.app.frame().text()
    assert (session.view.turn, saved_run(home, "descent").notes.marks) == (turn, ((at, ambush.threat),))
    pilot.press(arrow)
    assert session.view.foe.status.stunned


def test_a_mark_that_cannot_be_is_shown_as_a_contradiction(win):
    pilot, _ = before_the_first_ambush(win)
    session = pilot.app.session
    for x in range(session.view.floor.width):
        for y in range(session.view.floor.height):
            session.pencil((x, y, 0), 3)
    screen = pilot.app.frame().text()
    assert all(sign in screen for sign in ("!!", "!3!", "too many", "You have marked more"))


def test_the_hint_proves_a_room_is_counted_and_pencils_it(win):
    pilot, _ = before_the_first_ambush(win)
    session = pilot.app.session
    pilot.press("h")
    shown = pilot.app.frame().text()
    pilot.press("h", "h", "h", "enter")
    ((at, threat),) = session.marks.items()
    assert f"{room_name(at)} can be worked out." in shown
    assert {each.at: each.threats for each in deduce(session.view)}[at] == (threat,)
    assert session.score().hints == 1


def test_plain_mode_pencils_a_room_and_says_what_is_left():
    state = opening(descent_rules())
    room = room_name(next(at for at in truth_of(state) if at not in observe(state).known))
    shown = underlock("descent", "--seed", 1, typed=lines(["census", f"mark {room} 2", "map"])).stdout
    assert f"{room} is marked 2." in shown
    assert f"Your marks: {room} 2." in shown
    assert len(re.findall(r"threat \d, \d left", shown)) >= 6


def test_three_keys_mark_a_room_and_ambush_it(win):
    pilot, ambush = before_the_first_ambush(win)
    pilot.press("a", ARROWS[ambush.direction], str(ambush.threat))
    assert pilot.app.session.view.foe.status.stunned
