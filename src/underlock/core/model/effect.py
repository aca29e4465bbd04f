"""An effect as data: when this happens, if that holds, do this. `core/effects/` gives the names their meaning."""

from underlock.core.stored import Stored


class Condition(Stored, frozen=True):
    test: str
    number: int = 0
    word: str = ""


class Action(Stored, frozen=True):
    verb: str
    amount: int = 0
    per: str = ""  # the name of a quantity that multiplies the amount


class Effect(Stored, frozen=True):
    when: str
    actions: tuple[Action, ...]
    conditions: tuple[Condition, ...] = ()
    group: str = ""  # effects of one group do not add up: only the one with the largest number counts
    once: bool = False  # it fires at most once for each monster


class Trait(Stored, frozen=True, cache_hash=True):
    """Named effects that are not carried: a monster's trait, a hero's rule or a sentence."""

    name: str
    text: str
    effects: tuple[Effect, ...] = ()
    until_wards: bool = False  # a monster loses it once the wards' lock of its floor is open
