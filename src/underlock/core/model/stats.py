"""What the hero can do and what it costs, given the options, the depth and what is carried.

The rules and the forecasts shown to the player both read these, so they cannot disagree.
"""

from msgspec import Struct

from underlock.core.model.effect import Trait
from underlock.core.model.ruleset import Options, Ware
from underlock.core.model.things import Item, Tool


class Stats(Struct, frozen=True, cache_hash=True):
    options: Options
    sources: tuple[Item | Trait, ...]  # all that the hero has that has effects
    multiplier: int  # of the hero's damage
    max_hp: int
    attacks: tuple[Tool, ...]  # as relics have changed them, but before the multiplier
    healing: int
    potions: int
    flasks: int  # which pour themselves when the lamp runs short
    spare_oil: int  # in those flasks
    full: bool
    action_oil: int  # for a step, a search or a try
    retrace_oil: int  # for a step into a visited room
    dark_hp: int
    oil_kept: int
    parting_blow: bool
    physical_percent: int  # how much of a physical monster's blow is felt
    magical_percent: int
    free_tries: int  # at each door
    force_percent: int
    price_percent: int
    hears_apart: bool
    surveys: bool
    floor_oil: int  # more than the floor's own, or less
    stair_healing: int
    wrong_ambush_oil: int
    overrun_hp: int  # for a try past par, before the lock's own weight
    catch_hp: int  # more than the Turnkey's own harm, or less
    foe_hp: tuple[int, ...]  # more for a monster of each threat, from 0
    foe_blow: tuple[int, ...]

    def step_oil(self, visited: bool) -> int:
        return self.retrace_oil if visited else self.action_oil

    def search_oil(self, oil: int) -> int:
        return 0 if not oil and self.options.works_in_dark else self.action_oil

    def dark_toll(self, oil: int, hp: int) -> int:
        """Hit points for an action with no oil, never the last one."""
        return 0 if oil else min(self.dark_hp, hp - 1)

    def force_hp(self, force: int) -> int:
        return force * self.force_percent // 100

    def price(self, ware: Ware) -> int:
        return ware.price if ware.refund is not None else ware.price * self.price_percent // 100
