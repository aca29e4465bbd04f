"""What the hero met and held in each finished descent or puzzle, and the techniques that it took.

An entry can be worked out from the run's replay, but that is slow, so it is stored.
"""

from pathlib import Path

import msgspec
from msgspec import Struct

from underlock.storage.files import data_home, keep
from underlock.storage.snapshot import FAULTS

FORMAT = 1


class JournalEntry(Struct, frozen=True):
    format: int
    build: list[str]  # the tools and then the relics, at the end
    met: dict[str, list[str]]  # names, for each of: monsters, habits, tools, relics and locks
    slips: list[int]  # for each floor: monsters that were not named rightly, and locks that were not opened within par
    # For each technique, the steps that were found, missed, and given by hints. Entries of release 2 have none.
    techniques: dict[str, tuple[int, int, int]] | None = None


def _path(run: str) -> Path:
    return data_home() / "journal" / f"{run}.json"


def record(run: str, entry: JournalEntry) -> None:
    keep(_path(run), msgspec.json.encode(entry))


def entry_of(run: str) -> JournalEntry | None:
    """None if there is none that can be read."""
    try:
        return msgspec.json.decode(_path(run).read_bytes(), type=JournalEntry)
    except (OSError, *FAULTS):
        return None
