"""The map of a drawn puzzle, read and written.

Every sign belongs to the room before it, and none depends on its column. So a map survives tabs, lost spaces and a
font whose letters differ in width.
"""

import re
import unicodedata

from msgspec import Struct

from underlock.content.reading.entries import Entry
from underlock.content.reading.source import Source
from underlock.core.doors.wards import MOST_WARDS
from underlock.core.puzzle.grid import bit, mask_of, room_name
from underlock.text import excerpt, listed, plural

MOST_SIDE = 6
START, STAIR, LANDMARK, CLEAR = "@", ">", "~", "."
GIVEN, TILE, WALL_BELOW, WALL_AFTER = "!", "*", "_", "|"

_ROOM = re.compile(r"(?:([@>~.0-3])|\[\s*([.0-3]?)\s*\])([\s!*_|]*)")
_LOOK_ALIKES = str.maketrans(dict.fromkeys("·•", ".") | dict.fromkeys("˜∼", "~") | dict.fromkeys("│¦", "|"))
_KEY = "A room is @, >, ~, a dot, a monster from 1 to 3, or a ward such as [2]. After it may come !, *, _ or |."


class DrawnRoom(Struct, frozen=True):
    mark: str
    is_ward: bool = False
    signs: str = ""

    @property
    def threat(self) -> int:
        return int(self.mark) if self.mark.isdigit() else 0


class FloorMap(Struct, frozen=True):
    """The rooms are by cell. `lines` has the number of the line on which each row is drawn."""

    source: Source
    lines: tuple[int, ...]
    width: int
    rooms: tuple[DrawnRoom, ...]

    @property
    def height(self) -> int:
        return len(self.lines)

    @property
    def wards(self) -> int:
        return mask_of(cell for cell, room in enumerate(self.rooms) if room.is_ward)

    @property
    def placing(self) -> int:
        return sum(bit(cell, room.threat) for cell, room in enumerate(self.rooms))

    def marked(self, mark: str) -> list[int]:
        return [cell for cell, room in enumerate(self.rooms) if room.mark == mark]

    def signed(self, sign: str) -> int:
        return mask_of(cell for cell, room in enumerate(self.rooms) if sign in room.signs)

    def name(self, cell: int) -> str:
        return room_name((cell % self.width, cell // self.width, 0))

    def error(self, cell: int, message: str) -> None:
        self.source.error(self.lines[cell // self.width], message)

    def is_open(self, a: int, b: int) -> bool:
        """Whether there is neither a wall nor a ward's bricks between two neighbours, of which `a` is the first."""
        wall = WALL_BELOW if b - a == self.width else WALL_AFTER
        return not (wall in self.rooms[a].signs or self.rooms[a].is_ward or self.rooms[b].is_ward)


def read_map(entry: Entry) -> FloorMap | None:
    """None after reporting why there is no map."""
    drawn, source = entry.drawing("map"), entry.source
    limit = f"The limit is {MOST_SIDE} by {MOST_SIDE} rooms."
    if not drawn:
        entry.error("map", f'[{entry.name}] needs a line "map:", and under it a row of rooms to a line. {_KEY}')
        return None
    rows = {line: _row(source, line, text) for line, text in drawn[: MOST_SIDE + 1]}
    if not all(rows.values()):
        return None
    if len(drawn) > MOST_SIDE:
        source.error(drawn[MOST_SIDE][0], f"The map has {len(drawn):,} rows. {limit}")
        return None
    lengths = [len(row) for row in rows.values()]
    width = max(lengths, key=lengths.count)
    for number, (line, length) in enumerate(zip(rows, lengths, strict=True), 1):
        if length > MOST_SIDE:
            source.error(line, f"Row {number} has more than {MOST_SIDE} rooms. {limit}")
            return None
        if length != width <= MOST_SIDE:
            other = lengths.index(width) + 1
            source.error(line, f"Row {number} has {plural(length, 'room')}, but row {other} has {width}.")
            return None
    floor = FloorMap(source, tuple(rows), width, tuple(room for row in rows.values() for room in row))
    return floor if _has_its_parts(entry, floor) else None


def _row(source: Source, line: int, written: str) -> list[DrawnRoom]:
    """Its rooms, up to one past the limit, or none after reporting a sign that is not understood."""
    # A word processor turns three dots into one character, which this turns back.
    text = unicodedata.normalize("NFKC", written.translate(_LOOK_ALIKES)).strip()
    rooms, at = list[DrawnRoom](), 0
    while at < len(text) and len(rooms) <= MOST_SIDE:
        if not (found := _ROOM.match(text, at)):
            where = f"column {chr(ord('A') + len(rooms))}"
            source.error(line, f"In {where}, {excerpt(text[at:].split()[0], 8)} is not a room. {_KEY}")
            return []
        mark = (found[1] or found[2] or CLEAR).replace("0", CLEAR)
        rooms.append(DrawnRoom(mark, not found[1], found[3]))
        at = found.end()
    return rooms


def _has_its_parts(entry: Entry, floor: FloorMap) -> bool:
    parts = (
        ("start, @", floor.marked(START), 1),
        ("stair, >", floor.marked(STAIR), 1),
        ("ward, such as [2]", [cell for cell, room in enumerate(floor.rooms) if room.is_ward], MOST_WARDS),
    )
    for what, cells, most in parts:
        if not cells:
            entry.error("map", f"The map needs a {what}.")
        elif len(cells) > most:
            rooms = listed([floor.name(cell) for cell in cells])
            floor.error(cells[most], f"The map may have only {plural(most, what.split(',')[0])}, but has {rooms}.")
    peopled = any(room.threat for room in floor.rooms)
    if not peopled:
        entry.error("map", "The map needs a monster: a 1, a 2 or a 3.")
    return peopled and all(1 <= len(cells) <= most for _, cells, most in parts)


def map_rows(rooms: list[DrawnRoom], width: int) -> list[str]:
    """The rows as an author would draw them, with the marks of each column in line."""

    def drawn(room: DrawnRoom, column: list[DrawnRoom]) -> str:
        inset = " " * any(each.is_ward for each in column)
        return (f"[{room.mark}]" if room.is_ward else inset + room.mark) + room.signs.replace(WALL_AFTER, "")

    columns = []
    for column in (rooms[x::width] for x in range(width)):
        texts = [drawn(room, column) for room in column]
        gap = " " * any(WALL_AFTER in room.signs for room in column)
        ends = [f"{gap}{WALL_AFTER if WALL_AFTER in room.signs else gap}" for room in column]
        columns.append([text.ljust(max(map(len, texts))) + end for text, end in zip(texts, ends, strict=True)])
    return [" ".join(row).rstrip() for row in zip(*columns, strict=True)]
