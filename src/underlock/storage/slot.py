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
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from msgspec import Struct

from underlock.core.model.state import State
from underlock.storage.file_lock import try_lock
from underlock.storage.files import Stamp, append, data_home, reason, stamp_of, write_whole
from underlock.storage.snapshot import Run, Unreadable, decode, salvage

# Whether a run that is found on disk can be replaced without losing anything.
Superseded = Callable[[Run], bool]


class Found(Struct):
    saved: tuple[State, Run] | None = None
    trouble: str = ""  # what was wrong, and where it was put
    is_copy: bool = False  # `saved` is the last good copy, not the save
    is_behind: bool = False  # the save is sound, but has lost turns that its copy has


def saves_folder() -> Path:
    return data_home() / "saves"


def slot_name(game: str, number: int) -> str:
    return game if number == 1 else f"{game}-{number}"


def slot_files(game: str = "[a-z]+", ending: str = "json|good") -> list[Path]:
    """Saves and their copies, the most recently written first. A player's own backups among them are left alone."""
    try:
        names = [name for name in os.listdir(saves_folder()) if re.fullmatch(rf"{game}(-[0-9]+)?\.({ending})", name)]
    except OSError:
        return []
    return newest_first([saves_folder() / name for name in names])


def newest_first(paths: list[Path]) -> list[Path]:
    times = {path: stamp.time for path in paths if (stamp := stamp_of(path))}
    return sorted(times, key=lambda path: (-times[path], path.stem))


def slots_in_use(game: str = "[a-z]+") -> list[str]:
    """The names of the slots that have a run, the most recently played first."""
    return list(dict.fromkeys(path.stem for path in slot_files(game)))


def saved_games() -> list[str]:
    """The games that have a run in progress, the most recently played first."""
    return list(dict.fromkeys(name.partition("-")[0] for name in slots_in_use()))


def _run_in(path: Path, loaded: tuple[bytes, Run] | None) -> Run | None:
    """`loaded` is what the file held when it was last read, which saves decoding the same bytes again."""
    try:
        data = path.read_bytes()
        return loaded[1] if loaded and loaded[0] == data else decode(data)[1]
    except (OSError, Unreadable):
        return None


class Slot:
    def __init__(self, game: str) -> None:
        """It holds nothing until `claim` is called."""
        self._folder, self._game = saves_folder(), game
        self._lock: int | None = None
        self._blocked: OSError | None = None
        self._stamps: dict[Path, Stamp | None] = {}  # of the files as this program last wrote them
        self._loaded: dict[Path, tuple[bytes, Run]] = {}  # the sound files that were read, until they are replaced
        self.notices: list[str] = []  # messages that tell the player what was done about changes to the folder
        self._name_as(game)

    def _name_as(self, name: str) -> None:
        self.name = name
        self.path, self._copy, self._lock_path = (self._folder / f"{name}.{end}" for end in ("json", "good", "lock"))

    def claim(self, wanted: Sequence[str] = ()) -> None:
        """Move to the first of these slots that no other program has, or else to the first that is empty."""
        self._blocked, self._stamps = None, {}
        with suppress(OSError):  # each write tries again, and reports it
            self._lock_one_of(wanted)

    def _lock_one_of(self, wanted: Sequence[str]) -> None:
        self.release()
        taken = slots_in_use(self._game)
        empty = (name for number in count(1) if (name := slot_name(self._game, number)) not in taken)
        for name in chain(wanted, empty):
            self._name_as(name)
            self._folder.mkdir(parents=True, exist_ok=True)
            if (lock := try_lock(self._lock_path)) is not None:
                self._lock = lock
                for draft in self._folder.glob(f"{name}.*.tmp"):  # from a program that was killed
                    draft.unlink()
                return

    def is_played_elsewhere(self) -> bool:
        """Whether another program has a slot of this game."""
        for path in slot_files(self._game, "lock"):
            if path != self._lock_path:
                with suppress(OSError):
                    if (lock := try_lock(path)) is None:
                        return True
                    os.close(lock)
        return False

    def load(self) -> Found:
        """The furthest state that can be read. After a power cut, the copy may be ahead of the save."""
        save, trouble = self._read(self.path, "save")
        copy, copy_trouble = self._read(self._copy, "last good copy")
        if save is None:
            return Found(copy, f"{trouble} {copy_trouble}".strip(), is_copy=copy is not None)
        if copy_trouble:  # it is no reason to stop the player, since the save can be read
            self.notices.append(copy_trouble)
        if copy and copy[1].ticket.id == save[1].ticket.id and copy[1].world.turn > save[1].world.turn:
            return Found(copy, trouble, is_copy=True, is_behind=not trouble)
        return Found(save, trouble)

    def _read(self, path: Path, what: str) -> tuple[tuple[State, Run] | None, str]:
        """What can be read of a file, and what is wrong with it."""
        try:
            state, run, is_whole = salvage(data := path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return None, ""
        except OSError as error:
            return None, f"The {what} cannot be read ({reason(error)}). {self._set_aside(path)}"
        except Unreadable as error:
            return None, f"The {what} {error}. {self._set_aside(path)}"
        if is_whole:
            self._loaded[path] = data, run
        # A file that is sound in part stays until the run is written again, since only it has those turns.
        return (state, run), "" if is_whole else f"The {what} is damaged after turn {run.world.turn}."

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
        name = self.name
        self._lock_one_of([name])
        if self.name != name:
            self.notices.append(f"Another Underlock has taken this run's save, so it is now kept in {self.path.name}.")

    def _make_way(self, path: Path, superseded: Superseded) -> None:
        stamp = stamp_of(path)
        if stamp is not None and stamp != self._stamps.get(path):
            run = _run_in(path, self._loaded.pop(path, None))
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
        # The old file is moved only once the new one is written, since it may be all that there is of the run.
        self._stamps[path] = write_whole(
            path, snapshot, durable=copy, when_ready=lambda _: self._make_way(path, superseded)
        )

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
