"""The process in which a bot runs. It reads pickled requests, and answers each with a line of JSON."""

import hashlib
import json
import os
import pickle
import signal
import sys
import threading
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO

from underlock.bots.roster import make_bot
from underlock.content.choices import NoSuchChoice
from underlock.core.imagining.imagine import imagine
from underlock.core.model.commands import Command
from underlock.play.own_bots import Bot, answer_of, for_one_game, load_bot, wants_to_imagine, what_went_wrong


def serve(name: str) -> None:
    requests, replies = _take_the_pipes()

    def reply(**fields: object) -> None:
        replies.write(json.dumps(fields).encode() + b"\n")
        replies.flush()

    try:
        own = load_bot(name) if ":" in name else None
    except NoSuchChoice as error:
        reply(error=str(error))
        return
    reply(value=_source_of(name) if own else "")
    bot: Bot
    while request := requests.get():
        try:
            match request:
                case "begin", number:
                    bot = for_one_game(own) if own else make_bot(name, number)
                    reply(value=wants_to_imagine(bot))
                case "ask", shown, imagined:
                    answer = answer_of(bot, shown, partial(imagine, imagined)) if imagined else answer_of(bot, shown)
                    if isinstance(answer, Command | str):
                        reply(value=str(answer))
                    else:
                        reply(error=f"returned {repr(answer)[:60]}, which is neither a command nor text")
        except BaseException as error:
            reply(error=f"raised {what_went_wrong(error)}")


def _take_the_pipes() -> tuple[SimpleQueue[Any], BinaryIO]:
    """Whatever the bot prints then goes to standard error, even from another language, and it reads nothing."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends this process
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    return requests, outgoing


def _listen(incoming: BinaryIO, requests: SimpleQueue[Any]) -> None:
    """This has its own thread so that a bot that is still thinking does not outlive a parent that was killed."""
    try:
        while request := pickle.load(incoming):
            requests.put(request)
    except (EOFError, pickle.UnpicklingError):
        os._exit(1)
    requests.put(None)


def _source_of(name: str) -> str:
    """A fingerprint of the bot's own module, by which a file of results knows whether it has been edited."""
    module = sys.modules.get(os.path.basename(name.rpartition(":")[0].removesuffix(".py")))
    path = Path(getattr(module, "__file__", None) or "")
    return hashlib.sha256(path.read_bytes()).hexdigest()[:16] if path.is_file() else ""


if __name__ == "__main__":
    serve(sys.argv[1])
