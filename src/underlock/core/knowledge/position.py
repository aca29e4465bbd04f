"""From what the player sees of a floor to a puzzle that the solver can work on."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from underlock.core.model.view import FloorView
from underlock.core.puzzle.clue import Clue, map_marks
from underlock.core.puzzle.explain import Explainer
from underlock.core.puzzle.facts import Facts, Kind
from underlock.core.puzzle.grid import EVERY, bit, only, shape_of, values_at
from underlock.core.puzzle.proof import fewest_steps, moves_of
from underlock.core.puzzle.search import is_certain
from underlock.core.puzzle.solver import EVERY_METHOD, TWO_CLUES, Method, Solver, Step, Trace
from underlock.core.puzzle.sums import Sum
from underlock.core.puzzle.technique import Technique, hardest, technique_of
from underlock.core.space import Pos


class ProofStep(Struct, frozen=True):
    technique: Technique
    text: str
    clues: tuple[Clue, ...]
    rooms: tuple[Pos, ...]  # those of which it concludes something
    threats: tuple[int, ...]  # what each of them may then hold


class Proof(Struct, frozen=True):
    at: Pos
    threats: tuple[int, ...]  # those that the room may still hold
    steps: tuple[ProofStep, ...] = ()  # each builds on those before it. There are none if the map shows as much.
    uses_census: bool = False  # or a habit, which the census gives

    @property
    def clues(self) -> tuple[Clue, ...]:
        """In the order in which the proof uses them."""
        return tuple(dict.fromkeys(clue for step in self.steps for clue in step.clues))

    @property
    def why(self) -> tuple[str, ...]:
        return tuple([step.text for step in self.steps])

    @property
    def technique(self) -> Technique | None:
        """That of its hardest step."""
        return hardest(step.technique for step in self.steps)


def facts_of(view: FloorView) -> Facts:
    floor, rooms = view.floor, view.rooms
    # A loft or a cellar has only the rooms that have been seen or heard.
    annex = {at for room in rooms if room.at[2] for at in (room.at, *(h.at for c in room.clues for h in c.rooms))}
    shape = shape_of(floor.width, floor.height, tuple(sorted(annex)))
    kinds = []
    for threat in (1, 2, 3):
        lines = [line for line in view.census if line.threat == threat and not line.is_boss]
        totals = [line.total for line in lines if line.total is not None]
        total = sum(totals) if view.census and len(totals) == len(lines) else None
        named = (lines[0].rule, lines[0].name) if len(lines) == 1 else (None, "")
        kinds.append(Kind(threat, floor.voices[threat], total, *named))

    def cells(*places: str) -> int:
        return shape.mask(room.at for room in rooms if room.place in places)

    lair = 0
    if boss := next((line for line in view.census if line.is_boss), None):
        kinds.append(Kind(boss.threat, boss.voice, 1 if floor.hunts else None, boss.rule, boss.name))
        lair = shape.all & ~cells("ward") if floor.hunts else cells("lair")
    return Facts(shape, tuple(kinds), cells("landmark"), cells("stair", "exit"), lair)


class Position:
    def __init__(self, view: FloorView) -> None:
        self.view, self.facts = view, facts_of(view)
        self.shape, self.solver = self.facts.shape, Solver(self.facts)
        cells, voices = self.shape.cells, self.facts.voices
        self.clues = {
            Sum({cells[room.at]: room.weight for room in clue.rooms}, clue.adds(voices), clue.totals): clue
            for clue in view.clues
        }
        self.sums = list(self.clues)
        self.shown = self.facts.blank  # the rooms that have been visited or given
        for at, threat in view.shown.items():
            self.shown = self.naming(self.shown, at, threat)

    def naming(self, board: int, at: Pos, threat: int) -> int:
        """The board with only this threat left in a room."""
        cell = self.shape.cells[at]
        return only(board, cell, self.facts.value_of(cell, threat))

    def threats(self, board: int, at: Pos) -> tuple[int, ...]:
        return tuple(sorted({self.facts.threats[value] for value in values_at(board, self.shape.cells[at])}))

    @cached_property
    def marked(self) -> int:
        """The board with what the map marks by itself."""
        board = self.shown
        if not self.view.floor.marks_silences:
            return board
        for at, threat in map_marks(self.view.clues, self.view.floor.voices, self.view.shown, follows=False).items():
            board = self.naming(board, at, threat)
        return board

    def settle(self, board: int, methods: Sequence[Method], trace: Trace | None = None) -> int:
        return self.solver.settle(board, self.sums, methods, trace) or board

    @cached_property
    def solved(self) -> int:
        """All that the solver can prove."""
        return self.settle(self.marked, EVERY_METHOD)

    def is_certain(self, at: Pos, threat: int) -> bool:
        """Whether a room must hold this threat, by any reasoning at all."""
        board, cell = self.shown, self.shape.cells[at]
        for methods in (TWO_CLUES[:1], TWO_CLUES):
            if self.threats(board := self.settle(board, methods), at) == (threat,):
                return True
        return is_certain(self.solver, board, self.sums, cell, threat)

    @cached_property
    def explainer(self) -> Explainer:
        return Explainer(self.solver, self.marked, self.clues)

    def steps_to(self, start: int, trace: Trace, end: int, at: Pos) -> list[Step]:
        """The fewest steps of a trace that bring a room from how it is on one board to how it is on another."""
        return fewest_steps(self.solver, start, trace, start & ~end & bit(self.shape.cells[at]) * EVERY)

    def proof(self, start: int, steps: Sequence[Step], end: int, at: Pos) -> Proof:
        moves = moves_of(self.solver, start, steps, start & ~end & bit(self.shape.cells[at]) * EVERY)
        told = dict.fromkeys(self._told(move.step, *part) for move in moves for part in self.explainer.parts(move))
        return Proof(at, self.threats(end, at), tuple(told), any(move.step.rule != "sums" for move in moves))

    def _told(self, step: Step, before: int, after: int, cells: Sequence[int]) -> ProofStep:
        rooms = tuple([self.shape.at[cell] for cell in cells])
        return ProofStep(
            technique_of(self.explainer, step, before, after, cells),
            self.explainer.sentence(step, before, after, cells),
            tuple([self.clues[each] for each in step.sums]),
            rooms,
            self.threats(after, rooms[0]),
        )
