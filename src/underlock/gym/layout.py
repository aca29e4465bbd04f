"""The sections of the observation, with the least and the most that each number can be.

A bound is tight where the game fixes it. A number that a pack can make as large as it likes is held only by its type.
"""

from itertools import accumulate
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from underlock.core.model.facts import ChoiceKind, DoorPurpose, Phase
from underlock.core.model.things import Place
from underlock.core.puzzle.facts import Target
from underlock.core.puzzle.grid import Relation
from underlock.core.space import DIRECTIONS

LARGEST = 2**31 - 1
MAP_SIDE = 8  # in rooms
GRID_SIDE = 6  # that of the largest floor with a census
MOST_CLUES = 64
MOST_INSTRUMENTS = 2
TRIES, PUZZLE_SIZE = 10, 110

Bounds = list[tuple[int, int]]


def _up_to(most: int) -> Bounds:
    return [(0, most)]


_FLAG, _COUNT, _SIGNED = _up_to(1), _up_to(LARGEST), [(-LARGEST, LARGEST)]
_NAME = _COUNT_OR_NONE = [(-1, LARGEST)]
_THREAT, _THREAT_OR_NONE, _GRADE, _COLUMN = _up_to(4), [(-1, 4)], _up_to(5), _up_to(GRID_SIDE - 1)

_HERO = _up_to(len(get_args(Phase)) - 1) + _COUNT * 4 + _COUNT_OR_NONE + _COUNT + _SIGNED + _COUNT * 2 + _SIGNED
_HERO += _NAME + _COUNT * 2 + _up_to(len(DIRECTIONS)) + _COUNT
_FOE = _NAME + _THREAT + _FLAG + _COUNT * 2 + _FLAG * 2 + _COUNT * 4 + _COUNT_OR_NONE + _COUNT + _NAME * 4 + _FLAG * 5
_MOVE = _COUNT * 2 + _FLAG + _up_to(3) + _COUNT * 2
_HABIT = _FLAG + _up_to(len(get_args(Relation))) + _up_to(len(get_args(Target)))
_DOOR = _NAME + _COUNT + _up_to(len(get_args(DoorPurpose)) - 1) + _COUNT * 3 + _COUNT_OR_NONE * 3 + _FLAG + _COUNT
ROOM = _up_to(2) + _up_to(3) * len(DIRECTIONS) + _SIGNED + _THREAT_OR_NONE + _THREAT + _up_to(len(get_args(Place)) - 1)
ROOM += _FLAG * 2 + _COUNT + _FLAG + _up_to(3)
CLUE = _NAME + _COLUMN * 2 + _FLAG + _SIGNED * 2 + _COUNT + _SIGNED * GRID_SIDE**2

# An agent is trained on these places, so a new section may only be added at the end.
_LAYOUT = {
    "hero": _HERO,
    "things": _NAME * 18 + (_NAME + _COUNT) * 5 + _NAME * 24,
    "offers": (_FLAG + _SIGNED * 8 + _COUNT * 3) * 2,
    "foe": _FOE + _MOVE * 6,
    "census": (_NAME + _THREAT + _COUNT_OR_NONE + _HABIT) * 4,
    "shop": (_NAME + _COUNT) * 12,
    "choice": _up_to(len(get_args(ChoiceKind))) + _NAME * 17,
    "door": _DOOR + _COUNT_OR_NONE * (6 + 6 + 3 * TRIES + PUZZLE_SIZE),
    "map": ROOM * MAP_SIDE**2,
    "floor": _NAME + _GRADE + _THREAT + _SIGNED * 4 + _COUNT + _FLAG + _COUNT + _COUNT_OR_NONE * 4 + _FLAG * 2,
    "marks": (_FLAG + _THREAT_OR_NONE * 2) * GRID_SIDE**2,
    "clues": CLUE * MOST_CLUES,
    "instruments": (_NAME + _COUNT + _FLAG) * MOST_INSTRUMENTS,
    "moves": _COUNT + (_FLAG * 2 + _COUNT) * 6,
    "ahead": _NAME + (_NAME + _GRADE + _FLAG) * 2,
}
SIZES = {name: len(numbers) for name, numbers in _LAYOUT.items()}
SIZE = sum(SIZES.values())
SECTIONS = {name: slice(end - SIZES[name], end) for name, end in zip(SIZES, accumulate(SIZES.values()), strict=True)}


def bounds() -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    low, high = np.array([pair for numbers in _LAYOUT.values() for pair in numbers], np.int32).T
    return low.copy(), high.copy()
