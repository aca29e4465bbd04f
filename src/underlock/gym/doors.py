"""A door as whole numbers, with all that is shown of its puzzle."""

from collections.abc import Iterable, Sequence
from typing import get_args

from msgspec import Struct

from underlock.core.doors.bars import BarsPuzzle
from underlock.core.doors.heads import HEAD_NAMES, HeadsPuzzle
from underlock.core.doors.pins import PinsPuzzle
from underlock.core.doors.pins_reasoning import RULES
from underlock.core.doors.pipes import PipesPuzzle
from underlock.core.doors.pipes_routes import SIDES
from underlock.core.doors.wards import WardsPuzzle
from underlock.core.model.facts import DoorPurpose, Reply
from underlock.core.model.view import DoorView
from underlock.gym.layout import TRIES

# The order is part of the observation, so it does not follow the table of mechanisms.
_KINDS = ("basic", "locked", "deadbolt", "combo", "code", "levers", "runes", "pins", "heads", "pipes", "bars", "wards")
_WORDS = {"no": 0, "lower": 0, "higher": 1}


def padded(numbers: list[int], size: int) -> list[int]:
    return numbers[:size] + [0] * (size - len(numbers))


def or_absent(number: int | None) -> int:
    return -1 if number is None else number


def door_numbers(door: DoorView) -> list[int]:
    kind = 1 + _KINDS.index(door.kind) if door.kind in _KINDS else -1
    facts = [kind, door.size, get_args(DoorPurpose).index(door.purpose), len(door.options), door.counted, door.par]
    facts += [or_absent(door.force), or_absent(door.fuse), or_absent(door.tell), door.advised, door.more]
    tries = [number for attempt in door.tries[::-1][:TRIES] for number in (attempt.option, *_clue(attempt.clue))]
    hint = list(door.hint or ()) + [-1] * 6
    return [*facts, *padded(list(door.marks), 6), *hint[:6], *padded(tries, 3 * TRIES), *_puzzle(door.puzzle)]


def _clue(clue: Reply) -> tuple[int, int]:
    return clue if isinstance(clue, tuple) else (_WORDS.get(clue, 0) if isinstance(clue, str) else clue, 0)


def _bits(names: Iterable[str], order: Sequence[str]) -> int:
    return sum(1 << order.index(name) for name in names)


def _puzzle(puzzle: Struct | None) -> list[int]:
    rows: list[Sequence[int]] = []
    if isinstance(puzzle, PinsPuzzle):
        rules, pins = [name for name, _ in RULES], [None, *puzzle.pins]
        rows = [
            (1 + rules.index(s.rule), pins.index(s.pin), pins.index(s.other), s.place or 0) for s in puzzle.statements
        ]
    elif isinstance(puzzle, HeadsPuzzle):
        rows = [(puzzle.liars,)]
        for head in puzzle.heads:
            holes = sum(1 << hole - 1 for hole in head.keyhole_among or ())
            rows.append((holes, _bits(head.about or (), HEAD_NAMES), head.liars_among or 0))
    elif isinstance(puzzle, PipesPuzzle):
        names = [tile.name for tile in puzzle.tiles]
        ports = [
            n for port in (puzzle.funnel, *puzzle.bolts) for n in (1 + names.index(port.tile), SIDES.index(port.side))
        ]
        rows = [
            (puzzle.columns, puzzle.rows),
            padded(ports, 8),
            *((_bits(t.opens, SIDES), t.oiled) for t in puzzle.tiles),
        ]
    elif isinstance(puzzle, BarsPuzzle):
        names, slots = [bar.name for bar in puzzle.bars], 7 if puzzle.columns == 5 else 10
        rows = [
            padded([n for bar in puzzle.bars for n in (bar.upright, bar.column, bar.row, bar.length)], 4 * slots),
            padded([n for stud in puzzle.studs for n in (stud.column, stud.row)], 4),
            *((names.index(move.bar), move.direction in ("right", "down"), move.distance) for move in puzzle.moves),
        ]
    elif isinstance(puzzle, WardsPuzzle):
        rows = [at[:2] for at in puzzle.wards]
    return [number for row in rows for number in row]
