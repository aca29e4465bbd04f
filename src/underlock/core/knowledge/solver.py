"""The solver: which threats each room of a floor may still hold.

Every room has a domain, a set of four bits for no monster and threats 1 to 3. A step is one use of one rule, small
enough to put in a sentence, and it only ever strikes threats out of domains. The rules are, from shallow to deep:

- one sum: the rooms that one room hears must add up to its noise;
- two sums: the rooms that two rooms both hear must suit both noises;
- a habit: a kind lives only where its habit allows;
- the census: there are just so many of each kind.

A floor has one kind of monster for each threat, apart from its boss, so a threat names a kind. Sums count the monsters
that have been slain, so they never change. No rule concludes less when more is known. That is why a floor which one
route proves fair is fair along every route.
"""

from collections.abc import Callable
from copy import copy
from itertools import permutations
from typing import Literal, NamedTuple

from msgspec import Struct

from underlock.core.knowledge.grid import Shape, cells_in
from underlock.core.knowledge.sums import ANY, THREATS_IN, left_by, overlap_tells, pruned, shared_sums, sums_of
from underlock.core.model.things import Habit, Relation, Target

QUIET, ONE_SUM, TWO_SUMS, HABIT, CENSUS = range(5)

Rule = Literal["one sum", "two sums", "habit", "partner", "shunned", "all found", "no room", "needed"]


class Step(NamedTuple):
    rule: Rule
    a: int  # the room whose noise the step uses or, for a rule about a kind, the threat
    b: int = 0  # the second room for "two sums", or the threat for "needed"


class Facts(Struct, frozen=True):
    """What is known of a floor before any of it is walked."""

    shape: Shape
    hearing: Relation
    habits: dict[int, Habit]  # by threat
    totals: dict[int, int]  # by threat, with the slain and without the boss. Empty where there is no census.
    landmarks: int = 0
    way_on: int = 0
    boss: int = 0

    def region(self, target: Target) -> int | None:
        """The cells of a target that the map shows. None for a target that is monsters."""
        regions = {
            "outer wall": self.shape.outer,
            "corner": self.shape.corners,
            "landmark": self.landmarks,
            "way on": self.way_on,
        }
        return regions.get(target)

    def home(self, threat: int) -> int:
        """The cells where this threat can live, whatever the other monsters do."""
        habit = self.habits.get(threat)
        region = self.region(habit.target) if habit else None
        if habit is None or region is None:
            return self.shape.all
        near = self.shape.spread(region, habit.relation)
        return near if habit.always else self.shape.all & ~near


def target_threats(habit: Habit, own: int) -> int:
    """The threats that count as a habit's target, as a domain. `own` is the threat of the kind with the habit."""
    return {"own kind": 1 << own, "any monster": 0b1110, "threat 3": 0b1000}[habit.target]


class Board:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.domains = [ANY] * len(facts.shape.at)
        self.may = [facts.shape.all] * 4  # for each threat, a mask of the cells that may hold it
        self.open = facts.shape.all  # the cells with more than one threat left
        # For each room whose noise is known, this has the mask of the cells that it hears and their total threat.
        self.sums: dict[int, tuple[int, int]] = {}
        self.trace: list[tuple[Step, list[int]]] | None = (
            None  # each step that did something, and the domains before it
        )
        self._homes = {threat: facts.home(threat) for threat in facts.habits}
        self._unchecked = self._unpaired = 0  # cells changed since one sum, and two sums, last looked at them

    def copy(self) -> "Board":
        other = copy(self)
        other.domains, other.may, other.sums = self.domains[:], self.may[:], dict(self.sums)
        return other

    def sure(self, threat: int) -> int:
        return self.may[threat] & ~self.open

    def limit(self, cell: int, domain: int) -> bool:
        """Keep only these threats in a cell. Returns whether that struck any out."""
        gone = self.domains[cell] & ~domain
        if gone:
            bit = 1 << cell
            self.domains[cell] = left = self.domains[cell] & domain
            for threat in THREATS_IN[gone]:
                self.may[threat] ^= bit
            if not left & left - 1:
                self.open &= ~bit
            self._unchecked |= bit
            self._unpaired |= bit
        return bool(gone)

    def hear(self, cell: int, total: int, heard: int | None = None) -> None:
        heard = self.facts.shape.reach[self.facts.hearing][cell] if heard is None else heard
        self.sums[cell] = heard, total
        self._unchecked |= heard
        self._unpaired |= heard

    def left(self, cell: int) -> tuple[int, int]:
        """The undecided cells that a room hears, and how much of its noise they must account for."""
        heard, total = self.sums[cell]
        done, may = heard & ~self.open, self.may
        placed = (may[1] & done).bit_count() + 2 * (may[2] & done).bit_count() + 3 * (may[3] & done).bit_count()
        return heard & self.open, total - placed

    def domains_of(self, mask: int) -> tuple[int, ...]:
        domains = self.domains
        return tuple([domains[cell] for cell in cells_in(mask)])

    def settle(self, deepest: int) -> None:
        """Take steps until none does anything, always the shallowest that will."""
        passes = (self._one_sums, self._two_sums, self._habits, self._census)[:deepest]
        while any(each() for each in passes):
            pass

    def take(self, step: Step) -> bool:
        before = self.domains[:] if self.trace is not None else self.domains
        changed = _RULES[step.rule](self, step.a, step.b)
        if changed and self.trace is not None:
            self.trace.append((step, before))
        return changed

    # Each pass looks for steps of one depth.

    def _one_sums(self) -> bool:
        changed, self._unchecked = self._unchecked, 0
        due = [cell for cell, (heard, _) in self.sums.items() if heard & changed and heard & self.open]
        return any([self.take(Step("one sum", cell)) for cell in due])  # noqa: C419 (every one must be taken)

    def _two_sums(self) -> bool:
        live = [(cell, heard, *self.left(cell)) for cell, (heard, _) in self.sums.items() if heard & self.open]
        domains_of = self.domains_of
        for (a, all_ours, ours, our_left), (b, all_theirs, theirs, their_left) in permutations(live, 2):
            if ours & theirs and (all_ours | all_theirs) & self._unpaired:
                parts = domains_of(ours & ~theirs), domains_of(ours & theirs), domains_of(theirs & ~ours)
                if overlap_tells(*parts, our_left, their_left) and self.take(Step("two sums", a, b)):
                    return True
        self._unpaired = 0
        return False

    def _habits(self) -> bool:
        rules: tuple[Rule, ...] = ("habit", "partner", "shunned")
        return any(self.take(Step(rule, threat)) for rule in rules for threat in self.facts.habits)

    def _census(self) -> bool:
        rules: tuple[Rule, ...] = ("all found", "no room")
        if any(self.take(Step(rule, threat)) for rule in rules for threat in self.facts.totals):
            return True
        last = [threat for threat in self.facts.totals if self.unplaced(threat) == 1]
        live = [cell for cell, (heard, _) in self.sums.items() if heard & self.open] if last else []
        return any(self.take(Step("needed", cell, threat)) for threat in last for cell in live)

    # The rules. Each returns whether it struck anything out.

    def _limit_all(self, mask: int, domain: int) -> bool:
        return bool(mask) and any([self.limit(cell, domain) for cell in cells_in(mask)])  # noqa: C419

    def _prune(self, mask: int, wanted: int) -> bool:
        domains = self.domains_of(mask)
        kept = pruned(domains, wanted)
        if kept != domains:
            for cell, domain in zip(cells_in(mask), kept, strict=True):
                self.limit(cell, domain)
        return kept != domains

    def _one_sum(self, cell: int, _: int) -> bool:
        mask, left = self.left(cell)
        return left >= 0 and self._prune(mask, 1 << left)

    def overlap(self, a: int, b: int) -> tuple[int, int, int]:
        """The open cells that both rooms hear, those that only the first hears, and what the shared ones can make."""
        (ours, our_left), (theirs, their_left) = self.left(a), self.left(b)
        shared, own = ours & theirs, ours & ~theirs
        parts = self.domains_of(own), self.domains_of(shared), self.domains_of(theirs & ~ours)
        return shared, own, shared_sums(*parts, our_left, their_left)

    def _two_sum(self, a: int, b: int) -> bool:
        shared, own, made = self.overlap(a, b)
        return self._prune(own, left_by(self.left(a)[1], made)) or self._prune(shared, made)

    def targets(self, threat: int) -> tuple[int, int]:
        """For a habit that is about other monsters: the cells that may hold its target, and those that surely do."""
        habit, may, others = self.facts.habits[threat], 0, 0
        wanted = target_threats(habit, threat)
        for each in range(4):
            if wanted >> each & 1:
                may |= self.may[each]
            else:
                others |= self.may[each]
        if habit.target == "own kind":
            may &= ~self.facts.boss
        return may, may & ~others

    def _habit(self, threat: int, _: int) -> bool:
        """Strike a kind out of the rooms where its habit could not hold."""
        facts, habit, allowed = self.facts, self.facts.habits[threat], self._homes[threat]
        if facts.region(habit.target) is None:
            may, sure = self.targets(threat)
            spread = facts.shape.spread
            allowed = spread(may, habit.relation) if habit.always else ~spread(sure, habit.relation)
        return self._limit_all(self.may[threat] & ~allowed & ~facts.boss, ANY ^ 1 << threat)

    def _partner(self, threat: int, _: int) -> bool:
        """If a known monster must be near a target, and only one room could hold that target, put the target there."""
        habit, reach = self.facts.habits[threat], self.facts.shape.reach
        if not habit.always or self.facts.region(habit.target) is not None:
            return False
        may, _ = self.targets(threat)
        options = (reach[habit.relation][cell] & may for cell in cells_in(self.sure(threat) & ~self.facts.boss))
        return any(self._limit_all(mask, target_threats(habit, threat)) for mask in options if mask.bit_count() == 1)

    def _shunned(self, threat: int, _: int) -> bool:
        """If a known monster is never near some target, rule that target out of the rooms near it."""
        facts, habit = self.facts, self.facts.habits[threat]
        if habit.always or facts.region(habit.target) is not None:
            return False
        near = facts.shape.spread(self.sure(threat) & ~facts.boss, habit.relation)
        return self._limit_all(near & self.open, ANY ^ target_threats(habit, threat))

    def unplaced(self, threat: int) -> int:
        return self.facts.totals[threat] - (self.sure(threat) & ~self.facts.boss).bit_count()

    def _all_found(self, threat: int, _: int) -> bool:
        return not self.unplaced(threat) and self._limit_all(self.may[threat] & self.open, ANY ^ 1 << threat)

    def _no_room(self, threat: int, _: int) -> bool:
        spots = self.may[threat] & self.open
        return spots.bit_count() == self.unplaced(threat) and self._limit_all(spots, 1 << threat)

    def _needed(self, cell: int, threat: int) -> bool:
        """If a room's noise needs the last unplaced monster of a kind, rule that kind out beyond its hearing."""
        mask, left = self.left(cell)
        without = tuple([domain & ~(1 << threat) for domain in self.domains_of(mask)])
        if self.unplaced(threat) != 1 or left < 0 or sums_of(without) >> left & 1:
            return False
        return self._limit_all(self.may[threat] & self.open & ~mask, ANY ^ 1 << threat)


_RULES: dict[Rule, Callable[[Board, int, int], bool]] = {
    "one sum": Board._one_sum,
    "two sums": Board._two_sum,
    "habit": Board._habit,
    "partner": Board._partner,
    "shunned": Board._shunned,
    "all found": Board._all_found,
    "no room": Board._no_room,
    "needed": Board._needed,
}
