"""What the player knows. Screens, narration and bots are given this, and never the state."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from underlock.core.model.commands import Command
from underlock.core.model.effect import Trait
from underlock.core.model.facts import Attempt, ChoiceKind, DoorPurpose, Floor, Phase, Sheet, Status, Tally
from underlock.core.model.stats import Stats
from underlock.core.model.things import BossPhase, FoeKind, Goods, Instrument, Item, Move, Picture, Place, Tool, Ware
from underlock.core.puzzle.clue import Clue, Voices, map_marks
from underlock.core.puzzle.facts import Habit
from underlock.core.puzzle.hearing import Hearing
from underlock.core.space import Direction, Pos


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
    burns: bool = False  # tries burn oil even within par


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
    first_round: int = 0  # the most that it can lose before the second round. 0 is no limit.
    learns: bool = False  # it grows wary for a round when a move of its own is cancelled or put off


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
    noise: int | None = None  # the least that its own clue leaves for the monsters that are still about
    clues: tuple[Clue, ...] = ()  # those that were had here. The room's own noise is the first.
    threat: int | None = None  # of an unvisited room, where the map gives it away
    slain: int = 0  # the threat of the monster that lived here
    note_of: DoorPurpose | None = None  # the door whose unread note lies here

    @property
    def shown(self) -> int | None:
        """The threat that is known to live here, or to have lived here, without any reasoning."""
        return (self.foe.threat if self.foe else self.slain) if self.visited else self.threat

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
    rule: Trait | None = None  # the hero's own, where there is a choice of hero
    weapon: Tool | None = None
    sentence: int = 0
    hardships: tuple[Trait, ...] = ()  # those of the sentence
    instruments: tuple[Instrument, ...] = ()
    relic_slots: int | None = None  # None where any number can be worn

    @property
    def build(self) -> list[str]:
        """The names of the tools, the instruments and the relics."""
        return [thing.name for things in (self.tools, self.instruments, self.relics) for thing in things]


class CensusLine(Struct, frozen=True):
    name: str
    threat: int
    left: int | None  # None where the count is withheld
    habit: str
    rule: Habit | None  # the habit as data. A boss whose lair is on the map has none.
    foe: FoeView  # an unhurt monster of this kind
    is_boss: bool = False
    voice: int = 0
    total: int | None = None  # with the slain and the caught


class Deduced(Struct, frozen=True):
    at: Pos
    threat: int


class TurnkeyView(Struct, frozen=True):
    at: Pos
    next: Pos
    harm: int


class Card(Struct, frozen=True):
    """One option of a choice."""

    kind: Literal["tool", "relic", "instrument", "floor", "threat", "decline"]
    name: str
    text: str
    item: Item | None = None
    census: tuple[CensusLine, ...] = ()
    prize: str = ""
    hearing: Hearing | None = None  # of a floor that has its own
    grade: int = 0
    pays: bool = False  # it is the harder floor


class ChoiceView(Struct, frozen=True):
    kind: ChoiceKind
    options: tuple[Card, ...]  # the last is to decline
    gained: Item | None = None  # in a swap, the new tool or instrument that would replace one of the hero's
    at: Pos | None = None  # in a roll call, the room that is asked for


class FloorView(Struct, frozen=True):
    """All that there is to reason from."""

    at: Pos
    floor: Floor
    rooms: tuple[RoomView, ...]
    census: tuple[CensusLine, ...]

    @property
    def clues(self) -> tuple[Clue, ...]:
        return tuple([clue for room in self.rooms for clue in room.clues])

    @property
    def shown(self) -> dict[Pos, int]:
        """The threats of the rooms that have been visited or given."""
        return {room.at: threat for room in self.rooms if (threat := room.shown) is not None}

    @property
    def wards(self) -> tuple[Pos, ...]:
        """In the order of the stair's dials."""
        return tuple(sorted((room.at for room in self.rooms if room.place == "ward"), key=lambda at: at[::-1]))


@lru_cache(maxsize=4)
def _marked(
    clues: tuple[Clue, ...], voices: Voices, shown: tuple[tuple[Pos, int], ...], follows: bool
) -> dict[Pos, int]:
    """It is cached, since several panels of one frame ask, and most keys change no clue."""
    return map_marks(clues, voices, dict(shown), follows)


class View(FloorView, frozen=True):
    phase: Phase
    turn: int
    hero: HeroView
    stats: Stats
    room: RoomView
    foe: FoeView | None
    door: DoorView | None
    shop: tuple[Ware, ...] | None
    commands: tuple[Command, ...]
    turnkey: TurnkeyView | None
    choice: ChoiceView | None
    sheet: Sheet
    boss_ahead: CensusLine | None = None  # that of the next floor

    @property
    def known(self) -> dict[Pos, int]:
        """The threat of every room that the map shows or marks. A slain monster still counts."""
        shown = self.shown
        if not self.floor.marks_silences:
            return shown
        return shown | _marked(self.clues, self.floor.voices, tuple(shown.items()), not self.stats.options.has_pencil)

    @property
    def deduced(self) -> tuple[Deduced, ...]:
        """The unvisited rooms that the map marks. A landmark that holds no monster is not among them."""
        named = {room.at for room in self.rooms if room.visited or room.threat == 0}
        known = self.known if self.floor.hears else {}
        return tuple([Deduced(at, threat) for at, threat in sorted(known.items()) if at not in named])

    @property
    def over(self) -> bool:
        return self.phase in ("won", "dead")
