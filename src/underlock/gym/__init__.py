"""A Gymnasium environment for each game. Importing this registers them, and needs the extra `gym`."""

try:
    import gymnasium
except ImportError as error:
    raise ImportError('underlock.gym needs Gymnasium. Install Underlock with its extra, as in ".[gym]".') from error

from underlock.content.choices import GAMES
from underlock.gym.actions import ACTIONS
from underlock.gym.environment import UnderlockEnv
from underlock.gym.text import TextWrapper
from underlock.play.simulation import MAX_COMMANDS

for _game in GAMES:
    gymnasium.register(
        f"Underlock/{_game.title()}-v0",
        entry_point="underlock.gym:UnderlockEnv",
        max_episode_steps=MAX_COMMANDS,
        kwargs={"game": _game},
    )

__all__ = ["ACTIONS", "TextWrapper", "UnderlockEnv"]
