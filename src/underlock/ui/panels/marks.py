"""What the map writes in each room, and the legend for it."""

from underlock.core.knowledge.noise import known_threats, unheard
from underlock.core.model.space import Pos
from underlock.core.model.view import DoorView, RoomView, View
from underlock.ui.cells import Row, Span

Marks = tuple[Span | None, Span | None, Span | None, Span | None]  # feature, occupant, ladder, figure

DOOR_STYLE = "violet bold"

_PLACES = {
    "start": ("$", "gold"),
    "stair": (">", "ice bold"),
    "finish": (">", "ice bold"),
    "lair": ("W", "ice bold"),
    "exit": ("X", "ice bold"),
}
MEANINGS = {
    "@": "you", "3": "noise", "·": "quiet", "?": "unsure", "M": "monster", "$": "shop", "*": "find", "!": "note",
    "D": "door", "V": "vault", ">": "stair", "W": "lair", "X": "exit", "^": "up", "v": "down", "H": "up, down",
}  # fmt: skip


def door_glyph(door: DoorView) -> str:
    return "V" if door.fuse else "D"


def room_marks(view: View, rooms: dict[Pos, RoomView]) -> dict[Pos, Marks]:
    """For these rooms, and for the unknown ones about which something can be said."""
    noisy = view.stats.options.hearing
    threats = known_threats(view) if noisy and not view.over else {}
    marks: dict[Pos, Marks] = {}
    notes = [way.door.note for room in view.rooms for way in room.ways if way.door and way.door.note] if noisy else []
    unsettled = set()
    for room in rooms.values():
        if room.noise and not view.over and (suspects := unheard(view, room, threats)[1]):
            unsettled.add(room.at)
            marks.update(dict.fromkeys(suspects, (None, ("?", "note"), None, None)))
    for at, threat in threats.items():
        marks[at] = (None, *_monster(threat, "dim")) if threat else (None, ("·", "good bold"), None, None)
    for at in notes:
        marks[at] = (("!", "violet bold"), *marks.get(at, (None,) * 4)[1:])
    for at, room in rooms.items():
        _, occupant, _, figure = marks.get(at, (None,) * 4) if not room.visited else (None,) * 4
        if room.noise and not view.over:
            figure = (
                str(room.noise) if room.noise < 10 else "+",
                ("bold" if at == view.at else "fire bold" if at in unsettled else "quiet"),
            )
        if room.foe:
            occupant, _, threat_figure = _monster(room.foe.threat, "bold")
            figure = threat_figure if noisy and at != view.at else figure
        if at == view.at:
            occupant = "@", "bold"
        marks[at] = _feature(room), occupant, _ladder(room), figure
    return marks


def _monster(threat: int, shade: str) -> tuple[Span, None, Span]:
    style = "bad bold" if threat > 2 or shade == "bold" else "bad"
    return ("M", style), None, (str(threat), style)


def _feature(room: RoomView) -> Span | None:
    if room.place in _PLACES:
        return _PLACES[room.place]
    if room.place == "note" and not room.items:
        return ("!", "violet bold") if room.interact else None
    return ("*", "gold") if room.items or room.loot or room.interact else None


def _ladder(room: RoomView) -> Span | None:
    storey = room.at[2]
    climbs = [way.direction for way in room.ways if way.to[2] != storey]
    return ("H" if len(climbs) > 1 else "^" if climbs[0] == "up" else "v", "ice") if climbs else None


def legend(shown: dict[str, Span], most: int) -> list[Row]:
    """Rows that explain the glyphs on show, given by their meaning."""
    rows: list[list[Span]] = [[]]
    used = 0
    for meaning in MEANINGS.values():
        if meaning in shown:
            if used + 2 + len(meaning) > most:
                rows.append([])
                used = 0
            rows[-1] += [shown[meaning], (f" {meaning}  ", "quiet")]
            used += 4 + len(meaning)
    return list(rows)
