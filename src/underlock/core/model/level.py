"""A level: its rooms, monsters and doors."""

from underlock.core.model.facts import UNTOUCHED, Attempt, DoorPurpose, Floor, Status
from underlock.core.model.things import Item, Lock, Ware
from underlock.core.space import Direction, Pos
from underlock.core.stored import Stored


class Foe(Stored, frozen=True):
    monster: int  # into `Ruleset.monsters`
    hp: int
    max_hp: int
    damage_percent: int  # scales its blows
    item: Item
    beat: int = 0  # the index of its next move in its pattern
    off_guard: bool = False
    status: Status = UNTOUCHED
    phase: int = 0
    guards_down: int = 0  # of a boss: how many of its guards had been dealt with when it was named


class Way(Stored, frozen=True, array_like=True):
    direction: Direction
    to: int  # into `World.rooms`
    door: int | None = None  # into `World.doors`


class Question(Stored, frozen=True):
    """What an instrument or an effect has asked. The answer follows from the rooms, so it is not kept."""

    source: str
    near: tuple[int, ...]  # into `World.rooms`
    weights: tuple[int, ...] = ()  # unless all are 1
    counts: bool = False


class Room(Stored, frozen=True):
    at: Pos
    kind: int  # into `Ruleset.kinds`
    ways: tuple[Way, ...]
    near: tuple[int, ...] = ()  # the rooms within earshot
    foe: Foe | None = None
    items: tuple[Item, ...] = ()  # lying in the open
    loot: tuple[Item, ...] = ()  # the items drawn for its loot offer; `gift` holds those for its interaction
    gift: tuple[Item, ...] = ()
    looted: bool = False
    interacted: bool = False
    spoiled: bool = False
    known: int = 0  # its place, from 1, in the order in which rooms became known, or 0 if it is unknown
    visited: bool = False
    slain: int = 0  # the threat of the monster that lived here, on a floor with a census
    told: bool = False  # the map gives its threat before it is visited
    weights: tuple[int, ...] = ()  # of the rooms within earshot, unless all are 1
    leans: bool = False  # a hidden coin, for a hearing whose noise is not exact
    asked: tuple[Question, ...] = ()


class Door(Stored, frozen=True):
    lock: Lock
    rooms: tuple[int, int]  # before it, and behind it
    purpose: DoorPurpose = "passage"
    force: int | None = None  # hit points, where it can be forced
    fuse: int | None = None  # the room behind is spoiled after this many failed tries
    tell: bool = False  # whether wear on the door gives away the right option
    note: int | None = None  # the room that holds its hint
    hinted: bool = False
    tries: tuple[Attempt, ...] = ()
    waived: int = 0  # how many of the tries were free because of a relic
    open: bool = False
    advised: bool = False  # a hint has been taken, so par is forfeit
    following: tuple[Lock, ...] = ()  # the locks that come after this one
    burns: bool = False  # tries burn oil even within par


class Dweller(Stored, frozen=True):
    """One kind of monster on a floor."""

    monster: int  # into `Ruleset.monsters`
    count: int
    is_boss: bool = False
    roams: bool = False  # on this floor it does not keep to its habit
    strength: int = 100  # per cent of its entry's hit points and blows
    withheld: bool = False  # the census does not give its count


class Level(Stored, frozen=True):
    """A level before it has been entered."""

    floor: Floor
    intro: str
    rooms: tuple[Room, ...]
    start: int
    doors: tuple[Door, ...] = ()
    stock: tuple[Ware, ...] = ()
    oil: int = 0
    lair: int | None = None
    cast: tuple[Dweller, ...] = ()
    charted: bool = False  # the map shows every room's walls from the start


class Dealt(Stored, frozen=True):
    """A floor as it was dealt. A run that holds its floors does not depend on the generator that made them."""

    seed: str | None  # None for any seed, as for a floor that an author has drawn
    depth: int
    stage: int  # into `Ruleset.stages`
    level: Level
