"""Placing monsters so that every habit holds."""

from collections.abc import Mapping

from underlock.core.dice import Dice
from underlock.core.knowledge.grid import cells_in
from underlock.core.knowledge.solver import Facts, target_threats

Placed = dict[int, int]  # for each threat, its cells as a mask. The boss is among the 3s.


def _targets(facts: Facts, placed: Placed, threat: int) -> int:
    habit = facts.habits[threat]
    wanted = target_threats(habit, threat)
    cells = sum(mask for other, mask in placed.items() if wanted >> other & 1)
    return cells & ~facts.boss if habit.target == "own kind" else cells


def habits_hold(facts: Facts, placed: Placed) -> bool:
    for threat, habit in facts.habits.items():
        own = placed[threat] & ~facts.boss
        allowed = facts.home(threat)
        if facts.region(habit.target) is None:
            near = facts.shape.spread(_targets(facts, placed, threat), habit.relation)
            allowed = near if habit.always else ~near
        if own & ~allowed:
            return False
    return True


def _spots(facts: Facts, placed: Placed, threat: int, free: int) -> int:
    """The cells where another monster of this threat could go without breaking any kind's "never" habit."""
    spread = facts.shape.spread
    for other, habit in facts.habits.items():
        if facts.region(habit.target) is not None:
            continue
        if other == threat and not habit.in_pairs:
            near = spread(_targets(facts, placed, threat), habit.relation)
            free &= ~near if not habit.always else near or free
        if not habit.always and target_threats(habit, other) >> threat & 1:
            free &= ~spread(placed[other] & ~facts.boss, habit.relation)
    return free


def place_monsters(facts: Facts, dice: Dice, free: int, fixed: Mapping[int, int]) -> Placed | None:
    """`fixed` gives the threats of cells that a set piece fills. Returns None if this try has run out of room."""
    placed = {threat: sum(1 << cell for cell, each in fixed.items() if each == threat) for threat in (1, 2, 3)}
    placed[3] |= facts.boss
    for threat in (3, 2, 1):
        habit, home = facts.habits.get(threat), facts.home(threat)
        single = placed[threat] & ~facts.boss
        for _ in range(facts.totals[threat] - single.bit_count()):
            spots = _spots(facts, placed, threat, free & home)
            pairing = habit and habit.in_pairs and single
            if habit and pairing:
                spots &= facts.shape.spread(single, habit.relation)
            if not spots:
                return None
            bit = 1 << dice.pick(cells_in(spots))
            placed[threat] |= bit
            free &= ~bit
            single = 0 if pairing else bit
    counted = all((placed[threat] & ~facts.boss).bit_count() == total for threat, total in facts.totals.items())
    return placed if counted and habits_hold(facts, placed) else None
