"""Naming rooms that cannot be entered: on the wards' dials, and in the roll call."""

from itertools import product
from math import prod

from underlock.bots.weighing import THREATS, Chances
from underlock.core.doors.mechanism import options_done
from underlock.core.doors.wards import option_for, wards_of
from underlock.core.model.commands import Choose, Try
from underlock.core.model.view import DoorView
from underlock.core.space import Pos


def best_combination(door: DoorView, chances: Chances) -> tuple[Try, float]:
    """The likeliest setting of the dials that has not been tried, with its chance of opening the lock."""
    wards, done = wards_of(door), options_done(door.tries)
    weights = {
        option: prod(chances[at][threat] for at, threat in zip(wards, threats, strict=True))
        for threats in product(THREATS, repeat=len(wards))
        if (option := option_for(threats)) not in done
    }
    best = max(weights, key=weights.__getitem__)
    return Try(best), weights[best] and weights[best] / sum(weights.values())


def answer_roll_call(at: Pos, chances: Chances) -> Choose:
    return Choose(1 + chances.likeliest(at))
