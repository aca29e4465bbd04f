"""The set of puzzles.

Each is stored as a whole ruleset with its floor dealt, so no table or generator can change it.
"""

import gzip
import hashlib
from pathlib import Path

import msgspec
from msgspec import Struct

from underlock.content.discover import assets
from underlock.core.model.ruleset import Ruleset
from underlock.storage.rulesets import opened

VERSION = 1  # of the puzzles and of how they are scored. A change to either makes a new version.
SEED = "benchmark"  # a game needs one, but a floor that is dealt already does not depend on it


class Puzzle(Struct, frozen=True):
    number: int
    hearing: str
    grade: int
    format: int  # of saves, whose migrations bring the ruleset up to date
    stored: msgspec.Raw

    def rules(self) -> Ruleset:
        return opened(msgspec.json.decode(self.stored), self.format, None)


class PuzzleSet(Struct, frozen=True):
    version: int
    fingerprint: str
    puzzles: tuple[Puzzle, ...]


def set_file() -> Path:
    return assets() / "benchmark" / f"puzzles-{VERSION}.jsonl.gz"


def read_set() -> PuzzleSet:
    data = gzip.decompress(set_file().read_bytes())
    puzzles = msgspec.json.Decoder(Puzzle).decode_lines(data)
    return PuzzleSet(VERSION, hashlib.sha256(data).hexdigest()[:16], tuple(puzzles))
