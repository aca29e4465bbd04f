"""Which run the options ask for."""

from argparse import Namespace

from underlock.content.discover import DESCENT
from underlock.play.lobby import Request


def named_game(options: Namespace) -> str | None:
    """None if the options say nothing of any game. Those that came before the descent still mean the delve."""
    if options.command or options.hero is not None or options.sentence is not None:
        return str(options.command or DESCENT)
    return "delve" if options.new or options.daily or options.seed is not None or options.pack is not None else None


def request_for(game: str, options: Namespace) -> Request:
    return Request(
        game, options.seed, options.daily, options.pack, options.new, options.slot, options.hero, options.sentence
    )
