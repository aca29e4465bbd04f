"""What the player knows. Screens, narration and bots are given this, and never the state."""

from typing import Literal

from msgspec import Struct

from underlock.core.model.commands import Command
from underlock.core.model.effect import Trait
from underlock.core.model.facts import Attempt, ChoiceKind, DoorPurpose, Floor, Phase, Status, Tally
from underlock.core.model.ruleset import Ware
from underlock.core.model.space import Direction, Pos
from underlock.core.model.stats import Stats
from underlock.core.model.things import BossPhase, FoeKind, Goods, Habit, Item, Move, Picture, Place, Tool


class DoorView(Struct, frozen=True):
    kind: str
    size: int
    purpose: DoorPurpose
    options: tuple[str, ...]
    tries: tuple[Attempt, ...]
    counted: int  # the tries that count against par and the fuse
    par: int
    marks: tuple[int, ...]  # the visible state of its keys or levers
    tell: int | None  # the right option, if wear on the door gives it away
    hint: tuple[int, ...] | None
    note: Pos | None  # where its unread hint lies
    force: int | None  # hit points, before any relic
    fuse: int | None  # misses left until the room behind is spoiled
    puzzle: Struct | None  # all that is shown of a generated lock
    advised: bool = False  # a hint has forfeited par
    more: int = 0  # locks that come after this one


class WayView(Struct, frozen=True):
    direction: Direction
    to: Pos
    door: DoorView | None = None  # only while it is shut
    barred: bool = False  # until the hero carries what it needs


class FoeView(Struct, frozen=True, cache_hash=True):
    name: str
    kind: FoeKind
    hp: int
    max_hp: int
    threat: int
    moves: tuple[Move, ...]  # the announced move, then as much of the pattern as is known
    off_guard: bool
    quip: str
    text: str
    picture: Picture
    traits: tuple[Trait, ...]
    status: Status
    phases: tuple[BossPhase, ...] = ()  # still to come


class OfferView(Struct, frozen=True):
    label: str
    costs: Goods
    gives: Goods | None  # None where it is a surprise


class RoomView(Struct, frozen=True):
    at: Pos
    name: str
    text: str
    picture: Picture
    place: Place
    ways: tuple[WayView, ...]
    loot: OfferView | None
    interact: OfferView | None
    either: bool
    faces_door: bool
    visited: bool  # otherwise it is known from a map, which shows no monsters or items
    foe: FoeView | None = None
    items: tuple[Item, ...] = ()
    noise: int | None = None
    # The threat of each room within earshot, if a relic reveals them separately.
    heard: tuple[tuple[Pos, int], ...] = ()
    threat: int | None = None  # of an unvisited room, where the map gives it away
    slain: int = 0  # the threat of the monster that lived here
    note_of: DoorPurpose | None = None  # the door whose unread note lies here

    def way(self, direction: Direction) -> WayView | None:
        for way in self.ways:
            if way.direction == direction:
                return way
        return None


class HeroView(Struct, frozen=True):
    level: int
    hp: int
    max_hp: int
    gold: int
    score: int
    oil: int | None  # None in a game with no lamp
    pack: tuple[Item, ...]
    tally: Tally
    cooling: tuple[int, ...]  # rounds to wait, for each of `Stats.attacks`
    stored: int  # damage that the next blow of the weapon will add
    name: str | None
    picture: Picture | None
    tools: tuple[Tool, ...]
    relics: tuple[Item, ...]

    @property
    def build(self) -> list[str]:
        """The names of the tools, and then of the relics."""
        return [thing.name for things in (self.tools, self.relics) for thing in things]


class CensusLine(Struct, frozen=True):
    name: str
    threat: int
    left: int
    habit: str
    rule: Habit | None  # the habit as data. A boss has none, since its lair is on the map.
    foe: FoeView  # an unhurt monster of this kind
    is_boss: bool = False


class Deduced(Struct, frozen=True):
    at: Pos
    threat: int


class TurnkeyView(Struct, frozen=True):
    at: Pos
    next: Pos
    harm: int


class Card(Struct, frozen=True):
    """One option of a choice."""

    kind: Literal["tool", "relic", "floor", "decline"]
    name: str
    text: str
    item: Item | None = None
    census: tuple[CensusLine, ...] = ()
    prize: str = ""


class ChoiceView(Struct, frozen=True):
    kind: ChoiceKind
    options: tuple[Card, ...]  # the last is to decline
    gained: Item | None = None  # in a swap, the new tool that would replace one of the hero's


class View(Struct, frozen=True):
    phase: Phase
    turn: int
    at: Pos
    hero: HeroView
    stats: Stats
    floor: Floor
    room: RoomView
    rooms: tuple[RoomView, ...]
    foe: FoeView | None
    door: DoorView | None
    shop: tuple[Ware, ...] | None
    commands: tuple[Command, ...]
    census: tuple[CensusLine, ...]
    turnkey: TurnkeyView | None
    choice: ChoiceView | None

    @property
    def deduced(self) -> tuple[Deduced, ...]:
        """The unvisited rooms that the map marks. It is worked out when asked for, since most steps never ask."""
        from underlock.core.knowledge.noise import map_marks

        return map_marks(self)

    @property
    def over(self) -> bool:
        return self.phase in ("won", "dead")
