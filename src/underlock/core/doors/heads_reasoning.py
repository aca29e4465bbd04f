"""Working out the heads as a person would, in steps that each fit in a sentence.

A case is one keyhole with one set of liars, and a set of cases is an integer with a bit for each. A rule is the
cases that one head's words allow; the last rule is the count of liars. Heads and keyholes count from 0.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from underlock.core.doors.generated import members

Claim = tuple[int, ...]  # a bit for each keyhole that it may be; or 0, a bit for each of some heads, and how many lie


class Facts(NamedTuple):
    """Each field has a bit for each keyhole or head. `holes` is 0 where nothing is said of the keyholes."""

    holes: int = 0
    honest: int = 0
    lying: int = 0

    def beyond(self, old: "Facts") -> "Facts":
        return Facts(0 if self.holes == old.holes else self.holes, self.honest & ~old.honest, self.lying & ~old.lying)


class Step(NamedTuple):
    """One deduction.

    In a `rule` step, one rule and what was known show something new. In a `suppose` step, a supposition is followed
    until it breaks the rule.
    """

    why: Literal["note", "rule", "suppose"]
    before: Facts
    after: Facts
    rule: int = 0
    supposed: Facts = Facts()
    then: tuple[Facts, ...] = ()


class Cases:
    def __init__(self, heads: int, keyholes: int) -> None:
        self.heads, self.keyholes = heads, keyholes
        self.every = (1 << (keyholes << heads)) - 1
        self.hole_is = [((1 << (1 << heads)) - 1) << (hole << heads) for hole in range(keyholes)]
        # There is one of these for each grade, and it keeps what it has worked out.
        self.lying, self.saying = cache(self._lying), cache(self._saying)
        self._hull = lru_cache(maxsize=1024)(self._enclosed)
        self.head_is = [(self.lying(1 << head, 0), self.lying(1 << head, 1)) for head in range(heads)]

    def case(self, hole: int, liars: int) -> int:
        return hole << self.heads | liars

    def _lying(self, about: int, count: int) -> int:
        """The cases in which exactly so many of these heads lie."""
        sets = sum(1 << liars for liars in range(1 << self.heads) if (liars & about).bit_count() == count)
        return sum(sets << self.case(hole, 0) for hole in range(self.keyholes))

    def _saying(self, speaker: int, claim: Claim) -> int:
        """The cases in which this head could say this: it is true, or else the head lies."""
        holes, about, count = claim
        true = sum(self.hole_is[hole] for hole in members(holes)) if holes else self.lying(about, count)
        return true ^ self.head_is[speaker][1]

    def rules(self, claims: Sequence[Claim], liars: int) -> list[int]:
        return [*(self.saying(*said) for said in enumerate(claims)), self.lying((1 << self.heads) - 1, liars)]

    def fitting(self, rules: Sequence[int]) -> int:
        left = self.every
        for rule in rules:
            left &= rule
        return left

    def holes_in(self, cases: int) -> int:
        return sum([1 << hole for hole, mask in enumerate(self.hole_is) if cases & mask])

    def _facts(self, cases: int) -> Facts:
        honest, lying = (
            sum([1 << head for head, masks in enumerate(self.head_is) if not cases & masks[other]]) for other in (1, 0)
        )
        return Facts(self.holes_in(cases), honest, lying)

    def _enclosed(self, cases: int) -> int:
        """All that a person carries from step to step: which keyholes are left, and which heads are known."""
        known = sum([mask for mask in self.hole_is if cases & mask])
        for honest, lying in self.head_is:
            if not cases & honest:
                known &= lying
            elif not cases & lying:
                known &= honest
        return known

    def followed(self, rules: Sequence[int], cases: int) -> int:
        """What is left of these cases when one rule at a time shows no more. Nothing is, if they break a rule."""
        known, before = self._hull(cases), -1
        while known != before:
            before = known
            for rule in rules:
                known = self._hull(known & rule)
        return known

    def _supposition(self, rules: Sequence[int], known: int, longest: int) -> tuple[Step, int] | None:
        """The supposition that fails in the fewest steps, and what is known without it."""
        guesses = [*(mask for masks in self.head_is for mask in masks), *self.hole_is]
        trails = [[known & guess] for guess in guesses if known & guess not in (0, known)]
        seen = {trail[0] for trail in trails}
        for trail in trails:  # it grows as it is read, so the search is by breadth
            now = trail[-1]
            for index, rule in enumerate(rules):
                if not now & rule:
                    rest, facts = known & ~trail[0], [self._facts(cases) for cases in (known, *trail)]
                    supposed, *then = (new.beyond(old) for old, new in pairwise(facts))
                    return Step("suppose", facts[0], self._facts(rest), index, supposed, tuple(then)), rest
                if len(trail) <= longest and (further := self._hull(now & rule)) not in seen:
                    seen.add(further)
                    trails.append([*trail, further])
        return None

    def reason(self, rules: Sequence[int], note: tuple[int, int] | None = None, longest: int = 3) -> list[Step] | None:
        """The steps that find the keyhole. None if that takes a supposition of more than `longest` consequences."""
        known = self.head_is[note[0]][note[1]] if note else self.every
        chain = [Step("note", self._facts(self.every), self._facts(known))] if note else []
        while (facts := self._facts(known)).holes.bit_count() > 1:
            for index, rule in enumerate(rules):
                if (further := self._hull(known & rule)) != known:
                    chain.append(Step("rule", facts, self._facts(known := further), index))
                    break
            else:
                if not longest or not (found := self._supposition(rules, known, longest)):
                    return None
                step, known = found
                chain.append(step)
        return chain


@cache
def cases_of(heads: int, keyholes: int) -> Cases:
    return Cases(heads, keyholes)


def effort(chain: list[Step] | None) -> int:
    return 999 if chain is None else sum(1 + 2 * len(step.then) for step in chain if step.why != "note")
