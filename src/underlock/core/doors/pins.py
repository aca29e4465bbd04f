"""Pins to put in order, from true statements of which none is spare. Each option is one whole order.

The secret is the pin in each place. A row of the layout is a `Line`. The clue is the first line that a try breaks.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import permutations

from msgspec import Struct

from underlock.core.dice import Dice
from underlock.core.doors.generated import Generated
from underlock.core.doors.mechanism import options_done
from underlock.core.doors.pins_reasoning import (
    AT,
    OF_PLACE,
    OF_TWO,
    RULES,
    SIDE_BY_SIDE,
    Line,
    Step,
    effort,
    holds,
    reason,
)
from underlock.core.model.facts import Reply
from underlock.core.model.things import Lock
from underlock.core.model.view import DoorView

PIN_NAMES = ("bone", "gold", "iron", "ruby", "tin")
PLACES = ("1st", "2nd", "3rd", "4th", "5th")
MOST_LINES = 6  # what the panel can hold
_MOST_STEPS = (7, 10, 11)  # by grade; a longer chain is a chore
# The rules to draw from, by grade. Only the first grade is ever told a pin's place outright.
_DECKS = ((0, 1, 2, 3, 4, 4, 5, 5, 6, 7, 8), (1, 2, 3, 4, 4, 5, 5, 6, 7, 8), (2, 3, 4, 4, 4, 5, 6, 7, 7, 8))
# Two lines that each put a pair side by side make a block, and a person then sees the order at a glance.
_MOST_PAIRS = (MOST_LINES, MOST_LINES, 1)


class Statement(Struct, frozen=True):
    text: str
    rule: str  # a name from `RULES`
    pin: str
    other: str | None  # the second pin, for a rule about two
    place: int | None  # from 1 at the left, for `at` and `not_at`


class PinsPuzzle(Struct, frozen=True):
    pins: tuple[str, ...]
    statements: tuple[Statement, ...]


def pin_count(grade: int) -> int:
    return 4 if grade == 1 else 5


@cache
def orders(count: int) -> tuple[tuple[int, ...], ...]:
    return tuple(permutations(range(count)))


@cache
def _spelt(count: int) -> tuple[str, ...]:
    return tuple(" ".join(PIN_NAMES[pin] for pin in order) for order in orders(count))


@cache
def _lines(rule: int, count: int) -> tuple[Line, ...]:
    """Everything that could be said with one rule."""
    others = range(count if rule in OF_TWO or rule in OF_PLACE else 1)
    return tuple((rule, pin, other) for pin in range(count) for other in others if rule not in OF_TWO or pin != other)


@cache
def _with_pin_at(pin: int, place: int, count: int) -> int:
    return sum(1 << index for index, order in enumerate(orders(count)) if order[place] == pin)


@cache
def _obeying(line: Line, count: int) -> int:
    """A bit for each order of which the line is true."""
    rule, pin, other = line
    places = range(count)
    if rule not in OF_TWO:
        return sum(_with_pin_at(pin, a, count) for a in places if holds(rule, a, other, count))
    pairs = ((a, b) for a in places for b in places if holds(rule, a, b, count))
    return sum(_with_pin_at(pin, a, count) & _with_pin_at(other, b, count) for a, b in pairs)


def _fitting(lines: Sequence[Line], count: int) -> int:
    left = (1 << len(orders(count))) - 1
    for line in lines:
        left &= _obeying(line, count)
    return left


@lru_cache(maxsize=64)
def _puzzle(lines: tuple[Line, ...], count: int) -> PinsPuzzle:
    statements = []
    for rule, pin, other in lines:
        name, words = RULES[rule]
        text = f"{PIN_NAMES[pin].capitalize()} is {words.format(pin=PIN_NAMES[other], place=PLACES[other])}"
        second, place = PIN_NAMES[other] if rule in OF_TWO else None, other + 1 if rule in OF_PLACE else None
        statements.append(Statement(text, name, PIN_NAMES[pin], second, place))
    return PinsPuzzle(PIN_NAMES[:count], tuple(statements))


def shown(door: DoorView) -> PinsPuzzle:
    assert isinstance(door.puzzle, PinsPuzzle)
    return door.puzzle


def _lines_shown(door: DoorView) -> tuple[Line, ...]:
    names = [name for name, _ in RULES]
    return tuple(
        (names.index(s.rule), PIN_NAMES.index(s.pin), PIN_NAMES.index(s.other) if s.other else (s.place or 1) - 1)
        for s in shown(door).statements
    )


def steps(door: DoorView) -> list[Step]:
    """The chain of deductions, which begins from the note if that has been read."""
    note = (door.hint[0] - 1, door.hint[1] - 1) if door.hint else None
    return reason(_lines_shown(door), pin_count(door.size), note) or []


@lru_cache(maxsize=64)
def _best_note(lock: Lock) -> tuple[int, int, int]:
    """The effort that is left once one pin's place is known, with that pin and place."""
    count = len(lock.secret)
    notes = [(pin, place) for place, pin in enumerate(lock.secret) if (AT, pin, place) not in lock.layout]
    return min(((effort(reason(lock.layout, count, note)), *note) for note in notes), default=(0, lock.secret[0], 0))


class Pins(Generated):
    kind, overrun = "pins", 3
    verb = "set the pins to {}"
    most_draws, lucky = 120, (2, 28, 2)

    def draw(self, dice: Dice, grade: int) -> Lock | None:
        count = pin_count(grade)
        answer = dice.below(len(orders(count)))
        lines: list[Line] = []
        left, wanted = _fitting((), count), 1 << answer
        for _ in range(40):
            true = _lines(dice.pick(_DECKS[grade - 1]), count)
            line = next((line for line in (dice.pick(true) for _ in true) if _obeying(line, count) & wanted), None)
            pairs = sum(each[0] in SIDE_BY_SIDE for each in (*lines, line) if each)
            if line and left & ~_obeying(line, count) and pairs <= _MOST_PAIRS[grade - 1]:
                lines.append(line)
                left &= _obeying(line, count)
            if left == wanted:
                break
        for line in tuple(lines):
            if _fitting([other for other in lines if other != line], count) == wanted:
                lines.remove(line)
        if left != wanted or not 3 <= len(lines) <= MOST_LINES or sum(line[0] == AT for line in lines) > 1:
            return None
        lock = Lock(self.kind, grade, orders(count)[answer], tuple(dice.shuffled(lines)))
        chain = reason(lock.layout, count, deepest=grade)
        if not chain or len(chain) > _MOST_STEPS[grade - 1] or max(step.depth for step in chain) != grade:
            return None
        return lock if sum(step.depth == 3 for step in chain) <= 2 and _best_note(lock)[0] < effort(chain) else None

    def is_sound(self, lock: Lock) -> bool:
        count = pin_count(lock.size)
        return (
            lock.size in self.sizes
            and lock.secret in orders(count)
            and len(lock.layout) <= MOST_LINES
            and all(line and 0 <= line[0] < len(RULES) and line in _lines(line[0], count) for line in lock.layout)
            and _fitting(lock.layout, count) == 1 << orders(count).index(lock.secret)
            and reason(lock.layout, count) is not None
        )

    def options(self, lock: Lock, done: Sequence[int]) -> tuple[str, ...]:
        return _spelt(len(lock.secret))

    def clue(self, lock: Lock, done: Sequence[int]) -> Reply | None:
        tried, count = 1 << done[-1] - 1, len(lock.secret)
        return next((number for number, line in enumerate(lock.layout, 1) if not _obeying(line, count) & tried), None)

    def par(self, lock: Lock) -> int:
        return 1

    def hint(self, lock: Lock) -> tuple[int, ...]:
        """A pin and its place, both from 1."""
        _, pin, place = _best_note(lock)
        return pin + 1, place + 1

    def puzzle(self, lock: Lock, done: Sequence[int]) -> PinsPuzzle:
        return _puzzle(lock.layout, len(lock.secret))

    def solve(self, door: DoorView) -> int:
        return _fitting(_lines_shown(door), pin_count(door.size)).bit_length()

    def guess(self, door: DoorView, dice: Dice) -> int:
        """Any new order that heeds the note, and the lines of which the lock has already complained."""
        broken, done = {tried.clue for tried in door.tries}, options_done(door.tries)
        heeded = [line for number, line in enumerate(_lines_shown(door), 1) if number in broken]
        heeded += [(AT, door.hint[0] - 1, door.hint[1] - 1)] if door.hint else []
        left = _fitting(heeded, pin_count(door.size))
        return dice.pick([n for n in range(1, len(door.options) + 1) if left >> n - 1 & 1 and n not in done])
