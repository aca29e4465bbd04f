"""A state as text, for a program to keep. It has the shape of a save, so that the same migrations serve both."""

import json

import msgspec

from underlock.core.engine import restore
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.state import State, World
from underlock.core.stored import Stored
from underlock.core.validation import check_world
from underlock.storage.floors import Floors, with_floors, without_floors
from underlock.storage.migrations import current_format, migrated
from underlock.storage.rulesets import canonical
from underlock.storage.snapshot import FAULTS
from underlock.text import harmless


class DumpedRun(Stored, frozen=True):
    world: World
    floors: Floors = ()  # those that the game's rules came with, if they are from `read_run`


class Dump(Stored, frozen=True):
    format: int
    rules: Ruleset
    run: DumpedRun


def dump_state(state: State) -> str:
    """Versioned JSON that holds the whole game, with its rules and all that is hidden. Equal states give equal text."""
    run = DumpedRun(state.world, tuple([floor for floor in state.rules.dealt if floor.seed is not None]))
    return json.dumps(canonical(Dump(current_format(), without_floors(state.rules), run)), separators=(",", ":"))


def load_state(text: str | bytes) -> State:
    """Open what `dump_state` gave, in this release or an earlier one. Raises ValueError for anything else."""
    try:
        values = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
        if not isinstance(values, dict) or not {"format", "rules", "run"} <= values.keys():
            raise ValueError('it lacks "format", "rules" or "run"')
        stored_format = values["format"]
        if stored_format > current_format():
            raise ValueError(f"it is from a newer version of Underlock (format {stored_format})")
        if "checksum" in values:
            raise ValueError("it is a save, which read_run opens")
        dump = msgspec.json.decode(migrated(msgspec.json.encode(values), max(2, stored_format)), type=Dump)
        rules = with_floors(dump.rules, dump.run.floors)
        check_world(rules, dump.run.world)
        return restore(rules, dump.run.world)
    except FAULTS as error:
        raise ValueError(f"This is not a state that can be opened: {harmless(str(error))[:200]}") from error
