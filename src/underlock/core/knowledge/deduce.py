"""What can be proved of the unvisited rooms, from the view alone."""

from typing import Literal

from msgspec import Struct

from underlock.core.knowledge.position import Position
from underlock.core.model.view import FloorView
from underlock.core.puzzle.explain import in_words
from underlock.core.puzzle.grid import EVERY, bit, room_name
from underlock.core.puzzle.solver import EVERY_METHOD, Method, Trace, census, counted, habits, one_sum, two_sums
from underlock.core.space import Pos

Needs = Literal["quiet", "one sum", "two sums", "habit", "census", "three sums"]

_DEPTHS: dict[Needs, tuple[Method, ...]] = {
    "quiet": (),
    "one sum": (one_sum,),
    "two sums": (one_sum, two_sums),
    "habit": (one_sum, two_sums, habits),
    "census": (one_sum, two_sums, habits, census, counted(1), counted(2)),
    "three sums": EVERY_METHOD,
}
NEEDS = tuple(_DEPTHS)


class Deduction(Struct, frozen=True):
    at: Pos
    threats: tuple[int, ...]  # those still possible, with 0 for no monster
    needs: Needs  # the deepest step used
    why: str
    clues: tuple[int, ...] = ()  # the places in `view.clues` of those that the proof uses


def deduce(view: FloorView) -> tuple[Deduction, ...]:
    """A deduction for each unvisited room of which anything follows."""
    if not view.floor.hears:
        return ()
    position = Position(view)
    solver, shown = position.solver, position.shown
    # The clues behind the map's own marks come first in the trace, so that no proof leans on a mark without them.
    board, trace = shown, Trace()
    for step in one_sum(solver, shown, position.sums):
        if (struck := solver.strikes(step, board)) and not struck & position.marked:
            trace.append((step, board))
            board ^= struck
    ends = {}
    for needs, methods in _DEPTHS.items():
        board = position.settle(board, methods, trace)
        ends[needs] = board & position.marked
    visited, places = {room.at for room in view.rooms if room.visited}, {s: i for i, s in enumerate(position.sums)}
    found = []
    for cell, at in enumerate(position.shape.at):
        bits, threats = bit(cell) * EVERY, position.threats(board, at)
        if at in visited or at[2] or len(threats) == len(view.floor.voices):
            continue
        if not (shown ^ board) & bits:
            if threats[1:]:  # a ward, of which nothing is known but that it is not the boss's room
                continue
            what = in_words(threats) if threats[0] else "holds no monster"
            found.append(Deduction(at, threats, "quiet", f"The map shows that {room_name(at)} {what}."))
            continue
        needs = next(needs for needs, end in ends.items() if not (end ^ board) & bits)
        # Boards only lose bits, so the step that finished this room is the last before which it had more.
        last = next(index for index in range(len(trace) - 1, -1, -1) if (trace[index][1] ^ board) & bits)
        steps = position.steps_to(shown, trace[: last + 1], board, at)
        clues = tuple(sorted({places[each] for step in steps for each in step.sums}))
        found.append(Deduction(at, threats, needs, position.explainer.sentence(*trace[last], board, [cell]), clues))
    return tuple(found)
