"""Bots in processes of their own. So one that keeps state, hangs or crashes can spoil no game but its own."""

import json
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Generator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from underlock.core.model.state import State
from underlock.core.model.view import View
from underlock.play.benchmark.playing import BrokeDown, Game, play_puzzle
from underlock.play.benchmark.puzzles import Puzzle
from underlock.text import storable

_SECONDS_TO_LOAD = 600  # at the least. A bot may have a model to read before it can answer quickly.
_SECONDS_TO_LEAVE = 5  # for the bot to flush and close what it has open


class Hosted:
    """The process is started when it is needed, and again after it has died."""

    def __init__(self, name: str, timeout: float) -> None:
        self._name, self._timeout = name, timeout
        self._process: subprocess.Popen[bytes] | None = None
        self._starting, self._closed = threading.Lock(), False

    def twin(self) -> "Hosted":
        return Hosted(self._name, self._timeout)

    def load(self) -> str:
        """Returns a fingerprint of the bot's source. Raises `BrokeDown`."""
        with self._starting:
            if self._closed:
                raise BrokeDown("was stopped")
            # With -P, no file in the current folder can stand in for a module of ours. With a session of its own, the
            # process does not get the terminal's Ctrl-C.
            command = [sys.executable, "-P", "-m", "underlock.play.benchmark.host", self._name]
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True)
        try:
            return str(self._exchange(None, max(self._timeout, _SECONDS_TO_LOAD)))
        except BrokeDown:
            self._end()
            raise

    def begin(self, number: int) -> bool:
        if self._process is None:
            self.load()
        # A programmer's bot is not told which puzzle this is. A built-in one that rolls dice is seeded by it.
        return bool(self._exchange(("begin", 0 if ":" in self._name else number), self._timeout))

    def ask(self, shown: View | str, imagined: State | None) -> str:
        return storable(self._exchange(("ask", shown, imagined), self._timeout))

    def _exchange(self, request: object, timeout: float) -> Any:
        if (process := self._process) is None:
            raise BrokeDown("was stopped")
        assert process.stdin and process.stdout
        late, line = threading.Event(), b""

        def give_up() -> None:
            late.set()
            _kill(process)

        alarm = threading.Timer(timeout, give_up)
        alarm.daemon = True
        alarm.start()
        with suppress(OSError, ValueError):  # the pipe is broken, or has been closed by `close`
            if request:
                pickle.dump(request, process.stdin)
                process.stdin.flush()
            line = process.stdout.readline()
        alarm.cancel()
        if late.is_set() or not line.endswith(b"\n"):
            self._end()
            died = f"ended its process, with status {process.returncode}"
            raise BrokeDown(f"gave no answer in {timeout:g} second{'s' * (timeout != 1)}" if late.is_set() else died)
        reply = json.loads(line)
        if "error" in reply:
            raise BrokeDown(storable(reply["error"]))
        return reply["value"]

    def _end(self) -> None:
        process, self._process = self._process, None
        if process:
            _kill(process)
            with suppress(OSError, ValueError), process:  # leaving it closes the pipes and waits
                pass

    def close(self, *, gently: bool = False) -> None:
        with self._starting:
            self._closed = True
        if gently and (process := self._process):
            with suppress(OSError, subprocess.TimeoutExpired):
                process.communicate(pickle.dumps(None), _SECONDS_TO_LEAVE)
        self._end()


def _kill(process: subprocess.Popen[bytes]) -> None:
    """With any processes that it has started, which would hold its pipes open."""
    if process.returncode is None:
        with suppress(OSError):
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)


def play_puzzles(puzzles: Sequence[Puzzle], first: Hosted, jobs: int, as_text: bool) -> Generator[Game, None, None]:
    """Each game as it ends. Every process plays one game at a time, from its start to its end."""
    waiting: SimpleQueue[Puzzle] = SimpleQueue()
    ended: SimpleQueue[Game | Exception] = SimpleQueue()
    stopped = threading.Event()
    for puzzle in puzzles:
        waiting.put(puzzle)

    def work(agent: Hosted) -> None:
        try:
            while not stopped.is_set():
                ended.put(play_puzzle(waiting.get_nowait(), agent, as_text))
        except Empty:
            pass
        except Exception as error:  # a bug of ours, for the main thread to report
            ended.put(error)

    agents, finished = [first, *(first.twin() for _ in puzzles[1:jobs])], False
    try:
        for agent in agents:
            threading.Thread(target=work, args=(agent,), daemon=True).start()
        for _ in puzzles:
            if isinstance(game := _next_from(ended), Exception):
                raise game
            yield game
        finished = True
    finally:
        stopped.set()
        for agent in agents:
            agent.close(gently=finished)


def _next_from(ended: SimpleQueue[Game | Exception]) -> Game | Exception:
    """It wakes now and then, since on Windows Ctrl-C cannot break into a wait."""
    while True:
        with suppress(Empty):
            return ended.get(timeout=0.5)
