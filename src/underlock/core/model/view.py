"""What the player knows. Screens, narration and bots are given this, and never the state."""

from msgspec import Struct

from underlock.core.model.commands import Command
from underlock.core.model.effect import Trait
from underlock.core.model.facts import Attempt, DoorPurpose, Floor, Phase, Status, Tally
from underlock.core.model.ruleset import Ware
from underlock.core.model.space import Direction, Pos
from underlock.core.model.stats import Stats
from underlock.core.model.things import FoeKind, Goods, Item, Move, Picture, Place


class DoorView(Struct, frozen=True):
    kind: str
    size: int
    purpose: DoorPurpose
    options: tuple[str, ...]
    tries: tuple[Attempt, ...]
    counted: int  # the tries that count against par and the fuse
    par: int
    marks: tuple[int, ...]  # the visible state of its keys or levers
    tell: int | None  # the option that its wear gives away
    hint: tuple[int, ...] | None
    note: Pos | None  # where its unread hint lies
    force: int | None  # hit points, before any relic
    fuse: int | None  # misses left until the room behind is spoiled
    puzzle: Struct | None  # all that is shown of a generated lock


class WayView(Struct, frozen=True):
    direction: Direction
    to: Pos
    door: DoorView | None = None  # only while it is shut


class FoeView(Struct, frozen=True):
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
    heard: tuple[tuple[Pos, int], ...] = ()  # threats that a relic tells apart
    threat: int | None = None  # of an unvisited room, where the map gives it away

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

    @property
    def over(self) -> bool:
        return self.phase in ("won", "dead")
