"""Carved heads speak of the keyholes and of each other, and a stated number of them lie. Each option is a keyhole.

The secret is the keyhole, from 1, and then a bit for each liar. The layout is a `Claim` for each head.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations

from msgspec import Struct

from underlock.core.dice import Dice
from underlock.core.doors import heads_hard, heads_stock
from underlock.core.doors.generated import Generated, members
from underlock.core.doors.heads_reasoning import Cases, Claim, Step, cases_of, effort
from underlock.core.doors.mechanism import options_done
from underlock.core.model.facts import Reply
from underlock.core.model.things import Lock
from underlock.core.model.view import DoorView
from underlock.text import listed

HEAD_NAMES = ("Owl", "Fox", "Ram", "Cat", "Hog", "Bat")
# By grade: the heads, the keyholes, and how many of the heads speak of heads.
_SHAPES = ((3, 4, 1), (4, 4, 2), (5, 5, 2), (6, 4, 3), (6, 5, 3))


class Head(Struct, frozen=True):
    """It says either that the keyhole is one of `keyhole_among`, or that exactly `liars_among` of `about` lie."""

    name: str
    text: str
    keyhole_among: tuple[int, ...] | None
    about: tuple[str, ...] | None
    liars_among: int | None


class HeadsPuzzle(Struct, frozen=True):
    keyholes: int
    liars: int
    heads: tuple[Head, ...]


def _cases(grade: int) -> Cases:
    return cases_of(*_SHAPES[grade - 1][:2])


def keyhole_words(holes: Sequence[int], count: int) -> str:
    """What follows "it is", for some of the keyholes from 1."""
    rest = [str(hole) for hole in range(1, count + 1) if hole not in holes]
    if len(holes) <= 2:
        return listed([str(hole) for hole in holes], "or")
    return f"not {rest[0]}" if len(rest) == 1 else f"neither {rest[0]} nor {rest[1]}"


def _head(speaker: int, claim: Claim, keyholes: int) -> Head:
    holes, about, liars = claim
    if holes:
        among = tuple(hole + 1 for hole in members(holes))
        return Head(HEAD_NAMES[speaker], f"It is {keyhole_words(among, keyholes)}", among, None, None)
    names = [HEAD_NAMES[head] for head in members(about) if head != speaker]
    if about.bit_count() == 1:
        words: tuple[str, ...] = ("{} is honest", "{} lies")
    elif len(names) == 1:
        words = ("{} and I are honest", "{} or I lie, not both", "{} and I both lie")
    else:
        words = ("{} and {} are honest", "{} or {} lies, not both", "{} and {} both lie")
    spoken_of = tuple(HEAD_NAMES[head] for head in members(about))
    return Head(HEAD_NAMES[speaker], words[liars].format(*names), None, spoken_of, liars)


@cache
def _keyhole_claims(keyholes: int) -> tuple[Claim, ...]:
    return tuple((holes, 0, 0) for holes in range(1, (1 << keyholes) - 1))


@cache
def _head_claims(speaker: int, heads: int) -> tuple[Claim, ...]:
    groups = [(head,) for head in range(heads) if head != speaker] + list(combinations(range(heads), 2))
    return tuple((0, sum(1 << head for head in group), liars) for group in groups for liars in range(len(group) + 1))


@lru_cache(maxsize=128)
def _sayable(grade: int, speaker: int, of_heads: bool, case: int) -> tuple[tuple[Claim, int], ...]:
    """The claims that one head could make in one case, each with all the cases in which it could make that claim."""
    cases = _cases(grade)
    claims = _head_claims(speaker, cases.heads) if of_heads else _keyhole_claims(cases.keyholes)
    return tuple([(claim, fit) for claim in claims if (fit := cases.saying(speaker, claim)) >> case & 1])


@lru_cache(maxsize=64)
def _puzzle(lock: Lock) -> HeadsPuzzle:
    keyholes = _cases(lock.size).keyholes
    heads = tuple(_head(speaker, claim, keyholes) for speaker, claim in enumerate(lock.layout))
    return HeadsPuzzle(keyholes, lock.secret[1].bit_count(), heads)


def liars_in_words(puzzle: HeadsPuzzle) -> str:
    return "exactly 1 head lies" if puzzle.liars == 1 else f"exactly {puzzle.liars} heads lie"


def shown(door: DoorView) -> HeadsPuzzle:
    assert isinstance(door.puzzle, HeadsPuzzle)
    return door.puzzle


def _rules_shown(door: DoorView) -> list[int]:
    claims = [
        (
            sum(1 << hole - 1 for hole in head.keyhole_among or ()),
            sum(1 << HEAD_NAMES.index(name) for name in head.about or ()),
            head.liars_among or 0,
        )
        for head in shown(door).heads
    ]
    return _cases(door.size).rules(claims, shown(door).liars)


def steps(door: DoorView) -> list[Step]:
    """The chain of deductions, which begins from the note if that has been read."""
    note = (door.hint[0] - 1, door.hint[1]) if door.hint else None
    return _cases(door.size).reason(_rules_shown(door), note) or []


@lru_cache(maxsize=64)
def _best_note(lock: Lock) -> tuple[int, int, int]:
    """The effort that is left once one head is known, with that head and whether it lies."""
    cases, liars = _cases(lock.size), lock.secret[1]
    rules, notes = cases.rules(lock.layout, liars.bit_count()), []
    for head in range(cases.heads):
        lies = liars >> head & 1
        # A note that made one head name the keyhole would be the answer.
        gives_away = cases.holes_in(rules[head] & cases.head_is[head][lies]).bit_count() == 1
        notes.append((999 if gives_away else effort(cases.reason(rules, (head, lies))), head, lies))
    return min(notes)


def _grade_of(chain: list[Step]) -> int | None:
    supposed = [len(step.then) for step in chain if step.why == "suppose"]
    if not supposed:
        return 1
    if len(supposed) == 1 and supposed[0] <= 2:
        return 2
    return 3 if len(supposed) <= 2 else None


def _if_of_its_grade(lock: Lock) -> Lock | None:
    cases, grade, hard = _cases(lock.size), lock.size, lock.size in heads_hard.GRADES
    rules = cases.rules(lock.layout, lock.secret[1].bit_count())
    if hard and not heads_hard.resists_tricks(cases, lock.layout, rules, grade):
        return None
    chain = cases.reason(rules, longest=(0, 2, 3, 3, 3)[grade - 1])
    suits = chain and (heads_hard.suits(chain, grade) if hard else _grade_of(chain) == grade)
    return lock if suits and _best_note(lock)[0] < effort(chain) else None


class Heads(Generated):
    kind, overrun = "heads", 3
    verb = "turn the key in keyhole {}"
    most_draws, lucky = (90, 90, 90, 12, 12), (1, 3, 11, 1, 1)

    def draw(self, dice: Dice, grade: int) -> Lock | None:
        if grade not in heads_hard.GRADES:
            return self.draw_afresh(dice, grade)
        cases, (count, claims) = _cases(grade), heads_stock.relabelled(dice, grade, _SHAPES[grade - 1][1])
        hole, liars = divmod(cases.fitting(cases.rules(claims, count)).bit_length() - 1, 1 << cases.heads)
        return _if_of_its_grade(Lock(self.kind, grade, (hole + 1, liars), claims))

    def draw_afresh(self, dice: Dice, grade: int) -> Lock | None:
        cases, (heads, keyholes, gossips) = _cases(grade), _SHAPES[grade - 1]
        hole, liars = dice.below(keyholes), sum(1 << n for n in dice.shuffled(range(heads))[: dice.roll(1, heads - 1)])
        case, of_heads = cases.case(hole, liars), dice.shuffled(head < gossips for head in range(heads))
        decks = [_sayable(grade, head, of_heads[head], case) for head in range(heads)]
        counted = cases.lying((1 << heads) - 1, liars.bit_count())
        for _ in range(25):
            said = [dice.pick(deck) for deck in decks]
            left = counted
            for _claim, fit in said:
                left &= fit
            if left == 1 << case and self._is_tight(cases, said, counted):
                break
        else:
            return None
        return _if_of_its_grade(Lock(self.kind, grade, (hole + 1, liars), tuple(claim for claim, _ in said)))

    def _is_tight(self, cases: Cases, said: list[tuple[Claim, int]], counted: int) -> bool:
        """Whether every head is needed, and no two keyholes are spoken of alike.

        Two such keyholes could both be ruled out without any reasoning.
        """
        for silent in range(len(said)):
            left = counted
            for _, fit in said[:silent] + said[silent + 1 :]:
                left &= fit
            if cases.holes_in(left).bit_count() == 1:
                return False
        mentions = {tuple([claim[0] >> hole & 1 for claim, _ in said]) for hole in range(cases.keyholes)}
        return len(mentions) == cases.keyholes and len({claim for claim, _ in said}) == len(said)

    def is_sound(self, lock: Lock) -> bool:
        if lock.size not in self.sizes or len(lock.secret) != 2:
            return False
        cases, (hole, liars) = _cases(lock.size), lock.secret
        if not (1 <= hole <= cases.keyholes and 0 < liars < 1 << cases.heads and len(lock.layout) == cases.heads):
            return False
        holes = _keyhole_claims(cases.keyholes)
        if not all(claim in holes + _head_claims(head, cases.heads) for head, claim in enumerate(lock.layout)):
            return False
        rules = cases.rules(lock.layout, liars.bit_count())
        return cases.fitting(rules) == 1 << cases.case(hole - 1, liars) and cases.reason(rules) is not None

    def options(self, lock: Lock, done: Sequence[int]) -> tuple[str, ...]:
        return tuple([str(hole + 1) for hole in range(_cases(lock.size).keyholes)])

    def clue(self, lock: Lock, done: Sequence[int]) -> Reply | None:
        return None if done[-1] == lock.secret[0] else "no"

    def par(self, lock: Lock) -> int:
        return 1

    def hint(self, lock: Lock) -> tuple[int, ...]:
        """A head, from 1, and then 1 if it lies or 0 if it is honest."""
        _, head, lies = _best_note(lock)
        return head + 1, lies

    def puzzle(self, lock: Lock, done: Sequence[int]) -> HeadsPuzzle:
        return _puzzle(lock)

    def solve(self, door: DoorView) -> int:
        cases = _cases(door.size)
        return cases.holes_in(cases.fitting(_rules_shown(door))).bit_length()

    def guess(self, door: DoorView, dice: Dice) -> int:
        """Any new keyhole that the head named in the note allows."""
        cases, done = _cases(door.size), options_done(door.tries)
        left = cases.every
        if door.hint:
            left = _rules_shown(door)[door.hint[0] - 1] & cases.head_is[door.hint[0] - 1][door.hint[1]]
        return dice.pick([hole + 1 for hole in members(cases.holes_in(left)) if hole + 1 not in done])
