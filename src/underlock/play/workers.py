"""A built-in bot's games, shared among all the cores."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import islice

from underlock.core.model.ruleset import Ruleset
from underlock.play.simulation import Result, play_game

_BATCH = 4  # games that a worker is given at once
_rules: Ruleset


def _start(rules: Ruleset) -> None:
    global _rules
    _rules = rules
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends the workers
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A worker whose parent was killed would otherwise wait for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(bot: str, seeds: list[str]) -> list[Result]:
    return [play_game(_rules, bot, seed) for seed in seeds]


@contextmanager
def _signals_put_off() -> Iterator[None]:
    """Ctrl-C raised inside the pool's own code can leave one of its locks held, and then it never shuts down."""
    arrived: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, _: arrived.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if arrived:
            signal.raise_signal(arrived[0])


def play_games(rules: Ruleset, bot: str, seeds: Iterator[str]) -> Generator[Result, None, None]:
    """In the order of the seeds. Only a few batches are handed out ahead, so stopping early is quick."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else min(60, os.cpu_count() or 1)
    with ProcessPoolExecutor(cores, initializer=_start, initargs=(rules,)) as pool:
        waiting: deque[Future[list[Result]]] = deque()
        while True:
            with _signals_put_off():
                while len(waiting) < cores + 2 and (batch := list(islice(seeds, _BATCH))):
                    waiting.append(pool.submit(_work, bot, batch))
                if not waiting:
                    return
                results = waiting.popleft().result()
            yield from results
