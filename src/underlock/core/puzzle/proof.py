"""The smallest proof of what a room holds: the fewest steps, and of each step only what the rest goes on to use."""

from collections.abc import Sequence

from msgspec import Struct

from underlock.core.puzzle.grid import EVERY, bit, cells_in
from underlock.core.puzzle.solver import Solver, Step, Trace


class Move(Struct, frozen=True):
    """One step of a proof."""

    step: Step
    before: int  # the board
    struck: int


def fewest_steps(solver: Solver, start: int, trace: Trace, goal: int) -> list[Step]:
    """Steps from a trace that strike the `goal` bits out of a board, and of which none can be left out."""
    goal &= start
    steps = [step for step, _ in trace]
    if alone := next((step for step in steps if not goal & ~solver.strikes(step, start)), None):
        return [alone] if goal else []
    steps = steps[: _taken_by(solver, start, steps, goal)]
    for index in range(len(steps) - 2, -1, -1):
        if _taken_by(solver, start, fewer := steps[:index] + steps[index + 1 :], goal):
            steps = fewer
    return steps


def _taken_by(solver: Solver, board: int, steps: Sequence[Step], goal: int) -> int:
    """After how many of the steps the goal's bits are gone, or 0 if they never are."""
    for count, step in enumerate(steps, 1):
        board ^= solver.strikes(step, board)
        if not board & goal:
            return count
    return 0


def moves_of(solver: Solver, start: int, steps: Sequence[Step], goal: int) -> list[Move]:
    """The steps, each without the rooms that it settles only in passing."""
    board, moves = start, []
    for number, step in enumerate(steps, 1):
        struck, later = solver.strikes(step, board), steps[number:]
        for cell in cells_in(solver.shape.touched(struck)):
            fewer = struck & ~(bit(cell) * EVERY)
            if not (board ^ fewer) & goal or _taken_by(solver, board ^ fewer, later, goal):
                struck = fewer
        if struck:
            moves.append(Move(step, board, struck))
        board ^= struck
    return moves
