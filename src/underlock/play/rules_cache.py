"""The built-in rules, kept as they were last read, since reading the tables would be a third of a launch.

A file is a seal and then the rules. The seal is a digest of those rules and of all that they were made from, so a file
that is damaged or out of date is passed over and written again.
"""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from underlock.content.discover import assets
from underlock.content.games import read_rules
from underlock.content.reading.report import Problem
from underlock.core.model.ruleset import Ruleset
from underlock.storage.files import cache_home, write_whole
from underlock.version import __version__

_PACKAGE = Path(__file__).parent.parent


def read_cached_rules(
    game: str, pack: str | None, hero: str | None, sentence: int, grade: int | None, hearing: str | None
) -> tuple[Ruleset, tuple[Problem, ...]]:
    """What `read_rules` gives. A pack is always read afresh."""
    choices = hero, sentence, grade, hearing
    if pack is not None:
        return read_rules(game, pack, *choices)
    asked = ascii((game, *choices)).encode()
    path, origin = cache_home() / f"rules-{sha256(asked).hexdigest()[:16]}", asked + _sources()
    with suppress(OSError, msgspec.DecodeError):
        seal, _, body = path.read_bytes().partition(b"\n")
        if seal == _seal(origin, body):
            return msgspec.json.decode(body, type=Ruleset), ()
    rules, warnings = read_rules(game, None, *choices)
    if not warnings:  # or they would be given only once
        body = msgspec.json.encode(rules)
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, _seal(origin, body) + b"\n" + body)
    return rules, warnings


def _seal(origin: bytes, body: bytes) -> bytes:
    return sha256(origin + body).hexdigest().encode()


def _sources() -> bytes:
    """A digest of the tables and of the code that reads them. In a checkout, either can change within a version."""
    digest = sha256(__version__.encode())
    paths = [str(path) for path in _PACKAGE.glob("*.py")]
    for root in (assets(), _PACKAGE / "content", _PACKAGE / "core"):
        for folder, folders, names in os.walk(root):
            folders[:] = [name for name in folders if name != "__pycache__"]
            paths += [f"{folder}/{name}" for name in names if not name.startswith(".")]
    for path in sorted(paths):
        with suppress(OSError), open(path, "rb", buffering=0) as file:
            digest.update(os.fsencode(path) + b"\0" + file.read() + b"\0")
    return digest.digest()
