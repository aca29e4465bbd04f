"""Replacing a file atomically, many times, when its first and largest part never changes.

Two working files take turns. The one that is not the file has its tail rewritten, and is then linked and
renamed over the file. That is a fifth of the cost of writing it all, whatever the size of the ruleset.
"""

import os
from contextlib import suppress
from io import FileIO
from pathlib import Path

from underlock.storage.files import write_whole


class Relay:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._target, self._link = str(path), f"{path}.link.tmp"
        self._head = b""
        self._files: list[FileIO] = []  # the spare is first
        self._links = os.name == "posix"  # Windows cannot rename a file that is open

    def write(self, head: bytes, tail: bytes) -> None:
        if self._links:
            try:
                self._swap(head, tail)
                return
            except OSError:
                self.close()
        write_whole(self.path, (head, tail))
        self._links = False  # the plain way works where that did not, so keep to it

    def _swap(self, head: bytes, tail: bytes) -> None:
        if head is not self._head:
            self.close()
            self._head = head
        if len(self._files) < 2:
            self._files.insert(0, FileIO(f"{self._target}.{len(self._files)}.tmp", "x"))
            _write_all(self._files[0], head)
        spare = self._files[0]
        spare.seek(len(head))
        _write_all(spare, tail)
        spare.truncate()
        os.link(spare.name, self._link)
        os.replace(self._link, self._target)
        self._files.reverse()

    def close(self) -> None:
        """Remove the working files. The file itself stays."""
        for name in (self._link, *(file.name for file in self._files)):
            with suppress(OSError):
                os.unlink(name)
        while self._files:
            self._files.pop().close()


def _write_all(file: FileIO, data: bytes) -> None:
    written = file.write(data)
    while written < len(data):  # the next write raises the reason
        written += file.write(data[written:])
