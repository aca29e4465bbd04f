"""The chance of each threat in each room, from the clue record alone.

A bot first proves what it can, by the methods that it knows. A room that is still open starts from how common each
threat is: by the census, or by the usual shares where there is none. Then Bayes' rule takes each clue that
hears the room as separate evidence. That is not exact, since clues overlap, but it never rules out the truth.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from underlock.core.knowledge.position import Position
from underlock.core.model.view import View
from underlock.core.puzzle.clue import Voices, remainder
from underlock.core.puzzle.solver import Method
from underlock.core.space import Pos

Odds = tuple[float, ...]  # of no monster, and of each threat, with a boss last where one is hunted
Possible = Mapping[Pos, tuple[int, ...]]  # the threats that each room may hold, with the slain still counted

THREATS = range(4)
USUAL: Odds = (0.62, 0.16, 0.10, 0.12)

CERTAIN: tuple[Odds, ...] = tuple(tuple(float(threat == n) for n in THREATS) for threat in THREATS)

_Terms = tuple[tuple[int, Odds], ...]  # for each room of a clue, its weight and its odds


def prove(view: View, methods: Sequence[Method]) -> Possible:
    """With no methods, this is only what the map marks."""
    if not methods:
        return {at: (threat,) for at, threat in view.known.items()}
    position = Position(view)
    board = position.settle(position.marked, methods)
    return {at: position.threats(board, at) for at in position.shape.at}


class Chances:
    """`trust` is the share of each clue's evidence that is used. Below 1, a clue only tilts the odds."""

    def __init__(self, view: View, possible: Possible, trust: float = 1) -> None:
        known = {at: threats[0] for at, threats in possible.items() if len(threats) == 1}
        self._unheard = _by_census(view, possible, known) if view.census else USUAL
        priors = {at: _within(self._unheard, threats) for at, threats in possible.items() if at not in known}
        self._odds = dict(priors)
        for clue in view.clues:
            left = remainder(clue, view.floor.voices, known)
            terms = [(room.weight, priors.get(room.at, self._unheard)) for room in left.rooms]
            for index, (room, (weight, prior)) in enumerate(zip(left.rooms, terms, strict=True)):
                others = tuple(sorted(terms[:index] + terms[index + 1 :]))
                fits = _fits(others, weight, clue.adds(view.floor.voices), left.totals)
                least, so_far = (1 - trust) * max(fits), self._odds.get(room.at, prior)
                weights = [chance * (trust * fit + least) for chance, fit in zip(so_far, fits, strict=True)]
                self._odds[room.at] = _shares(weights) if any(weights) else prior
        threats = range(len(view.floor.voices))
        certain = [tuple([float(threat == each) for each in threats]) for threat in threats]
        self._odds |= {at: certain[threat] for at, threat in known.items()}
        self._odds |= {room.at: certain[0] for room in view.rooms if room.visited and not room.foe}

    def __getitem__(self, at: Pos) -> Odds:
        """The odds of what is alive there now."""
        return self._odds.get(at, self._unheard)

    def is_sure(self, at: Pos) -> bool:
        return 1 in self[at]

    def likeliest(self, at: Pos) -> int:
        return max(range(len(self[at])), key=self[at].__getitem__)


def _by_census(view: View, possible: Possible, known: Mapping[Pos, int]) -> Odds:
    """How thickly the monsters that have not been found lie in the rooms that could hold them."""
    floor, gone = view.floor, {room.at for room in view.rooms if room.slain or room.place == "lair"}
    everywhere = [(x, y, 0) for x in range(floor.width) for y in range(floor.height)]
    unsure = [possible.get(at, range(len(floor.voices))) for at in everywhere if at not in known]
    shares = []
    for threat in range(1, len(floor.voices)):
        lines = [line for line in view.census if line.threat == threat and (floor.hunts or not line.is_boss)]
        found = sum(each == threat and at not in gone for at, each in known.items())
        spots = sum(threat in threats for threats in unsure)
        left = sum([found + USUAL[threat] * spots if line.left is None else line.left for line in lines])
        shares.append(max(0.01, left - found) / max(1, spots))
    return _shares((max(0.25, 1 - sum(shares)), *shares))


def _shares(weights: Sequence[float]) -> Odds:
    total = sum(weights)
    return tuple([weight / total for weight in weights])


def _within(odds: Odds, threats: Sequence[int]) -> Odds:
    return _shares([chance if threat in threats else 0 for threat, chance in enumerate(odds)])


@lru_cache(maxsize=4096)
def _fits(others: _Terms, weight: int, adds: Voices, totals: tuple[int, ...]) -> tuple[float, ...]:
    """For each threat in one room: the chance that the other rooms then make the clue come right."""
    made = _totals(others, adds)
    return tuple([sum([made.get(total - weight * add, 0) for total in totals]) for add in adds])


@lru_cache(maxsize=4096)
def _totals(terms: _Terms, adds: Voices) -> dict[int, float]:
    """The chance of each total that these rooms can make."""
    if not terms:
        return {0: 1}
    (weight, odds), rest = terms[0], _totals(terms[1:], adds)
    made: dict[int, float] = {}
    for threat, chance in enumerate(odds):
        for total, other in rest.items() if chance else ():
            more = total + weight * adds[threat]
            made[more] = made.get(more, 0) + chance * other
    return made
