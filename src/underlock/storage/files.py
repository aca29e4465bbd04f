"""Where things are kept, and writing a file so that it is either whole or as it was."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def data_home() -> Path:
    return _home(config=False)


def config_home() -> Path:
    return _home(config=True)


def _home(config: bool) -> Path:
    if home := os.environ.get("UNDERLOCK_HOME"):
        return Path(os.path.expanduser(home))
    import platformdirs

    return (platformdirs.user_config_path if config else platformdirs.user_data_path)("underlock", appauthor=False)


def write_whole(path: Path, parts: Iterable[bytes], *, durable: bool = False) -> None:
    """Write beside the file, then rename over it. A durable write also survives a power cut."""
    draft = f"{path}.{os.getpid()}.tmp"
    try:
        with open(draft, "wb") as file:
            file.writelines(parts)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(draft, path)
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


def keep(path: Path, data: bytes) -> None:
    """Write a file durably, making its folder if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, [data], durable=True)


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
