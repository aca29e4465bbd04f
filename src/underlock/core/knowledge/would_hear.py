"""Which rooms an instrument would hear, before any oil is spent on it."""

from underlock.core.model.things import Instrument
from underlock.core.model.view import View
from underlock.core.puzzle.clue import Clue, Heard
from underlock.core.puzzle.grid import shape_of
from underlock.core.puzzle.hearing import Acoustics, heard_in, turned
from underlock.core.space import Direction, Pos, toward


def would_hear(view: View, instrument: Instrument, direction: Direction | None) -> Clue:
    """The clue that it would give from the hero's room, without its total."""
    floor, shape, (x, y, z) = view.floor, shape_of(view.floor.width, view.floor.height), view.at
    if not instrument.hears_next_room:
        rooms = [Heard((x + dx, y + dy, z), weight) for dx, dy, weight in turned(instrument.hearing, direction)]
        inside = sorted([room for room in rooms if room.at in shape.cells], key=lambda room: shape.cells[room.at])
        return Clue(view.at, tuple(inside), (), instrument.name, instrument.counts)
    assert direction and floor.hears
    beside = toward(view.at, direction)
    if beside not in shape.cells or any(room.visited for room in view.rooms if room.at == beside):
        return Clue(view.at, (), (), instrument.name)
    return Clue(view.at, heard_from(view, beside), (), instrument.name, floor.hears.counts_from(beside in floor.tiles))


def heard_from(view: View, at: Pos) -> tuple[Heard, ...]:
    """The rooms of a room's own noise, whether or not it has been visited."""
    floor, shape = view.floor, shape_of(view.floor.width, view.floor.height)
    assert floor.hears
    # A floor whose walls decide what is heard shows them all, so the ways of unknown rooms do not matter.
    ways = {room.at: shape.mask(way.to for way in room.ways) for room in view.rooms}
    wards, tiles = shape.mask(view.wards), shape.mask(floor.tiles)
    acoustics = Acoustics(shape, [ways.get(at, 0) for at in shape.at], wards, tiles, floor.draught)
    return tuple([Heard(shape.at[cell], weight) for cell, weight in heard_in(floor.hears, acoustics, shape.cells[at])])
