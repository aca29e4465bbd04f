"""The format of a save: a snapshot of the whole run on one line, and then a line for each turn since.

Lines are only ever added, so a copy that is made at any moment is a valid save of some turn.
"""

import re
import zlib
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from underlock.core.engine import restore, step
from underlock.core.model.commands import parse_command
from underlock.core.model.level import Dealt
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.state import State, World
from underlock.core.puzzle.technique import Technique
from underlock.core.space import Pos
from underlock.core.stored import Stored
from underlock.core.validation import check_floor, check_rules, check_world
from underlock.storage.floors import (
    FIRST_FORMAT_WITH_FLOORS,
    Floors,
    floors_of,
    old_floor,
    old_floors,
    stair_taken,
    with_floors,
    without_floors,
)
from underlock.storage.migrations import current_format, migrated
from underlock.text import excerpt

Origin = Literal["random", "daily", "chosen", "retry", "review", "first"]  # the last is a hearing's first puzzle
StoredLog = list[list[tuple[str, str]]]  # for each turn, its lines as text and tone

# What a file that has been tampered with can raise, on its way to being a game.
FAULTS = (ValueError, LookupError, ArithmeticError, TypeError, AttributeError, RecursionError, msgspec.DecodeError)
_SEAL = b',"checksum":'


class Unreadable(Exception):
    """Its message completes the sentence "The file ..."."""


class Ticket(Stored, frozen=True):
    """What is settled when a run begins. Only the origin can change later, to a retry."""

    id: str
    origin: Origin
    pack: str | None


Threat = Annotated[int, msgspec.Meta(ge=0, le=4)]
Milliseconds = Annotated[int, msgspec.Meta(ge=0, le=10**15)]


class Notes(Stored, frozen=True):
    """What the player has added to a run, apart from its commands."""

    depth: int = 0  # the floor that the marks are on
    marks: tuple[tuple[Pos, Threat], ...] = ()
    hints: int = 0
    doubts: tuple[tuple[Pos, tuple[Threat, ...]], ...] = ()  # marks that allow several threats
    # While the player is supposing: each room marked since then, with the threats that its mark allowed before.
    supposed: tuple[tuple[Pos, tuple[Threat, ...]], ...] | None = None
    hinted: tuple[Pos, ...] = ()  # the rooms of this floor for which a hint has been counted
    hinted_before: tuple[tuple[int, Pos], ...] = ()  # those of earlier floors, each with its depth
    # These two are of the whole run, and are kept for the review.
    taught: tuple[tuple[int, Pos, Technique], ...] = ()  # each hint's depth and room, and the technique that it named
    cleared: tuple[tuple[int, Pos], ...] = ()  # the rooms that were marked clear when they were entered or called

    @property
    def every_hinted(self) -> tuple[tuple[int, Pos], ...]:
        return *self.hinted_before, *((self.depth, at) for at in self.hinted)


class Run(Stored, frozen=True):
    ticket: Ticket
    world: World
    log: StoredLog
    commands: str  # every accepted one, each followed by a comma
    cause: str  # how it ended, if it has
    notes: Notes = Notes()
    floors: Floors = ()  # those dealt so far, and any ahead that it has from an earlier run of the same dungeon
    milliseconds: Milliseconds = 0  # spent playing. Only a puzzle is timed.


class Save(Stored, frozen=True):
    format: int
    rules: Ruleset
    run: Run
    checksum: int


class JournalLine(Stored, frozen=True):
    """What has happened since the line before."""

    command: str = ""
    log: StoredLog = msgspec.field(default_factory=list)
    cause: str = ""
    notes: Notes | None = None  # if they have changed
    floor: Dealt | None = None  # if the command took a stair
    milliseconds: Milliseconds = 0  # in all
    checksum: int = 0


def _sealed(body: bytes, before: int = 0) -> tuple[bytes, int]:
    checksum = zlib.crc32(body, before)
    return b"%b%b%d}\n" % (body, _SEAL, checksum), checksum


class Encoder:
    """Encodes the runs of one ruleset. Each line's checksum goes on from the last, so none can be lost from between."""

    def __init__(self, rules: Ruleset) -> None:
        self._head = b'{"format":%d,"rules":%b,"run":' % (current_format(), msgspec.json.encode(without_floors(rules)))

    def snapshot(self, run: Run) -> tuple[bytes, int]:
        """The line, and its checksum."""
        return _sealed(self._head + msgspec.json.encode(run))

    @staticmethod
    def journal(line: JournalLine, before: int) -> tuple[bytes, int]:
        return _sealed(msgspec.json.encode(line)[:-1], before)


def is_save(data: bytes) -> bool:
    """Whether the data begins as a save does. The rest is not checked."""
    return re.match(rb'\s*\{\s*"format"\s*:\s*[0-9]+\s*,\s*"rules"', data) is not None


def decode(data: bytes) -> tuple[State, Run]:
    """Raises `Unreadable`, and nothing else, for any bytes that are not a valid save."""
    state, run, is_whole = salvage(data)
    if not is_whole:
        raise Unreadable("is damaged")
    return state, run


def salvage(data: bytes) -> tuple[State, Run, bool]:
    """The run up to the first damaged line, and whether there is none. Raises `Unreadable` for a bad snapshot."""
    numbered = re.match(rb'\s*\{\s*"format"\s*:\s*([0-9]{1,18})\b', data)
    if numbered and int(numbered[1]) > current_format():
        raise Unreadable(f"is from a newer version of Underlock (save format {int(numbered[1])})")
    body, _, rest = data.partition(_SEAL)
    seal, _, journal = rest.partition(b"\n")
    checksum = zlib.crc32(body)
    if not numbered or not int(numbered[1]) or seal.rstrip() != b"%d}" % checksum:
        raise Unreadable("is damaged")
    try:
        save = msgspec.json.decode(migrated(body + _SEAL + seal, int(numbered[1])), type=Save)
        is_old = int(numbered[1]) < FIRST_FORMAT_WITH_FLOORS
        return _played_on(*_opened(save, is_old), journal, checksum, is_old)
    except FAULTS as error:
        unknown = re.search("unknown field `(.{1,40}?)`", str(error))
        raise Unreadable(
            f"is damaged (it has an unknown field, {excerpt(unknown[1])})" if unknown else "is damaged"
        ) from error


def _opened(save: Save, is_old: bool) -> tuple[State, Run]:
    rules, run, world = save.rules, save.run, save.run.world
    if not re.fullmatch("[0-9a-z-]{1,60}", run.ticket.id):  # the id is used in file names
        raise ValueError("the run has no proper name")
    if any(floor.seed != world.seed for floor in run.floors):
        raise ValueError("a floor is of another run")
    if is_old and world.route:
        check_rules(rules)
        run = replace(run, floors=old_floors(rules, world.seed, world.route))
    check_world(with_floors(rules, run.floors), world)
    return restore(with_floors(rules, (floor for floor in run.floors if floor.depth > world.depth)), world), run


def _played_on(state: State, run: Run, journal: bytes, checksum: int, is_old: bool) -> tuple[State, Run, bool]:
    log, commands, cause, notes = list(run.log), [run.commands], run.cause, run.notes
    pinned, is_whole, played = with_floors(state.rules, run.floors), True, run.milliseconds
    # A last line with no end was cut short as it was written, so its turn was never shown as saved.
    for text in filter(None, map(bytes.strip, journal.split(b"\n")[:-1])):
        try:
            state, line = _after_line(state, text, checksum, is_old)
        except FAULTS:
            is_whole = False
            break
        commands.append(line.command and f"{line.command},")
        log += line.log
        played = max(played, line.milliseconds)
        pinned = with_floors(pinned, [state.dealt])
        checksum, cause, notes = line.checksum, line.cause or cause, line.notes or notes
    floors = tuple(sorted(floors_of(pinned, state.world.seed), key=lambda floor: floor.depth))
    return state, Run(run.ticket, state.world, log, "".join(commands), cause, notes, floors, played), is_whole


def _after_line(before: State, text: bytes, checksum: int, is_old: bool) -> tuple[State, JournalLine]:
    line = msgspec.json.decode(text, type=JournalLine)
    if line.checksum != zlib.crc32(text.rpartition(_SEAL)[0], checksum):
        raise ValueError("the line does not follow from the one before")
    if not line.command:
        return before, line
    command, rules, seed, floor = parse_command(line.command), before.rules, before.world.seed, line.floor
    if stair := stair_taken(before, command):
        floor = old_floor(rules, seed, *stair) if is_old else floor
        if not floor or (floor.seed, floor.depth, floor.stage) != (seed, *stair):
            raise ValueError("the line lacks its floor")
        check_floor(rules, floor)
        return replace(step(replace(before, rules=with_floors(rules, [floor])), command)[0], rules=rules), line
    state, _ = step(before, command)
    if state is before:
        raise ValueError("the command is not legal")
    return state, line
