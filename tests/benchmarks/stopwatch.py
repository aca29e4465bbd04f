"""Timing a full-screen program from outside, on a pseudo-terminal. Linux only, since it reads /proc."""

import os
import select
import sys
import time
from pathlib import Path

from ptyprocess import PtyProcess

QUIET = 0.03  # a frame has ended when nothing more comes for this long


class Subject:
    def __init__(self, argv, home, ready=b"@", cache=None):
        env = {"PATH": os.environ["PATH"], "HOME": str(home), "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        env["COLORFGBG"] = "15;0"  # a known background brings the lamp's glow, which is more to draw
        env |= {"XDG_CACHE_HOME": str(cache)} if cache else {}
        began = time.perf_counter()
        self.process = PtyProcess.spawn([str(word) for word in argv], env=env, dimensions=(24, 80))
        seen = b""
        while ready not in seen:
            seen += self._read(30) or sys.exit(f"{argv[0]} drew nothing")
        self.launch_ms = (time.perf_counter() - began) * 1000

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill(9)
        self.process.wait()
        self.process.fileobj.close()

    def _read(self, seconds):
        fd = self.process.fd
        data = os.read(fd, 65536) if select.select([fd], [], [], seconds)[0] else b""
        if asked := data.count(b"\x1b[6n"):  # answered, as a real terminal would
            os.write(fd, b"\x1b[1;1R" * asked)
        return data

    def drain(self, quiet=0.3):
        while self._read(quiet):
            pass

    def press(self, key, patience=0.5):
        """Milliseconds to the last byte of the frame, and its size."""
        began = ended = time.perf_counter()
        os.write(self.process.fd, key.encode())
        size = 0
        while data := self._read(QUIET if size else patience):
            ended, size = time.perf_counter(), size + len(data)
        return (ended - began) * 1000, size

    def hurry(self, keys):
        """Press without timing."""
        for key in keys:
            os.write(self.process.fd, key.encode())
            self._read(0.2)
        self.drain()

    def megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0]) / 1024

    def idle_cpu_percent(self, seconds=2):
        def nanoseconds():
            return int(Path(f"/proc/{self.process.pid}/schedstat").read_text().split()[0])

        self.drain()
        before = nanoseconds()
        time.sleep(seconds)
        return (nanoseconds() - before) / seconds / 1e7
