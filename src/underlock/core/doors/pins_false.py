"""Pins of grades 4 and 5, where one line is false. No place can be crossed off until that line is found.

A clash is some lines that cannot all hold, so the false line is in every clash. Lines count from 0.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from underlock.core.dice import Dice
from underlock.core.doors.pins_orders import fitting, lines_of, obeying
from underlock.core.doors.pins_reasoning import RULES, SIDE_BY_SIDE, Line

Clash = tuple[int, ...]

# By grade: how many lines are in each of the two clashes that give the false line away.
CLASH_SIZES = {4: (2, 3), 5: (3, 3)}
_PINS = 5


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


def with_false_line(dice: Dice, true: Sequence[Line], grade: int, may_pair: bool) -> tuple[Line, ...] | None:
    """These lines, which leave one order, shuffled with a false one that leaves no other."""
    rivals = 0
    for index in range(len(true)):
        rivals |= fitting(_without(true, index), _PINS)
    # The line that says the most is the first that anybody suspects, so some true line must say as much.
    boldest = min(obeying(line, _PINS).bit_count() for line in true)
    rules = [rule for rule in range(1, len(RULES)) if may_pair or rule not in SIDE_BY_SIDE]
    possible = [line for rule in rules for line in lines_of(rule, _PINS) if not obeying(line, _PINS) & rivals]
    for line in dice.shuffled([line for line in possible if obeying(line, _PINS).bit_count() >= boldest]):
        clashes = telling_clashes((*true, line), _PINS)
        if clashes and tuple(map(len, clashes)) == CLASH_SIZES[grade]:
            return tuple(dice.shuffled((*true, line)))
    return None
