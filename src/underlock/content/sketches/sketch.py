"""From a drawn map, and the keys that go with it, to the record that a floor is built from."""

import re

from underlock.content.reading.entries import Entry, folded
from underlock.content.sketches.floor_map import GIVEN, LANDMARK, STAIR, START, TILE, FloorMap
from underlock.content.sketches.proving import passages
from underlock.core.dice import stream
from underlock.core.floors.level import lattice
from underlock.core.model.ruleset import Sketch
from underlock.core.puzzle.grid import cells_in
from underlock.core.puzzle.hearing import Hearing
from underlock.core.space import COMPASS, Direction, Pos, toward
from underlock.text import excerpt, listed


def read_sketch(entry: Entry, floor: FloorMap, hearing: Hearing) -> Sketch | None:
    """None after reporting a room that is cut off."""
    if (pairs := passages(floor)) is None:
        return None
    (start,), (stair,), at = floor.marked(START), floor.marked(STAIR), lattice(floor.width, floor.height).at
    sides = sides_of_way_on(at[start], at[stair], floor.width, floor.height)
    draught = entry.choice("way on", COMPASS, sides[0])
    if draught not in sides and not entry.faulty:
        entry.error("way on", f"The stair lies {listed(tuple(sides))} of the start, and not {draught}.")
    tiles = tuple(cells_in(floor.signed(TILE)))
    for cell in () if hearing.tiles or entry.faulty else tiles[:1]:
        floor.error(cell, f"{floor.name(cell)} has a {TILE}, but the hearing {hearing.name} has no special rooms.")
    for threat in (threat for threat in (1, 2, 3) if not floor.marked(str(threat))):
        if key := next((key for key in (f"habit {threat}", f"name {threat}") if entry.text(key)), None):
            entry.warn(key, f"The map has no {threat}.")
    return Sketch(
        tuple(room.threat for room in floor.rooms),
        tuple(pairs),
        start,
        stair,
        draught,
        tuple(cells_in(floor.wards)),
        tuple(floor.marked(LANDMARK)),
        tiles,
        tuple(cells_in(floor.signed(GIVEN))),
        _leans(entry, floor, hearing),
    )


def sides_of_way_on(start: Pos, stair: Pos, width: int, height: int) -> list[Direction]:
    """The directions in which the stair lies from the start. The first is taken unless the file names another."""

    def merit(side: Direction) -> tuple[bool, int]:
        (east, south, _), (x, y, _) = toward((0, 0, 0), side), toward(stair, side)
        return not (0 <= x < width and 0 <= y < height), east * (stair[0] - start[0]) + south * (stair[1] - start[1])

    return sorted((side for side in COMPASS if merit(side)[1] > 0), key=merit, reverse=True)


def _leans(entry: Entry, floor: FloorMap, hearing: Hearing) -> tuple[int, ...]:
    """The hidden coins. Unless they are given, the title tosses them, so that a change to the map leaves them be."""
    cells = {floor.name(cell).lower(): cell for cell in range(len(floor.rooms))}
    if not entry.field("leans high"):
        dice = stream(folded(entry.name), "leans")
        return tuple(cell for cell in cells.values() if dice.chance(50)) if hearing.shown != "exact" else ()
    names = [name for name in re.findall(r"[^\s,;.]+", folded(entry.text("leans high"))) if name not in ("none", "and")]
    for name in [name for name in names if name not in cells][:1]:
        last = floor.name(len(cells) - 1)
        entry.error("leans high", f"The map has no room {excerpt(name.upper())}. Its rooms are A1 to {last}.")
    if hearing.shown == "exact":
        entry.warn("leans high", f"The hearing {hearing.name} is exact, so no room leans.")
        return ()
    return tuple(sorted({cells[name] for name in names if name in cells}))
