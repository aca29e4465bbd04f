"""A few hundred bytes kept in the names of empty files, which can still be made on most full disks.

A note stands in for a file that could not be written, and lies beside it as STEM.NUMBER.TEXT.note.
"""

import base64
import os
import zlib
from contextlib import suppress
from pathlib import Path

_PART = 64  # characters in each name, which keeps a path within Windows's limit


def stems(names: list[str]) -> list[str]:
    """The stems of the files that have a note among these names."""
    return sorted({name.partition(".")[0] for name in names if name.endswith(".note")})


def _parts(path: Path) -> list[str]:
    try:
        names = os.listdir(path.parent)
    except OSError:
        return []
    return sorted(name for name in names if name.endswith(".note") and name.startswith(f"{path.stem}."))


def write(path: Path, data: bytes) -> None:
    """Raises OSError."""
    erase(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    text = base64.b32encode(zlib.compress(data)).decode()  # base 32, as some file systems ignore case
    for number, start in enumerate(range(0, len(text), _PART)):
        path.with_name(f"{path.stem}.{number:04}.{text[start : start + _PART]}.note").touch()


def read(path: Path) -> bytes:
    """Empty unless there is a whole note."""
    try:
        return zlib.decompress(base64.b32decode("".join(name.split(".")[-2] for name in _parts(path)), casefold=True))
    except (ValueError, zlib.error):
        return b""


def erase(path: Path) -> None:
    for name in _parts(path):
        with suppress(OSError):
            path.with_name(name).unlink()
