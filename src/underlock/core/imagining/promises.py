"""Whether an imagined level is one that the game could have built."""

from collections.abc import Container

from underlock.core.floors.fairness import walk
from underlock.core.knowledge.deduce import board_of
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.state import World
from underlock.core.model.view import View


def keeps_promises(rules: Ruleset, world: World, view: View) -> bool:
    """Whether every ground room can be reached, and the way on can be reached with no fight against a threat 3.

    On a floor with a census, reaching the way on must also need no guess.
    """
    rooms = world.rooms
    threats = [rules.monsters[room.foe.monster].threat if room.foe else room.slain for room in rooms]
    places = [rules.kinds[room.kind].place for room in rooms]
    start = next(index for index, room in enumerate(rooms) if room.known == 1)
    goal = next((places.index(place) for place in ("lair", "stair", "exit") if place in places), None)
    if not _reached(world, start, ()) >= {index for index, room in enumerate(rooms) if not room.at[2]}:
        return False
    if goal is None or rooms[goal].visited:
        return True
    if not view.census:
        worst = {index for index, threat in enumerate(threats) if threat == 3 and index != goal}
        return goal in _reached(world, start, worst)
    ways = [sum(1 << way.to for way in room.ways) for room in rooms]
    shown = sum(1 << index for index, room in enumerate(rooms) if room.told)
    return walk(board_of(view).facts, threats, ways, start, goal, shown).fair


def _reached(world: World, start: int, barred: Container[int]) -> set[int]:
    seen, queue = {start}, [start]
    for room in queue:
        for way in world.rooms[room].ways:
            if way.to not in seen and way.to not in barred:
                seen.add(way.to)
                queue.append(way.to)
    return seen
