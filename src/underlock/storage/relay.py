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

from msgspec import Struct

from underlock.storage.files import write_whole


def shared(old: Sequence[bytes], new: Sequence[bytes]) -> int:
    """How many parts at the start are the very same."""
    return [*map(is_, old, new), False].index(False)


class _Working(Struct):
    file: FileIO
    parts: Sequence[bytes] = ()  # what it holds


class Relay:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._target, self._link = str(path), f"{path}.link.tmp"
        self._working: list[_Working] = []  # the spare is first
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
        if self._working and not shared(self._working[-1].parts, parts):
            self.close()
        if len(self._working) < 2:
            self._working.insert(0, _Working(FileIO(f"{self._target}.{len(self._working)}.tmp", "x")))
        spare = self._working[0]
        kept = shared(spare.parts, parts)
        spare.file.seek(sum(map(len, parts[:kept])))
        _write_all(spare.file, b"".join(parts[kept:]))
        spare.parts = parts
        spare.file.truncate()
        os.link(spare.file.name, self._link)
        os.replace(self._link, self._target)
        self._working.reverse()

    def close(self) -> None:
        """Remove the working files. The file itself stays."""
        for name in (self._link, *(working.file.name for working in self._working)):
            with suppress(OSError):
                os.unlink(name)
        while self._working:
            self._working.pop().file.close()


def _write_all(file: FileIO, data: bytes) -> None:
    written = file.write(data)
    while written < len(data):  # the next write raises the reason
        written += file.write(data[written:])
