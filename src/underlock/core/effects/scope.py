"""The numbers that effects can read and change, while one command is being worked out."""

from collections.abc import Callable, Mapping
from typing import Literal

from msgspec import Struct

from underlock.core.model.effect import Effect, Trait
from underlock.core.model.events import AnyEvent, Darkened, Fired, Poured
from underlock.core.model.facts import UNTOUCHED
from underlock.core.model.stats import Stats
from underlock.core.model.things import FoeKind, Item, Move, Picture, Tool
from underlock.core.model.view import FoeView

# A blow can be stored outside a fight, and the effects that answer it then find this in place of a monster.
NOBODY = FoeView("", "physical", 0, 1, 0, (Move("", 0, 0),), False, "", "", Picture(), (), UNTOUCHED)


class Fighter(Struct, frozen=True):
    """The hero's numbers that a fight or an effect can change."""

    hp: int
    oil: int
    flasks: int
    gold: int
    cooling: tuple[int, ...]
    stored: int


class Scope:
    """The mutable numbers of the hero, and of any monster, that effects work on during one command.

    It never outlives the command, and holds nothing that the player cannot see.
    """

    # These defaults are what a scope begins with.
    foe = NOBODY
    foe_hp = 0
    beat = 0  # the index of the next move in `foe.moves`, which repeat
    off_guard = in_round = False
    burnt_down = False  # its burn has just slain it
    kind: FoeKind | None = None
    tool: Tool | None = None  # in use this round
    threat = 0
    repeating = False
    last: int | None = None
    tumblers: tuple[tuple[int, ...], ...] = ()
    reveals = 0  # hidden monsters that the rules are to put on the map
    asks: tuple[tuple[str, str], ...] = ()  # clues that the rules are to give: what gives each, and its question
    value = 0  # the number that the trigger is working out
    stunned = has_hurt = wary = False
    burn = mark = rage = rounds = 0
    spent: tuple[str, ...] = ()
    stopping: Literal["", "cancel", "delay"] = ""
    broken: tuple[Item, ...] = ()  # relics that have been used up
    killer = ""  # what last hurt the hero
    dealt = lost = healed = 0  # totals, for the forecast

    def __init__(self, stats: Stats, hero: Fighter, fire: Callable[["Scope", str, int], int]) -> None:
        self.stats, self._fire = stats, fire
        self.hp, self.oil, self.flasks, self.gold = hero.hp, hero.oil, hero.flasks, hero.gold
        self.cooling, self.stored = hero.cooling, hero.stored
        self.events: list[AnyEvent] = []
        self.fired: set[Active] = set()
        self.effects: Mapping[str, tuple[Active, ...]] = {}

    def fire(self, trigger: str, value: int = 0) -> int:
        """Let this trigger's effects act. Returns the value as they have left it."""
        return self._fire(self, trigger, value) if trigger in self.effects else value

    def fighter(self) -> Fighter:
        return Fighter(self.hp, self.oil, self.flasks, self.gold, self.cooling, self.stored)

    @property
    def move(self) -> Move:
        return self.foe.moves[self.beat % len(self.foe.moves)]

    @property
    def blow(self) -> int:
        """The most that the announced move will do, unless it is stopped."""
        high = self.move.high
        return self.force_of(high) if not self.stunned else 0

    def force_of(self, roll: int) -> int:
        """What the announced move does with this roll, before any effect."""
        countered = self.move.counters and self.tool is not None and not self.tool.weapon
        return roll and roll * (1 + countered) + self.rage

    def heal(self, amount: int) -> int:
        healed = min(amount, self.stats.max_hp - self.hp)
        self.hp += healed
        self.healed += healed
        return healed

    def hurt(self, amount: int, cause: str) -> None:
        if self.hp > 0:
            self.hp -= amount
            self.lost += amount
            self.killer = cause

    def deal(self, amount: int) -> int:
        """Returns how much the monster really lost."""
        if (limit := self.foe.first_round) and not self.rounds:
            spare = max(0, limit - self.foe.max_hp + self.foe_hp)
            if amount > spare:
                self.events.append(Fired("First round", "cap", limit, f"it loses at most {limit}"))
                amount = spare
        self.foe_hp -= amount
        self.dealt += amount
        return amount

    def burn_oil(self, amount: int) -> None:
        if amount and self.oil:
            self.oil, self.flasks = burnt(self.stats, self.oil, self.flasks, amount, self.events)


class Active(Struct, frozen=True, eq=False):
    """An effect in force, and what it comes from. No two are equal, since two relics that are alike each act."""

    source: Item | Trait | Tool
    effect: Effect


def burnt(stats: Stats, oil: int, flasks: int, amount: int, events: list[AnyEvent]) -> tuple[int, int]:
    """The oil and the flasks that are left after burning some. A flask pours itself when the lamp runs dry."""
    oil -= amount
    while oil <= 0 and flasks and stats.options.lamp:
        oil, flasks = oil + stats.options.lamp.flask_oil, flasks - 1
        events.append(Poured(stats.options.lamp.flask_oil))
    if oil <= 0:
        events.append(Darkened())
    return max(0, oil), flasks
