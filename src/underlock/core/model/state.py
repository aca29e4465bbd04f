"""A game in progress. `World` holds each fact once, and is what a save stores."""

from msgspec import Struct

from underlock.core.model.commands import Command
from underlock.core.model.facts import UNTOUCHED, Attempt, ChoiceKind, DoorPurpose, Floor, Phase, Status, Tally
from underlock.core.model.lock import Lock
from underlock.core.model.ruleset import Ruleset, Ware
from underlock.core.model.space import Direction, Pos
from underlock.core.model.stats import Stats
from underlock.core.model.stored import Stored
from underlock.core.model.things import Item, Tool
from underlock.core.model.view import CensusLine, ChoiceView, RoomView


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


class Way(Stored, frozen=True, array_like=True):
    direction: Direction
    to: int  # into `World.rooms`
    door: int | None = None  # into `World.doors`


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


class Hero(Stored, frozen=True):
    hp: int
    gold: int
    oil: int = 0
    bonus_hp: int = 0  # maximum hit points that come from neither level nor armor
    inventory: tuple[Item, ...] = ()
    tally: Tally = Tally()
    known_patterns: tuple[int, ...] = ()  # the kinds of monster slain, whose patterns are known
    cooling: tuple[int, ...] = ()  # the rounds that each attack must wait, or empty if all are ready
    stored: int = 0
    tools: tuple[Tool, ...] = ()
    relics: tuple[Item, ...] = ()  # worn, apart from the inventory
    caught: int = 0  # how many times the Turnkey has caught the hero


class Dweller(Stored, frozen=True):
    """One kind of monster on a floor."""

    monster: int  # into `Ruleset.monsters`
    count: int
    is_boss: bool = False


class Pending(Stored, frozen=True):
    """A choice that the hero has yet to make."""

    kind: ChoiceKind
    items: tuple[Item, ...] = ()  # the cards, or the one tool that needs a slot
    stages: tuple[int, ...] = ()  # into `Ruleset.stages`


class Foretold(Stored, frozen=True):
    """What the player has been shown of the next floor. An imagined game has a new seed, but must keep to this."""

    boss: int | None = None  # into `Ruleset.monsters`
    casts: tuple[tuple[int, tuple[Dweller, ...]], ...] = ()  # for each stage that the stair offers


NOTHING_FORETOLD = Foretold()


class World(Stored, frozen=True):
    seed: str
    dice: int
    turn: int
    phase: Phase
    hero: Hero
    floor: Floor
    rooms: tuple[Room, ...]
    doors: tuple[Door, ...]
    stock: tuple[Ware, ...]
    here: int
    facing: Way | None
    depth: int
    route: tuple[int, ...] = ()  # the stages chosen so far, where there is a choice
    cast: tuple[Dweller, ...] = ()
    choices: tuple[Pending, ...] = ()
    turnkey: tuple[int, int] | None = None  # the room that the Turnkey is in, and the room that he will enter next
    behind: int | None = None  # the room that the hero came from
    foretold: Foretold = NOTHING_FORETOLD


class State(Struct, frozen=True):
    """Pass it to `step`, `observe` and `legal_commands`. Its fields are not part of the API."""

    rules: Ruleset
    world: World
    # The other fields follow from `rules` and `world`. They are kept because working them out is slow.
    stats: Stats
    chart: tuple[RoomView, ...]
    commands: tuple[Command, ...]
    census: tuple[CensusLine, ...]
    choice: ChoiceView | None
