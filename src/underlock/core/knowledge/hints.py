"""The next thing that can be proved and that the player has not yet pencilled, with the shortest proof found."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from underlock.core.knowledge.deduce import board_of, prover_of, silences
from underlock.core.knowledge.grid import cells_in
from underlock.core.knowledge.proofs import Prover
from underlock.core.knowledge.solver import CENSUS, Board, Step
from underlock.core.knowledge.sums import THREATS_IN
from underlock.core.model.space import Pos, distance
from underlock.core.model.view import View

_CANDIDATES = 5  # conclusions whose proofs are compared

Marks = Mapping[Pos, int]


class Proof(Struct, frozen=True):
    at: Pos
    threats: tuple[int, ...]
    evidence: tuple[Pos, ...]  # the rooms whose noise proves it
    why: tuple[str, ...]  # each sentence builds on those before it
    corrects: bool  # the room is pencilled wrongly


def next_proof(view: View, marks: Marks) -> Proof | None:
    given, start, solved, trace = _solve(view)
    shape = given.facts.shape
    pencilled = {shape.cell(at): mark for at, mark in marks.items() if start.open >> shape.cell(at) & 1}
    # What the player has proved already needs no proving again.
    for cell, mark in pencilled.items():
        if solved.domains[cell] == 1 << mark:
            start.limit(cell, 1 << mark)
    wrong = [cell for cell, mark in pencilled.items() if not solved.domains[cell] >> mark & 1]
    exact = list(cells_in(start.open & ~solved.open))
    beside = {shape.cell(way.to) for room in view.rooms if room.visited for way in room.ways}
    safe = [cell for cell in cells_in(start.open & ~solved.may[3]) if cell in beside and cell not in pencilled]
    cells = wrong or exact or safe
    if not cells:
        return None
    # The more steps a cell stayed open for, the later it was proved. Rooms near the hero come first too.
    away = {cell: distance(view.at, shape.at[cell]) for cell in cells}
    cells.sort(key=lambda cell: sum(before[cell] != solved.domains[cell] for _, before in trace) + 2 * away[cell])
    steps = [step for step, _ in trace]
    proofs = {cell: _fewest_steps(start, steps, cell, solved.domains[cell]) for cell in cells[:_CANDIDATES]}
    cell = min(proofs, key=lambda cell: 2 * len(proofs[cell]) + away[cell] - (cell in beside))
    return _proof(prover_of(view, given), start, proofs[cell], cell, solved.domains[cell], bool(wrong))


def proof_of(view: View, at: Pos) -> Proof:
    """The proof of everything that can be deduced about one room.

    It has no sentences if the map already shows that much.
    """
    given, start, solved, trace = _solve(view)
    cell = given.facts.shape.cell(at)
    domain = solved.domains[cell]
    steps = [] if start.domains[cell] == domain else _fewest_steps(start, [step for step, _ in trace], cell, domain)
    return _proof(prover_of(view, given), start, steps, cell, domain, False)


def _solve(view: View) -> tuple[Board, Board, Board, list[tuple[Step, list[int]]]]:
    """Returns three boards and a trace.

    The boards are the one that the view gives, that one with the map's own marks, and the fully solved one. The trace
    has the steps from the second to the third.
    """
    given = board_of(view)
    start = given.copy()
    for step in silences(given):
        start.take(step)
    solved = start.copy()
    trace: list[tuple[Step, list[int]]] = []
    solved.trace = trace
    solved.settle(CENSUS)
    return given, start, solved, trace


def _proof(prover: Prover, start: Board, steps: list[Step], cell: int, domain: int, corrects: bool) -> Proof:
    shape = start.facts.shape
    evidence = tuple(dict.fromkeys(shape.at[room] for step in steps for room in prover.evidence(step)))
    return Proof(shape.at[cell], THREATS_IN[domain], evidence, _sentences(prover, start, steps, cell), corrects)


def _proves(start: Board, steps: Sequence[Step], cell: int, domain: int) -> int:
    """After how many of the steps the cell has come down to the domain, or 0 if it never does."""
    board = start.copy()
    for count, step in enumerate(steps, 1):
        board.take(step)
        if not board.domains[cell] & ~domain:
            return count
    return 0


def _fewest_steps(start: Board, steps: list[Step], cell: int, domain: int) -> list[Step]:
    """Leave out, from the last to the first, each step that the proof can do without."""
    steps = steps[: _proves(start, steps, cell, domain)]
    for index in range(len(steps) - 2, -1, -1):
        if _proves(start, fewer := steps[:index] + steps[index + 1 :], cell, domain):
            steps = fewer
    return steps


def _sentences(prover: Prover, start: Board, steps: list[Step], goal: int) -> tuple[str, ...]:
    board, sentences = start.copy(), []
    befores = []  # these lists must stay alive, because the prover caches by their `id`
    for number, step in enumerate(steps, 1):
        befores.append(board.domains[:])
        before, earlier = befores[-1], board.copy()
        board.take(step)
        changed = [cell for cell, domain in enumerate(board.domains) if domain != before[cell]]
        alike: dict[tuple[int, int, int], list[int]] = {}
        for cell in _needed(earlier, board, changed, steps[number:], goal):
            # A habit about other monsters has its own reason for each cell.
            apart = cell if step.rule in ("partner", "shunned") or _is_social(start, step) else 0
            alike.setdefault((before[cell], board.domains[cell], apart), []).append(cell)
        sentences += [prover.sentence(step, before, cells, domain) for (_, domain, _), cells in alike.items()]
    return tuple(sentences)


def _is_social(board: Board, step: Step) -> bool:
    habit = board.facts.habits.get(step.a) if step.rule == "habit" else None
    return bool(habit and not habit.always and board.facts.region(habit.target) is None)


def _needed(before: Board, after: Board, changed: list[int], later: list[Step], goal: int) -> list[int]:
    """Of the cells that a step changed, those that the rest of the proof uses. The others are changed back."""

    def keeping(cells: Iterable[int]) -> Board:
        board = before.copy()
        for cell in cells:
            board.limit(cell, after.domains[cell])
        return board

    def reached(cells: Iterable[int]) -> int:
        board = keeping(cells)
        for step in later:
            board.take(step)
        return board.domains[goal]

    wanted, kept = reached(changed), changed
    for cell in changed:
        if reached(fewer := [other for other in kept if other != cell]) == wanted:
            kept = fewer
    narrowed = keeping(kept)
    after.domains, after.may, after.open = narrowed.domains, narrowed.may, narrowed.open
    return kept
