"""What there is to reason from on a floor with a census, as whole numbers."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from underlock.core.model.view import View
from underlock.core.puzzle.clue import NOISE, Clue
from underlock.gym.layout import CLUE, GRID_SIDE, MOST_CLUES

_GRID = [(x, y, 0) for y in range(GRID_SIDE) for x in range(GRID_SIDE)]


def mark_numbers(view: View) -> list[int]:
    known, answers, tiles = view.known, dict(view.sheet.answers), view.floor.tiles
    return [number for at in _GRID for number in (at in tiles, known.get(at, -1), answers.get(at, -1))]


def clue_rows(view: View, number_of: Callable[[str], int]) -> list[NDArray[np.int32]]:
    """If there are too many, those that hear only known rooms are left out."""
    clues = view.clues
    if len(clues) > MOST_CLUES:
        shown = view.shown
        clues = tuple(clue for clue in clues if any(room.at not in shown for room in clue.rooms))[:MOST_CLUES]
    return [_row(clue, -1 if clue.source == NOISE else number_of(clue.source)) for clue in clues]


@lru_cache(maxsize=1024)
def _row(clue: Clue, source: int) -> NDArray[np.int32]:
    row = np.zeros(len(CLUE), np.int32)
    facts = (source, *clue.at[:2], clue.counts, clue.totals[0], clue.totals[-1], len(clue.totals))
    row[: len(facts)] = facts
    for room in clue.rooms:
        row[len(facts) + room.at[1] * GRID_SIDE + room.at[0]] = room.weight
    return row
