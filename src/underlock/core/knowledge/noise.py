"""What the noise says at a glance. Longer reasoning is left to the player."""

from underlock.core.knowledge.grid import related
from underlock.core.model.space import Pos
from underlock.core.model.view import Deduced, RoomView, View


def unheard(view: View, room: RoomView, threats: dict[Pos, int]) -> tuple[int, list[Pos]]:
    """The part of a room's noise that known threats do not explain, and the rooms that could make it."""
    rest, suspects = room.noise or 0, []
    width, height = view.floor.width, view.floor.height
    # A loft or cellar has no rooms but those that its ways lead to.
    if room.at[2]:
        heard = tuple([way.to for way in room.ways if way.to[2] == room.at[2]])
    else:
        heard = related(room.at, view.stats.options.hearing or "beside", width, height)
    for at in heard:
        if at in threats:
            rest -= threats[at]
        else:
            suspects.append(at)
    return rest, suspects


def known_threats(view: View) -> dict[Pos, int]:
    """The threat of each room that is visited, given by the map, surely quiet, or the only source of a noise."""
    threats = {room.at: room.foe.threat if room.foe else 0 for room in view.rooms if room.visited}
    threats |= {room.at: room.threat for room in view.rooms if room.threat is not None}
    listening = [room for room in view.rooms if room.noise is not None]
    for room in listening:
        threats.update(room.heard)
    if view.census:  # where a floor is meant to be reasoned out, the map marks only the rooms around a silence
        silent = [suspects for rest, suspects in (unheard(view, room, threats) for room in listening) if not rest]
        return threats | {at: 0 for suspects in silent for at in suspects}
    while True:
        unsettled = []
        for room in listening:
            rest, suspects = unheard(view, room, threats)
            if rest == 0 or len(suspects) == 1:
                threats.update(dict.fromkeys(suspects, rest))
            elif suspects:
                unsettled.append(room)
        if len(unsettled) == len(listening):
            return threats
        listening = unsettled


def map_marks(view: View) -> tuple[Deduced, ...]:
    """The unvisited rooms that the map marks. A landmark that holds no monster is not among them."""
    if not view.stats.options.hearing:
        return ()
    named = {room.at for room in view.rooms if room.visited or room.threat == 0}
    return tuple(Deduced(at, threat) for at, threat in sorted(known_threats(view).items()) if at not in named)
