"""The numbered commands of every environment."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from underlock.core.doors.wards import MOST_WARDS, combination_count
from underlock.core.model.commands import (
    AMBUSHES,
    ATTACKS,
    BOSS_AMBUSHES,
    DRINK,
    EXIT,
    FLEE,
    FORCE,
    GO,
    HINT,
    INTERACT,
    LEAVE,
    LOOT,
    Buy,
    Choose,
    Command,
    Drop,
    Listen,
    Sell,
    Take,
    Try,
    Use,
    numbered,
)
from underlock.core.space import COMPASS
from underlock.gym.layout import MOST_INSTRUMENTS

# An agent is trained on these numbers, so a new command may only be added at the end.
ACTIONS: tuple[Command, ...] = (
    *GO.values(),
    *(ambush for direction in COMPASS for ambush in AMBUSHES[direction]),
    *ATTACKS.values(),
    *(LOOT, INTERACT, EXIT, DRINK, FLEE, FORCE, LEAVE, HINT),
    *numbered(Use, 4),
    *numbered(Choose, 5),
    *numbered(Buy, 12),
    *numbered(Sell, 9),
    *numbered(Drop, 9),
    *numbered(Take, 9),
    *numbered(Try, combination_count(MOST_WARDS)),
    *(BOSS_AMBUSHES[direction] for direction in COMPASS),
    Choose(6),
    *(Listen(number, direction) for number in range(1, MOST_INSTRUMENTS + 1) for direction in (None, *COMPASS)),
    *numbered(Choose, 10)[6:],
)
_NUMBERS = {command: number for number, command in enumerate(ACTIONS)}


@lru_cache(maxsize=1024)
def mask_of(commands: tuple[Command, ...]) -> NDArray[np.int8]:
    """The array is shared, so copy it before giving it out."""
    mask = np.zeros(len(ACTIONS), np.int8)
    mask[[_NUMBERS[command] for command in commands if command in _NUMBERS]] = 1
    return mask
