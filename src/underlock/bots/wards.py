"""Naming rooms that cannot be entered: on the wards' dials, and in the roll call."""

from itertools import product
from math import prod

from underlock.bots.odds import THREATS, Chances
from underlock.core.doors.mechanism import options_done
from underlock.core.doors.wards import option_for, wards_of
from underlock.core.model.commands import Choose, Try
from underlock.core.model.view import DoorView
from underlock.core.space import Pos


def combinations(door: DoorView, chances: Chances) -> list[tuple[Try, float]]:
    """The settings of the dials that may still be right, each with its chance, and the likeliest first."""
    wards, done = wards_of(door), options_done(door.tries)
    weights = {
        option: prod(chances[at][threat] for at, threat in zip(wards, threats, strict=True))
        for threats in product(THREATS, repeat=len(wards))
        if (option := option_for(threats)) not in done
    }
    total = sum(weights.values())
    return sorted(
        ((Try(option), weight / total) for option, weight in weights.items() if weight), key=lambda pair: -pair[1]
    )


def answer_roll_call(at: Pos, chances: Chances) -> Choose:
    return Choose(1 + chances.likeliest(at))
