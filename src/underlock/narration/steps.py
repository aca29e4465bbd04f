"""What walking into a room would be, going by the map and the pencil."""

from collections.abc import Mapping

from underlock.core.knowledge.hints import Doubts
from underlock.core.knowledge.pencil import Reckoning
from underlock.core.model.commands import Ambush
from underlock.core.model.view import View
from underlock.core.puzzle.grid import room_name
from underlock.core.space import Direction, Pos
from underlock.narration.choices import step_for
from underlock.narration.doors import door_title
from underlock.narration.floor import standing


def _naming(view: View, threat: int) -> str:
    if 0 < threat <= view.floor.catches:
        return "a catch"
    return "an ambush" if threat and view.stats.options.has_fights else ""


def step_kind(view: View, marks: Mapping[Pos, int], direction: Direction, *, fights: bool = True) -> str:
    """It is empty for a step that names no monster, and for an ambush in a lesson that has no `fights` yet."""
    command = step_for(view, marks, direction)
    threat = command.threat if isinstance(command, Ambush) else 0
    return _naming(view, threat) if fights or threat <= view.floor.catches else ""


def step_words(view: View, reckoning: Reckoning, direction: Direction, doubts: Doubts, *, fights: bool = True) -> str:
    """Where a way out of this room leads, and what taking it would be."""
    way = view.room.way(direction)
    assert way
    if way.door:
        return f"{room_name(way.to)}, {door_title(way.door)}"
    where = f"{room_name(way.to)}, {standing(view, reckoning, way.to, doubts)}"
    if kind := step_kind(view, reckoning.marks, direction, fights=fights):
        return f"{where}: this is {kind}"
    is_new = not any(room.at == way.to and room.visited for room in view.rooms)
    unnamed = is_new and (reckoning.known | reckoning.marks).get(way.to) and view.hero.oil == 0
    return f"{where}: there is no {'ambush' if fights else 'catching'} in the dark" if unnamed else where


def reach_line(view: View, reckoning: Reckoning, doubts: Doubts) -> str:
    """Where walking is free: the rooms that can be opened next. A room that is held to be a 3 is left out."""
    visited = {room.at for room in view.rooms if room.visited}
    ahead = {way.to for room in view.rooms if room.visited for way in room.ways} - visited
    unlocked = {way.to for room in view.rooms if room.visited for way in room.ways if not way.door}
    landmarks = {room.at for room in view.rooms if room.place == "landmark"}
    both, groups = reckoning.known | reckoning.marks, dict[str, list[str]]()
    for at in sorted(ahead, key=lambda at: (at not in both, at)):
        if not (threat := both.get(at, 0)) or _naming(view, threat):
            what = standing(view, reckoning, at, doubts) + (f", {_naming(view, threat)}" if threat else "")
            what += ", locked" * (at not in unlocked)
            groups.setdefault("clear" if at in landmarks else what, []).append(room_name(at))
    parts = [f"{', '.join(names)} ({what})" for what, names in groups.items()]
    return f"Within reach: {'; '.join(parts)}." if parts else "No new room is within reach."
