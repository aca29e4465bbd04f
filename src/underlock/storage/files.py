"""Where things are kept, and writing a file so that it is either whole or as it was."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_WAITS = (0.005, 0.02, 0.05, 0.1, 0.2)  # seconds


def data_home() -> Path:
    return _home(config=False)


def config_home() -> Path:
    return _home(config=True)


def cache_home() -> Path:
    """For what can be made again, and so may be deleted at any time."""
    if os.environ.get("UNDERLOCK_HOME"):
        return data_home() / "cache"
    import platformdirs

    return platformdirs.user_cache_path("underlock", appauthor=False)


def _home(config: bool) -> Path:
    if home := os.environ.get("UNDERLOCK_HOME"):
        return Path(os.path.expanduser(home))
    import platformdirs

    return (platformdirs.user_config_path if config else platformdirs.user_data_path)("underlock", appauthor=False)


class Stamp(NamedTuple):
    """Enough to tell whether anything else has replaced a file or written to it."""

    inode: int
    size: int
    time: int
    links: int


def stamp_of(file: Path | int) -> Stamp | None:
    """None if there is no such file."""
    try:
        status = os.stat(file)
    except OSError:
        return None
    return Stamp(status.st_ino, status.st_size, status.st_mtime_ns, status.st_nlink)


def append(path: Path, data: bytes, expected: Stamp | None) -> Stamp | None:
    """Add to a file if it is as it was left, and return its new stamp. Otherwise return None."""
    try:
        file = open(os.open(path, os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)), "ab")  # noqa: SIM115
    except FileNotFoundError:
        return None
    with file:
        if stamp_of(file.fileno()) != expected:
            return None
        file.write(data)
    # Windows may not set a file's time until it is closed, so the stamp is taken afterwards.
    stamp = stamp_of(path)
    # The file may have been replaced or written to while it was open.
    if stamp and expected and stamp == expected._replace(size=expected.size + len(data), time=stamp.time):
        return stamp
    return None


def write_whole(
    path: Path, data: bytes, *, durable: bool = False, when_ready: Callable[[str], object] | None = None
) -> Stamp | None:
    """Write beside the file, then rename over it. A durable write also survives a power cut.

    `when_ready` is given the path of the finished draft, before the old file is replaced.
    """
    draft = f"{path}.{os.getpid()}.tmp"
    try:
        with open(draft, "wb") as file:
            file.write(data)
            file.flush()
            if durable:
                _force_to_disk(file.fileno())
        stamp = stamp_of(Path(draft))
        if when_ready:
            when_ready(draft)
        _replace(draft, path)
    except BaseException:
        with suppress(OSError):
            os.unlink(draft)
        raise
    if durable:
        # The rename is itself a write, to the folder. Windows cannot open one, and needs no such step.
        with suppress(OSError):
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
    return stamp


def _force_to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # there fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # some file systems cannot
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _replace(draft: str, path: Path) -> None:
    """Rename the draft over the file, retrying on Windows.

    Windows refuses while another program has the file open, as virus scanners and backup tools briefly do.
    """
    for wait in _WAITS if sys.platform == "win32" else ():
        with suppress(PermissionError):
            return os.replace(draft, path)
        time.sleep(wait)
    return os.replace(draft, path)


def keep(path: Path, data: bytes) -> None:
    """Write a file durably, making its folder if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, data, durable=True)


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
