"""A short descent whose floors have wards, hearings, voices and catches, read from a pack."""

import random
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from support.command_line import write_pack
from underlock import load_rules, make_bot, new_game, observe, step

_FLOOR = """
[{name}]
depths: {depth}
size: 6x5
monsters: 4, 3, 2
oil: 45
force: 5
finds: 2
vault door: pins 1
hearing: {hearing}
wards: 3
catches: {catches}
"""
_HEARINGS = """
[parity]
text: A room hears only whether the four beside it make odd or even.
map:
  |. 1 .
  |1 @ 1
  |. 1 .
shown: odd or even
grades: 1

[silent]
text: A room hears the eight around it, but a 1 makes no sound.
map:
  |1 1 1
  |1 @ 1
  |1 1 1
voices: 0, 2, 3
grades: 1
"""
ODD_HEARINGS = ("parity", "silent", "balance", "hush", "liar", "muffled", "tally", "passages")


def write_warded(folder, hearing="around", catches=1):
    """Two floors deep, with a choice of three floors for the second."""
    depths = {"The Undercroft": 1, "The Sluices": 2, "The Spore Gardens": 2, "The Ossuary": 2}
    floors = [_FLOOR.format(name=name, depth=depth, hearing=hearing, catches=catches) for name, depth in depths.items()]
    write_pack(folder / "descent", Floors="".join(floors), Hearings=_HEARINGS)
    return folder


@cache
def warded(hearing="around", catches=1):
    with TemporaryDirectory() as folder:
        return load_rules("descent", write_warded(Path(folder), hearing, catches))


def play_through(rules, seed, slips=0.0, bot="careful", most=400):
    """Each (before, command, after, events) of a bot that plays at random this often."""
    state, dice, player = new_game(rules, seed)[0], random.Random(seed), make_bot(bot, seed)
    for _ in range(most):
        if (view := observe(state)).over:
            return
        command = dice.choice(view.commands) if dice.random() < slips else player(view)
        assert command in view.commands
        after, events = step(state, command)
        yield state, command, after, events
        state = after
