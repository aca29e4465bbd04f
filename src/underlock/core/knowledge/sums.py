"""The solver's arithmetic: which totals some rooms can make.

A domain is the set of threats that one room may hold, as four bits for no monster and threats 1 to 3. A set of totals
is an integer too, with one bit for each total.
"""

from functools import lru_cache

from underlock.core.knowledge.grid import cells_in

ANY = 0b1111


THREATS_IN = [tuple(threat for threat in range(4) if domain >> threat & 1) for domain in range(16)]


Domains = tuple[int, ...]


@lru_cache(maxsize=1 << 10)
def sums_of(domains: tuple[int, ...]) -> int:
    """A bit for each total that rooms with these domains can make."""
    totals = 1
    for domain in domains:
        totals = sum_of_two(totals, domain)
    return totals


def sum_of_two(totals: int, domain: int) -> int:
    found = 0
    for threat in THREATS_IN[domain]:
        found |= totals << threat
    return found


@lru_cache(maxsize=1 << 9)
def left_by(total: int, sums: int) -> int:
    """A bit for each amount that is left of the total after one of these sums."""
    return sum(1 << total - part for part in cells_in(sums) if part <= total)


@lru_cache(maxsize=1 << 10)
def pruned(domains: tuple[int, ...], wanted: int) -> tuple[int, ...]:
    """The domains without the threats with which the rooms could make none of the wanted totals."""
    kept = {}
    for domain in set(domains):
        others = list(domains)
        others.remove(domain)
        rest = sums_of(tuple(sorted(others)))
        kept[domain] = sum(1 << threat for threat in THREATS_IN[domain] if rest << threat & wanted)
    return tuple([kept[domain] for domain in domains])


def shared_sums(own: Domains, shared: Domains, theirs: Domains, our_left: int, their_left: int) -> int:
    return sums_of(shared) & left_by(their_left, sums_of(theirs)) & left_by(our_left, sums_of(own))


@lru_cache(maxsize=1 << 10)
def overlap_tells(own: Domains, shared: Domains, theirs: Domains, our_left: int, their_left: int) -> bool:
    """Whether comparing two overlapping sums would rule out any threat.

    It is cached because most pairs rule out nothing, and the same few cases keep coming up.
    """
    made = shared_sums(own, shared, theirs, our_left, their_left)
    return pruned(own, left_by(our_left, made)) != own or pruned(shared, made) != shared
