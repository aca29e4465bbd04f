"""One game's place on disk, held by one program at a time.

The save gains a line after every command. Its last good copy is written less often, but is forced to the disk, so it
is what survives a power cut. A second program that plays the same game gets a slot of its own.

Backup and sync tools may change the folder at any time. So every write goes by name, and first checks that the file
and the lock are still the ones that this program left. A file that is not, and that holds turns which the new one
would not, is set aside.
"""

import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from msgspec import Struct

from underlock.core.model.state import State
from underlock.storage.file_lock import try_lock
from underlock.storage.files import Stamp, append, data_home, reason, stamp_of, write_whole
from underlock.storage.snapshot import Run, Unreadable, decode

# Whether a run that is found on disk can be replaced without losing anything.
Superseded = Callable[[Run], bool]


class Found(Struct):
    saved: tuple[State, Run] | None = None
    trouble: str = ""  # what was wrong, and where it was put
    is_copy: bool = False  # `saved` is the last good copy, not the save


def saves_folder() -> Path:
    return data_home() / "saves"


def _saves(game: str) -> list[Path]:
    """Saves and their copies. A player's own backups among them are left alone."""
    return [path for path in saves_folder().iterdir() if re.fullmatch(rf"{game}(-[0-9]+)?\.(json|good)", path.name)]


def _run_in(path: Path) -> Run | None:
    try:
        return decode(path.read_bytes())[1]
    except (OSError, Unreadable):
        return None


def _seed_in(path: Path) -> str | None:
    run = _run_in(path)
    return run.world.seed if run else None


def saved_games() -> list[str]:
    """The games that have a run in progress, the most recently played first."""
    times = []
    with suppress(OSError):
        for path in _saves("[a-z]+"):
            with suppress(OSError):
                times.append((path.stat().st_mtime_ns, path.stem.partition("-")[0]))
    return list(dict.fromkeys(game for _, game in sorted(times, reverse=True)))


class Slot:
    def __init__(self, game: str, seed: str | None, number: int | None = None, *, empty: bool = False) -> None:
        self._folder, self._game = saves_folder(), game
        self._lock: int | None = None
        self._blocked: OSError | None = None
        self._stamps: dict[Path, Stamp | None] = {}  # of the files as this program last wrote them
        self.elsewhere = False  # another program is playing this game
        self.notices: list[str] = []  # messages that tell the player what was done about changes to the folder
        self._name_as(game)
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            held = sorted({path.stem for path in _saves(game)})
            if seed is not None and len(held) > 1:
                held.sort(key=lambda name: _seed_in(self._folder / f"{name}.json") != seed)
            self._claim([] if empty else [self._numbered(number)] if number else held)

    def _numbered(self, number: int) -> str:
        return self._game if number == 1 else f"{self._game}-{number}"

    def _name_as(self, name: str) -> None:
        self.path, self._copy, self._lock_path = (self._folder / f"{name}.{end}" for end in ("json", "good", "lock"))

    @property
    def number(self) -> int:
        return int(self.path.stem.partition("-")[2] or 1)

    def _claim(self, wanted: list[str]) -> None:
        """Take the first of these slots that no other program has, or else the first that is empty."""
        taken = {path.stem for path in _saves(self._game)}
        empty = (name for name in map(self._numbered, count(1)) if name not in taken)
        for name in chain(wanted, empty):
            if (lock := try_lock(self._folder / f"{name}.lock")) is not None:
                self._lock = lock
                self._name_as(name)
                for draft in self._folder.glob(f"{name}.*.tmp"):  # from a program that was killed
                    draft.unlink()
                return
            self.elsewhere = True

    def other_seeds(self) -> list[str | None]:
        """The seeds of this game's runs in other slots."""
        try:
            return [_seed_in(path) for path in _saves(self._game) if path.stem != self.path.stem]
        except OSError:
            return []

    def load(self) -> Found:
        troubles: list[str] = []
        for path, what in ((self.path, "save"), (self._copy, "last good copy")):
            try:
                stamp, saved = stamp_of(path), decode(path.read_bytes())
                self._stamps[path] = stamp
                return Found(saved, " ".join(troubles), is_copy=path != self.path)
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError as error:
                troubles.append(f"The {what} cannot be read ({reason(error)}). {self._set_aside(path)}")
            except Unreadable as error:
                troubles.append(f"The {what} {error}. {self._set_aside(path)}")
        return Found(None, " ".join(troubles))

    def set_aside(self) -> str:
        """Move the save and its copy out of the way. Returns a sentence that says where the better of them is."""
        sentences = [self._set_aside(path) for path in (self._copy, self.path) if os.path.exists(path)]
        return sentences[-1] if sentences else ""

    def _set_aside(self, path: Path) -> str:
        try:
            return self._move_aside(path)
        except OSError as error:
            self._blocked = error
            return f"It could not be moved, so it stays at {path} and nothing is saved over it."

    def _move_aside(self, path: Path) -> str:
        folder = self._folder / "set-aside"
        names = (folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{number}-{path.name}" for number in count(1))
        folder.mkdir(exist_ok=True)
        target = next(name for name in names if not name.exists())
        path.rename(target)
        return f"It has been set aside as {target}"

    def _hold(self) -> None:
        """Raises OSError unless this program may write here."""
        if self._blocked:
            raise self._blocked
        if self._lock is not None:
            with suppress(OSError):
                if os.path.samestat(os.fstat(self._lock), os.stat(self._lock_path)):
                    return
        # The lock's file has gone or been replaced, so another program may have come in.
        self.release()
        self._folder.mkdir(parents=True, exist_ok=True)
        name = self.path.stem
        self._claim([name])
        if self.path.stem != name:
            self.notices.append(f"Another Underlock has taken this run's save, so it is now kept in {self.path.name}.")

    def _make_way(self, path: Path, superseded: Superseded) -> None:
        stamp = stamp_of(path)
        if stamp is not None and stamp != self._stamps.get(path):
            run = _run_in(path)
            if run is None or not superseded(run):
                what = "was damaged" if run is None else "held other turns than these"
                self.notices.append(f"The file {path.name} {what}. {self._move_aside(path)}")

    def append(self, line: bytes) -> bool:
        """Add to the save. Returns False if the file is not as it was left, and so needs a whole snapshot."""
        self._hold()
        self._stamps[self.path] = stamp = append(self.path, line, self._stamps.get(self.path))
        return stamp is not None

    def write(self, snapshot: bytes, superseded: Superseded, *, copy: bool = False) -> None:
        """Replace the save or, with `copy`, its last good copy."""
        self._hold()
        path = self._copy if copy else self.path
        self._make_way(path, superseded)
        self._stamps[path] = write_whole(path, snapshot, durable=copy)

    def clear(self, superseded: Superseded) -> None:
        self._hold()
        # The copy goes first. The other way round, a kill in between would bring a dead hero back.
        for path in (self._copy, self.path):
            self._make_way(path, superseded)
            path.unlink(missing_ok=True)

    def release(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None
