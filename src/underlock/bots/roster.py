"""The built-in bots by name, for whichever game they are given."""

from collections.abc import Callable
from functools import cache
from typing import Literal

from underlock.bots.delve.player import DelveBot
from underlock.bots.delve.style import DELVE_STYLES
from underlock.bots.descent.player import DescentBot
from underlock.bots.descent.style import DESCENT_STYLES
from underlock.bots.puzzle import PUZZLE_STYLES, PuzzleBot
from underlock.core.dice import stream
from underlock.core.model.commands import Command
from underlock.core.model.ruleset import Options, Ruleset
from underlock.core.model.view import View
from underlock.text import listed

Player = Callable[[View], Command]
Family = Literal["delve", "descent", "puzzle"]

_NAMES: dict[Family, tuple[str, ...]] = {
    "delve": (*DELVE_STYLES, "random"),
    "descent": (*DESCENT_STYLES, "random"),
    "puzzle": (*PUZZLE_STYLES, "random"),
}
BOT_NAMES = tuple(dict.fromkeys(name for names in _NAMES.values() for name in names))


def _family(options: Options) -> Family:
    """The delve's bots also play the classic games."""
    if options.builds:
        return "descent"
    return "puzzle" if options.has_pencil and not options.has_fights else "delve"


def bots_for(rules: Ruleset) -> tuple[str, ...]:
    return _NAMES[_family(rules.options)]


def make_bot(name: str, seed: str | int) -> Player:
    """A built-in bot, as a function from a view to a command. It copes when another command is played than its own."""
    if name not in BOT_NAMES:
        raise ValueError(f"There is no bot called {name!r}. The bots are {listed(BOT_NAMES)}.")

    @cache
    def player(family: Family) -> Player:
        if name not in _NAMES[family]:
            raise ValueError(f"The bot {name} does not play this game.")
        if name == "random":
            dice = stream(str(seed), "bot")
            return lambda view: dice.pick(view.commands)
        if family == "puzzle":
            return PuzzleBot(PUZZLE_STYLES[name]).choose
        if family == "descent":
            return DescentBot(DESCENT_STYLES[name], str(seed)).choose
        return DelveBot(DELVE_STYLES[name], str(seed)).choose

    return lambda view: player(_family(view.stats.options))(view)
