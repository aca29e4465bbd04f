"""A game in progress. `World` holds each fact once, and is what a save stores."""

from msgspec import Struct

from underlock.core.commands import Command
from underlock.core.powers import Powers
from underlock.core.ruleset import DoorKind, Ruleset, Ware
from underlock.core.space import Direction, Pos
from underlock.core.things import Item
from underlock.core.view import Attempt, DoorPurpose, FloorView, Phase, RoomView, Tally


class Foe(Struct, frozen=True, omit_defaults=True):
    monster: int  # into `Ruleset.monsters`
    hp: int
    max_hp: int
    fury: int  # its damage, per cent
    item: Item
    beat: int = 0  # where it is in its pattern
    off_guard: bool = False


class Way(Struct, frozen=True, array_like=True, omit_defaults=True):
    direction: Direction
    to: int  # into `World.rooms`
    door: int | None = None  # into `World.doors`


class Room(Struct, frozen=True, omit_defaults=True):
    at: Pos
    kind: int  # into `Ruleset.kinds`
    ways: tuple[Way, ...]
    near: tuple[int, ...] = ()  # the rooms within earshot
    foe: Foe | None = None
    items: tuple[Item, ...] = ()  # lying in the open
    loot: tuple[Item, ...] = ()  # what its offers drew
    gift: tuple[Item, ...] = ()
    looted: bool = False
    interacted: bool = False
    spoiled: bool = False
    known: int = 0  # its place, from 1, in the order in which rooms became known
    visited: bool = False


class Door(Struct, frozen=True, omit_defaults=True):
    kind: DoorKind
    size: int
    secret: tuple[int, ...]
    rooms: tuple[int, int]  # before it, and behind it
    purpose: DoorPurpose = "passage"
    force: int | None = None  # hit points, where it can be forced
    fuse: int | None = None  # the miss that spoils the room behind
    tell: bool = False
    note: int | None = None  # the room that holds its hint
    hinted: bool = False
    tries: tuple[Attempt, ...] = ()
    waived: int = 0  # how many of them a relic has paid for
    open: bool = False


class Hero(Struct, frozen=True, omit_defaults=True):
    level: int
    hp: int
    gold: int
    oil: int = 0
    vigour: int = 0  # maximum hit points that come from neither level nor armor
    pack: tuple[Item, ...] = ()
    tally: Tally = Tally()
    lore: tuple[int, ...] = ()  # the kinds of monster slain, whose patterns are known


class World(Struct, frozen=True):
    seed: str
    dice: int
    turn: int
    phase: Phase
    hero: Hero
    floor: FloorView
    rooms: tuple[Room, ...]
    doors: tuple[Door, ...]
    stock: tuple[Ware, ...]
    here: int
    facing: Way | None


class State(Struct, frozen=True):
    """Pass it to `step`, `observe` and `legal_commands`. Its fields are not part of the API."""

    rules: Ruleset
    world: World
    # The rest follows from those two, and is kept only because working it out afresh is slow.
    powers: Powers
    chart: tuple[RoomView, ...]
    commands: tuple[Command, ...]
