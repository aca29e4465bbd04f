"""A game as a Gymnasium environment."""

import os
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from underlock.content.games import load_rules
from underlock.core.engine import new_game, step
from underlock.core.model.commands import HINT, Command
from underlock.core.model.events import Events
from underlock.core.observe import observe
from underlock.gym.actions import ACTIONS, mask_of
from underlock.gym.layout import SECTIONS, bounds
from underlock.gym.observer import Observer
from underlock.narration.briefing import refusal_text
from underlock.play.series import file_name, write_replay
from underlock.play.shortcuts import refusal_in
from underlock.testing.game import Game
from underlock.text import listed

Observation = NDArray[np.int32]
Info = dict[str, Any]


class UnderlockEnv(gymnasium.Env[Observation, np.int64 | Command]):
    """The reward is the points gained. An action that is not legal changes nothing."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 (it is Gymnasium's to declare)

    def __init__(
        self,
        game: str = "descent",
        pack: str | PathLike[str] | None = None,
        hero: str | None = None,
        sentence: int = 0,
        render_mode: str | None = None,
        grade: int | None = None,
        hearing: str | None = None,
        record: str | PathLike[str] | None = None,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f'The only render mode is "ansi", not {render_mode!r}.')
        self.render_mode = render_mode
        self._game = game
        self._options: Info = {"pack": pack, "hero": hero, "sentence": sentence, "grade": grade, "hearing": hearing}
        self._playing = self._options  # those of this episode
        self.rules = load_rules(game, **self._options)
        self._observer = Observer(self.rules)
        self.sections = dict(SECTIONS)
        self.action_space: spaces.Space[Any] = spaces.Discrete(len(ACTIONS))
        self.observation_space = spaces.Box(*bounds(), dtype=np.int32)
        self._seed: str | None = None
        self._played: list[Command] = []
        self._folder, self._is_recorded = None if record is None else Path(record), True
        if self._folder:
            self._folder.mkdir(parents=True, exist_ok=True)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """With a seed, the game is the one that `new_game` gives for it. The options hold for this episode alone."""
        self._record()
        self._choose(options or {})
        super().reset(seed=seed)
        self._seed = str(int(self.np_random.integers(1 << 62)) if seed is None else seed)
        self._state, self._events = new_game(self.rules, self._seed)
        self._played = []
        self.view = observe(self._state)
        return self._observer.array_of(self.view), self.info_of(self._events)

    def _choose(self, options: Info) -> None:
        if unknown := [name for name in options if name not in self._options]:
            raise ValueError(f"{unknown[0]!r} is not an option of reset. They are {listed(list(self._options))}.")
        if (wanted := self._options | options) != self._playing:
            rules = load_rules(self._game, **wanted)
            self.rules, self._playing, self._observer = rules, wanted, Observer(rules)

    def step(self, action: np.int64 | Command) -> tuple[Observation, float, bool, bool, Info]:
        if isinstance(action, str):
            raise ValueError(f"An action is a number. To play {action[:40]!r} as text, use underlock.gym.TextWrapper.")
        if not isinstance(action, Command) and not 0 <= action < len(ACTIONS):
            raise ValueError(f"{action} is not an action. They go from 0 to {len(ACTIONS) - 1}.")
        command, score = action if isinstance(action, Command) else ACTIONS[action], self.view.hero.score
        state, self._events = step(self._state, command)
        if state is not self._state:
            self._state, self.view, self._is_recorded = state, observe(state), False
            self._played.append(command)
            if self.view.over:
                self._record()
        reward = float(self.view.hero.score - score)
        return self._observer.array_of(self.view), reward, self.view.over, False, self.info_of(self._events)

    def info_of(self, events: Events) -> Info:
        view, refusal = self.view, refusal_in(events)
        return {
            "action_mask": mask_of(view.commands).copy(),
            "events": events,
            "refusal": refusal_text(refusal, view) if refusal else None,
            "outcome": view.phase if view.over else None,
            "is_success": view.phase == "won" and (not self.rules.options.counts_guesses or self._is_clean()),
        }

    def _is_clean(self) -> bool:
        sheet = self.view.sheet
        return sheet.called and not (sheet.slips or sheet.guesses or HINT in self._played)

    def save_replay(self, path: str | PathLike[str]) -> None:
        """Write the episode so far, for `underlock replay` and `read_run`."""
        if self._seed is None:
            raise gymnasium.error.ResetNeeded("There is no episode to save before the first reset.")
        write_replay(Path(path), self.rules, self._seed, list(map(str, self._played)))

    def _record(self) -> None:
        if self._folder is None or self._is_recorded:
            return
        for number in count(1):
            path = self._folder / file_name(self._game, str(self._seed), str(number))
            try:
                # Making the file claims its name, since other environments may be recording to the same folder.
                os.close(os.open(path, os.O_CREAT | os.O_EXCL))
            except FileExistsError:
                continue
            self.save_replay(path)
            self._is_recorded = True
            return

    def close(self) -> None:
        self._record()

    def render(self) -> Any:
        """The full screen, as text."""
        return Game(self._state, self._events).screen() if self.render_mode else None
