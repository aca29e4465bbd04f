"""Placing a floor's monsters at random, so that every habit holds."""

from collections.abc import Mapping

from underlock.core.dice import Dice
from underlock.core.puzzle.facts import Facts
from underlock.core.puzzle.grid import bit, cells_in, only


def place_monsters(facts: Facts, dice: Dice, free: int, fixed: Mapping[int, int]) -> int | None:
    """A placing with monsters in some of the `free` cells, or None if this try has run out of room.

    `fixed` gives the values of cells that are filled already.
    """
    placing = facts.shape.all
    for cell, value in fixed.items():
        placing = put(placing, cell, value)
    for value in sorted(facts.totals, reverse=True):
        habit, single = facts.habits.get(value), facts.cells_with(placing, value)
        for _ in range(facts.totals[value] - single.bit_count()):
            spots = _spots(facts, placing, value, free & facts.homes[value])
            pairing = habit and habit.in_pairs and single
            if habit and pairing:
                spots &= facts.shape.spread(single, habit.relation)
            if not spots:
                return None
            cell = dice.pick(cells_in(spots))
            placing = put(placing, cell, value)
            free &= ~bit(cell)
            single = 0 if pairing else bit(cell)
    counted = all(facts.cells_with(placing, value).bit_count() == total for value, total in facts.totals.items())
    return placing if counted and not facts.out_of_place(placing) else None


def put(placing: int, cell: int, value: int) -> int:
    return only(placing | bit(cell, value), cell, value)


def _spots(facts: Facts, placing: int, value: int, free: int) -> int:
    """The cells where another monster of this kind could go without breaking any kind's "never" habit."""
    spread = facts.shape.spread
    for other, targets in facts.targets.items():
        habit = facts.habits[other]
        if other == value and not habit.in_pairs:
            near = spread(facts.target_cells(placing, value)[0], habit.relation)
            free &= ~near if not habit.always else near or free
        if not habit.always and targets >> value & 1:
            free &= ~spread(facts.cells_with(placing, other), habit.relation)
    return free
