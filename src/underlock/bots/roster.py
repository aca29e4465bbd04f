"""The built-in bots by name, for whichever game they are given."""

from collections.abc import Callable
from functools import cache

from underlock.bots.descent.player import DescentBot
from underlock.bots.descent.style import DESCENT_STYLES
from underlock.bots.player import Bot
from underlock.bots.style import STYLES
from underlock.core.model.commands import Command
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.view import View
from underlock.text import listed

BOT_NAMES = tuple(STYLES | DESCENT_STYLES)


def bots_for(rules: Ruleset) -> tuple[str, ...]:
    return tuple(DESCENT_STYLES if rules.options.builds else STYLES)


def make_bot(name: str, seed: str | int) -> Callable[[View], Command]:
    """A built-in bot, as a function from a view to a command. It copes when another command is played than its own."""
    if name not in BOT_NAMES:
        raise ValueError(f"There is no bot called {name!r}. The bots are {listed(BOT_NAMES)}.")

    @cache
    def player(reasons: bool) -> Bot | DescentBot:
        if name not in (DESCENT_STYLES if reasons else STYLES):
            raise ValueError(f"The bot {name} does not play this game.")
        return DescentBot(name, str(seed)) if reasons else Bot(name, str(seed))

    return lambda view: player(view.stats.options.builds is not None).choose(view)
