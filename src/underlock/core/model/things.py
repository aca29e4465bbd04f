"""What content is made of: items, attacks, monsters, kinds of room and locks."""

from typing import Literal

from underlock.core.model.effect import Effect, Trait
from underlock.core.puzzle.facts import Habit
from underlock.core.puzzle.hearing import Hearing
from underlock.core.space import Direction
from underlock.core.stored import Stored

ItemKind = Literal["potion", "gold", "armor", "treasure", "relic", "flask", "oil", "tool", "instrument"]
# What a card is drawn from. An upgrade is a better form of a tool, and a bargain is a relic that has a drawback.
Deck = Literal["tool", "relic", "instrument", "upgrade", "bargain", "rare"]
FoeKind = Literal["physical", "magical"]
AttackWord = Literal["sword", "missile", "fireball", "thunderclap"]

# Where a kind of room belongs. The rules respond to five: a `start` holds the shop, entering a `finish`
# passes the level, a `stair` waits for `down`, an `exit` waits for `exit`, and entering `outside` wins.
# A `lair` is the room of a boss, and a `ward` is bricked up.
Place = Literal[
    "anywhere", "start", "finish", "stair", "exit", "outside", "lobby",
    "guarded", "loft", "cellar", "note", "vault", "lair", "hall", "landmark", "ward",
]  # fmt: skip


class Picture(Stored, frozen=True, cache_hash=True):
    rows: tuple[str, ...] = ()
    ink: str = "stone"
    accents: tuple[tuple[str, str], ...] = ()  # an ink, and the characters drawn in it


class Tool(Stored, frozen=True, cache_hash=True):
    """Something to attack with: a weapon, a spell or a tool."""

    name: str
    low: int = 0  # its damage is rolled from low to high
    high: int = 0
    word: AttackWord | None = None  # the command that uses this tool. If None, the command is `use N`.
    weapon: bool = False  # it works in the dark and breaks a fragile move, but a guard blunts it
    oil: int = 0
    cooling: int = 0  # rounds until it can be used again
    cancels: bool = False  # the announced move is lost
    effects: tuple[Effect, ...] = ()  # in force for the round in which it is used
    text: str = ""


class Instrument(Stored, frozen=True, cache_hash=True):
    """Something to listen with. Each use burns oil and gives one clue."""

    name: str
    text: str
    oil: int
    pattern: tuple[tuple[int, int, int], ...] = ()  # as a hearing's, and drawn as if it were aimed to the east
    aimed: bool = False  # it takes a direction
    counts: bool = False  # each monster adds 1, and not its voice
    picture: Picture = Picture()

    @property
    def hears_next_room(self) -> bool:
        """One with no pattern gives the noise of the next room, as the floor hears it."""
        return not self.pattern

    @property
    def hearing(self) -> Hearing:
        return Hearing(self.name, self.text, self.pattern, turns=self.aimed, counts=self.counts)


class Item(Stored, frozen=True, cache_hash=True):
    name: str
    kind: ItemKind
    value: int
    text: str = ""
    effects: tuple[Effect, ...] = ()
    held: bool = False  # it has been in the pack before
    tool: Tool | None = None  # what an item of the kind `tool` is
    instrument: Instrument | None = None  # what an item of the kind `instrument` is
    deck: Deck | None = None  # the deck that it is dealt from, if that is not its kind's
    replaces: str = ""  # the tool of which it is an upgrade

    @property
    def needs_slot(self) -> bool:
        return self.kind not in ("gold", "oil")


class Move(Stored, frozen=True, cache_hash=True):
    """One move in the repeating pattern of a monster's moves."""

    name: str
    low: int
    high: int
    guards: bool = False  # blunts the weapon
    fragile: bool = False  # the weapon breaks it
    readies: bool = False  # cancelling it cancels the next move too
    heals: int = 0  # per cent of the damage, to the monster
    snuffs: int = 0  # oil put out
    exposed: bool = False  # a hit that meets it does double
    counters: bool = False  # its blow is double against a tool
    guard: int = 0  # a boss loses this move once so many of its guards have been dealt with


FALTER = "falter"  # what a boss does in place of a move that it has lost, for a third of the harm


def without_guards(pattern: tuple[Move, ...], guards: int) -> tuple[Move, ...]:
    """A boss's moves once so many of its guards have been dealt with."""
    if not guards:
        return pattern
    return tuple([Move(FALTER, m.low // 3, m.high // 3) if 0 < m.guard <= guards else m for m in pattern])


class BossPhase(Stored, frozen=True):
    hp: int  # the phase begins when a round leaves the boss with this many hit points or fewer
    pattern: tuple[Move, ...]
    says: str = ""
    traits: tuple[Trait, ...] = ()


class Monster(Stored, frozen=True):
    name: str
    quip: str
    hp: int  # at level 1
    kind: FoeKind
    pattern: tuple[Move, ...] = ()
    threat: int = 1  # 4 for a boss that has no lair, and must be hunted
    text: str = ""
    picture: Picture = Picture()
    traits: tuple[Trait, ...] = ()
    habit: Habit | None = None
    phases: tuple[BossPhase, ...] = ()  # a boss's phases after the first
    tumblers: int = 0  # the number of tumblers, if the monster is itself a lock
    voice: int | None = None  # what it adds to a noise, where that is not its threat

    def pattern_in(self, phase: int) -> tuple[Move, ...]:
        return self.phases[phase - 1].pattern if phase else self.pattern


class Goods(Stored, frozen=True):
    """One side of a trade."""

    hp: int = 0
    oil: int = 0
    gold: int = 0
    max_hp: int = 0
    points: int = 0
    things: tuple[Item, ...] = ()
    draws: tuple[ItemKind, ...] = ()  # items of these kinds, chosen when the floor is built
    map: int = 0  # rooms revealed
    hint: bool = False


class Offer(Stored, frozen=True):
    """What `loot` or `interact` does in a kind of room, once."""

    label: str
    says: str = ""
    gives: Goods = Goods()
    costs: Goods = Goods()
    needs: tuple[str, ...] = ()  # the names of things, which must all be carried
    hints: str = ""  # what a hero who lacks those things is told
    after: str = ""  # the room's text while only this offer is taken
    stated: bool = False  # what it gives is shown beforehand


class Barrier(Stored, frozen=True):
    """A way out of a room that is barred to a hero who does not carry certain things."""

    way: Direction | Literal["exit"]
    needs: tuple[str, ...]
    hints: str  # what a hero who lacks those things is told


class RoomKind(Stored, frozen=True):
    name: str
    text: str = ""
    picture: Picture = Picture()
    place: Place = "anywhere"
    loot: Offer | None = None
    interact: Offer | None = None
    either: bool = False  # taking one offer closes the other
    used: str = ""
    spoiled: str = ""
    ending: str = ""
    faces_door: bool = False  # the hero comes to its shut door at once, and cannot step back
    barriers: tuple[Barrier, ...] = ()


class Lock(Stored, frozen=True):
    kind: str
    size: int  # for a generated puzzle, this is its grade
    secret: tuple[int, ...]
    layout: tuple[tuple[int, ...], ...] = ()  # a generated puzzle keeps its statements, tiles or bars here


class Ware(Stored, frozen=True):
    item: Item
    price: int
    endless: bool = False
    later: tuple[int, ...] = ()  # the prices of the lots that follow it
    refund: int | None = None  # for a sale that can be taken back, the hit points that it cost
