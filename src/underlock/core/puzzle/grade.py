"""How hard a floor is: the easiest walk through it, and the points at which that sticks.

The easiest walk enters every room that it can reach and prove, but never a 3, a boss or a shut room. It uses one clue
at a time, with the habits and the census, for as long as that gives it a room to enter or settles a ward. When it does
not, the walk takes all that two clues together prove, or three if it must. That is a sticking point, unless the wards
are all known and the way on has been reached.

"With the census" can be read in two ways. A plain walk turns to the census between clues. A sharp one weighs each clue
against the whole census at once, and so sticks less. A floor has the lower of their two grades, and the plain walk must
settle every room. Only the sharp one knows that a boss is never in a ward.
"""

from collections.abc import Callable, Sequence

from msgspec import Struct

from underlock.core.puzzle.clue import bounds, heads
from underlock.core.puzzle.facts import Facts
from underlock.core.puzzle.grid import BOSS, EVERY, bit, cells_in, mask_of, values_at
from underlock.core.puzzle.hearing import Acoustics, Hearing, earshot, totals_shown
from underlock.core.puzzle.solver import ONE_CLUE, THREE_CLUES, TWO_CLUES, Method, Solver, counted
from underlock.core.puzzle.sums import Sum
from underlock.core.space import distance

# For each grade: how many sticking points it has at least, and how many of them need three clues.
GRADES = {0: (0, 0), 1: (1, 0), 2: (2, 0), 3: (3, 0), 4: (3, 1), 5: (4, 2)}

Depths = Sequence[Sequence[Method]]  # the methods for one clue, for two and so on
PLAIN: Depths = (ONE_CLUE, TWO_CLUES, THREE_CLUES)
SHARP: Depths = ((*ONE_CLUE, counted(1)), (*TWO_CLUES, counted(2)), (*THREE_CLUES, counted(3)))


class Site:
    """A floor without its monsters. `goal` is the cell of the way on, and `shut` the rooms that no walk enters."""

    def __init__(
        self, facts: Facts, hearing: Hearing, floor: Acoustics, start: int, goal: int, shut: int = 0, leans: int = 0
    ) -> None:
        self.facts, self.hearing, self.floor, self.solver = facts, hearing, floor, Solver(facts)
        self.start, self.goal, self.shut, self.leans = start, goal, shut | floor.wards | bit(goal), leans
        self.earshot = earshot(hearing, floor)
        self.hears = [mask_of([other for other, _ in terms]) for terms in self.earshot]
        self._heard: list[dict[int, Sum]] = [{} for _ in self.earshot]
        self._sums: dict[tuple[int, tuple[int, ...]], Sum] = {}

    def counts(self, cell: int) -> bool:
        return self.hearing.counts_from(bool(self.floor.tiles & bit(cell)))

    def heard(self, cell: int, placing: int) -> Sum:
        """The clue that a room gives. The same clue is the same object, so that the solver remembers its steps."""
        near, memory = placing & self.hears[cell] * EVERY, self._heard[cell]
        if near not in memory:
            terms, adds = self.earshot[cell], heads(self.facts.voices) if self.counts(cell) else self.facts.voices
            total = sum([weight * adds[values_at(near, other)[0]] for other, weight in terms])
            limits = bounds([weight for _, weight in terms], adds)
            key = cell, totals_shown(self.hearing, total, limits, bool(self.leans & bit(cell)))
            memory[near] = self._sums.get(key) or self._sums.setdefault(key, Sum(dict(terms), adds, key[1]))
        return memory[near]

    def opening(self, placing: int, given: int) -> int:
        """The board on which only the start and the given cells are known."""
        shown = (given | bit(self.start)) * EVERY
        return self.facts.blank & ~shown | placing & shown


class Walk(Struct):
    board: int  # as far as it got
    reached: int = 0  # the cells that it entered or stood beside
    points: list[int] = []  # for each sticking point, how many clues it needed
    unheard: list[int] = []  # for each sticking point, the cells that no clue had touched by then
    unsettled: int = 0  # the cells that were open at its first sticking point
    heard: int = 0  # the cells that its clues took in
    told: list[int] = []  # the cells that it had to be told of, each as a mask
    fair: bool = False  # it reached the way on, and settled every room

    @property
    def grade(self) -> int:
        deep = self.points.count(3)
        return max(grade for grade, (points, threes) in GRADES.items() if len(self.points) >= points and deep >= threes)


def easiest_walk(
    site: Site,
    placing: int,
    given: int,
    depths: Depths = PLAIN,
    enough: int | None = None,
    rescue: Callable[[Walk], int] | None = None,
) -> Walk:
    """It stops early once it has shown that the floor has the grade `enough`.

    Where it would stall, `rescue` picks an open cell to be told of, and it goes on.
    """
    solver, shape, ways, wards = site.solver, site.facts.shape, site.floor.ways, site.floor.wards
    walk, sums = Walk(site.opening(placing, given)), list[Sum]()
    if depths[0] is SHARP[0]:
        walk.board &= ~(wards << BOSS)
    enterable = (placing | placing >> 1 | placing >> 2) & shape.all & ~site.shut
    entering, ladder = bit(site.start), [(1, ONE_CLUE[:1]), *enumerate(depths, 1)]
    while True:
        for cell in cells_in(entering):
            sums.append(site.heard(cell, placing))
            walk.reached |= ways[cell]
            walk.heard |= site.hears[cell]
        enterable &= ~entering
        ahead, unsettled = walk.reached & enterable, shape.open(walk.board)
        if entering := ahead & ~unsettled:
            continue
        sums = [each for each in sums if each.mask & unsettled]
        wanted, clues = unsettled & (ahead | wards), 0
        # Rooms are entered as soon as any one clue proves them, since their own clues make the rest cheaper.
        for depth, methods in ladder:
            walk.board = solver.settle(walk.board, sums, methods)
            still = shape.open(walk.board)
            if wanted & ~still or not still:
                clues = depth
                break
        arrived = bool(walk.reached & bit(site.goal))
        if clues > 1 and (unsettled & wards or not arrived):
            walk.points.append(clues)
            walk.unsettled = walk.unsettled or unsettled
            walk.unheard.append(unsettled & ~walk.heard)
            if enough is not None and walk.grade >= enough:
                return walk
        entering = ahead & ~still
        if wanted & ~still:
            continue
        if not (still and rescue):
            walk.fair = arrived and not still and not site.facts.cells_with(placing, BOSS) & ~walk.reached
            return walk
        walk.told.append(told := bit(rescue(walk)))
        walk.board &= placing | ~(told * EVERY)


def grade_of(site: Site, placing: int, given: int, walk: Walk) -> int:
    """The grade of a floor whose plain walk is `walk`."""
    return walk.grade and min(walk.grade, easiest_walk(site, placing, given, SHARP, walk.grade).grade)


def can_cross(site: Site, placing: int, fights: int | None = None) -> bool:
    """Whether one who knew every room could reach the way on and any boss, past no 3 and in at most so many fights."""
    clear, ways = placing & site.facts.shape.all, site.floor.ways
    monsters, seen = (placing >> 1 | placing >> 2) & site.facts.shape.all, bit(site.start)
    if fights is None:  # this is for the easiest walk, which keeps out of shut rooms
        clear, monsters = (clear | monsters) & ~site.shut, 0
    entering = seen
    for _ in range(1 + (fights or 0)):
        met = 0
        while entering:
            ahead = 0
            for cell in cells_in(entering):
                ahead |= ways[cell]
            ahead &= ~seen
            seen, met, entering = seen | ahead, met | ahead & monsters, ahead & clear
        entering = met
    return not (bit(site.goal) | site.facts.cells_with(placing, BOSS)) & ~seen


class Crossing(Struct, frozen=True):
    fair: bool  # the walk reached the way on, and met no threat 3
    insights: int  # how often it was stuck until two sums, a habit or the census settled a room
    fights: int


def crossing(site: Site, placing: int, given: int) -> Crossing:
    """Walk a floor that has no grade, as far as its way on, with as few fights as can be seen."""
    solver, shape = site.solver, site.facts.shape
    board, sums, goal = site.opening(placing, given), list[Sum](), shape.at[site.goal]
    visited = reached = insights = fights = 0
    entering = bit(site.start)
    while True:
        for cell in cells_in(entering):
            sums.append(site.heard(cell, placing))
            reached |= site.floor.ways[cell]
        visited |= entering
        if reached & bit(site.goal):
            return Crossing(True, insights, fights)
        ahead, board = reached & ~visited, solver.settle(board, sums, ONE_CLUE[:1])
        if not ahead & solver.sure(board, 0):
            unsettled, board = shape.open(board), solver.settle(board, sums, TWO_CLUES)
            insights += bool(ahead & unsettled & ~shape.open(board))
        if entering := ahead & solver.sure(board, 0):
            continue
        foes = cells_in(ahead & (solver.sure(board, 1) | solver.sure(board, 2)))
        if not foes:
            return Crossing(False, insights, fights)
        entering = bit(min(foes, key=lambda cell: values_at(placing, cell)[0] + distance(shape.at[cell], goal)))
        fights += 1
