"""Sharing out the floors among a run's stairs, so that no route uses up one that a later stair needs."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

Slot = TypeVar("Slot")


def share_out(wishes: Mapping[Slot, Sequence[int]]) -> dict[Slot, int]:
    """A different floor for as many slots as can have one. Each slot lists those that would do, with the best first."""
    holders: dict[int, Slot] = {}

    def seat(slot: Slot, asked: set[int]) -> bool:
        # A floor that is free is taken before another slot is asked to move.
        for floor in sorted(wishes[slot], key=holders.__contains__):
            if floor not in asked:
                asked.add(floor)
                if floor not in holders or seat(holders[floor], asked):
                    holders[floor] = slot
                    return True
        return False

    for slot in wishes:
        seat(slot, set())
    return {slot: floor for floor, slot in holders.items()}
