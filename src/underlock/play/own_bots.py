"""A programmer's own bot: loading it, calling it, and saying where it went wrong."""

import importlib
import inspect
import os
import sys
import sysconfig
import traceback
from collections.abc import Callable
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import Any

from underlock.content.choices import NoSuchChoice
from underlock.text import excerpt

# A function of a view, and perhaps of `imagine`, that gives a command or text. Or a class whose instances are such.
Bot = Callable[..., Any]

_LONGEST_ERROR = 300


def load_bot(name: str) -> Bot:
    """`module:function`, from the current folder. The module may also be given as the path of its file."""
    module, _, attribute = name.rpartition(":")
    folder, module = os.path.split(module.removesuffix(".py"))
    sys.path.insert(0, os.path.abspath(folder))
    try:
        bot: Bot = attrgetter(attribute)(importlib.import_module(module))
    except (Exception, SystemExit) as error:
        raise NoSuchChoice(f"The bot {excerpt(name, 80)} cannot be loaded: {what_went_wrong(error)}.") from error
    if not callable(bot):
        raise NoSuchChoice(f"The bot {excerpt(name, 80)} is not a function.")
    return bot


def for_one_game(bot: Bot) -> Bot:
    """A class gives each game an instance of its own, so that nothing is remembered from the last."""
    player: Bot = bot() if isinstance(bot, type) else bot
    return player


def answer_of(bot: Bot, *given: object) -> Any:
    """A bot may be asynchronous, as the clients of many models are."""
    answer = bot(*given)
    return _event_loop().run_until_complete(answer) if inspect.isawaitable(answer) else answer


@cache
def _event_loop() -> Any:
    """One serves every turn, since a client's connections belong to the loop in which they were made."""
    import asyncio  # it is slow to load, and few bots need it

    return asyncio.new_event_loop()


def wants_to_imagine(bot: Bot) -> bool:
    """Whether it has a second parameter. One with a default is the bot's own affair, unless it is named `imagine`."""
    try:
        _, second, *_ = inspect.signature(bot).parameters.values()
    except (TypeError, ValueError):  # it has no second, or it is built in and cannot tell
        return False
    is_positional = second.kind in (second.POSITIONAL_ONLY, second.POSITIONAL_OR_KEYWORD)
    return is_positional and (second.default is second.empty or second.name == "imagine")


def what_went_wrong(error: BaseException) -> str:
    """The error, with the last line of the programmer's own that it passed through."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{type(error).__name__}({error.msg!r}), in {error.filename}, line {error.lineno}"
    ours, libraries = str(Path(__file__).parents[1]) + os.sep, map(sysconfig.get_path, ("stdlib", "purelib"))
    elsewhere = ("<frozen", ours, *libraries)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(elsewhere)]
    place = f", in {frames[-1].filename}, line {frames[-1].lineno}" if frames else ""
    said = repr(error)
    return f"{said[:_LONGEST_ERROR]}{'...' * bool(said[_LONGEST_ERROR:])}{place}"
