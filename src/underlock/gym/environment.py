"""A game as a Gymnasium environment."""

from functools import lru_cache
from os import PathLike
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from underlock.content.games import load_rules
from underlock.core.doors.wards import MOST_WARDS, combination_count
from underlock.core.engine import new_game, step
from underlock.core.model.commands import (
    AMBUSHES,
    ATTACKS,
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
    Sell,
    Take,
    Try,
    Use,
    numbered,
)
from underlock.core.model.ruleset import FairRecipe, Ruleset
from underlock.core.observe import observe
from underlock.core.space import COMPASS
from underlock.gym.observer import LARGEST, Observer
from underlock.testing.game import Game
from underlock.text import listed

_USUAL_TRIES = 120
# An agent is trained on these numbers, so a new command may only be added to a new version of the environments.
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
    *numbered(Try, _USUAL_TRIES),
)
# A lock of four wards has more combinations than that, so an environment that has one goes on past the usual list.
_ALL_ACTIONS = (*ACTIONS, *numbered(Try, combination_count(MOST_WARDS))[_USUAL_TRIES:])
_NUMBERS = {command: number for number, command in enumerate(_ALL_ACTIONS)}


def _actions_for(rules: Ruleset) -> tuple[Command, ...]:
    wards = max([stage.wards for stage in rules.stages if isinstance(stage, FairRecipe)], default=0)
    return _ALL_ACTIONS if combination_count(wards) > _USUAL_TRIES else ACTIONS


@lru_cache(maxsize=1024)
def _mask(commands: tuple[Command, ...], size: int) -> NDArray[np.int8]:
    mask = np.zeros(len(_ALL_ACTIONS), np.int8)
    mask[[_NUMBERS[command] for command in commands if command in _NUMBERS]] = 1
    return mask[:size]


class UnderlockEnv(gymnasium.Env[NDArray[np.int32], np.int64]):
    """The reward is the points gained. An action that is not legal changes nothing."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 (it is Gymnasium's to declare)

    def __init__(
        self,
        game: str = "descent",
        pack: str | PathLike[str] | None = None,
        hero: str | None = None,
        sentence: int = 0,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f'The only render mode is "ansi", not {render_mode!r}.')
        self.render_mode = render_mode
        self._game = game
        self._options: dict[str, Any] = {"pack": pack, "hero": hero, "sentence": sentence}
        self._playing = self._options  # those of this episode
        self._rules = load_rules(game, **self._options)
        self._observer = Observer(self._rules)
        self.sections = self._observer.sections
        self.actions = _actions_for(self._rules)
        self.action_space = spaces.Discrete(len(self.actions))
        self.observation_space = spaces.Box(self._observer.lowest(), LARGEST, (self._observer.size,), np.int32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int32], dict[str, Any]]:
        """With a seed, the game is the one that `new_game` gives for it. The options hold for this episode alone."""
        self._choose(options or {})
        super().reset(seed=seed)
        self._state, self._events = new_game(
            self._rules, int(self.np_random.integers(1 << 62)) if seed is None else seed
        )
        return self._seen()

    def _choose(self, options: dict[str, Any]) -> None:
        if unknown := [name for name in options if name not in self._options]:
            raise ValueError(f"{unknown[0]!r} is not an option of reset. They are {listed(list(self._options))}.")
        if (wanted := self._options | options) != self._playing:
            rules = load_rules(self._game, **wanted)
            if len(_actions_for(rules)) > len(self.actions):
                raise ValueError("A floor with four wards needs more actions. Give this pack to gymnasium.make.")
            self._rules, self._playing, self._observer = rules, wanted, Observer(rules)

    def step(self, action: np.int64) -> tuple[NDArray[np.int32], float, bool, bool, dict[str, Any]]:
        if not 0 <= action < len(self.actions):
            raise ValueError(f"{action} is not an action. They go from 0 to {len(self.actions) - 1}.")
        score = self.view.hero.score
        self._state, self._events = step(self._state, self.actions[action])
        observation, info = self._seen()
        return observation, float(self.view.hero.score - score), self.view.over, False, info

    def _seen(self) -> tuple[NDArray[np.int32], dict[str, Any]]:
        self.view = observe(self._state)
        mask = _mask(self.view.commands, len(self.actions))
        return self._observer.array_of(self.view), {"action_mask": mask.copy()}

    def render(self) -> Any:
        """The full screen, as text."""
        return Game(self._state, self._events).screen() if self.render_mode else None
