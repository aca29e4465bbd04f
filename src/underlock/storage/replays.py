"""Replay files: a seed and commands, the floors, the ruleset or its fingerprint, and the ending to come to."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from underlock.core.engine import EDITION
from underlock.core.model.ruleset import FairRecipe, Ruleset
from underlock.core.model.view import View
from underlock.core.puzzle.technique import Technique
from underlock.core.space import Pos
from underlock.core.stored import Stored
from underlock.storage.files import reason
from underlock.storage.floors import FIRST_FORMAT_WITH_FLOORS, Floors, floors_of, without_floors
from underlock.storage.migrations import current_format, migrated
from underlock.storage.rulesets import canonical, fingerprint, keep_rules
from underlock.storage.snapshot import FAULTS, Notes, Unreadable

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
    edition: int | None = EDITION  # of the engine that wrote it
    content: str | None = None  # the ruleset's fingerprint
    pack: str | None = None
    ending: Ending | None = None
    hero: str | None = None
    sentence: int = 0
    grade: int | None = None
    hearing: str | None = None
    hinted: tuple[tuple[int, Pos], ...] = ()  # the depth and the room of each hint, which the review does not praise
    taught: tuple[tuple[int, Pos, Technique], ...] = ()  # the same, with the technique that each hint named
    cleared: tuple[tuple[int, Pos], ...] = ()  # the rooms that were marked clear when they were entered or called
    floors: Floors = ()  # as they were dealt. Any that is missing is dealt afresh.
    rules: Any = msgspec.UNSET  # the ruleset itself, as JSON values, in a replay for sharing


class _RunOfFloors(Stored, frozen=True):
    floors: Floors


class _FileOfFloors(Stored, frozen=True):
    """A replay's floors in the shape of a save, so that the same migrations serve both."""

    format: int
    run: _RunOfFloors


def replay_of(
    rules: Ruleset, seed: str, commands: Sequence[str], pack: str | None = None, ending: Ending | None = None
) -> Replay:
    """A replay with the floors that `rules` holds for this seed. `with_rules_kept` adds the ruleset's fingerprint."""
    stage, grade, hearing = rules.stages[0], None, None
    is_drawn = bool(without_floors(rules).dealt)  # then the pack has settled both
    if rules.game == "puzzle" and not is_drawn and isinstance(stage, FairRecipe) and stage.hearing:
        grade, hearing = stage.grade, stage.hearing.name
    return Replay(
        rules.game,
        seed,
        list(commands),
        pack=pack,
        ending=ending,
        hero=rules.hero.name if rules.hero else None,
        sentence=rules.sentence,
        grade=grade,
        hearing=hearing,
        floors=floors_of(rules, seed),
    )


def with_notes(replay: Replay, notes: Notes) -> Replay:
    """With what the review needs to know of the player's hints and marks."""
    return replace(replay, hinted=notes.every_hinted, taught=notes.taught, cleared=notes.cleared)


def with_rules_kept(replay: Replay, rules: Ruleset) -> Replay:
    """Store the ruleset and return the replay with its fingerprint.

    If it cannot be stored, embed it in the replay instead.
    """
    try:
        return replace(replay, content=keep_rules(rules))
    except OSError:
        return with_rules_embedded(replay, rules)


def with_rules_embedded(replay: Replay, rules: Ruleset) -> Replay:
    values = canonical(without_floors(rules))
    return replace(replay, format=current_format(), edition=EDITION, content=fingerprint(rules), rules=values)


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
        values = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=dict)
        floors = values.pop("floors", None)
        replay = msgspec.convert(values, Replay)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise Unreadable(f"is not a replay: {error}") from error
    if replay.format > current_format():
        raise Unreadable(f"is from a newer version of Underlock (replay format {replay.format})")
    if replay.edition is not None and not 1 <= replay.edition <= EDITION:
        raise Unreadable(f"was made under other rules (edition {replay.edition}; these are edition {EDITION})")
    return replay if floors is None else replace(replay, floors=_opened_floors(floors, replay.format))


def _opened_floors(values: Any, stored_format: int) -> Floors:
    try:
        data = msgspec.json.encode({"format": stored_format, "run": {"floors": values}})
        data = migrated(data, max(FIRST_FORMAT_WITH_FLOORS, stored_format))
        return msgspec.json.decode(data, type=_FileOfFloors).run.floors
    except FAULTS as error:
        raise Unreadable("has a damaged floor") from error
