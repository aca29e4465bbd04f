"""What the noise says at a glance. Longer reasoning is left to the player."""

from underlock.core.model.space import Pos, around
from underlock.core.model.view import RoomView, View


def unheard(view: View, room: RoomView, threats: dict[Pos, int]) -> tuple[int, list[Pos]]:
    """The part of a room's noise that known threats do not explain, and the rooms that could make it."""
    rest, suspects = room.noise or 0, []
    width, height = view.floor.width, view.floor.height
    # A loft or cellar has no rooms but those that its ways lead to.
    beside = [way.to for way in room.ways if way.to[2] == room.at[2]] if room.at[2] else around(room.at)
    for at in beside:
        if at in threats:
            rest -= threats[at]
        elif 0 <= at[0] < width and 0 <= at[1] < height:
            suspects.append(at)
    return rest, suspects


def known_threats(view: View) -> dict[Pos, int]:
    """The threat of each room that is visited, given by the map, surely quiet, or the only source of a noise."""
    threats = {room.at: room.foe.threat if room.foe else 0 for room in view.rooms if room.visited}
    threats |= {room.at: room.threat for room in view.rooms if room.threat is not None}
    listening = [room for room in view.rooms if room.noise is not None]
    for room in listening:
        threats.update(room.heard)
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
