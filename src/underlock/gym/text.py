"""An environment that is played in words."""

import string
from typing import Any, SupportsFloat

import gymnasium
from gymnasium.utils import RecordConstructorArgs

from underlock.core.model.commands import Command, Unknown
from underlock.core.model.events import Events
from underlock.gym.environment import Info, UnderlockEnv
from underlock.gym.text_space import AnyText
from underlock.narration.briefing import describe, happenings
from underlock.narration.rules_page import describe_rules
from underlock.play.shortcuts import Misread, commands_in, refusal_in
from underlock.text import harmless

_USUAL_CHARACTERS = string.ascii_letters + string.digits + string.punctuation + " \n×→"


class TextWrapper(gymnasium.Wrapper[str, str | Command, Any, Any], RecordConstructorArgs):
    """Its observations are `describe`, and its actions are commands or shortcuts, as text."""

    def __init__(self, env: gymnasium.Env[Any, Any]) -> None:
        if not isinstance(env.unwrapped, UnderlockEnv):
            raise TypeError(f"TextWrapper is for Underlock's environments, and not {env.unwrapped}.")
        RecordConstructorArgs.__init__(self)
        gymnasium.Wrapper.__init__(self, env)
        self._game = env.unwrapped
        self.observation_space = AnyText(20_000, charset=_USUAL_CHARACTERS)
        self.action_space = AnyText(200, min_length=0, charset=_USUAL_CHARACTERS)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[str, Info]:
        _, info = self.env.reset(seed=seed, options=options)
        return describe(self._game.view), self._told(info, info["events"]) | {"rules": describe_rules(self._game.rules)}

    def step(self, action: str | Command) -> tuple[str, SupportsFloat, bool, bool, Info]:
        """Each command of a shortcut is a step of the environment within, so its wrappers see them all."""
        if not isinstance(action, str | Command):
            raise TypeError(f'An action of TextWrapper is text, such as "north", and not {action!r}.')
        steps, misread = [], Events()
        try:
            for command in commands_in(action, lambda: self._game.view):
                steps.append(self.env.step(command))
                _, _, ended, cut, info = steps[-1]
                if ended or cut or refusal_in(info["events"]):
                    break
        except Misread as trouble:
            misread = (trouble.refusal,)
        events = (*(event for *_, info in steps for event in info["events"]), *misread)
        # An answer that does nothing must still count towards the limit on steps.
        steps = steps or [self.env.step(Unknown(str(action)))]
        _, _, ended, cut, info = steps[-1]
        reward = sum(float(each[1]) for each in steps)
        return describe(self._game.view), reward, ended, cut, self._told(info, events)

    def _told(self, info: Info, events: Events) -> Info:
        view = self._game.view
        text, commands = harmless(" ".join(happenings(view, events))), tuple(map(str, view.commands))
        return info | self._game.info_of(events) | {"text": text, "commands": commands}
