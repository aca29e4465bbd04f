"""Where things are kept, and writing a file so that it is either whole or as it was."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

_WAITS = (0.005, 0.02, 0.05, 0.1, 0.2)  # seconds


def data_home() -> Path:
    return _home(config=False)


def config_home() -> Path:
    return _home(config=True)


def _home(config: bool) -> Path:
    if home := os.environ.get("UNDERLOCK_HOME"):
        return Path(os.path.expanduser(home))
    import platformdirs

    return (platformdirs.user_config_path if config else platformdirs.user_data_path)("underlock", appauthor=False)


# Enough to tell whether anything else has replaced a file or written to it.
Stamp = tuple[int, int, int, int]


def stamp_of(file: Path | int) -> Stamp | None:
    """None if there is no such file."""
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_nlink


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
        file.flush()
        stamp = stamp_of(file.fileno())
    # It may have been replaced while it was open.
    return stamp if stamp == stamp_of(path) else None


def write_whole(path: Path, data: bytes, *, durable: bool = False) -> Stamp | None:
    """Write beside the file, then rename over it. A durable write also survives a power cut."""
    draft = f"{path}.{os.getpid()}.tmp"
    try:
        with open(draft, "wb") as file:
            file.write(data)
            file.flush()
            if durable:
                _force_to_disk(file.fileno())
        stamp = stamp_of(Path(draft))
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
