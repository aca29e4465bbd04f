"""The solver: which values each room of a floor may still have.

A board is one integer (see `grid.py`). A step is one use of one rule, small enough to put in a sentence. It looks at a
board and says which bits to strike out. The rules are:

- one, two or three sums: the rooms that these clues hear must suit all of them at once;
- a habit: a kind lives only where its habit allows;
- the census: there are just so many of each kind.

Clues count the monsters that have been slain, so they never change. No rule concludes less when more is known. That is
why it does not matter in what order steps are taken, and why a floor that one route proves fair is fair along every
route.

Each step remembers its answers, by the part of the board that it reads. Repairing a floor walks it many times with
small changes, so most steps are then a look-up.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import Literal

from underlock.core.puzzle.facts import Facts
from underlock.core.puzzle.grid import EVERY, cells_in
from underlock.core.puzzle.sums import Sum, impossible

Rule = Literal["sums", "counted", "habit", "partner", "shunned", "all found", "no room", "needed"]


class Step:
    """`counted` is sums taken together with the whole census. `value` is the kind that any other rule is about."""

    __slots__ = ("known", "reads", "rule", "sums", "value")

    def __init__(self, rule: Rule, sums: tuple[Sum, ...] = (), value: int = 0) -> None:
        self.rule, self.sums, self.value = rule, sums, value
        self.reads = 0 if rule == "sums" else -1
        for each in sums:
            self.reads |= each.reads
        self.known: dict[int, int] = {}


class _SumSteps(dict[tuple[Sum, ...], Step]):
    """The step for each group of sums, made when it is first asked for."""

    def __missing__(self, sums: tuple[Sum, ...]) -> Step:
        step = self[sums] = Step("sums", sums)
        return step


Trace = list[tuple[Step, int]]  # each step that struck something out, with the board before it
Method = Callable[["Solver", int, Sequence[Sum]], Iterable[Step]]  # lists the steps of one sort that are worth trying


class Solver:
    def __init__(self, facts: Facts) -> None:
        self.facts, self.shape = facts, facts.shape
        self._steps: dict[tuple[Rule, tuple[Sum, ...], int], Step] = {}
        self.together = _SumSteps()
        social: tuple[Rule, ...] = ("partner", "shunned")
        self.habit_steps = [Step("habit", (), value) for value in facts.habits]
        for step in self.habit_steps:
            if step.value not in facts.targets:  # a habit of place reads only what it would strike out
                step.reads = (self.shape.all & ~facts.homes[step.value]) << step.value
        self.habit_steps += [Step(social[not facts.habits[value].always], (), value) for value in facts.targets]
        everywhere = dict.fromkeys(range(len(self.shape.at)), 1)
        self.counts = [
            Sum(everywhere, tuple([int(each == value) for each in range(len(facts.voices))]), (total,))
            for value, total in facts.totals.items()
        ]

    def step(self, rule: Rule, sums: tuple[Sum, ...], value: int = 0) -> Step:
        if rule == "sums":
            return self.together[sums]
        key = rule, sums, value
        return self._steps.get(key) or self._steps.setdefault(key, Step(rule, sums, value))

    def strikes(self, step: Step, board: int) -> int:
        """The bits that a step strikes out of a board."""
        seen = board & step.reads
        struck = step.known.get(seen)
        if struck is None:
            struck = step.known[seen] = _RULES[step.rule](self, step, board) & seen
        return struck

    def settle(self, board: int, sums: Sequence[Sum], methods: Sequence[Method], trace: Trace | None = None) -> int:
        """Take steps until none does anything, always by the earliest method that will.

        Returns 0 if the board cannot be right.
        """
        shape, depth = self.shape, 0
        while depth < len(methods):
            before = board
            for step in methods[depth](self, board, sums):
                # Most steps are remembered, and this loop is where dealing a floor spends its time.
                if (struck := step.known.get(board & step.reads)) is None:
                    struck = self.strikes(step, board)
                if struck:
                    if trace is not None:
                        trace.append((step, board))
                    board ^= struck
                    if shape.is_broken(board):
                        return 0
                    if depth:
                        break
            depth = depth + 1 if board == before else 0
        return board

    def live(self, board: int, sums: Sequence[Sum]) -> list[tuple[Sum, int]]:
        """The sums that still hear an open cell, each with those cells."""
        unsettled = self.shape.open(board)
        return [(each, each.mask & unsettled) for each in sums if each.mask & unsettled]

    def sure(self, board: int, value: int) -> int:
        return self.facts.cells_with(board, value) & ~self.shape.open(board)

    def spots(self, board: int, value: int) -> int:
        """The open cells that may have a value."""
        return self.facts.cells_with(board, value) & self.shape.open(board)

    def unplaced(self, board: int, value: int) -> int:
        return self.facts.totals[value] - self.sure(board, value).bit_count()


# The methods.


def one_sum(solver: Solver, board: int, sums: Sequence[Sum]) -> list[Step]:
    unsettled, together = solver.shape.open(board), solver.together
    return [together[each,] for each in sums if each.mask & unsettled]


def habits(solver: Solver, board: int, sums: Sequence[Sum]) -> list[Step]:
    return solver.habit_steps


def census(solver: Solver, board: int, sums: Sequence[Sum]) -> Iterator[Step]:
    unsettled = solver.shape.open(board)
    settled = solver.shape.all ^ unsettled
    kinds = [
        (value, total - (board >> value & settled).bit_count(), board >> value & unsettled)
        for value, total in solver.facts.totals.items()
    ]
    for value, unplaced, spots in kinds:
        if unplaced < 0 or (spots and not unplaced):
            yield solver.step("all found", (), value)
    for value, unplaced, spots in kinds:
        if unplaced > 0 and spots.bit_count() <= unplaced:
            yield solver.step("no room", (), value)
    for value, unplaced, spots in kinds:
        if unplaced == 1:
            yield from (solver.step("needed", (each,), value) for each in sums if 0 != spots & each.mask != spots)


def two_sums(solver: Solver, board: int, sums: Sequence[Sum]) -> Iterator[Step]:
    for (a, ours), (b, theirs) in combinations(solver.live(board, sums), 2):
        if ours & theirs:
            yield solver.together[a, b]


def three_sums(solver: Solver, board: int, sums: Sequence[Sum]) -> Iterator[Step]:
    for (a, first), (b, second), (c, third) in combinations(solver.live(board, sums), 3):
        if (first | second) & third if first & second else first & third and second & third:
            yield solver.together[a, b, c]


def counted(size: int) -> Method:
    """Sums taken together with the whole census, which ties together even those that share no room."""

    def method(solver: Solver, board: int, sums: Sequence[Sum]) -> Iterator[Step]:
        live = [each for each, _ in solver.live(board, sums)]
        for group in combinations(live, min(size, len(live))) if solver.counts else ():
            yield solver.step("counted", group)

    return method


ONE_CLUE: tuple[Method, ...] = (one_sum, habits, census)
TWO_CLUES = (*ONE_CLUE, two_sums)
THREE_CLUES = (*TWO_CLUES, three_sums)
EVERY_METHOD = (*TWO_CLUES, counted(1), three_sums, counted(2))


# The rules. Each returns bits to strike out, and may include some that are gone already.


def _habit(solver: Solver, step: Step, board: int) -> int:
    """Strike a kind out of the rooms where its habit could not hold."""
    facts, habit = solver.facts, solver.facts.habits[step.value]
    allowed = facts.homes[step.value]
    if habit.is_social:
        may, sure = facts.target_cells(board, step.value)
        spread = solver.shape.spread
        allowed = spread(may, habit.relation) if habit.always else ~spread(sure, habit.relation)
    return (solver.shape.all & ~allowed) << step.value


def _partner(solver: Solver, step: Step, board: int) -> int:
    """If a known monster must be near a target, and only one room could hold that target, put the target there."""
    facts, struck = solver.facts, 0
    reach, may = solver.shape.reach[facts.habits[step.value].relation], facts.target_cells(board, step.value)[0]
    for cell in cells_in(solver.sure(board, step.value)):
        if (options := reach[cell] & may).bit_count() == 1:
            struck |= options * (EVERY ^ facts.targets[step.value])
    return struck


def _shunned(solver: Solver, step: Step, board: int) -> int:
    """If a known monster is never near some target, rule that target out of the rooms near it."""
    near = solver.shape.spread(solver.sure(board, step.value), solver.facts.habits[step.value].relation)
    return near * solver.facts.targets[step.value]


def _all_found(solver: Solver, step: Step, board: int) -> int:
    unplaced = solver.unplaced(board, step.value)
    return 0 if unplaced > 0 else board if unplaced else solver.spots(board, step.value) << step.value


def _no_room(solver: Solver, step: Step, board: int) -> int:
    spots = solver.spots(board, step.value)
    spare = spots.bit_count() - solver.unplaced(board, step.value)
    return 0 if spare > 0 else board if spare else spots * (EVERY ^ 1 << step.value)


def _needed(solver: Solver, step: Step, board: int) -> int:
    """If a clue needs the last unplaced monster of a kind, rule that kind out beyond its hearing."""
    spots, alone = solver.spots(board, step.value), solver.step("sums", step.sums)
    without = board ^ spots << step.value
    if solver.unplaced(board, step.value) != 1 or solver.strikes(alone, without) != without & alone.reads:
        return 0
    return (spots & ~step.sums[0].mask) << step.value


_RULES: dict[Rule, Callable[[Solver, Step, int], int]] = {
    "sums": lambda solver, step, board: impossible(step.sums, board),
    "counted": lambda solver, step, board: impossible([*step.sums, *solver.counts], board),
    "habit": _habit,
    "partner": _partner,
    "shunned": _shunned,
    "all found": _all_found,
    "no room": _no_room,
    "needed": _needed,
}
