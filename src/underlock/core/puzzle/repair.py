"""Bringing a floor to a grade.

A floor is not drawn again until it happens to be good. It is changed a little at a time, and each change is kept if the
floor is no worse. A round has three parts:

1. Swap what is in two rooms. Half of the swaps are among rooms that the walk had not heard by its first good sticking
   point, which therefore stays.
2. Wherever the walk now stalls, give a room away on the map. So the floor is fair after every round.
3. Take a given room back, if the floor stays fair without it. This is what makes sticking points: a floor that has just
   enough to go on needs the deepest steps that the walk is allowed.

Most floors that begin far short of the grade never reach it, so such a one is given up at once.

The work is bounded by a count of walks, never by a clock, so the same dice always give the same floor.
"""

from collections.abc import Callable

from msgspec import Struct

from underlock.core.dice import Dice
from underlock.core.puzzle.grade import GRADES, PLAIN, SHARP, Site, Walk, can_cross, easiest_walk, grade_of
from underlock.core.puzzle.grid import BOSS, bit, cells_in, values_at
from underlock.core.puzzle.placing import put

_FEW_GIVEN = (4, 2, 3, 4, 5, 6)  # by grade: how many rooms a floor may give away, while the search is young
_HOPELESS = (3, 1.5, 1.5, 1.5, 1.5, 3.5)  # by grade: a site that begins so far short is left for another
_WARD_MONSTERS = 2  # at least this many wards hold a monster, or the stair's lock could be guessed
_GUARDS = 2  # a boss that is hunted has at least this many that can be entered
_TRIES_TO_SWAP = 20


class Layout(Struct, frozen=True):
    """Monsters on a site, such that the floor is fair."""

    placing: int
    given: int  # the cells that had to be given away
    walk: Walk


class Repair:
    """`shown` is the cells that the map shows in any case, and only what is in the `free` cells is moved.

    `spare` is how many rooms may be given away beyond the usual few.
    """

    def __init__(self, site: Site, shown: int, free: int, grade: int, dice: Dice, spare: int = 0) -> None:
        self.site, self.shown, self.free, self.grade, self.dice = site, shown, free, grade, dice
        self.points, self.threes = GRADES[grade]
        self.clues = 3 if self.threes else 2
        self.most_given = _FEW_GIVEN[grade] + spare
        self.walks = 0  # so far

    def run(self, placing: int, walks: int) -> tuple[Layout, float]:
        """The best floor found in about so many walks, and its merit. That is 0 if it is all that was asked for."""
        best = trial = self._made_fair(placing, 0, -1, len(self.site.hears))
        merit = -1e9
        while True:
            worth = self._merit(trial, trial.walk)
            if worth == 0 and self.grade:  # the sharp walk is slow, so only a floor that would do is put to it
                given = self.shown | trial.given
                worth = self._merit(
                    trial, easiest_walk(self.site, trial.placing, given, SHARP[: self.clues], self.grade)
                )
            if worth >= merit:
                best, merit = trial, worth
            # Sites differ more than swaps can make up for, so a fresh start is often the cheapest step.
            if not merit or self.walks >= walks or merit < -_HOPELESS[self.grade]:
                return best, merit
            aim = self._aim(best.walk)
            trial = self._made_fair(self._swapped(best.placing, aim), best.given, aim, 1)

    def settled(self, layout: Layout) -> tuple[Layout, int]:
        """A floor that fell short, with the grade that it does have. Below grade 4 it must not need three clues."""
        if (grade := grade_of(self.site, layout.placing, self.shown | layout.given, layout.walk)) < 4:
            self.clues = 2
            layout = self._made_fair(layout.placing, layout.given, 0, 0)
            grade = grade_of(self.site, layout.placing, self.shown | layout.given, layout.walk)
        return layout, min(grade, self.grade)

    def _merit(self, layout: Layout, walk: Walk) -> float:
        lacking = max(0, self.points - len(walk.points)) + 2 * max(0, self.threes - walk.points.count(3))
        # The low grades are meant to be gentle, so they are not let run far over.
        excess = max(0, len(walk.points) - self.points - 1) if self.grade in (1, 2) else 0
        gifts = max(0, layout.given.bit_count() - self.most_given)
        # A boss that the first easy steps give away has not been hunted.
        found = self.site.facts.hunts and walk.points and not self._boss(layout.placing) & walk.unsettled
        return (
            -bool(found) - lacking - excess / 4 - gifts * 0.7 - 3 * (layout.given & self.site.floor.wards).bit_count()
        )

    def _boss(self, placing: int) -> int:
        return self.site.facts.cells_with(placing, BOSS)

    def _walk(self, placing: int, given: int, rescue: Callable[[Walk], int] | None = None) -> Walk:
        self.walks += 1
        return easiest_walk(self.site, placing, self.shown | given, PLAIN[: self.clues], rescue=rescue)

    def _made_fair(self, placing: int, given: int, aim: int, takings: int) -> Layout:
        """Give rooms away until the walk is fair, and then try to take some back from among the `aim` cells."""
        walk = self._walk(placing, given, lambda stalled: self._gift(stalled, self._boss(placing)))
        given, last = given | sum(walk.told), walk.told[-1] if walk.told else 0
        for cell in self.dice.shuffled(cells_in(given & aim & ~last))[:takings]:
            if (without := self._walk(placing, given ^ bit(cell))).fair:
                walk, given = without, given ^ bit(cell)
        # A walk that was told of rooms on its way is not the walk of one who sees them from the start.
        return Layout(placing, given, self._walk(placing, given) if walk.told else walk)

    def _gift(self, stalled: Walk, boss: int) -> int:
        unsettled, secret = self.site.facts.shape.open(stalled.board), self.site.floor.wards | boss
        near = unsettled & (stalled.heard | stalled.reached)
        return self.dice.pick(cells_in(near & ~secret or unsettled & ~secret or unsettled & ~boss or unsettled))

    def _aim(self, walk: Walk) -> int:
        precious = 3 if walk.points.count(3) < self.threes else 0
        later = next((rooms for rooms, clues in zip(walk.unheard, walk.points, strict=True) if clues >= precious), 0)
        return later if (later & self.free).bit_count() > 4 and self.dice.chance(50) else -1

    def _swapped(self, placing: int, aim: int) -> int:
        cells = cells_in(self.free & aim)
        for _ in range(_TRIES_TO_SWAP if cells else 0):
            a, b = self.dice.pick(cells), self.dice.pick(cells)
            (ours,), (theirs,) = values_at(placing, a), values_at(placing, b)
            swapped = put(put(placing, a, theirs), b, ours)
            if ours != theirs and not self.site.facts.out_of_place(swapped) and is_sound(self.site, swapped):
                return swapped
        return placing


def is_sound(site: Site, placing: int) -> bool:
    """Whether the wards hold enough, a hunted boss has its guards, and the way on can be reached."""
    wards, monsters = site.floor.wards, site.facts.shape.all & ~placing
    enough = min(_WARD_MONSTERS, wards.bit_count(), monsters.bit_count() // 2)
    if site.facts.hunts:
        boss = site.facts.cells_with(placing, BOSS)
        guards = site.facts.shape.spread(boss, "around") & monsters & ~wards
        if boss & wards or guards.bit_count() < min(_GUARDS, monsters.bit_count() // 4):
            return False
    return (wards & monsters).bit_count() >= enough and can_cross(site, placing)
