"""Which orders of the pins a line is true of. A set of orders is an integer with a bit for each."""

from collections.abc import Sequence
from functools import cache
from itertools import permutations

from underlock.core.doors.pins_reasoning import OF_PLACE, OF_TWO, Line, holds


@cache
def orders(count: int) -> tuple[tuple[int, ...], ...]:
    return tuple(permutations(range(count)))


@cache
def lines_of(rule: int, count: int) -> tuple[Line, ...]:
    """Everything that could be said with one rule."""
    others = range(count if rule in OF_TWO or rule in OF_PLACE else 1)
    return tuple((rule, pin, other) for pin in range(count) for other in others if rule not in OF_TWO or pin != other)


@cache
def _with_pin_at(pin: int, place: int, count: int) -> int:
    return sum(1 << index for index, order in enumerate(orders(count)) if order[place] == pin)


@cache
def obeying(line: Line, count: int) -> int:
    """A bit for each order of which the line is true."""
    rule, pin, other = line
    places = range(count)
    if rule not in OF_TWO:
        return sum(_with_pin_at(pin, a, count) for a in places if holds(rule, a, other, count))
    pairs = ((a, b) for a in places for b in places if holds(rule, a, b, count))
    return sum(_with_pin_at(pin, a, count) & _with_pin_at(other, b, count) for a, b in pairs)


def fitting(lines: Sequence[Line], count: int) -> int:
    left = (1 << len(orders(count))) - 1
    for line in lines:
        left &= obeying(line, count)
    return left
