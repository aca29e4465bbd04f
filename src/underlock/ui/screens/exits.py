"""Where a game's screen can lead. It is handed these, and so need not know the screens that open it."""

from collections.abc import Callable
from typing import NamedTuple


class Exits(NamedTuple):
    title: Callable[[], None]
    again: Callable[[bool], None]  # another run in place of this one, with the same seed if given True
    ending: Callable[[], None]  # for when the game is over
