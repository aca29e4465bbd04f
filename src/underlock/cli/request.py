"""Which run the options ask for."""

from argparse import Namespace

from underlock.content.choices import GAMES, PUZZLE
from underlock.content.discover import DESCENT
from underlock.play.request import Request
from underlock.storage.slot import saved_games


def last_game() -> str | None:
    """The game that a bare `underlock` resumes."""
    return next((game for game in saved_games() if game in GAMES), None)


def named_game(options: Namespace) -> str | None:
    """None if the options ask for no run. Without a game's name, they mean the last game or else the descent."""
    if options.command:
        return str(options.command)
    if options.hero is not None or options.sentence is not None:  # no other game has these
        return DESCENT
    if options.grade is not None or options.hearing is not None:
        return PUZZLE
    if options.new or options.daily or (options.seed, options.pack, options.slot) != (None,) * 3:
        return last_game() or DESCENT
    return None


def request_for(game: str, options: Namespace) -> Request:
    return Request(
        game,
        options.seed,
        options.daily,
        options.pack,
        options.new,
        options.slot,
        options.hero,
        options.sentence,
        grade=options.grade,
        hearing=options.hearing,
        file=options.file,
    )
