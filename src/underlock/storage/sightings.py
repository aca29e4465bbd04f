"""How far a dungeon has been seen outside its ranked run: in a retry, in a replay, or by a program.

Each viewer has one small file, in a folder for the game and seed.
"""

import hashlib
import os
from collections.abc import Container
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from underlock.core.model.state import State
from underlock.core.space import Pos
from underlock.storage.files import data_home, write_whole
from underlock.storage.snapshot import FAULTS


class Sighting(Struct, frozen=True):
    pack: str | None
    depth: int
    turn: int
    rooms: list[Pos]  # those that have been seen on that floor
    tries: list[tuple[int, int]]  # each door of that floor with each option that was tried on it
    variant: str = ""


def variant_of(state: State) -> str:
    """What tells apart the puzzles that one seed can give. It is empty for any other game."""
    floor = state.world.floor
    return "" if state.rules.options.has_fights or not floor.grade else f"{floor.hearing} {floor.grade}"


def _sighting(state: State, pack: str | None) -> Sighting:
    world = state.world
    uncovered = world.phase in ("won", "dead")  # the end screen shows the whole floor
    rooms = [room.at for room in world.rooms if room.visited or uncovered]
    tries = [(number, attempt.option) for number, door in enumerate(world.doors) for attempt in door.tries]
    return Sighting(pack, world.depth, world.turn, rooms, tries, variant_of(state))


def _folder(state: State) -> Path:
    return data_home() / "seen" / f"{state.rules.game}-{hashlib.sha256(state.world.seed.encode()).hexdigest()[:16]}"


def record(viewer: str, state: State, pack: str | None = None) -> None:
    with suppress(OSError):
        folder = _folder(state)
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(folder / f"{viewer}.json", msgspec.json.encode(_sighting(state, pack)))


def is_seen_further(viewer: str, state: State, packs: Container[str | None] | None = None) -> bool:
    """Whether any other viewer has seen what this one has not.

    With `packs`, only those packs count, and only the same variant. Without, any does, since they can be much alike.
    """
    folder = _folder(state)
    try:
        names = [name for name in os.listdir(folder) if name.endswith(".json") and name != f"{viewer}.json"]
    except OSError:
        return False
    for name in names:
        with suppress(OSError, *FAULTS):
            other = msgspec.json.decode((folder / name).read_bytes(), type=Sighting)
            counts = packs is None or (other.pack in packs and other.variant == variant_of(state))
            if counts and _is_further(other, state):
                return True
    return False


def _is_further(other: Sighting, state: State) -> bool:
    own = _sighting(state, None)
    if other.depth != own.depth:
        return other.depth > own.depth
    opened = {number for number, door in enumerate(state.world.doors) if door.open}
    return (
        other.turn > own.turn
        or not set(other.rooms) <= set(own.rooms)
        or any(door not in opened for door, _ in set(other.tries) - set(own.tries))
    )
