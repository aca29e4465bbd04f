"""Which room of a generated floor is which: its monsters, notes and finds."""

from collections.abc import Callable

from msgspec.structs import replace

from underlock.core.floors.draft import Draft
from underlock.core.model.level import Door
from underlock.core.space import distance

_NOTE_DISTANCE = 2  # how far a note lies from its door, where possible, so that fetching it is a short detour
_VAULT_GUARD = 2
_WORST = 3


def populate(draft: Draft) -> None:
    free = draft.dice.shuffled([room for room in range(len(draft.at)) if room not in draft.kinds])
    for door in draft.doors:
        if door.purpose == "vault" and door.rooms[0] not in draft.calm:
            draft.threats[door.rooms[0]] = _VAULT_GUARD
    leave_notes(draft, free, lambda door: not door.tell)
    _place_monsters(draft, free)
    place_finds(draft, free)


def leave_notes(draft: Draft, free: list[int], wanted: Callable[[Door], bool]) -> None:
    for index, door in enumerate(draft.doors):
        if wanted(door) and (spots := [room for room in free if room not in draft.threats]):
            at = draft.at[door.rooms[0]]
            note = next((room for room in spots if distance(at, draft.at[room]) == _NOTE_DISTANCE), spots[0])
            free.remove(note)
            draft.assign(note, "note")
            draft.doors[index] = replace(door, note=note)


def _place_monsters(draft: Draft, free: list[int]) -> None:
    """Place the monsters so that a route to the goal always avoids every threat 3."""
    if not _way_round(draft, draft.start):  # a set piece stands in the only path
        draft.threats = {room: min(threat, _WORST - 1) for room, threat in draft.threats.items()}
    threats = sorted(draft.recipe.threats)
    for threat in draft.threats.values():
        if threat in threats:  # those already placed count
            threats.remove(threat)
    spots = [room for room in free if room not in draft.calm and room not in draft.threats]
    for threat in reversed(threats):
        room = next((room for room in spots if threat < _WORST or _way_round(draft, room)), None)
        if room is not None:
            spots.remove(room)
            draft.threats[room] = threat


def _way_round(draft: Draft, barred: int) -> bool:
    """Whether the goal can be reached on the ground without this room, or any of the worst threat."""
    seen = {draft.start, barred, *[room for room, threat in draft.threats.items() if threat == _WORST]}
    queue = [draft.start]
    for room in queue:
        for other in draft.joins[room]:
            if other not in seen and not draft.at[other][2]:
                if other == draft.goal:
                    return True
                seen.add(other)
                queue.append(other)
    return False


def place_finds(draft: Draft, free: list[int]) -> None:
    threats = draft.threats
    # Dead ends come first, so that the walk to one is seldom for nothing.
    quiet = sorted([room for room in free if room not in threats], key=lambda room: len(draft.joins[room]) > 1)
    # The good loot lies behind monsters, or else under one that can be beaten at a profit.
    behind = [room for room in quiet if all(other in threats for other in draft.joins[room])]
    under = sorted([room for room in free if 0 < threats.get(room, 0) < _WORST], key=threats.__getitem__)
    for use, rooms, count in (
        ("guarded", behind + under[::-1], draft.recipe.guarded),
        ("find", quiet, draft.recipe.finds),
    ):
        kinds = draft.dice.shuffled(draft.pools.get(use, ()))
        for number, room in enumerate([room for room in rooms if room not in draft.kinds][:count]):
            draft.kinds[room] = kinds[number % len(kinds)]
    plain = draft.dice.shuffled(draft.pools["plain"])
    for room in free:
        x, y, _ = draft.at[room]
        draft.kinds.setdefault(room, plain[(x + 2 * y) % len(plain)])  # so that neighbours differ
