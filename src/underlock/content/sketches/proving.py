"""Proving that a drawn floor can be solved with no guess, or telling its author where it cannot."""

from collections.abc import Container

from underlock.content.reading.entries import Entry
from underlock.content.sketches.floor_map import GIVEN, STAIR, START, FloorMap
from underlock.core.floors.fair_layout import Drawing
from underlock.core.floors.level import lattice
from underlock.core.puzzle.grade import GRADES, Site, Walk, easiest_walk, grade_of
from underlock.core.puzzle.grid import bit, cells_in, values_at
from underlock.text import listed, plural

_GIFTS_TRIED = 8  # rooms that are tried as the cure for a stall. Each takes a walk.
_NAMED = 6  # the most rooms that a message lists


def passages(floor: FloorMap) -> list[tuple[int, int]] | None:
    """The pairs of rooms that open into each other, or None after reporting a room that is cut off.

    The stair has one door, as on any floor. It is on the open side that a walk comes to first.
    """
    (start,), (stair,) = floor.marked(START), floor.marked(STAIR)
    pairs = [pair for pair in lattice(floor.width, floor.height).edges if floor.is_open(*pair)]
    sides = [sum(pair) - stair for pair in pairs if stair in pair]
    pairs = [pair for pair in pairs if stair not in pair]
    joined, walked = _reached(start, pairs, ()), _reached(start, pairs, floor.marked("3"))
    door = next((cell for cell in walked if cell in sides), None)
    if door is None:
        cause = "a 3, which cannot be caught, bars every way" if set(sides) & set(joined) else "walls and wards bar it"
        floor.error(stair, f"The stair at {floor.name(stair)} cannot be reached from {floor.name(start)}: {cause}.")
        return None
    if cut_off := [cell for cell, room in enumerate(floor.rooms) if not (room.is_ward or cell in (stair, *joined))]:
        cure = "No way leads through a ward or the stair. Open a wall, or move one of those."
        floor.error(cut_off[0], f"{_rooms(floor, cut_off)} cannot be reached from {floor.name(start)}. {cure}")
        return None
    return [*pairs, (door, stair)]


def _reached(start: int, pairs: list[tuple[int, int]], barred: Container[int]) -> list[int]:
    """Nearest first."""
    reached = [start]
    for cell in reached:
        onward = [sum(pair) - cell for pair in pairs if cell in pair]
        reached += [other for other in onward if other not in reached and other not in barred]
    return reached


def graded(entry: Entry, floor: FloorMap, drawing: Drawing) -> tuple[int, int, tuple[int, ...]] | None:
    """Its true grade, the one to show and its sticking points, or None after reporting why it is not fair."""
    site = drawing.plot.site
    if (walk := _proved_walk(floor, site, drawing.shown)) is None:
        return None
    grade = grade_of(site, floor.placing, drawing.shown, walk)
    shown = entry.number("grade", grade, high=max(GRADES))
    if shown > grade:
        entry.warn("grade", f"The puzzle is only grade {grade}, and is shown as that.")
        shown = grade
    if 3 in walk.points and not GRADES[shown][1]:
        entry.warn("map", f"One step needs three clues together, which a player would not expect at grade {shown}.")
    return grade, shown, tuple(walk.points)


def _proved_walk(floor: FloorMap, site: Site, given: int) -> Walk | None:
    """The easiest walk, or None after reporting a broken habit or the place where the walk stalls."""
    strays = cells_in(site.facts.out_of_place(floor.placing))
    for cell in strays:
        threat = floor.rooms[cell].threat
        habit = f"the {site.facts.kinds[threat].name} is {site.facts.habits[threat].text}"
        floor.error(cell, f"The {threat} at {floor.name(cell)} breaks its habit: {habit}.")
    if strays:
        return None
    walk = easiest_walk(site, floor.placing, given)
    if not walk.fair:
        _report_stall(floor, site, given, walk)
    return walk if walk.fair else None


def _report_stall(floor: FloorMap, site: Site, given: int, walk: Walk) -> None:
    unsettled, wards = site.facts.shape.open(walk.board), floor.wards
    # A room that the walk stands before is the likeliest cause, and then one that it has heard.
    cell, *others = sorted(
        cells_in(unsettled), key=lambda cell: (not walk.reached & bit(cell), not walk.heard & bit(cell))
    )
    could = listed([f"a {value}" if value else "clear" for value in values_at(walk.board, cell)], "or")
    rest = f", and {_rooms(floor, sorted(others))} cannot be proved either" if others else ""
    gifts = [each for each in (cell, *others) if not wards & bit(each)][:_GIFTS_TRIED]
    gift = next((each for each in gifts if easiest_walk(site, floor.placing, given | bit(each)).fair), None)
    cure = "Move a monster, add a habit, or give some rooms away."
    if gift is not None:
        cure = f'Giving {floor.name(gift)} away, as "{floor.rooms[gift].mark}{GIVEN}", would mend it.'
    floor.error(cell, f"The walk stalls at {floor.name(cell)}, which could be {could}{rest}. {cure}")


def _rooms(floor: FloorMap, cells: list[int]) -> str:
    names = [floor.name(cell) for cell in cells]
    return listed([*names[: _NAMED - 1], plural(len(names) - _NAMED + 1, "more room")] if names[_NAMED:] else names)
