"""Heads of grades 4 and 5, which must be worked from both ends.

The lower grades fall to one trick: take each keyhole in turn, see which heads that makes liars, and count them. Here
that leaves several keyholes standing, and so does its opposite, which is to settle the gossips first. A gossip is a
head that speaks of heads.
"""

from collections.abc import Sequence
from typing import NamedTuple

from underlock.core.doors.heads_reasoning import Cases, Claim, Step


class _Grade(NamedTuple):
    standing: int  # the keyholes that are left, at least, when each has been tried in turn
    suppositions: range
    most_steps: int  # a longer chain is a chore


GRADES = {4: _Grade(2, range(1, 3), 9), 5: _Grade(3, range(2, 4), 10)}


def resists_tricks(cases: Cases, claims: Sequence[Claim], rules: Sequence[int], grade: int) -> bool:
    gossip = cases.fitting([rules[-1], *(rule for claim, rule in zip(claims, rules, strict=False) if not claim[0])])
    if cases.holes_in(cases.followed(rules, gossip)).bit_count() < 2:
        return False
    return sum(bool(cases.followed(rules, hole)) for hole in cases.hole_is) >= GRADES[grade].standing


def suits(chain: list[Step], grade: int) -> bool:
    _, suppositions, most_steps = GRADES[grade]
    return len(chain) <= most_steps and sum(step.why == "suppose" for step in chain) in suppositions
