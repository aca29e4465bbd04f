"""The easiest next step on a floor, with its smallest proof.

A pencil mark is never evidence. One that the solver can prove is not proved again, and any other is left aside.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from underlock.core.doors.advice import advice_at
from underlock.core.doors.wards import option_for, wards_of
from underlock.core.knowledge.errands import LONG_WALK, leads_on, may_hear, sure_listen, walk_oil
from underlock.core.knowledge.position import Position, Proof
from underlock.core.knowledge.routes import route, safe_steps
from underlock.core.model.commands import Listen
from underlock.core.model.view import DoorView, FloorView, View
from underlock.core.puzzle.grid import BOSS, bit, cells_in, room_name
from underlock.core.puzzle.solver import EVERY_METHOD, ONE_CLUE, THREE_CLUES, TWO_CLUES, Method, Trace
from underlock.core.space import Pos, distance
from underlock.text import listed

_CANDIDATES = 6  # conclusions whose proofs are compared
_SPARE_OIL = 4  # with no more than this beyond the walk to the way on, or to the boss, no other room is advised
_EASY = (ONE_CLUE[:1], ONE_CLUE)
_HARD = (TWO_CLUES, THREE_CLUES, EVERY_METHOD)

Marks = Mapping[Pos, int]
Doubts = Mapping[Pos, tuple[int, ...]]  # marks that allow more than one threat


HintKind = Literal["mistake", "proof", "no 3", "enter", "leave", "stuck"]


class Hint(Struct, frozen=True):
    """`mistake`: a mark cannot be right. `proof`: a room can be settled. `no 3`: a room is at least safe from a 3.
    `enter`: a room is known, and can be entered. `leave`: only the way on is left. `stuck`: there is nothing to say.
    """

    kind: HintKind
    proof: Proof | None = None
    door: DoorView | None = None  # the shut door that the room lies behind
    unproved: tuple[Pos, ...] = ()  # marks that may be right, but of which there is no proof yet
    passes: bool = False  # the room that is to be entered would hear nothing unknown
    walk: int = 0  # the oil that it takes to get there, if that is a long way
    listen: Listen | None = None  # it is sure to settle a room, and for less oil than any such walk

    @property
    def counts(self) -> bool:
        """Only a hint that proves something goes on the score."""
        return bool(self.proof and self.proof.why)


def next_hint(view: View, marks: Marks, doubts: Doubts | None = None) -> Hint:
    position = Position(view)
    shape, solved, start = position.shape, position.solved, position.marked
    pencil = {at: (mark,) for at, mark in marks.items()} | dict(doubts or {})
    pencil = {at: allowed for at, allowed in pencil.items() if at in shape.cells and position.threats(start, at)[1:]}
    wrong = [at for at, allowed in pencil.items() if not set(allowed) & set(position.threats(solved, at))]
    unproved = tuple(
        sorted(at for at in marks if at in pencil and at not in wrong and position.threats(solved, at)[1:])
    )
    for at, allowed in pencil.items():
        if position.threats(solved, at) == allowed and len(allowed) == 1:
            start = position.naming(start, at, allowed[0])
    if wrong:
        at = min(wrong, key=lambda at: distance(view.at, at))
        return Hint("mistake", refuted(position, start, at, pencil[at]), None, unproved)
    kind, proof, door = next(_steps_onward(view, position, start))
    passes = bool(proof and not shape.open(start) & shape.mask(may_hear(view, proof.at)))
    if kind in ("proof", "leave") or view.hero.oil is None:
        return Hint(kind, proof, door, unproved, passes)
    walk = walk_oil(view, safe_steps(view), proof.at) if proof else 0
    walk, most = walk if walk >= LONG_WALK else 0, view.hero.oil + view.stats.spare_oil
    # The walk to the boss has to be made in any case. An instrument must never be what puts the lamp out.
    budget = most if kind != "enter" else 0 if proof and proof.threats == (BOSS,) else min(walk, most)
    return Hint(kind, proof, door, unproved, passes, walk, sure_listen(view, position, budget))


def rooms_ahead(view: FloorView) -> dict[Pos, DoorView | None]:
    """The unvisited rooms that a visited one opens into, each with the shut door that every such way has, if so."""
    visited = {room.at for room in view.rooms if room.visited}
    ways = [way for room in view.rooms if room.visited for way in room.ways if way.to not in visited]
    return {way.to: way.door for way in ways} | {way.to: None for way in ways if not way.door}


def _steps_onward(
    view: View, position: Position, start: int
) -> Iterator[tuple[HintKind, Proof | None, DoorView | None]]:
    """What can be said, with the easiest and most useful first."""
    shape, solved, unsettled = position.shape, position.solved, position.shape.open(start)
    visited, ahead, steps = {room.at for room in view.rooms if room.visited}, rooms_ahead(view), safe_steps(view)
    ways_on = [room.at for room in view.rooms if room.place in ("stair", "exit", "lair") and not room.slain]
    enterable = [at for at in ahead if at not in ways_on and position.threats(solved, at)[-1] < 3]
    hunting = view.floor.hunts and any(line.is_boss and line.left != 0 for line in view.census)
    quarry = [at for at in shape.at if hunting and position.threats(solved, at) == (BOSS,)]
    useful = shape.mask([*enterable, *view.wards, *quarry])
    at_hand = [at for at in quarry if at in ahead or at in visited]
    arrived = any(at in ahead or at in visited for at in ways_on) and not unsettled & shape.mask(view.wards)
    # Once every room is known, the hints lead to the boss and then to the way on.
    goals = [] if unsettled else quarry or ways_on

    ends = at_hand if hunting else ways_on if arrived else []
    hurries = bool(ends) and _is_short(view, min(ends, key=lambda at: distance(view.at, at)))

    def proving(ladder: Sequence[Sequence[Method]], cells: int) -> Iterator[Proof]:
        return filter(None, (_easiest(position, start, methods, cells) for methods in ladder))

    def tells(at: Pos) -> bool:
        """Where walking burns oil, a room that would hear nothing unknown is only worth passing through."""
        return view.hero.oil is None or bool(unsettled & shape.mask(may_hear(view, at)))

    def effort(proof: Proof) -> tuple[bool, int, int, Pos]:
        way = len(route(steps, proof.at)) + 2 * min((distance(proof.at, goal) for goal in goals), default=0)
        return proof.threats[0] > view.floor.catches, way, proof.threats[0], proof.at

    def known(most: int, *, shut: bool = False) -> list[Proof]:
        rooms = [Proof(at, position.threats(start, at)) for at in enterable if bool(ahead[at]) == shut]
        rooms = [each for each in rooms if not hurries and not each.threats[1:] and each.threats[0] <= most]
        return sorted([each for each in rooms if leads_on(view, position, unsettled, each.at)], key=effort)

    def is_near(proof: Proof) -> bool:
        return walk_oil(view, steps, proof.at) < LONG_WALK

    def is_in_reach(proof: Proof) -> bool:
        return is_near(proof) or walk_oil(view, steps, proof.at) <= (view.hero.oil or 0) + view.stats.spare_oil

    # Nothing can be caught in the dark.
    telling = [proof for proof in known(0 if view.hero.oil == 0 else view.floor.catches) if tells(proof.at)]
    is_wanted = (not at_hand if hunting else not arrived) or (unsettled and view.wards)
    others = sorted(known(2), key=lambda each: not tells(each.at)) if is_wanted else []

    yield from (("proof", proof, None) for proof in proving(_EASY, useful))
    yield from (("enter", proof, None) for proof in telling if is_near(proof))
    yield from (("proof", proof, None) for proof in proving(_HARD, useful))
    yield from (("proof", proof, None) for proof in proving((*_EASY, *_HARD), shape.all))
    # Thought is free, so a long walk comes after every proof.
    yield from (("enter", proof, None) for proof in (*telling, *others) if is_in_reach(proof))
    yield from (("enter", Proof(at, (BOSS,)), ahead.get(at)) for at in at_hand)
    if arrived and not hunting:
        yield "leave", None, None
    for proof in known(2, shut=True):
        yield "enter", proof, ahead[proof.at]
    # The lamp would not last the walk, but there is no other way that is sure.
    yield from (("enter", proof, None) for proof in (*telling, *others))
    for at in sorted(enterable, key=lambda at: (bool(ahead[at]), distance(view.at, at))):
        if unsettled & shape.mask([at]):
            yield "no 3", refuted(position, start, at, (3, BOSS)), ahead[at]
    yield "stuck", None, None


def _is_short(view: View, goal: Pos) -> bool:
    """Whether the lamp has little more than it takes to reach a room, or the door to it."""
    steps = safe_steps(view)
    doors = [room.at for room in view.rooms if room.visited and any(way.to == goal for way in room.ways)]
    walk = min((len(route(steps, at)) for at in doors), default=0) * view.stats.retrace_oil
    return view.hero.oil is not None and view.hero.oil + view.stats.spare_oil <= walk + _SPARE_OIL


def _easiest(position: Position, start: int, methods: Sequence[Method], cells: int) -> Proof | None:
    """The shortest proof by these methods that settles one of these cells, if any does."""
    shape, trace = position.shape, Trace()
    end = position.settle(start, methods, trace)
    settled = cells_in(cells & shape.open(start) & ~shape.open(end))
    if not settled:
        return None
    # The more steps a cell stayed open for, the later it was proved. Rooms near the hero come first too.
    opens, away = (
        [shape.open(before) for _, before in trace],
        {c: distance(position.view.at, shape.at[c]) for c in settled},
    )
    soonest = sorted(settled, key=lambda cell: sum(bool(each & bit(cell)) for each in opens) + away[cell])
    proofs = {cell: position.steps_to(start, trace, end, shape.at[cell]) for cell in soonest[:_CANDIDATES]}
    cell = min(proofs, key=lambda cell: 3 * len(proofs[cell]) + away[cell])
    return position.proof(start, proofs[cell], end, shape.at[cell])


def easiest_proof(position: Position, rooms: Sequence[Pos]) -> Proof | None:
    """That of whichever of these rooms is the easiest to settle, from the map alone."""
    cells = position.shape.mask(rooms)
    proofs = (_easiest(position, position.marked, methods, cells) for methods in (*_EASY, *_HARD))
    return next(filter(None, proofs), None) if cells else None


def refuted(position: Position, start: int, at: Pos, threats: Sequence[int]) -> Proof:
    """The easiest proof that a room holds none of these threats or, if there is none, of all that can be known of
    it.
    """
    for methods in (*_EASY, *_HARD):
        end = position.settle(start, methods, trace := Trace())
        if not set(threats) & set(position.threats(end, at)):
            break
    return position.proof(start, position.steps_to(start, trace, end, at), end, at)


def proof_of(view: FloorView, at: Pos) -> Proof:
    """The proof of everything that can be deduced about one room."""
    return whole_proof(position := Position(view), position.marked, at)


def whole_proof(position: Position, start: int, at: Pos) -> Proof:
    possible = position.threats(position.solved, at)
    return refuted(position, start, at, [threat for threat in position.facts.threats if threat not in possible])


def combination(view: FloorView, door: DoorView) -> int | None:
    """The option that opens the wards' lock, if every ward can be proved."""
    position = Position(view)
    threats = [position.threats(position.solved, at) for at in wards_of(door)]
    return None if any(each[1:] for each in threats) else option_for([each[0] for each in threats])


def advice_for(view: FloorView, door: DoorView) -> list[str]:
    """The reasoning at a lock, a step at a time. The last gives the option to try, if there is one."""
    if not (wards := wards_of(door)):
        return advice_at(door)
    position = Position(view)
    if unknown := [room_name(at) for at in wards if position.threats(position.solved, at)[1:]]:
        return [f"{listed(unknown)} cannot be proved yet. Step back, and listen from more rooms."]
    board, steps = position.marked, []
    for at in wards:
        proof = whole_proof(position, board, at)
        steps += [" ".join(proof.why)] if proof.why else []
        board = position.naming(board, at, proof.threats[0])
    return [*steps, f"Set the dials to {' '.join(str(position.threats(board, at)[0]) for at in wards)}."]
