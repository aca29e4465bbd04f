"""The table of hearings. Each entry is a way for a floor to be heard, and the makings of a puzzle."""

import re
from collections import Counter

from msgspec import Struct

from underlock.content.descent.library import Library
from underlock.content.reading.entries import Entry, folded
from underlock.content.reading.figures import read_figure
from underlock.core.puzzle.grade import GRADES
from underlock.core.puzzle.hearing import REACHES, SHOWINGS, Hearing
from underlock.text import as_typed, excerpt, listed, plural

# These keep the solver's tables small.
MOST_WEIGHT, MOST_VOICE = 3, 10
_MOST_SIDE = 11
_USUAL_MONSTERS = (6, 6, 3)
_STAND_IN = ((1, 0, 1),)  # for a map that cannot be read


class Listed(Struct, frozen=True):
    """A hearing, with what its puzzle needs."""

    hearing: Hearing
    monsters: tuple[int, ...]  # of each threat, on 6 by 6 rooms
    loops: int
    rooms_of: str  # the floor whose colour and rooms it borrows


def read_hearings(library: Library) -> dict[str, Listed]:
    """The built-in hearings and the pack's own, by name."""
    return {name: read_hearing(entry) for name, entry in library.merged("hearings").items()}


def read_hearing(entry: Entry) -> Listed:
    shown, figure = _showing(entry)
    voices = _three(entry, "voices", -MOST_VOICE, MOST_VOICE) or (1, 2, 3)
    tiles = entry.text("tiles")
    hearing = Hearing(
        folded(entry.name),
        entry.text("text", None),
        read_pattern(entry),
        entry.choice("reach", REACHES, "through walls"),
        shown,
        figure,
        entry.flag("turns"),
        entry.flag("counts heads"),
        tiles,
        entry.percent("tile share", 30 if tiles else 0, high=100),
        entry.number("tile weight", 1, -MOST_WEIGHT, MOST_WEIGHT),
        entry.flag("tiles count heads"),
        tuple((threat, voice) for threat, voice in enumerate(voices, 1) if voice != threat),
        _grades(entry),
        entry.text("trick"),
    )
    if not tiles and (hearing.tile_share or hearing.tile_weight != 1 or hearing.tiles_count):
        entry.error("", f'[{entry.name}] needs a line such as "tiles: marble", to name its special rooms.')
    if not hearing.tile_weight:
        entry.error("tile weight", "A tile weight cannot be 0.")
    monsters = _three(entry, "monsters", 0, 12) or _USUAL_MONSTERS
    listed_hearing = Listed(hearing, monsters, entry.percent("loops", 90, high=100), entry.text("rooms of"))
    entry.finish()
    return listed_hearing


def _three(entry: Entry, key: str, low: int, high: int) -> tuple[int, ...]:
    parts = entry.parts(key)
    if len(parts) not in (0, 3):
        entry.error(key, "Give three numbers, for threats 1, 2 and 3, with commas between.")
        return ()
    return tuple(entry.figure(key, part, low, high) for part in parts)


def _grades(entry: Entry) -> tuple[int, ...]:
    spans = [entry.span("grades", part, 1, max(GRADES)) for part in entry.parts("grades") or ["1-3"]]
    return tuple(sorted({grade for low, high in spans for grade in range(low, high + 1)}))


def _showing(entry: Entry) -> tuple[str, int]:
    """The way of showing, and the number that stands for the N in its name."""
    text = folded(entry.text("shown", "exact")).rstrip(".")
    number = re.search("[0-9]+", text)
    name = text.replace(number[0], "N") if number else text
    if name not in SHOWINGS:
        entry.error("shown", f"Unknown way of showing {excerpt(text)}. Use {listed(list(SHOWINGS), 'or')}.")
        return "exact", 0
    return name, entry.figure("shown", number[0], 1, 99) if number else 0


def read_pattern(entry: Entry) -> tuple[tuple[int, int, int], ...]:
    drawn = entry.drawing("map")
    rows = [_marks(text) for _, text in drawn]
    marks = {(x, y): mark for y, row in enumerate(rows[:_MOST_SIDE]) for x, mark in enumerate(row[:_MOST_SIDE])}
    weights = {}
    for (x, y), mark in marks.items():
        weights[x, y] = _weight(entry, drawn[y][0], mark)
        if weights[x, y] is None:
            return _STAND_IN
    listeners = [spot for spot, mark in marks.items() if mark == "@"]
    if entry.strays and not (rows and listeners):  # its rows are among the lines that were reported
        entry.faulty = True
        return _STAND_IN
    if not rows or max(len(rows), *map(len, rows)) > _MOST_SIDE:
        how = f'rows of one length, up to {_MOST_SIDE} by {_MOST_SIDE}, that each begin with "|"'
        entry.error("map", f'Under "map:" draw {how}: one @, a weight for each room that it hears, and "." elsewhere.')
        return _STAND_IN
    width = Counter(map(len, rows)).most_common(1)[0][0]
    if odd := next(((line, len(row)) for (line, _), row in zip(drawn, rows, strict=True) if len(row) != width), None):
        counts = f"This row of the map has {plural(odd[1], 'room')}, and another has {width}."
        _fault_at(entry, odd[0], f'{counts} Make them of one length, with "." for a room that is not heard.')
        return _STAND_IN
    if len(listeners) != 1:
        entry.error("map", f"The map needs one @, for the room that listens, and has {len(listeners) or 'none'}.")
        return _STAND_IN
    left, top = listeners[0]
    pattern = tuple((x - left, y - top, weight) for (x, y), weight in weights.items() if weight)
    if not pattern and not entry.faulty:
        entry.error("map", "The map has no room to hear. Put a 1 in some.")
    return pattern


def _marks(row: str) -> list[str]:
    """A weight has one digit, so a row needs no spaces."""
    words = as_typed(row).replace("…", "...").split()
    return re.findall("[-+]?[0-9]|.", words[0]) if len(words) == 1 else words


def _weight(entry: Entry, line: int, mark: str) -> int | None:
    """None if the mark cannot be read, which is reported at its own line."""
    try:
        return 0 if mark in ("@", ".") else read_figure(mark, "map", -MOST_WEIGHT, MOST_WEIGHT)
    except ValueError:
        allowed = f'@, "." or a weight from {-MOST_WEIGHT} to {MOST_WEIGHT}'
        _fault_at(entry, line, f"{excerpt(mark)} is not a room of the map. Each is {allowed}.")
        return None


def _fault_at(entry: Entry, line: int, message: str) -> None:
    entry.fields["map"].source.error(line, message)
    entry.faulty = True
