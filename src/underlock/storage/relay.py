"""Replacing a file atomically, many times, when it mostly begins as it did before.

Two working files take turns. The one that is not the file is rewritten from the first part that differs, and is then
linked and renamed over the file. That is a fifth of the cost of writing it all.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from io import FileIO
from operator import is_
from pathlib import Path

from underlock.storage.files import write_whole


def shared(old: Sequence[bytes], new: Sequence[bytes]) -> int:
    """How many parts at the start are the very same."""
    return [*map(is_, old, new), False].index(False)


class Relay:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._target, self._link = str(path), f"{path}.link.tmp"
        self._files: list[FileIO] = []  # the spare is first
        self._held: dict[FileIO, Sequence[bytes]] = {}
        self._links = os.name == "posix"  # Windows cannot rename a file that is open

    def write(self, parts: Sequence[bytes]) -> None:
        if self._links:
            try:
                self._swap(parts)
                return
            except OSError:
                self.close()
        write_whole(self.path, parts)
        self._links = False  # the plain way works where that did not, so keep to it

    def _swap(self, parts: Sequence[bytes]) -> None:
        # Another run begins in fresh files, since the last one's may since have been set aside.
        if self._files and not shared(self._held.get(self._files[-1], ()), parts):
            self.close()
        if len(self._files) < 2:
            self._files.insert(0, FileIO(f"{self._target}.{len(self._files)}.tmp", "x"))
        spare = self._files[0]
        kept = shared(self._held.get(spare, ()), parts)
        spare.seek(sum(map(len, parts[:kept])))
        _write_all(spare, b"".join(parts[kept:]))
        self._held[spare] = parts
        spare.truncate()
        os.link(spare.name, self._link)
        os.replace(self._link, self._target)
        self._files.reverse()

    def close(self) -> None:
        """Remove the working files. The file itself stays."""
        for name in (self._link, *(file.name for file in self._files)):
            with suppress(OSError):
                os.unlink(name)
        self._held.clear()
        while self._files:
            self._files.pop().close()


def _write_all(file: FileIO, data: bytes) -> None:
    written = file.write(data)
    while written < len(data):  # the next write raises the reason
        written += file.write(data[written:])
