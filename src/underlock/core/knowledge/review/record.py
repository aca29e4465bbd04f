"""A run as the review reads it, and a moment of it. Costs are in hit points, with oil at the planner's price."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from underlock.core.combat.plans import Prices
from underlock.core.knowledge.position import Proof
from underlock.core.model.commands import Command
from underlock.core.model.events import Events
from underlock.core.model.view import View
from underlock.core.puzzle.technique import Technique
from underlock.core.space import Pos

PRICES = Prices()
DEATH = 30
PRIZE = 8  # what a relic is worth

Kind = Literal["room", "fight", "lock", "turnkey", "deduction", "slip", "guess", "dials", "call", "boss", "oil", "end"]
OilUse = Literal["new rooms", "walking back", "wrong names", "instruments", "fights", "locks", "finds"]
Waste = Literal["wrong name", "detour", "idle question", "vault", "lingering"]


class Record(Struct, frozen=True):
    """Each command has the view in which it was chosen, and the events that it caused. One more view is the outcome."""

    views: Sequence[View]
    commands: Sequence[Command]
    events: Sequence[Events]
    hinted: Sequence[tuple[int, Pos]] = ()  # the depth and the room of each hint that was taken
    taught: Sequence[tuple[int, Pos, Technique]] = ()  # the same, with the name that the hint gave its technique
    cleared: Sequence[tuple[int, Pos]] = ()  # the rooms that were marked clear when they were entered or called

    def turns_on(self, depth: int) -> list[int]:
        return [turn for turn in range(len(self.commands)) if self.views[turn].hero.level == depth]

    def end_of_fight(self, turn: int) -> int:
        """The last turn of the fight that this one began, or this one if it began none."""
        while turn + 1 < len(self.commands) and self.views[turn + 1].foe:
            turn += 1
        return turn

    def spent(self, first: int, last: int) -> "Spent":
        """By the commands from one turn to another, with both."""
        before, after = self.views[first], self.views[last + 1]
        return Spent(
            before.hero.hp - after.hero.hp, oil_of(before) - oil_of(after), before.stats.potions - after.stats.potions
        )


class Spent(Struct, frozen=True):
    hp: int = 0  # less any that were healed
    oil: int = 0
    potions: int = 0

    @property
    def cost(self) -> float:
        return self.hp + PRICES.oil * self.oil


class Burning(Struct, frozen=True):
    """Where a floor's oil went."""

    uses: tuple[tuple[OilUse, int], ...]  # the largest first
    dry: int | None  # the turn by which the lamp was out
    waste: Waste | None = None  # the largest that could have been helped
    wasted: int = 0


class Moment(Struct, frozen=True):
    kind: Kind
    turn: int  # how many commands had been played
    cost: float
    played: tuple[Command, ...]
    better: tuple[Command, ...] = ()
    at: Pos | None = None  # the room that was named or entered
    named: int = 0  # the threat that the player gave it, and the one that it had
    held: int = 0
    threats: tuple[int, ...] = ()  # those that it could be proved to be among
    # What there was to be proved: of that room or, if that had no proof yet, of another that could have been opened.
    proof: Proof | None = None
    given: tuple[tuple[Pos, int], ...] = ()  # what the proof takes as already worked out
    spent: Spent = Spent()
    instead: Spent = Spent()  # what the better line would have spent
    fatal: bool = False  # what was played killed the hero, or lost a lock its prize
    ended: bool = False  # it is what ended the run
    turns_it: bool = False  # without it, the last fight has a line that wins
    rooms: tuple[Pos, ...] = ()  # wards with no proof, guards that could have been caught, or other wrong answers
    lock_too: bool = False  # the wards' lock was a guard that could have been opened
    killer: str = ""  # the monster of the last fight, if this ended the run
    last_hp: int = 0  # and the hit points with which the hero met it
    drained: bool = False  # it took the hit points that the hero lacked in the last fight
    burning: Burning | None = None
    came_with: int = 0  # the hero's hit points on arriving at the last floor
    losses: tuple[tuple[str, int], ...] = ()  # the hit points that the last floor took, by what took them


def oil_of(view: View) -> int:
    return (view.hero.oil or 0) + view.stats.spare_oil
