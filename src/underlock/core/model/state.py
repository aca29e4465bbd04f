"""A game in progress. `World` holds each fact once, and is what a save stores."""

from msgspec import Struct
from msgspec.structs import astuple

from underlock.core.model.commands import Command
from underlock.core.model.facts import (
    BLANK_SHEET,
    ChoiceKind,
    Floor,
    Phase,
    Sheet,
    Tally,
)
from underlock.core.model.level import Dealt, Door, Dweller, Room, Way
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.stats import Stats
from underlock.core.model.things import Instrument, Item, Tool, Ware
from underlock.core.model.view import CensusLine, ChoiceView, RoomView
from underlock.core.stored import Stored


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
    instruments: tuple[Instrument, ...] = ()
    offered: tuple[str, ...] = ()  # the cards that must not be offered again
    more_slots: int = 0  # for relics, won on harder floors


class Pending(Stored, frozen=True):
    """A choice that the hero has yet to make."""

    kind: ChoiceKind
    items: tuple[Item, ...] = ()  # the cards, or the one thing that needs a slot
    stages: tuple[int, ...] = ()  # into `Ruleset.stages`
    ware: Ware | None = None  # what was just bought, in a swap that can still be backed out of


class Foretold(Stored, frozen=True):
    """What the player has been shown of the next floor. An imagined game has a new seed, but must keep to this."""

    boss: int | None = None  # into `Ruleset.monsters`
    casts: tuple[tuple[int, tuple[Dweller, ...]], ...] = ()  # for each stage that the stair offers
    grades: tuple[tuple[int, int], ...] = ()  # likewise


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
    sheet: Sheet = BLANK_SHEET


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
    boss_ahead: CensusLine | None
    dealt: Dealt | None = None  # the floor that the last command dealt, if it dealt one that a run must keep

    def __eq__(self, other: object) -> bool:
        """`dealt` is left out, since it tells how the state was reached, and a state that is loaded has none."""
        return isinstance(other, State) and astuple(self)[:-1] == astuple(other)[:-1]

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.rules, self.world))
