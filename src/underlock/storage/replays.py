"""Replay files: a seed and commands, the ruleset or its fingerprint, and the ending that they must come to."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from underlock.core.model.ruleset import Ruleset
from underlock.core.model.view import View
from underlock.storage.files import reason
from underlock.storage.migrations import current_format
from underlock.storage.rulesets import canonical, fingerprint, keep_rules
from underlock.storage.snapshot import Unreadable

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
    format: int = msgspec.field(default_factory=current_format)
    edition: int | None = None  # of the engine
    content: str | None = None  # the ruleset's fingerprint
    pack: str | None = None
    ending: Ending | None = None
    hero: str | None = None
    sentence: int = 0
    rules: Any = msgspec.UNSET  # the ruleset itself, as JSON values, in a replay for sharing


def with_rules_kept(replay: Replay, rules: Ruleset) -> Replay:
    """Store the ruleset and return the replay with its fingerprint.

    If it cannot be stored, embed it in the replay instead.
    """
    try:
        return replace(replay, content=keep_rules(rules))
    except OSError:
        return with_rules_embedded(replay, rules)


def with_rules_embedded(replay: Replay, rules: Ruleset) -> Replay:
    return replace(replay, format=current_format(), content=fingerprint(rules), rules=canonical(rules))


def encode_replay(replay: Replay) -> bytes:
    return msgspec.json.encode(replay) + b"\n"


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"cannot be read: {reason(error)}") from error


def read_replay(path: Path) -> Replay:
    return decode_replay(read_file(path))


def decode_replay(data: bytes) -> Replay:
    if len(data) > MAX_BYTES:
        raise Unreadable("is larger than the limit of 16 MiB")
    try:
        replay = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=Replay)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise Unreadable(f"is not a replay: {error}") from error
    if replay.format > current_format():
        raise Unreadable(f"is from a newer version of Underlock (replay format {replay.format})")
    return replay
