"""Pins to put in order, from statements of which none is spare. Each option is one whole order.

The secret is the pin in each place. A row of the layout is a `Line`. The clue is the first true line that a try
breaks. Every line is true up to grade 3.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

from msgspec import Struct

from underlock.core.dice import Dice
from underlock.core.doors.generated import Generated
from underlock.core.doors.mechanism import options_done
from underlock.core.doors.pins_false import CLASH_SIZES, false_line, true_lines, with_false_line
from underlock.core.doors.pins_orders import fitting, lines_of, obeying, orders
from underlock.core.doors.pins_reasoning import (
    AT,
    OF_PLACE,
    OF_TWO,
    RULES,
    SIDE_BY_SIDE,
    Line,
    Step,
    effort,
    reason,
)
from underlock.core.model.facts import Reply
from underlock.core.model.things import Lock
from underlock.core.model.view import DoorView

PIN_NAMES = ("bone", "gold", "iron", "ruby", "tin")
PLACES = ("1st", "2nd", "3rd", "4th", "5th")
MOST_LINES = 6  # what the panel can hold
_MOST_STEPS = (7, 10, 11, 9, 10)  # by grade; a longer chain is a chore
# The rules to draw from, for grades 1 to 3. Only the first grade is ever told a pin's place outright.
_DECKS = (
    (0, 1, 2, 3, 4, 4, 5, 5, 6, 7, 8),
    (1, 2, 3, 4, 4, 5, 5, 6, 7, 8),
    (2, 3, 4, 4, 4, 5, 6, 7, 7, 8),
)
# Two lines that each put a pair side by side make a block, and a person then sees the order at a glance.
_MOST_PAIRS = (MOST_LINES, MOST_LINES, 1, 2, 2)


class Statement(Struct, frozen=True):
    text: str
    rule: str  # a name from `RULES`
    pin: str
    other: str | None  # the second pin, for a rule about two
    place: int | None  # from 1 at the left, for `at` and `not_at`


class PinsPuzzle(Struct, frozen=True):
    pins: tuple[str, ...]
    statements: tuple[Statement, ...]
    false_lines: int = 0  # how many of the statements are false


def pin_count(grade: int) -> int:
    return 4 if grade == 1 else 5


@cache
def _spelt(count: int) -> tuple[str, ...]:
    return tuple(" ".join(PIN_NAMES[pin] for pin in order) for order in orders(count))


@lru_cache(maxsize=64)
def _puzzle(lines: tuple[Line, ...], count: int) -> PinsPuzzle:
    statements = []
    for rule, pin, other in lines:
        name, words = RULES[rule]
        text = f"{PIN_NAMES[pin].capitalize()} is {words.format(pin=PIN_NAMES[other], place=PLACES[other])}"
        second, place = PIN_NAMES[other] if rule in OF_TWO else None, other + 1 if rule in OF_PLACE else None
        statements.append(Statement(text, name, PIN_NAMES[pin], second, place))
    return PinsPuzzle(PIN_NAMES[:count], tuple(statements), int(false_line(lines, count) is not None))


def shown(door: DoorView) -> PinsPuzzle:
    assert isinstance(door.puzzle, PinsPuzzle)
    return door.puzzle


def lines_shown(door: DoorView) -> tuple[Line, ...]:
    names = [name for name, _ in RULES]
    return tuple(
        (names.index(s.rule), PIN_NAMES.index(s.pin), PIN_NAMES.index(s.other) if s.other else (s.place or 1) - 1)
        for s in shown(door).statements
    )


def steps(door: DoorView) -> list[Step]:
    """The chain of deductions from the true lines, which begins from the note if that has been read."""
    note = (door.hint[0] - 1, door.hint[1] - 1) if door.hint else None
    lines, count = lines_shown(door), pin_count(door.size)
    true = true_lines(lines, count)
    shown_as = [lines.index(line) for line in true]
    return [
        step._replace(line=shown_as[step.line], through=step.through and (shown_as[step.through[0]], *step.through[1:]))
        for step in reason(true, count, note) or []
    ]


@lru_cache(maxsize=64)
def _best_note(lock: Lock) -> tuple[int, int, int]:
    """The effort that is left once one pin's place is known, with that pin and place."""
    count = len(lock.secret)
    notes = [(pin, place) for place, pin in enumerate(lock.secret) if (AT, pin, place) not in lock.layout]
    return min(
        ((effort(reason(true_lines(lock.layout, count), count, note)), *note) for note in notes),
        default=(0, lock.secret[0], 0),
    )


def _with_one_false(dice: Dice, answer: int, grade: int) -> Lock | None:
    if not (lines := with_false_line(dice, answer, grade, _MOST_PAIRS[grade - 1])):
        return None
    order = orders(pin_count(grade))[answer]
    lock = Lock(Pins.kind, grade, order, lines)
    chain = reason(true_lines(lines, len(order)), len(order), deepest=2 if grade == 4 else 3)
    if not chain or len(chain) > _MOST_STEPS[grade - 1] or sum(step.depth == 3 for step in chain) > 1:
        return None
    return lock if _best_note(lock)[0] < effort(chain) else None


class Pins(Generated):
    kind, overrun = "pins", 3
    verb = "set the pins to {}"
    most_draws, lucky = (120, 120, 120, 60, 60), (2, 28, 2, 14, 2)

    def draw(self, dice: Dice, grade: int) -> Lock | None:
        count = pin_count(grade)
        answer = dice.below(len(orders(count)))
        if grade in CLASH_SIZES:
            return _with_one_false(dice, answer, grade)
        lines: list[Line] = []
        left, wanted = fitting((), count), 1 << answer
        for _ in range(40):
            true = lines_of(dice.pick(_DECKS[grade - 1]), count)
            line = next((line for line in (dice.pick(true) for _ in true) if obeying(line, count) & wanted), None)
            pairs = sum(each[0] in SIDE_BY_SIDE for each in (*lines, line) if each)
            if line and left & ~obeying(line, count) and pairs <= _MOST_PAIRS[grade - 1]:
                lines.append(line)
                left &= obeying(line, count)
            if left == wanted:
                break
        for line in tuple(lines):
            if fitting([other for other in lines if other != line], count) == wanted:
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
            and all(line and 0 <= line[0] < len(RULES) and line in lines_of(line[0], count) for line in lock.layout)
            and (false_line(lock.layout, count) is not None) == (lock.size in CLASH_SIZES)
            and fitting(true_lines(lock.layout, count), count) == 1 << orders(count).index(lock.secret)
            and reason(true_lines(lock.layout, count), count) is not None
        )

    def options(self, lock: Lock, done: Sequence[int]) -> tuple[str, ...]:
        return _spelt(len(lock.secret))

    def clue(self, lock: Lock, done: Sequence[int]) -> Reply | None:
        tried, count = 1 << done[-1] - 1, len(lock.secret)
        broken = (line for line in true_lines(lock.layout, count) if not obeying(line, count) & tried)
        return next((lock.layout.index(line) + 1 for line in broken), None)

    def par(self, lock: Lock) -> int:
        return 1

    def hint(self, lock: Lock) -> tuple[int, ...]:
        """A pin and its place, both from 1."""
        _, pin, place = _best_note(lock)
        return pin + 1, place + 1

    def puzzle(self, lock: Lock, done: Sequence[int]) -> PinsPuzzle:
        return _puzzle(lock.layout, len(lock.secret))

    def solve(self, door: DoorView) -> int:
        count = pin_count(door.size)
        return fitting(true_lines(lines_shown(door), count), count).bit_length()

    def guess(self, door: DoorView, dice: Dice) -> int:
        """Any new order that heeds the note, and the lines of which the lock has already complained."""
        broken, done = {tried.clue for tried in door.tries}, options_done(door.tries)
        heeded = [line for number, line in enumerate(lines_shown(door), 1) if number in broken]
        heeded += [(AT, door.hint[0] - 1, door.hint[1] - 1)] if door.hint else []
        left = fitting(heeded, pin_count(door.size))
        return dice.pick([n for n in range(1, len(door.options) + 1) if left >> n - 1 & 1 and n not in done])
