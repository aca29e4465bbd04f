"""Pins of grades 4 and 5, where one line is false. No place can be crossed off until that line is found.

A clash is some lines that cannot all hold, so the false line is in every clash. Lines count from 0.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from underlock.core.dice import Dice
from underlock.core.doors.pins_orders import fitting, lines_of, obeying
from underlock.core.doors.pins_reasoning import AT, RULES, SIDE_BY_SIDE, Line

Clash = tuple[int, ...]

# By grade: how many lines are in each of the two clashes that give the false line away.
CLASH_SIZES = {4: (2, 3), 5: (3, 3)}
_PINS, _TRUE_LINES, _TRIES = 5, 5, 40
_FALSE_RULES = (2, 2, 2, 4, 4, 5, 5, 6, 6, 6, 7, 7, 8, 8, 8)  # those that seldom give a lock are drawn more often


def _without(lines: Sequence[Line], index: int) -> tuple[Line, ...]:
    return (*lines[:index], *lines[index + 1 :])


@lru_cache(maxsize=64)
def telling_clashes(lines: tuple[Line, ...], count: int) -> tuple[Clash, Clash] | None:
    """The two smallest clashes that have only one line in common."""
    if fitting(lines, count):
        return None
    groups = (group for size in (2, 3) for group in combinations(range(len(lines)), size))
    clashes = [group for group in groups if not fitting([lines[index] for index in group], count)]
    return next((pair for pair in combinations(clashes, 2) if len(set(pair[0]) & set(pair[1])) == 1), None)


def false_line(lines: tuple[Line, ...], count: int) -> int | None:
    """There is none where all the lines can hold, as in grades 1 to 3."""
    clashes = telling_clashes(lines, count)
    return min(set(clashes[0]) & set(clashes[1])) if clashes else None


def true_lines(lines: tuple[Line, ...], count: int) -> tuple[Line, ...]:
    false = false_line(lines, count)
    return lines if false is None else _without(lines, false)


def _breaking_one(lines: Sequence[Line]) -> int:
    """The orders that break exactly one of these lines."""
    every = fitting(lines, _PINS)
    return sum([fitting(_without(lines, index), _PINS) ^ every for index in range(len(lines))])


def _partners(false: Line, true: Sequence[Line], count: int) -> list[tuple[Line, ...]]:
    """Each group of so many true lines that clashes with the false one, and has none to spare."""
    left = {line: obeying(false, _PINS) & obeying(line, _PINS) for line in true}
    if count == 1:
        return [(line,) for line in true if not left[line]]
    return [(a, b) for a, b in combinations([line for line in true if left[line]], 2) if not left[a] & left[b]]


def with_false_line(dice: Dice, answer: int, grade: int, most_pairs: int) -> tuple[Line, ...] | None:
    """Six lines, of which this order breaks one and every other order breaks more.

    The false line is drawn first and the clashes are built around it. Otherwise it would nearly always be of the two
    rules that clash most easily, and would give itself away.
    """
    wanted = 1 << answer
    false = dice.pick([line for line in lines_of(dice.pick(_FALSE_RULES), _PINS) if not obeying(line, _PINS) & wanted])
    true = [line for rule in range(len(RULES)) for line in lines_of(rule, _PINS) if obeying(line, _PINS) & wanted]
    true = [line for line in true if line[0] != AT]
    firsts, seconds = (_partners(false, true, size - 1) for size in CLASH_SIZES[grade])
    for _ in range(_TRIES if firsts and seconds else 0):
        lines = [*dice.pick(firsts), *dice.pick(seconds)]
        while len(lines) < _TRUE_LINES - 1:
            lines.append(dice.pick(true))
        rivals = fitting(lines, _PINS) ^ wanted
        if not (last := [line for line in true if not obeying(line, _PINS) & rivals]):
            continue
        said = (*lines, dice.pick(last), false)
        if len(set(said)) < len(said) or sum(line[0] in SIDE_BY_SIDE for line in said) > most_pairs:
            continue
        needed = all(_breaking_one(_without(said, index)) != wanted for index in range(_TRUE_LINES))
        clashes = telling_clashes(said, _PINS) if needed else None
        if clashes and tuple(map(len, clashes)) == CLASH_SIZES[grade]:
            return tuple(dice.shuffled(said))
    return None
