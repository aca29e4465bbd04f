"""Waiting for a key or a signal without polling. Every call that Windows lacks is in this file."""

import os
import select
import signal
import sys
import termios
import tty
from contextlib import suppress
from types import FrameType
from typing import Any

_ENDINGS = (signal.SIGHUP, signal.SIGTERM, signal.SIGINT, signal.SIGQUIT)
_GRACE = 0.7  # seconds to tidy up in, since writing to a stalled terminal can block for ever


class PosixInput:
    def __init__(self) -> None:
        self.ending: int | None = None  # the signal that asked the program to end
        self.suspended = self.resumed = self.resized = False
        self._found: list[Any] = []  # the terminal's modes before the game took it
        self._ours: list[Any] = []
        self._wake, waker = os.pipe()
        os.set_blocking(self._wake, False)
        os.set_blocking(waker, False)
        signal.set_wakeup_fd(waker, warn_on_full_buffer=False)
        for number in (*_ENDINGS, signal.SIGTSTP, signal.SIGCONT, signal.SIGWINCH):
            signal.signal(number, self._note)

    def _note(self, number: int, frame: FrameType | None) -> None:
        """Handlers only take notes, so that no save and no frame is ever interrupted."""
        if number in _ENDINGS and self.ending is None:
            self.ending = number
            signal.signal(signal.SIGALRM, lambda *_: os._exit(128 + number))
            signal.setitimer(signal.ITIMER_REAL, _GRACE)

    def _hear_signals(self) -> None:
        """The pipe has them in the order in which they came. Python runs their handlers in order of number."""
        with suppress(BlockingIOError):
            for number in os.read(self._wake, 1024):
                self.suspended = number == signal.SIGTSTP or (self.suspended and number != signal.SIGCONT)
                self.resumed |= number == signal.SIGCONT
                self.resized |= number == signal.SIGWINCH

    def await_terminal(self) -> None:
        """In the background, stop until `fg`, rather than be stopped halfway through taking the terminal."""
        self._hear_signals()
        with suppress(OSError):  # it is not the controlling terminal, so there is no background
            while self.ending is None and os.tcgetpgrp(sys.stdin.fileno()) != os.getpgrp():
                self.resumed = False
                # The whole job stops, since a shell sends no SIGCONT to one whose wrapper is still running.
                os.killpg(os.getpgrp(), signal.SIGTTOU)
                self._hear_signals()
                if not self.resumed:  # no shell is left to bring it back
                    raise EOFError
        self.resumed = False

    def prepare(self) -> None:
        """Take keys one at a time, and turn off flow control, since Ctrl-S would freeze the screen unexplained."""
        keyboard = sys.stdin.fileno()
        try:
            modes = termios.tcgetattr(keyboard)
            if modes != self._ours:  # a shell may bring a job back with the job's own modes
                self._found = termios.tcgetattr(keyboard)
            modes[tty.IFLAG] &= ~termios.IXON
            modes[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON)
            modes[tty.CC][termios.VMIN], modes[tty.CC][termios.VTIME] = 1, 0
            termios.tcsetattr(keyboard, termios.TCSANOW, modes)
            self._ours = termios.tcgetattr(keyboard)
        except termios.error as error:
            raise EOFError from error

    def release(self) -> None:
        """Put back the modes that were found.

        Ctrl-Z stops a wrapper such as `uv run` at once, so the shell may have the terminal already. Then setting the
        modes must not stop the game with SIGTTOU, nor undo any that the shell has set for its prompt.
        """
        keyboard = sys.stdin.fileno()
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTTOU])
        with suppress(termios.error):  # the terminal has gone
            if termios.tcgetattr(keyboard) == self._ours:
                termios.tcsetattr(keyboard, termios.TCSANOW, self._found)
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def read(self, timeout: float | None) -> bytes:
        """Read input, or return no bytes on a time-out or a signal. Raises EOFError when the terminal has gone."""
        keyboard = sys.stdin.fileno()
        ready = select.select([keyboard, self._wake], [], [], 0 if self.suspended else timeout)[0]
        if self._wake in ready or self.suspended:
            self._hear_signals()
            return b""
        try:
            data = os.read(keyboard, 65536) if ready else b""
        except BlockingIOError:
            return b""
        except OSError as error:
            raise EOFError from error
        if ready and not data:
            raise EOFError
        return data

    def stop(self) -> None:
        """Hand the terminal to the shell until `fg`, unless that has come already."""
        # The signal waits while it is blocked, and any SIGCONT from now on cancels it, so none can be missed.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTSTP])
        os.kill(os.getpid(), signal.SIGTSTP)
        self._hear_signals()
        signal.signal(signal.SIGTSTP, signal.SIG_DFL if self.suspended else signal.SIG_IGN)
        self.suspended = False
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGTSTP, self._note)
