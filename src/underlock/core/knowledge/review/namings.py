"""Each time that the player named a room, and the techniques that were found, missed or given by a hint."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

from msgspec import Struct

from underlock.core.doors.wards import wards_of
from underlock.core.knowledge.hints import refuted, whole_proof
from underlock.core.knowledge.position import Position, Proof, ProofStep
from underlock.core.knowledge.review.record import Record
from underlock.core.model.commands import Ambush, Go, Try
from underlock.core.model.events import Called
from underlock.core.model.view import View
from underlock.core.puzzle.technique import TECHNIQUES, Technique
from underlock.core.space import Pos, toward

How = Literal["entering", "dial", "call"]
Verdict = Literal["found", "missed", "hinted", "unproved"]


class Naming(Struct, frozen=True):
    turn: int  # a whole roll call is one choice, which was made on taking the stair
    how: How
    at: Pos
    named: int  # walking in with no name is 0
    held: int | None  # None for a dial of a wrong try, which shows nothing


class Judged(Struct, frozen=True):
    naming: Naming
    verdict: Verdict
    proof: Proof  # of all that could be known of the room
    given: tuple[tuple[Pos, int], ...] = ()
    techniques: tuple[Technique, ...] = ()  # those that the verdict goes to


class Tally(Struct, frozen=True):
    found: int = 0
    missed: int = 0
    hinted: int = 0

    @property
    def steps(self) -> int:
        return self.found + self.missed + self.hinted

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.found + other.found, self.missed + other.missed, self.hinted + other.hinted)


def tally(record: Record, judged: Sequence[Judged]) -> dict[Technique, Tally]:
    counts = Counter((technique, each.verdict) for each in judged for technique in each.techniques)
    counts.update((technique, "hinted") for _, _, technique in record.taught)
    return {name: Tally(counts[name, "found"], counts[name, "missed"], counts[name, "hinted"]) for name, _ in counts}


def judge_namings(record: Record) -> list[Judged]:
    judged: list[Judged] = []
    for depth, on_floor in groupby(_namings(record), lambda naming: record.views[naming.turn].hero.level):
        reader = _Reader(record, depth)
        for turn, together in groupby(on_floor, lambda naming: naming.turn):
            view, namings = record.views[turn], list(together)
            advised = wards_of(view.door) if view.door and view.door.advised else ()
            judged += reader.judge(Position(view), namings, advised)
    return judged


def _namings(record: Record) -> Iterator[Naming]:
    chosen = 0
    for turn, command in enumerate(record.commands):
        view, after = record.views[turn], record.views[turn + 1]
        chosen = chosen if view.choice else turn
        if not (view.floor.hears and view.stats.options.has_pencil):
            continue
        if isinstance(command, Go | Ambush) and Ambush(command.direction, 1) in view.commands:
            at, named = toward(view.at, command.direction), command.threat if isinstance(command, Ambush) else 0
            # With no fights, walking into a monster that the map shows is catching it.
            if at in after.shown and (view.stats.options.has_fights or at not in view.shown):
                yield Naming(turn, "entering", at, named, after.shown[at])
        elif isinstance(command, Try) and view.door and (wards := wards_of(view.door)):
            for at, dial in zip(wards, view.door.options[command.number - 1].split(), strict=True):
                yield Naming(turn, "dial", at, int(dial), None if after.door else int(dial))
        elif any(isinstance(event, Called) for event in record.events[turn]) and after.sheet.called:
            yield from (Naming(chosen, "call", at, named, after.shown[at]) for at, named in after.sheet.answers)


class _Reader:
    """Follows the player through one floor, so that no step of reasoning is counted twice."""

    def __init__(self, record: Record, depth: int) -> None:
        hinted = [at for level, at in record.hinted if level == depth]
        self.cleared = {at for level, at in record.cleared if level == depth}
        # A run does not say when each hint was taken, so it is held to be as soon as its room could be proved.
        self.hinted, self.waiting = set(hinted), list(hinted)
        self.advised: set[Pos] = set()
        self.worked_out: dict[Pos, int] = {}
        self.counted: set[object] = set()
        self.steps: list[ProofStep] = []  # all that the proofs so far have used

    def judge(self, position: Position, namings: Sequence[Naming], advised: Sequence[Pos]) -> Iterator[Judged]:
        self.waiting += [at for at in advised if at not in self.hinted]
        self.advised |= set(advised) - self.hinted
        self.hinted.update(advised)
        for at in [at for at in self.waiting if at in position.shape.cells]:
            if len(threats := position.threats(position.solved, at)) == 1:
                self.waiting.remove(at)
                proof = whole_proof(position, self._start(position), at)
                naming = Naming(namings[0].turn, namings[0].how, at, threats[0], threats[0])
                self._take_in(proof)
                # A hint on the floor is counted by the name that it gave itself. The lock's advice gives none.
                hardest = self._count(proof.steps)[-1:]
                yield Judged(naming, "hinted", proof, (), hardest if at in self.advised else ())
        for naming in namings:
            if naming.named != naming.held:
                yield self._wrong(position, naming)
            elif position.threats(position.marked, naming.at)[1:]:
                yield self._right(position, naming)

    def _start(self, position: Position) -> int:
        board = position.marked
        for at, threat in self.worked_out.items():
            board = position.naming(board, at, threat)
        return board

    def _take_in(self, proof: Proof) -> None:
        self.steps += proof.steps
        self.worked_out |= {at: step.threats[0] for step in proof.steps if not step.threats[1:] for at in step.rooms}

    def _count(self, steps: Sequence[ProofStep]) -> tuple[Technique, ...]:
        """Returns the techniques of those steps that had not been counted before, from the easiest."""
        keys = {(step.technique, step.clues or step.rooms) for step in steps}
        fresh = {technique for technique, _ in keys - self.counted}
        self.counted |= keys
        return tuple([each for each in TECHNIQUES if each in fresh])

    def _wrong(self, position: Position, naming: Naming) -> Judged:
        proof = whole_proof(position, position.marked, naming.at)
        # To walk in unnamed on a monster whose threat could not be told is a gamble, and no false claim.
        is_gamble = naming.how == "entering" and not naming.named and len(proof.threats) > 1
        if naming.named in proof.threats or is_gamble:
            return Judged(naming, "unproved", proof)
        blamed = () if not proof.technique or naming.at in self.counted else (proof.technique,)
        self.counted.add(naming.at)
        return Judged(naming, "missed", proof, (), blamed)

    def _right(self, position: Position, naming: Naming) -> Judged:
        at, start = naming.at, self._start(position)
        proof = refuted(position, start, at, [threat for threat in position.facts.threats if threat != naming.named])
        if proof.threats[1:]:
            return Judged(naming, "unproved", proof)
        heard = {room.at for clue in proof.clues for room in clue.rooms}
        given = tuple(
            (room, threat)
            for room, threat in sorted(self.worked_out.items())
            if position.threats(position.marked, room)[1:] and (room in heard or proof.uses_census)
        )
        # Dials can be found by trying them, and a room that is left unmarked is entered and called as clear.
        is_shown = naming.named or naming.how == "dial" or at in self.cleared
        door = position.view.door if isinstance(position.view, View) else None
        if at in self.hinted or (door and door.tries) or not is_shown:
            return Judged(naming, "found", Proof(at, proof.threats))
        # A right name shows the steps about its own room, and the hardest on the way. The rest wait for their rooms.
        self._take_in(proof)
        own = [step for step in self.steps if at in step.rooms]
        hardest = [step for step in proof.steps if step.technique == proof.technique]
        return Judged(naming, "found", proof, given, self._count([*own, *hardest]))
