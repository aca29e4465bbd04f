"""What the map writes on each tile, and the legend for it."""

from collections.abc import Iterable
from typing import NamedTuple

from underlock.core.knowledge.pencil import Reckoning, reckon
from underlock.core.model.ruleset import Options
from underlock.core.model.view import DoorView, RoomView, View
from underlock.core.space import Pos
from underlock.narration.words import reworded
from underlock.ui.cells import Row, Span
from underlock.ui.panels.tiles import Tile

DOOR_STYLE = "violet bold"
_PLACES = {
    "start": ("$", "gold"),
    "stair": (">", "ice bold"),
    "finish": (">", "ice bold"),
    "lair": ("W", "ice bold"),
    "exit": ("X", "ice bold"),
    "landmark": ("~", "water bold"),
}
MEANINGS = {
    "@": "you", "3": "noise", ">": "way on",
    "·": "clear", "?": "unsure", "{2}": "monster", "(2)": "pencil", "!!": "cannot be",
    "²": "slain", "~": "landmark", "$": "shop", "*": "find", "!": "note", "D": "door", "V": "vault door",
    "#": "barred", "%": "vault",
    "W": "lair", "X": "exit", "^": "up", "v": "down", "H": "up, down", "T": "Turnkey", "t": "his next",
}  # fmt: skip


class Overlay(NamedTuple):
    """What the player has added to the map, or is pointing at."""

    marks: tuple[tuple[Pos, int], ...] = ()
    cursor: Pos | None = None
    lit: tuple[Pos, ...] = ()
    answer: tuple[Span, ...] = ()  # about what the mouse is over, above the log
    caption: str = ""  # a lesson's words, under the map


def door_glyph(door: DoorView) -> str:
    return "V" if door.fuse else "D"


def _monster(threat: int) -> Span:
    return f"{{{threat}}}", "bad bold" if threat > 2 else "bad"


def tiles_of(view: View, rooms: dict[Pos, RoomView], overlay: Overlay, uncovered: bool) -> dict[Pos, Tile]:
    """The tiles for these rooms, and for unknown rooms of which something can be said. Any other room is plain fog."""
    noisy = view.stats.options.hearing and not uncovered
    reckoning = reckon(view, dict(overlay.marks)) if noisy else Reckoning({}, {}, {}, {})
    tiles = {at: Tile(sign=sign) for at, sign in _fog_signs(view, reckoning).items()} if noisy else {}
    grounds = _lamplight(view)
    for at, room in rooms.items():
        if room.visited or uncovered:
            sign, number = _sign(view, room), _number(view, room, reckoning)
            tiles[at] = Tile(True, sign, number, room.name, grounds.get(at, "tile"))
        elif (sign := _feature(view, room)) and not (at in tiles and room.place != "lair" and reckoning.known.get(at)):
            tiles[at] = Tile(sign=(f"W{room.threat}", "bad bold") if room.place == "lair" and room.threat else sign)
    for at in overlay.lit:
        tiles[at] = tiles.get(at, Tile())._replace(lit=True)
    if overlay.cursor:
        tiles[overlay.cursor] = tiles.get(overlay.cursor, Tile())._replace(pointed=True)
    return tiles


def _fog_signs(view: View, reckoning: Reckoning) -> dict[Pos, Span]:
    signs: dict[Pos, Span] = {}
    if not view.census:  # with four rooms to a noise, the few suspects are worth pointing out
        signs = {
            at: ("?", "note")
            for left in reckoning.left.values()
            if not left.silent
            for at in [room.at for room in left.rooms]
        }
    notes = {way.door.note for room in view.rooms for way in room.ways if way.door and way.door.note}
    signs |= {at: _monster(threat) if threat else ("·", "good bold") for at, threat in reckoning.known.items()}
    for at in notes:
        if not reckoning.known.get(at):
            signs[at] = f"!{signs[at][0]}" if at in signs else "!?", DOOR_STYLE
    for at, mark in reckoning.marks.items():
        text = str(mark) if mark else "!" if at in notes else "·"
        signs[at] = (f"!{text}!", "bad bold reverse") if at in reckoning.faults else (f"({text})", "tip bold")
    return signs


def _lamplight(view: View) -> dict[Pos, str]:
    """The hero's room glows, and with a strong lamp so do the rooms that open off it."""
    oil = view.hero.oil
    if oil is not None and oil < 8:
        return {view.at: "glow2"} if oil else {}
    return {way.to: "glow2" for way in view.room.ways if not way.door} | {view.at: "glow3"}


def _sign(view: View, room: RoomView) -> Span | None:
    turnkey = view.turnkey
    if room.at == view.at:
        return "@", "bad bold" if turnkey and room.at == turnkey.next else "bone bold"
    if turnkey and room.at in (turnkey.at, turnkey.next):
        return ("T", "bad bold reverse") if room.at == turnkey.at else ("t", "bad bold")
    if room.foe:
        return _monster(room.foe.threat) if view.stats.options.hearing else ("M", "bad bold")
    return _feature(view, room) or (("¹²³"[room.slain - 1], "quiet") if room.slain else None)


def _number(view: View, room: RoomView, reckoning: Reckoning) -> Span | None:
    if not room.noise or not (rest := reckoning.noise_left(room)):
        return ("!!", "bad bold reverse") if room.at in reckoning.faults else None
    if room.at in reckoning.faults:
        return "!!", "bad bold reverse"
    left, matters = rest.figure, bool(rest.rooms)
    loud = "bone bold" if room.at == view.at else "fire bold"  # the lamp's glow would drown the colour of fire
    if not view.census:
        return str(room.noise), loud if matters else "quiet"
    # A 0 is kept for as long as it tells of rooms that are not yet marked.
    return (str(left), loud if not rest.silent else "good bold") if matters else None


def _feature(view: View, room: RoomView) -> Span | None:
    if room.place == "exit" and view.census:  # habits refer to the way on by this sign
        return _PLACES["stair"]
    if room.place == "vault" and room.loot:
        return "%", "gold bold"
    if room.place in _PLACES:
        return _PLACES[room.place]
    if climbs := [way.direction for way in room.ways if way.to[2] != room.at[2]]:
        return "H" if len(climbs) > 1 else "^" if climbs[0] == "up" else "v", "ice"
    if room.place == "note" and not room.items:
        return ("!", DOOR_STYLE) if room.interact else None
    return ("*", "gold") if room.items or room.loot or room.interact else None


def glyphs_on(tiles: Iterable[Tile]) -> dict[str, Span]:
    """What is on show, by its meaning."""
    shown = {}
    for tile in tiles:
        if tile.sign:
            text = tile.sign[0]
            like = "{2}" if text[0] == "{" else "(2)" if text[0] == "(" else "²" if text in "¹²³" else text[0]
            meaning = "monster" if text == "M" else "cannot be" if text[1:].endswith("!") else MEANINGS[like]
            shown[meaning] = tile.sign if like != "!" or meaning == "cannot be" else ("!", DOOR_STYLE)
        if tile.number:
            shown["cannot be" if tile.number[0] == "!!" else "noise"] = tile.number
    return shown


def legend(shown: dict[str, Span], most: int, options: Options) -> list[Row]:
    """Rows that explain the glyphs on show, given by their meaning."""
    rows: list[list[Span]] = [[]]
    used = 0
    for meaning in MEANINGS.values():
        if meaning in shown:
            label = reworded(meaning, options)
            size = len(shown[meaning][0]) + 1 + len(label)
            if used + size > most:
                rows.append([])
                used = 0
            rows[-1] += [shown[meaning], (f" {label}  ", "quiet")]
            used += size + 2
    return list(rows)
