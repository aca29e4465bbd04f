"""The format of a save: one JSON object with a format number, a ruleset, a run and a checksum."""

import re
import zlib
from collections.abc import Callable
from typing import Any, Literal

import msgspec
from msgspec import Struct

from underlock.core.engine import restore
from underlock.core.ruleset import Ruleset
from underlock.core.soundness import check_world
from underlock.core.state import State, World

Origin = Literal["random", "daily", "chosen", "retry"]

# The first takes a save of format 1, as plain JSON values, to format 2; the next goes on from there.
MIGRATIONS: list[Callable[[dict[str, Any]], dict[str, Any]]] = []


def current_format() -> int:
    return 1 + len(MIGRATIONS)


class Unreadable(Exception):
    """Its message completes the sentence "The file ..."."""


class Ticket(Struct, frozen=True):
    """What is fixed when a run begins."""

    id: str
    origin: Origin
    pack: str | None
    edition: int


class Run(Struct, frozen=True):
    ticket: Ticket
    world: World
    log: list[list[tuple[str, str]]]  # for each turn, its lines as text and tone
    commands: str  # every accepted one, each followed by a comma
    cause: str  # how it ended, if it has


class _Save(Struct):
    rules: Ruleset
    run: Run


class Encoder:
    """Encodes the runs of one ruleset, which is the larger part of a save and never changes."""

    def __init__(self, rules: Ruleset) -> None:
        self._head = b'{"format":%d,"rules":%b,"run":' % (current_format(), msgspec.json.encode(rules))
        self._sum = zlib.crc32(self._head)

    def encode(self, run: Run) -> tuple[bytes, bytes]:
        """The part that stays the same, and the rest."""
        body = msgspec.json.encode(run)
        return self._head, body + b',"checksum":%d}\n' % zlib.crc32(body, self._sum)


def decode(data: bytes) -> tuple[State, Run]:
    """Raises `Unreadable`, and nothing else, for any bytes that are not a sound save."""
    numbered = re.match(rb'\s*\{\s*"format"\s*:\s*([0-9]{1,18})\b', data)
    if numbered and int(numbered[1]) > current_format():
        raise Unreadable(f"is from a newer version of Underlock (save format {int(numbered[1])})")
    body, _, tail = data.rpartition(b',"checksum":')
    if not numbered or not int(numbered[1]) or tail.rstrip() != b"%d}" % zlib.crc32(body):
        raise Unreadable("is damaged")
    try:
        for migrate in MIGRATIONS[int(numbered[1]) - 1 :]:
            data = msgspec.json.encode(migrate(msgspec.json.decode(data)))
        save = msgspec.json.decode(data, type=_Save)
        check_world(save.rules, save.run.world)
        if not re.fullmatch("[0-9a-z-]{1,60}", save.run.ticket.id):  # it names files
            raise ValueError("the run has no proper name")
        return restore(save.rules, save.run.world), save.run
    except (ValueError, LookupError, ArithmeticError, RecursionError, msgspec.DecodeError) as error:
        raise Unreadable("is damaged") from error
