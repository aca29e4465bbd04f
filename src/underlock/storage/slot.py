"""One game's place on disk, held by one program at a time.

The save is replaced after every command. Its last good copy is written less often, but is forced to the disk,
so it is what survives a power cut. A second program that plays the same game gets a slot of its own.
"""

import os
import re
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from msgspec import Struct

from underlock.core.state import State
from underlock.storage.files import data_home, reason, write_whole
from underlock.storage.lock import try_lock
from underlock.storage.relay import Relay
from underlock.storage.snapshot import Run, Unreadable, decode


class Found(Struct):
    saved: tuple[State, Run] | None = None
    trouble: str = ""  # what was wrong, and where it was put
    is_copy: bool = False  # `saved` is the last good copy, not the save


def saves_folder() -> Path:
    return data_home() / "saves"


def _saves(game: str) -> list[Path]:
    """Saves and their copies. A player's own backups among them are left alone."""
    return [path for path in saves_folder().iterdir() if re.fullmatch(rf"{game}(-[0-9]+)?\.(json|good)", path.name)]


def _seed_in(path: Path) -> str | None:
    try:
        return decode(path.read_bytes())[0].world.seed
    except (OSError, Unreadable):
        return None


def saved_games() -> list[str]:
    """The games that have a run in progress, the most recently played first."""
    times = []
    with suppress(OSError):
        for path in _saves("[a-z]+"):
            with suppress(OSError):
                times.append((path.stat().st_mtime_ns, path.stem.partition("-")[0]))
    return list(dict.fromkeys(game for _, game in sorted(times, reverse=True)))


class Slot:
    def __init__(self, game: str, seed: str | None) -> None:
        self._folder = saves_folder()
        self._game = self._name = game
        self._lock: int | None = None
        self._blocked: OSError | None = None
        self.elsewhere = False  # another program is playing this game
        with suppress(OSError):
            self._claim(game, seed)
        self._seen = self._stamp()
        self._relay = Relay(self.path)

    @property
    def path(self) -> Path:
        return self._folder / f"{self._name}.json"

    @property
    def _copy(self) -> Path:
        return self._folder / f"{self._name}.good"

    def _claim(self, game: str, seed: str | None) -> None:
        """Take the first free slot that holds a run, with this seed if one has it, or else the first that is free."""
        self._folder.mkdir(parents=True, exist_ok=True)
        held = sorted({path.stem for path in _saves(game)})
        if seed is not None and len(held) > 1:
            held.sort(key=lambda name: _seed_in(self._folder / f"{name}.json") != seed)
        names = (game if number == 1 else f"{game}-{number}" for number in count(1))
        for name in (name for group in (held, names) for name in group):
            if (lock := try_lock(self._folder / f"{name}.lock")) is not None:
                self._name, self._lock = name, lock
                for draft in self._folder.glob(f"{name}.*.tmp"):  # from a program that was killed
                    draft.unlink()
                return
            self.elsewhere = True

    def other_seeds(self) -> list[str | None]:
        """Those of this game's runs in other slots."""
        try:
            return [_seed_in(path) for path in _saves(self._game) if path.stem != self._name]
        except OSError:
            return []

    def _stamp(self) -> int | None:
        try:
            return self.path.stat().st_mtime_ns
        except OSError:
            return None

    def load(self) -> Found:
        troubles: list[str] = []
        for path, what in ((self.path, "save"), (self._copy, "last good copy")):
            try:
                return Found(decode(path.read_bytes()), " ".join(troubles), is_copy=path != self.path)
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError as error:
                troubles.append(f"The {what} cannot be read ({reason(error)}). {self.set_aside(path)}")
            except Unreadable as error:
                troubles.append(f"The {what} {error}. {self.set_aside(path)}")
        return Found(None, " ".join(troubles))

    def set_aside(self, path: Path) -> str:
        folder = self._folder / "set-aside"
        names = (folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{number}-{path.name}" for number in count(1))
        try:
            folder.mkdir(exist_ok=True)
            target = next(name for name in names if not name.exists())
            path.rename(target)
        except OSError as error:
            self._blocked = error
            return f"It could not be moved, so it stays at {path} and nothing is saved over it."
        self._seen = self._stamp()
        return f"It has been set aside as {target}"

    def _hold(self) -> None:
        """Raises OSError unless this program may write here."""
        if self._blocked:
            raise self._blocked
        if self._lock is None:  # the folder could not be written at first
            self._folder.mkdir(parents=True, exist_ok=True)
            if self._stamp() == self._seen:
                self._lock = try_lock(self._folder / f"{self._name}.lock")
            if self._lock is None:
                raise OSError("another Underlock has this save")

    def write(self, parts: list[bytes]) -> None:
        self._hold()
        try:
            self._relay.write(parts)
        except FileNotFoundError:  # the folder has been removed during play, and the lock with it
            self.release()
            self._seen = None
            self._hold()
            self._relay.write(parts)

    def write_copy(self, parts: list[bytes]) -> None:
        self._hold()
        write_whole(self._copy, parts, durable=True)

    def clear(self) -> None:
        # The copy goes first. The other way round, a kill in between would bring a dead hero back.
        self._hold()
        self._relay.close()
        self._copy.unlink(missing_ok=True)
        self.path.unlink(missing_ok=True)

    def release(self) -> None:
        if self._lock is not None:
            self._relay.close()
            os.close(self._lock)
            self._lock = None
