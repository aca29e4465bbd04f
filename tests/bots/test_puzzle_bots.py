"""Every built-in puzzle can be solved from the view alone, with no slip and no guess."""

import json
from functools import cache

import pytest
from support.command_line import underlock
from support.dealing import some_puzzles
from support.sweeps import sized
from support.warded import play_through

from underlock import Ambush, Choose, Go, Try, deduce, load_rules, make_bot, new_game, observe, simulate, step

PUZZLES = some_puzzles()


@cache
def dealt(hearing, grade):
    return new_game(load_rules("puzzle", hearing=hearing, grade=grade), 1)[0]


def played(state, bot):
    for _ in range(400):
        if (view := observe(state)).over:
            break
        command = bot(view)
        assert command in view.commands
        state, _ = step(state, command)
    return view


@pytest.mark.parametrize(("hearing", "grade"), PUZZLES)
def test_careful_solves_every_puzzle_cleanly(hearing, grade):
    view = played(dealt(hearing, grade), make_bot("careful", 1))
    assert (view.phase, view.sheet.called, view.sheet.slips, view.sheet.guesses) == ("won", True, (), ())


def by_the_docs(view):
    """A program that knows only `deduce` and the documented fields of the view."""
    rooms = {room.at: room for room in view.rooms}
    proved = {each.at: each.threats[0] for each in deduce(view) if len(each.threats) == 1}
    if view.choice:
        return Choose(1 + proved[view.choice.at])
    if view.door:
        return Try(1 + view.door.options.index(" ".join(str(proved[at]) for at in view.door.puzzle.wards)))
    if view.room.place == "stair" and all(room.visited or room.at in proved for room in view.rooms):
        return Go("down")
    first_steps, queue, at_last = {view.at: None}, [view.at], None
    for at in queue:
        for way in rooms[at].ways:
            there, step_there = rooms[way.to], first_steps[at] or Go(way.direction)
            if there.place == "stair":
                at_last = at_last or step_there
            if there.visited and way.to not in first_steps:
                first_steps[way.to] = step_there
                queue.append(way.to)
            elif not there.visited and not way.door and proved.get(way.to, 3) <= view.floor.catches:
                return Ambush(way.direction, proved[way.to]) if at == view.at and proved[way.to] else step_there
    return at_last


@pytest.mark.parametrize(("hearing", "grade"), PUZZLES[:: -sized(3, 1)])
def test_a_program_that_follows_the_docs_solves_every_puzzle_cleanly(hearing, grade):
    view = played(dealt(hearing, grade), by_the_docs)
    assert (view.phase, view.sheet.called, view.sheet.slips, view.sheet.guesses) == ("won", True, (), ())


def test_one_clue_at_a_time_ends_every_puzzle_but_not_all_of_them_cleanly():
    """It may be lucky: a right name for a room that two clues would have proved is no guess on the sheet."""
    ends = [played(dealt(name, grade), make_bot("careful-one-clue", 1)) for name, grade in PUZZLES if grade == 2]
    assert {(view.phase, view.sheet.called) for view in ends} == {("won", True)}
    assert sum(bool(view.sheet.slips or view.sheet.guesses) for view in ends) >= len(ends) / 4


def test_careful_ends_a_puzzle_in_which_other_commands_are_played_than_its_own():
    for seed in range(3):
        *_, (_, _, end, _) = play_through(dealt("around", 1).rules, seed, slips=0.2)
        assert observe(end).phase == "won"


def test_simulate_counts_clean_solves_slips_and_guesses():
    careful, weak, wild = (
        simulate("puzzle", bot, games=3, grade=1, hearing="hush") for bot in ("careful", "careful-one-clue", "random")
    )
    assert (careful.clean, careful.slips, careful.guesses) == (3, 0, 0)
    assert (weak.wins, wild.clean) == (3, 0)
    assert weak.slips < wild.slips
    assert weak.guesses < wild.guesses
    assert simulate("escape", "careful", games=1).clean is None


def test_simulate_plays_the_grade_and_the_hearing_that_it_is_given():
    floors, careful = set(), make_bot("careful", 1)
    simulate("puzzle", lambda view: floors.add(view.floor) or careful(view), games=1, grade=1, hearing="marble")
    assert [(floor.hearing, floor.grade) for floor in floors] == [("marble", 1)]
    with pytest.raises(ValueError, match="load_rules"):
        simulate(load_rules("puzzle"), "careful", games=1, grade=1)


def test_a_call_that_is_given_up_is_not_a_clean_solve():
    careful = make_bot("careful", 1)
    summary = simulate("puzzle", lambda view: "choose 5" if view.choice else careful(view), games=1, grade=1)
    assert (summary.wins, summary.clean, summary.slips, summary.guesses) == (1, 0, 0, 0)


def test_the_command_line_reports_them_too():
    words = "simulate", "puzzle", "--grade", 1, "--bot", "careful", "--games", 2
    figures = json.loads(underlock(*words, "--json").stdout)
    assert (figures["clean"], figures["slips"], figures["guesses"]) == (2, 0, 0)
    table = underlock(*words).stdout
    assert "Solved cleanly: 2 (100.0%" in table
    assert "0.00 slips, 0.00 guesses" in table
