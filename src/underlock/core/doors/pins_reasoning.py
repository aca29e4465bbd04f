"""Working out an order of pins as a person would, in steps that each fit in a sentence.

What is known is, for each pin, a bit for each place where it may still be. Pins and places count from 0.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from underlock.core.doors.generated import members

Line = tuple[int, ...]  # a rule, a pin, and a second pin or a place or 0
Known = tuple[int, ...]

# Saves hold a rule by its number, so a new one goes at the end.
RULES = (
    ("at", "{place}"),
    ("not_at", "not {place}"),
    ("at_end", "at one end"),
    ("not_at_end", "at neither end"),
    ("left_of", "somewhere left of {pin}"),
    ("just_left_of", "just left of {pin}"),
    ("next_to", "next to {pin}"),
    ("not_next_to", "not next to {pin}"),
    ("two_from", "two places from {pin}"),
)
AT, OF_PLACE, OF_TWO, SIDE_BY_SIDE = 0, range(2), range(4, 9), range(5, 7)


class Step(NamedTuple):
    """`line`: one line narrows its pins. `last`: a pin has one place left. `only`: a place has one pin left.

    `suppose`: a pin in the place `supposed` would, by way of the line `through`, break a line.
    """

    why: Literal["note", "line", "last", "only", "suppose"]
    found: tuple[tuple[int, int], ...]  # each pin that it narrows, with the places left to it
    line: int = 0
    supposed: int = 0
    through: tuple[int, int, int] | None = None  # a line, the pin that it would narrow, and to which places

    @property
    def depth(self) -> int:
        return {"only": 2, "suppose": 3}.get(self.why, 1)


def holds(rule: int, a: int, b: int, count: int) -> bool:
    """Whether a rule is true of a pin at `a`, where `b` is the place named or that of the second pin."""
    end, gap = a in (0, count - 1), abs(a - b)
    return (a == b, a != b, end, not end, a < b, a + 1 == b, gap == 1, gap > 1, gap == 2)[rule]


@cache
def _supported(rule: int, first: int, second: int, count: int) -> tuple[int, int]:
    pairs = [(a, b) for a in members(first) for b in members(second) if holds(rule, a, b, count)]
    return sum({1 << a for a, _ in pairs}), sum({1 << b for _, b in pairs})


def _narrowed(line: Line, known: Known) -> tuple[tuple[int, int], ...] | None:
    """The pins that one line narrows, or None if it cannot hold."""
    rule, pin, other = line
    second = known[other] if rule in OF_TWO else 1 << other
    first_left, second_left = _supported(rule, known[pin], second, len(known))
    if not first_left:
        return None
    found = ((pin, first_left),) if first_left != known[pin] else ()
    return (*found, (other, second_left)) if second_left != second else found


def _with(known: Known, found: Sequence[tuple[int, int]]) -> Known:
    """A pin that is placed also takes that place from the others."""
    after = list(known)
    for pin, places in found:
        if places.bit_count() == 1:
            after = [left & ~places for left in after]
        after[pin] = places
    return tuple(after)


def _by_one_line(lines: Sequence[Line], known: Known) -> Step | None:
    """The line that leaves its pins the fewest places."""
    steps = [Step("line", found, index) for index, line in enumerate(lines) if (found := _narrowed(line, known))]
    return min(steps, key=lambda step: min([places.bit_count() for _, places in step.found]), default=None)


def _only_pins(known: Known) -> Iterator[Step]:
    for place in range(len(known)):
        able = [pin for pin, places in enumerate(known) if places >> place & 1]
        if len(able) == 1 and known[able[0]].bit_count() > 1:
            yield Step("only", ((able[0], 1 << place),))


def _suppositions(lines: Sequence[Line], known: Known) -> Iterator[Step]:
    for pin in sorted(range(len(known)), key=lambda pin: known[pin].bit_count()):
        for place in members(known[pin]) if known[pin].bit_count() > 1 else ():
            trial, rest = _with(known, [(pin, 1 << place)]), ((pin, known[pin] & ~(1 << place)),)
            effects = [_narrowed(line, trial) for line in lines]
            if None in effects:
                yield Step("suppose", rest, effects.index(None), place)
            for index, found in enumerate(effects):
                for forced in found or ():
                    further = _with(trial, [forced])
                    for broken, line in enumerate(lines):
                        if _narrowed(line, further) is None:
                            yield Step("suppose", rest, broken, place, (index, *forced))


def reason(
    lines: Sequence[Line], count: int, note: tuple[int, int] | None = None, deepest: int = 3
) -> list[Step] | None:
    """The steps that place every pin, each the easiest that there is. None if steps this deep are not enough."""
    known: Known = ((1 << count) - 1,) * count
    chain: list[Step] = []
    loose = list(range(count))
    while loose:
        step = Step("note", ((note[0], 1 << note[1]),)) if note and not chain else None
        step = step or next((Step("last", ((pin, known[pin]),)) for pin in loose if known[pin].bit_count() == 1), None)
        step = step or _by_one_line(lines, known)
        if not step and deepest > 1:
            step = next(_only_pins(known), None)
        if not step and deepest > 2:
            step = next(_suppositions(lines, known), None)
        if not step:
            return None
        chain.append(step)
        known = _with(known, step.found)
        loose = [pin for pin in loose if (pin, known[pin]) not in step.found or known[pin].bit_count() > 1]
    return chain


def effort(chain: list[Step] | None) -> int:
    return 999 if chain is None else sum(step.depth for step in chain if step.why != "note")
