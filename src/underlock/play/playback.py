"""A replay played through beforehand, so that it is shown rightly or not at all."""

import os
from os import PathLike
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from underlock.content.choices import GAMES, NoSuchChoice
from underlock.content.games import read_rules
from underlock.content.reading.report import PackError
from underlock.core.engine import new_game, step
from underlock.core.model.commands import Command, parse_command
from underlock.core.model.events import Events
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.state import State
from underlock.core.model.view import View
from underlock.core.observe import observe
from underlock.core.validation import check_floor
from underlock.narration.story import narrate
from underlock.play.played_game import Entry
from underlock.storage.floors import (
    FIRST_FORMAT_WITH_FLOORS,
    floors_of,
    old_floor,
    old_floors,
    stair_taken,
    with_floors,
)
from underlock.storage.replays import Ending, Replay, decode_replay, read_file, replay_of, with_notes
from underlock.storage.rulesets import find_rules, fingerprint, opened
from underlock.storage.snapshot import FAULTS, Unreadable, decode, is_save
from underlock.text import excerpt, storable


class Playback:
    """Raises `Unreadable` if the replay's rules cannot be found, or it does not fit them.

    Both `rules` and `replay` hold every floor of the run, even if the file held none.
    """

    def __init__(
        self, replay: Replay, pack: str | None = None, path: Path | None = None, rules: Ruleset | None = None
    ) -> None:
        if replay.game not in GAMES:
            raise Unreadable(f"is of an unknown game, {excerpt(replay.game)}")
        self.replay, self.rules = replay, rules or _rules_of(replay, pack, path)
        self.views: list[View] = []
        self.events: list[Events] = []  # that led to each view
        self.log: list[Entry] = []
        try:
            self._play(storable(str(replay.seed)))
        except FAULTS as error:  # only playing shows some faults in what a replay holds
            if replay.rules is not msgspec.UNSET:
                raise Unreadable("has damaged rules or floors" if replay.floors else "has damaged rules") from error
            if replay.floors:
                raise Unreadable("has a damaged floor") from error
            raise
        if replay.ending not in (None, Ending.of(self.views[-1])):
            raise Unreadable("does not fit these rules and content: it ends differently")

    def _play(self, seed: str) -> None:
        for floor in self.replay.floors:
            if floor.seed != seed:
                raise Unreadable('holds the floors of another seed. To have them dealt afresh, take out "floors"')
            check_floor(self.rules, floor)
        is_old = self.replay.format < FIRST_FORMAT_WITH_FLOORS
        self.rules = with_floors(self.rules, (*self.replay.floors, *(old_floors(self.rules, seed) if is_old else ())))
        state, events = new_game(self.rules, seed)
        self._show(state, events)
        for number, text in enumerate(self.replay.commands, 1):
            command = parse_command(text)
            if is_old and (stair := stair_taken(state, command)):
                state = replace(state, rules=with_floors(self.rules, [old_floor(self.rules, seed, *stair)]))
            before, (state, events) = state, step(state, command)
            if state is before:
                raise Unreadable(
                    f"does not fit these rules and content: command {number}, {excerpt(text)}, is not legal"
                )
            self._show(state, events)
        self.last_state, self.replay = state, replace(self.replay, floors=floors_of(self.rules, seed))

    def state_at(self, turn: int) -> State:
        """After this many commands."""
        state, _ = new_game(self.rules, self.replay.seed)
        for command in self.replay.commands[:turn]:
            state, _ = step(state, parse_command(command))
        return state

    def _show(self, state: State, events: Events) -> None:
        self.rules = with_floors(self.rules, [state.dealt])
        self.views.append(observe(state))
        self.events.append(events)
        self.log.append(tuple(narrate(events, self.rules.options)))


def _rules_of(replay: Replay, pack: str | None, path: Path | None) -> Ruleset:
    """The replay's own ruleset, if that is embedded or stored, and otherwise one read from the present content."""
    if replay.rules is not msgspec.UNSET:
        return opened(replay.rules, replay.format, replay.content)
    if replay.content and (kept := find_rules(replay.content, path)):
        return kept
    advice = "If it was played with a pack, give that pack as it was then with --pack"
    try:
        rules = read_rules(
            replay.game, pack or replay.pack, replay.hero, replay.sentence, replay.grade, replay.hearing
        )[0]
    except NoSuchChoice as error:
        raise Unreadable(f"needs other content: {str(error).rstrip('.')}") from error
    except PackError as error:
        raise Unreadable(f"needs content that cannot be read ({error.errors[0]}) {advice}") from error
    # Format 1 kept no ruleset, and its fingerprint was of records that have since changed. Playing it is the check.
    if replay.format > 1 and replay.content not in (None, fingerprint(rules)):
        raise Unreadable(f"was made under other rules or content, which are not stored here. {advice}")
    return rules


def open_run(path: Path, pack: str | None = None) -> Playback:
    """A replay, or a save as far as it has got. Raises `Unreadable`."""
    data = read_file(path)
    if not is_save(data):
        return Playback(decode_replay(data), pack, path)
    if b'"checksum"' not in data and data.rstrip().endswith(b"}}}"):
        raise Unreadable("is a dumped state, which has no commands. In Python, load_state opens it")
    state, run = decode(data)
    rules, commands = with_floors(state.rules, run.floors), run.commands.split(",")[:-1]
    replay = replay_of(rules, run.world.seed, commands, run.ticket.pack, Ending.of(observe(state)))
    return Playback(with_notes(replay, run.notes), rules=rules)


class RecordedRun(Struct, frozen=True):
    rules: Ruleset  # with the run's floors, which are used for its seed alone
    seed: str
    commands: tuple[Command, ...]


def read_run(path: str | PathLike[str], pack: str | PathLike[str] | None = None) -> RecordedRun:
    """A replay or a save. Raises ValueError if it cannot be read, or does not play as it says.

    `pack` is needed only for a replay that has lost its rules, and whose pack has moved.
    """
    try:
        playback = open_run(Path(path), None if pack is None else os.fspath(pack))
    except Unreadable as error:
        raise ValueError(f"{path} {error}.") from error
    replay = playback.replay
    return RecordedRun(playback.rules, str(replay.seed), tuple(map(parse_command, replay.commands)))
