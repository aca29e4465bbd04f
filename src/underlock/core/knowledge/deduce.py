"""What can be proved of the unvisited rooms, from the view alone."""

from typing import Literal, get_args

from msgspec import Struct

from underlock.core.knowledge.grid import room_name, shape_of
from underlock.core.knowledge.proofs import Prover
from underlock.core.knowledge.solver import Board, Facts, Step
from underlock.core.knowledge.sums import ANY, THREATS_IN
from underlock.core.model.space import Pos
from underlock.core.model.view import View

Needs = Literal["quiet", "one sum", "two sums", "habit", "census"]
NEEDS: tuple[Needs, ...] = get_args(Needs)


class Deduction(Struct, frozen=True):
    at: Pos
    threats: tuple[int, ...]  # those still possible, with 0 for no monster
    needs: Needs  # the deepest step used
    why: str


def board_of(view: View) -> Board:
    """What the view gives, before any reasoning. Only the ground storey is on a board."""
    shape, hearing = shape_of(view.floor.width, view.floor.height), view.stats.options.hearing or "beside"
    ground = [room for room in view.rooms if not room.at[2]]
    lair = shape.mask(room.at for room in ground if room.place == "lair")
    slain = [(shape.cell(room.at), room.slain) for room in ground if room.slain]
    kinds = [line for line in view.census if not line.is_boss]
    totals = dict.fromkeys((1, 2, 3), 0) if view.census else {}
    for line in kinds:
        totals[line.threat] += line.left
    for cell, threat in slain:
        if totals and not lair >> cell & 1:
            totals[threat] += 1
    facts = Facts(
        shape,
        hearing,
        {line.threat: line.rule for line in kinds if line.rule},
        totals,
        landmarks=shape.mask(room.at for room in ground if room.place == "landmark"),
        way_on=shape.mask(room.at for room in ground if room.place in ("stair", "exit")),
        boss=lair,
    )
    board = Board(facts)
    for room in ground:
        cell = shape.cell(room.at)
        given = (room.foe.threat if room.foe else room.slain) if room.visited else room.threat
        if given is not None:
            board.limit(cell, 1 << given)
        for at, threat in room.heard:
            if not any(other == shape.cell(at) for other, _ in slain):
                board.limit(shape.cell(at), 1 << threat)
        if room.noise is not None:
            heard = shape.reach[hearing][cell]
            board.hear(cell, room.noise + sum([threat for other, threat in slain if heard >> other & 1]))
    return board


def prover_of(view: View, start: Board) -> Prover:
    return Prover(start, {line.threat: line.name for line in view.census if not line.is_boss})


def silences(board: Board) -> list[Step]:
    """A step for each room with no noise left. The map itself marks the rooms that these hear as clear."""
    return [Step("one sum", cell) for cell in board.sums if not board.left(cell)[1]]


def deduce(view: View) -> tuple[Deduction, ...]:
    """A deduction for each unvisited room of which anything follows."""
    if not view.stats.options.hearing:
        return ()
    start = board_of(view)
    board, shape, prover = start.copy(), start.facts.shape, prover_of(view, start)
    trace: list[tuple[Step, list[int]]] = []
    board.trace, ends = trace, []
    for step in silences(start):
        board.take(step)
    for depth in range(len(NEEDS)):
        board.settle(depth)
        ends.append(len(trace))
    visited = {room.at for room in view.rooms if room.visited}
    found = []
    for cell, (at, domain) in enumerate(zip(shape.at, board.domains, strict=True)):
        if at in visited or domain == ANY:
            continue
        if start.domains[cell] == domain:
            what = f"is a {THREATS_IN[domain][0]}" if domain > 1 else "holds no monster"
            found.append(Deduction(at, THREATS_IN[domain], "quiet", f"The map shows that {room_name(at)} {what}."))
            continue
        # Domains only shrink, so the step that finished this one is the last before which it was larger.
        last = next(index for index in range(len(trace) - 1, -1, -1) if trace[index][1][cell] != domain)
        needs = NEEDS[next(depth for depth, end in enumerate(ends) if last < end)]
        found.append(Deduction(at, THREATS_IN[domain], needs, prover.sentence(*trace[last], [cell], domain)))
    return tuple(found)
