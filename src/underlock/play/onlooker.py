"""Seeing a dungeon without playing a run of it, as a replay or a program does."""

import os

from underlock.core.model.state import State
from underlock.play.seeds import DAILY
from underlock.storage import sightings
from underlock.storage.saved_runs import runs_with_seed


class Onlooker:
    """Notes what is seen of a daily, or of the dungeon of a saved run. For any other seed it writes nothing."""

    def __init__(self, state: State) -> None:
        seed = state.world.seed
        self._matters = seed.startswith(DAILY) or bool(runs_with_seed(state.rules.game, seed))
        self._name = f"onlooker-{os.urandom(4).hex()}"

    def saw(self, state: State) -> None:
        if self._matters and state.world.turn:
            sightings.record(self._name, state)
