"""The program on a real pseudo-terminal, with an emulator to read its screen."""

import os
import re
import sys
import time

import pexpect
import pyte
import pytest

from support.command_line import PROGRAM

KEYS = {
    "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
    "enter": "\r", "escape": "\x1b", "space": " ", "pgup": "\x1b[5~", "end": "\x1b[F",
}  # fmt: skip
PATIENCE = 30  # seconds; only a failing test waits this long


class Terminal:
    def __init__(self, *arguments, size=(80, 24), env=None, program=PROGRAM):
        if sys.platform == "win32":
            pytest.skip("It needs a POSIX terminal.")
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        argv = [*program, *map(str, arguments)]
        self.child = pexpect.spawn(argv[0], argv[1:], dimensions=size[::-1], env=os.environ | (env or {}))
        self.child.delaybeforesend = None
        self.child.ptyproc.delayafterclose = self.child.ptyproc.delayafterterminate = 0.01

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.child.isalive():
            self.child.kill(9)
            self.child.wait()
        self.child.close()

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)).rstrip() for row in rows)

    def read(self, seconds):
        """Returns whether anything came."""
        try:
            data = self.child.read_nonblocking(1 << 16, seconds)
        except (pexpect.TIMEOUT, pexpect.EOF):
            return False
        self.raw += data
        self._stream.feed(data)
        return True

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"It never happened. The screen:\n{self.text}"
            if not self.read(0.02):
                time.sleep(0.002)
        return self

    def see(self, pattern):
        return self.until(lambda: re.search(pattern, self.text))

    def ready(self):
        return self.until(lambda: "q quit" in self.text and "Down to floor" not in self.text)

    def settle(self):
        while self.read(0.15):
            pass
        return self

    def send(self, data):
        self.child.send(data)
        return self

    def press(self, *keys):
        for key in keys:
            self.send(KEYS.get(key, key))
            if key == "escape":  # it is told from a sequence by the silence after it
                self.settle()
            if hasattr(key, "awaited"):
                self.see(key.awaited).settle()
            while self.read(0):
                pass
        return self

    def type(self, keys):
        """Press many keys at a script's pace. An idle key before each third alike keeps them from seeming held."""
        for last, before, key in zip([None, None, *keys], [None, *keys], keys, strict=False):
            self.press(*(["\x1b[15~"] if last == before == key else []), key)
        return self

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.child.setwinsize(height, width)
        return self

    def ended(self):
        """Its exit status."""
        self.until(lambda: not self.child.isalive())
        while self.read(0):
            pass
        assert b"Traceback" not in self.raw
        return self.child.exitstatus

    def restored(self):
        """Back on the first screen, with a cursor, echo and line editing, and with no bracketed paste or mouse."""
        import termios  # Windows has none

        undone = all(
            self.raw.rfind(undo) > self.raw.rfind(do)
            for do, undo in ((b"[?1049h", b"[?1049l"), (b"[?25l", b"[?25h"), (b"[?2004h", b"[?2004l"))
        )
        undone &= self.raw.rfind(b"[?1000l") >= self.raw.rfind(b"[?1000h")
        cooked = termios.ECHO | termios.ICANON
        return undone and termios.tcgetattr(self.child.child_fd)[3] & cooked == cooked
