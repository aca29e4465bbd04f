"""The format of a save: one JSON object with a format number, a ruleset, a run and a checksum."""

import re
import zlib
from collections.abc import Callable, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from underlock.core.engine import restore
from underlock.core.ruleset import Ruleset
from underlock.core.soundness import check_world
from underlock.core.state import State, World
from underlock.storage.relay import shared

Origin = Literal["random", "daily", "chosen", "retry"]

STRETCH = 16  # rooms, or turns of the log, that are encoded together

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


class _LongList:
    """Encodes a list of frozen things again and again. Only the stretches that have changed are done afresh."""

    def __init__(self) -> None:
        self._items: Sequence[object] = ()
        self._parts: list[bytes] = []

    def encode(self, items: Sequence[object]) -> list[bytes]:
        """What goes between the brackets."""
        items, old, parts = tuple(items), self._items, []
        for number, first in enumerate(range(0, len(items), STRETCH)):
            stretch = items[first : first + STRETCH]
            if stretch == old[first : first + STRETCH]:
                parts.append(self._parts[number])
            else:
                parts.append(b"," * bool(number) + msgspec.json.encode(stretch)[1:-1])
        self._items, self._parts = items, parts
        return parts


class Encoder:
    """Encodes the runs of one ruleset. What seldom changes goes first, so that a save begins like the one before."""

    def __init__(self, rules: Ruleset) -> None:
        self._head = b'{"format":%d,"rules":%b,"run":{"world":{"rooms":[' % (
            current_format(),
            msgspec.json.encode(rules),
        )
        self._rooms, self._log = _LongList(), _LongList()
        self._parts: list[bytes] = []
        self._sums = [0]  # before each part, and after the last

    def encode(self, run: Run) -> list[bytes]:
        """The save in parts. One that has not changed is the same object as last time."""
        world, rest = asdict(run.world), asdict(run)
        rooms = self._rooms.encode(world.pop("rooms"))
        log = b"".join(self._log.encode(rest.pop("log")))
        del rest["world"]
        tail = b'],%b,"log":[%b],%b' % (msgspec.json.encode(world)[1:], log, msgspec.json.encode(rest)[1:])
        parts = [self._head, *rooms, tail]
        kept = shared(self._parts, parts)
        del self._sums[kept + 1 :]
        for part in parts[kept:]:
            self._sums.append(zlib.crc32(part, self._sums[-1]))
        self._parts = parts
        return [*parts, b',"checksum":%d}\n' % self._sums[-1]]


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
