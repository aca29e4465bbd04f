"""Waiting for a key or a signal without polling. Every call that Windows lacks is in this file."""

import os
import select
import signal
import sys
import termios
from contextlib import suppress
from types import FrameType

_ENDINGS = (signal.SIGHUP, signal.SIGTERM, signal.SIGINT, signal.SIGQUIT)
_GRACE = 0.7  # seconds to tidy up in, since writing to a stalled terminal can block for ever


class PosixInput:
    def __init__(self) -> None:
        self.ending: int | None = None  # the signal that asked the program to end
        self.suspended = self.resumed = self.resized = False
        self._wake, waker = os.pipe()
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
        self.suspended |= number == signal.SIGTSTP
        self.resumed |= number == signal.SIGCONT
        self.resized |= number == signal.SIGWINCH

    def await_terminal(self) -> None:
        """In the background, stop until `fg`, rather than be stopped halfway through taking the terminal."""
        with suppress(OSError):  # it is not the controlling terminal, so there is no background
            while self.ending is None and os.tcgetpgrp(sys.stdin.fileno()) != os.getpgrp():
                self.resumed = False
                os.kill(os.getpid(), signal.SIGTTOU)
                if not self.resumed:  # no shell is left to bring it back
                    raise EOFError
        self.suspended = self.resumed = False

    def prepare(self) -> None:
        """Turn off flow control, since Ctrl-S would freeze the screen with no explanation.

        Leaving cbreak mode undoes this.
        """
        with suppress(termios.error):
            modes = termios.tcgetattr(sys.stdin.fileno())
            modes[0] &= ~termios.IXON
            termios.tcsetattr(sys.stdin.fileno(), termios.TCSANOW, modes)

    def read(self, timeout: float | None) -> bytes:
        """Read input, or return no bytes on a time-out or a signal. Raises EOFError when the terminal has gone."""
        keyboard = sys.stdin.fileno()
        ready = select.select([keyboard, self._wake], [], [], timeout)[0]
        if self._wake in ready:
            os.read(self._wake, 1024)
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
        """Hand the terminal to the shell until `fg`."""
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(os.getpid(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, self._note)
