"""What the hero can do and what it costs, given the options, the depth and what is carried.

The rules and the forecasts shown to the player both read these, so they cannot disagree.
"""

from msgspec import Struct

from underlock.core.model.effect import Trait
from underlock.core.model.ruleset import Options
from underlock.core.model.things import Instrument, Item, Tool, Ware


class Stats(Struct, frozen=True, cache_hash=True):
    options: Options
    sources: tuple[Item | Trait, ...]  # all that the hero has that has effects
    multiplier: int  # of the hero's damage
    max_hp: int
    attacks: tuple[Tool, ...]  # as relics have changed them, but before the multiplier
    healing: int
    potions: int
    flasks: int  # a flask is poured automatically when the lamp runs dry
    spare_oil: int  # the total oil in the flasks that the hero carries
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
    floor_oil: int  # added to the oil that each floor gives; it can be negative
    stair_healing: int
    wrong_ambush_oil: int
    overrun_hp: int  # the cost of a try past par, before it is multiplied by `Mechanism.overrun`
    catch_hp: int  # added to the harm that the Turnkey does; it can be negative
    foe_hp: tuple[int, ...]  # added to a monster's hit points, and indexed by its threat
    foe_blow: tuple[int, ...]
    instruments: tuple[Instrument, ...] = ()  # as relics have changed them
    more_caught: int = 0  # added to the threat up to which a floor's monsters are caught
    more_guards: int = 0  # counted as dealt with, when a boss is named
    limits_first_round: bool = True
    bare_max_hp: int = 0  # before any effect
    relic_slots: int | None = None  # None where any number can be worn
    relics_full: bool = False

    def step_oil(self, visited: bool) -> int:
        return self.retrace_oil if visited else self.action_oil

    def search_oil(self, oil: int) -> int:
        return 0 if not oil and self.options.works_in_dark else self.action_oil

    def dark_toll(self, oil: int, hp: int) -> int:
        """The hit points that an action costs when there is no oil. It never takes the hero's last hit point."""
        return 0 if oil else min(self.dark_hp, hp - 1)

    def force_hp(self, force: int) -> int:
        return force * self.force_percent // 100

    def price(self, ware: Ware) -> int:
        return ware.price if ware.refund is not None else ware.price * self.price_percent // 100
