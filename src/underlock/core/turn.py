"""The scratch object of one step: a world that can be changed, and that never escapes the engine."""

from msgspec.structs import astuple, replace

from underlock.core.dice import Dice
from underlock.core.events import AnyEvent
from underlock.core.powers import Powers, powers_of
from underlock.core.ruleset import Ruleset, Ware
from underlock.core.state import Door, Hero, Room, Way, World
from underlock.core.things import RoomKind
from underlock.core.view import FloorView, Phase, RoomView


class Turn:
    __slots__ = (
        "chart", "dice", "doors", "events", "facing", "floor", "here", "hero", "known", "number", "phase",
        "powers", "rooms", "rules", "seed", "stale", "stock",
    )  # fmt: skip

    seed: str
    number: int
    phase: Phase
    hero: Hero
    floor: FloorView
    rooms: tuple[Room, ...]
    doors: tuple[Door, ...]
    stock: tuple[Ware, ...]
    here: int
    facing: Way | None

    def __init__(self, rules: Ruleset, world: World, powers: Powers, chart: tuple[RoomView, ...]) -> None:
        (
            self.seed, dice, self.number, self.phase, self.hero, self.floor,
            self.rooms, self.doors, self.stock, self.here, self.facing,
        ) = astuple(world)  # fmt: skip
        self.rules = rules
        self.dice = Dice(dice)
        self.powers = powers
        self.chart = chart
        self.known = len(chart)
        self.stale: set[int] = set()  # rooms whose entry in the chart is out of date
        self.events: list[AnyEvent] = []

    def world(self) -> World:
        return World(
            self.seed, self.dice.state, self.number, self.phase, self.hero, self.floor,
            self.rooms, self.doors, self.stock, self.here, self.facing,
        )  # fmt: skip

    @property
    def room(self) -> Room:
        return self.rooms[self.here]

    @property
    def kind(self) -> RoomKind:
        return self.rules.kinds[self.rooms[self.here].kind]

    def put_room(self, index: int, room: Room) -> None:
        rooms = list(self.rooms)
        rooms[index] = room
        self.rooms = tuple(rooms)
        self.stale.add(index)

    def put_door(self, index: int, door: Door) -> None:
        self.doors = (*self.doors[:index], door, *self.doors[index + 1 :])
        self.stale.update(door.rooms)

    def refit(self, hero: Hero) -> None:
        """Change the hero's level, vigour or pack. Hit points above the new maximum are lost."""
        powers = powers_of(self.rules.terms, hero.level, hero.vigour, hero.pack)
        if powers.perks != self.powers.perks:
            self.stale.update(range(len(self.rooms)))  # relics change what is heard and announced
        self.powers = powers
        self.hero = hero if hero.hp <= powers.max_hp else replace(hero, hp=powers.max_hp)

    def heal(self, amount: int) -> int:
        healed = min(amount, self.powers.max_hp - self.hero.hp)
        self.hero = replace(self.hero, hp=self.hero.hp + healed)
        return healed

    def hurt(self, amount: int) -> None:
        self.hero = replace(self.hero, hp=max(0, self.hero.hp - amount))

    def earn(self, gold: int) -> None:
        self.hero = replace(self.hero, gold=self.hero.gold + gold)

    def score(self, source: str, points: int) -> None:
        if points:
            tally = self.hero.tally
            self.hero = replace(self.hero, tally=replace(tally, **{source: getattr(tally, source) + points}))
