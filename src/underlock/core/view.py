"""What the player knows. Screens, narration and bots are given this, and never the state."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from underlock.core.commands import Command
from underlock.core.powers import Powers
from underlock.core.ruleset import DoorKind, Ware
from underlock.core.space import Direction, Pos
from underlock.core.things import FoeKind, Goods, Item, Move, Picture, Place

Phase = Literal["explore", "fight", "door", "won", "dead"]
DoorPurpose = Literal["passage", "stair", "vault", "exit"]
Clue = int | str | tuple[int, int]


class Attempt(Struct, frozen=True):
    option: int  # from 1
    clue: Clue


class Tally(Struct, frozen=True, omit_defaults=True):
    """The score, by where it came from."""

    depth: int = 0
    monsters: int = 0
    rooms: int = 0
    doors: int = 0
    finds: int = 0
    gold: int = 0
    escape: int = 0

    @property
    def total(self) -> int:
        return sum(astuple(self))


class FloorView(Struct, frozen=True, omit_defaults=True):
    title: str
    colour: str
    width: int
    height: int
    last: int | None = None  # the number of the last floor, where there is one
    draught: Direction | None = None  # the side on which the way on lies


class DoorView(Struct, frozen=True):
    kind: DoorKind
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
    visited: bool  # otherwise it is known from a map, which shows no monsters or items
    foe: FoeView | None = None
    items: tuple[Item, ...] = ()
    noise: int | None = None
    heard: tuple[tuple[Pos, int], ...] = ()  # threats that a relic tells apart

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


class View(Struct, frozen=True):
    phase: Phase
    turn: int
    at: Pos
    hero: HeroView
    powers: Powers
    floor: FloorView
    room: RoomView
    rooms: tuple[RoomView, ...]
    foe: FoeView | None
    door: DoorView | None
    shop: tuple[Ware, ...] | None
    commands: tuple[Command, ...]

    @property
    def over(self) -> bool:
        return self.phase in ("won", "dead")
