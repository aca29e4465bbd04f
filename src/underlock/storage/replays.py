"""Replay files: a seed and commands, with enough beside them to tell if they would play on wrongly."""

import zlib
from pathlib import Path

import msgspec
from msgspec import Struct

from underlock.core.ruleset import Ruleset
from underlock.core.view import View
from underlock.storage.files import reason
from underlock.storage.snapshot import Unreadable

FORMAT = 1
MAX_BYTES = 16 << 20


class Ending(Struct, frozen=True):
    phase: str
    level: int
    hp: int
    score: int

    @staticmethod
    def of(view: View) -> "Ending":
        return Ending(view.phase, view.hero.level, view.hero.hp, view.hero.score)


class Replay(Struct, frozen=True):
    game: str
    seed: str | int
    commands: list[str]
    format: int = FORMAT
    edition: int | None = None  # of the engine
    content: str | None = None  # the ruleset's fingerprint
    pack: str | None = None
    ending: Ending | None = None


def fingerprint(rules: Ruleset) -> str:
    return f"{zlib.crc32(msgspec.json.encode(rules)):08x}"


def encode_replay(replay: Replay) -> bytes:
    return msgspec.json.encode(replay) + b"\n"


def read_replay(path: Path) -> Replay:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"cannot be read: {reason(error)}") from error
    return decode_replay(data)


def decode_replay(data: bytes) -> Replay:
    if len(data) > MAX_BYTES:
        raise Unreadable("is larger than the limit of 16 MiB")
    try:
        replay = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=Replay)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise Unreadable(f"is not a replay: {error}") from error
    if replay.format > FORMAT:
        raise Unreadable(f"is from a newer version of Underlock (replay format {replay.format})")
    return replay
