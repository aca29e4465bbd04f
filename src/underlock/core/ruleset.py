"""A game, as data: its numbers, its content and the stages that its levels are built from."""

from typing import Literal

from msgspec import Struct

from underlock.core.space import Direction, Pos
from underlock.core.things import Item, ItemKind, Monster, RoomKind

AttackName = Literal["sword", "missile", "fireball", "thunderclap"]
DoorKind = Literal["basic", "locked", "deadbolt", "combo", "code", "levers", "runes"]


class Weapon(Struct, frozen=True):
    name: AttackName
    low: int
    high: int
    oil: int = 0
    cancels: bool = False  # the announced move is lost


class Lamp(Struct, frozen=True):
    burn: int  # for a step, a search or a try
    carry: int  # the most that is kept on the stair
    dark: int  # hit points for an action with no oil
    flask: int  # oil in a flask


class Points(Struct, frozen=True, omit_defaults=True):
    level: int = 0
    monster: int = 0  # times threat and level
    room: int = 0
    door: int = 0
    par: int = 0
    gold: int = 0  # for each coin, at the end
    escape: int = 0  # per cent more for a win


class Terms(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """The numbers of a game, and which of the optional rules it has."""

    hp: int
    gold: int = 0
    level_hp: int = 0
    slots: int | None = None  # None is no limit
    potion: int = 0
    weapons: tuple[Weapon, ...] = ()
    guard: int = 1  # a guard divides the sword's damage by this
    edge: int = 1  # an attack on a monster that is off guard is multiplied by this
    points: Points = Points()
    lamp: Lamp | None = None
    noise: bool = False
    retreat: Literal["blind", "known"] = "blind"  # free and to anywhere, or under a blow and to safety
    shop: Literal["return", "always"] = "return"
    refunds: bool = False
    dropping: bool = False


class Ware(Struct, frozen=True, omit_defaults=True):
    item: Item
    price: int
    endless: bool = False
    later: tuple[int, ...] = ()  # the prices of the lots that follow it
    refund: int | None = None  # for a sale that can be taken back, the hit points that it cost


class Lock(Struct, frozen=True):
    kind: DoorKind
    size: int


class Grid(Struct, frozen=True, tag="grid"):
    """A level of letters, with no inner walls, filled at random from the whole ruleset."""

    title: str
    colour: str
    rows: tuple[str, ...]


class Site(Struct, frozen=True, omit_defaults=True):
    at: Pos
    kind: int  # into `Ruleset.kinds`
    threat: int = 0
    openings: tuple[Direction, ...] = ()  # of a set piece, to the floor around it


class Passage(Struct, frozen=True, omit_defaults=True):
    a: int  # into `Plan.sites`
    b: int
    locks: tuple[Lock, ...] = ()  # its door is one of these


class Plan(Struct, frozen=True, tag="plan", omit_defaults=True):
    """Rooms laid out by an author: a whole level, or a set piece. Positions start at column and row 0."""

    title: str
    sites: tuple[Site, ...]
    passages: tuple[Passage, ...]
    start: int = 0
    colour: str = "stone"
    intro: str = ""


class Rank(Struct, frozen=True):
    """The monsters of one threat on one floor, and what they may carry."""

    monsters: tuple[int, ...]  # into `Ruleset.monsters`
    purse: Item
    carries: tuple[ItemKind, ...]


class Recipe(Struct, frozen=True, tag="recipe", omit_defaults=True):
    """How to generate a floor."""

    title: str
    colour: str
    intro: str
    width: int
    height: int
    loops: int  # per cent of the spare walls that are opened
    oil: int
    fury: int  # monster damage, per cent
    force: int  # hit points to force a door
    threats: tuple[int, ...]  # one for each monster
    ranks: tuple[Rank, ...]  # for threats 1, 2 and 3
    kinds: tuple[tuple[str, tuple[int, ...]], ...]  # for each use, the room kinds that serve it
    finds: int
    guarded: int
    items: tuple[Item, ...]
    stock: tuple[tuple[ItemKind, int], ...]  # a kind, and its price in per cent of its value
    main_locks: tuple[Lock, ...]
    side_locks: tuple[Lock, ...] = ()
    vault_locks: tuple[Lock, ...] = ()
    fuse: int = 0  # the miss that spoils a vault
    bypass: int = 0  # per cent of floors with a loft over the stair door
    pieces: tuple[Plan, ...] = ()
    piece_chance: int = 0
    boss: int | None = None  # with one, the floor ends in its lair, three doors and the exit


class Ruleset(Struct, frozen=True, omit_defaults=True):
    game: str  # a label for saves and scores; no rule reads it
    terms: Terms
    stages: tuple[Grid | Plan | Recipe, ...]  # repeated from the first, if play goes past the last
    kinds: tuple[RoomKind, ...]
    monsters: tuple[Monster, ...] = ()
    items: tuple[Item, ...] = ()  # what a `Grid` holds
    relics: tuple[Item, ...] = ()
    staples: tuple[Ware, ...] = ()  # in every shop
