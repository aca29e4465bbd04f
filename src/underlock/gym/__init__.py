"""Gymnasium environments for every game but the puzzle. Importing this registers them, and needs the extra `gym`."""

try:
    import gymnasium
except ImportError as error:
    raise ImportError('underlock.gym needs Gymnasium. Install Underlock with its extra, as in ".[gym]".') from error

from underlock.content.games import GAMES
from underlock.content.puzzle import PUZZLE
from underlock.gym.environment import ACTIONS, UnderlockEnv
from underlock.play.simulation import MAX_COMMANDS

# The observation does not hold a hearing, without which a puzzle cannot be solved.
for _game in [game for game in GAMES if game != PUZZLE]:
    gymnasium.register(
        f"Underlock/{_game.title()}-v0",
        entry_point="underlock.gym:UnderlockEnv",
        max_episode_steps=MAX_COMMANDS,
        kwargs={"game": _game},
    )

__all__ = ["ACTIONS", "UnderlockEnv"]
