"""Every built-in puzzle can be solved from the view alone, with no slip and no guess."""

from functools import cache

import pytest

from underlock import HEARINGS, load_rules, make_bot, new_game, observe, step

PUZZLES = [(name, grade) for name in HEARINGS for grade in load_rules("puzzle", hearing=name).stages[0].hearing.grades]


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
