"""A game, as data: its numbers, its content and the stages that its levels are built from."""

from typing import Literal

from underlock.core.model.effect import Trait
from underlock.core.model.level import Dealt
from underlock.core.model.things import Deck, Instrument, Item, ItemKind, Monster, Move, Picture, RoomKind, Tool, Ware
from underlock.core.puzzle.grid import Relation
from underlock.core.puzzle.hearing import Hearing
from underlock.core.space import Direction, Pos
from underlock.core.stored import Stored


class Lamp(Stored, frozen=True):
    action_oil: int  # for a step, a search or a try
    oil_kept: int  # the most that is kept on the stair
    dark_toll: int  # hit points for an action with no oil
    flask_oil: int


class Points(Stored, frozen=True):
    level: int = 0
    monster: int = 0  # multiplied by the monster's threat and by the level
    room: int = 0
    door: int = 0
    par: int = 0
    gold: int = 0  # for each coin, at the end
    escape: int = 0  # per cent more for a win


class TurnkeyRule(Stored, frozen=True):
    harm: int  # the harm done the first time that he catches the hero
    growth: int  # how much the harm grows with each later catch


CardSource = Literal["stair", "vault", "tool vault", "monster", "boss", "shop", "roll call", "harder floor"]


class Builds(Stored, frozen=True):
    """Relics are worn apart from the pack, and they and tools are chosen from cards."""

    tool_slots: int
    declining_gold: int
    cards: tuple[tuple[CardSource, tuple[Deck, ...]], ...]  # what each source offers
    instrument_slots: int = 2
    upgraded_from: int = 0  # the depth from which a tool is offered in its upgraded form, if there is one
    refunds: bool = False  # declining the swap after a purchase undoes it. A game with no wards plays as in release 2.
    relic_slots: int = 0  # to begin with, or 0 for no limit. Each harder floor that pays adds one.


class Options(Stored, frozen=True, cache_hash=True):
    """The numbers of a game, and which of the optional rules it has."""

    hp: int
    gold: int = 0
    hp_per_level: int = 0
    points: Points = Points()
    lamp: Lamp | None = None
    hearing: Relation | None = None  # which rooms' monsters make up a noise, on a floor with no hearing of its own

    # Carrying and trading
    has_inventory: bool = True
    slots: int | None = None  # None is no limit
    can_drop: bool = False
    potion_healing: int = 0
    shop_opens_on_arrival: bool = False
    sales_can_be_undone: bool = False

    # Fighting
    has_fights: bool = False
    attacks: tuple[Tool, ...] = ()
    scales_with_depth: bool = True  # the depth multiplies the hero's damage and the monsters' hit points
    guard_divisor: int = 1
    off_guard_multiplier: int = 1
    drinking_distracts: bool = False  # a monster is off guard after the hero drinks
    running_distracts: bool = False  # a wounded monster is off guard after the hero runs
    running_draws_blow: bool = False
    runs_to_safety: bool = False  # the hero can run only to a visited room with no monster
    exact_fights: bool = False  # every effect that fires is reported, and a forecast counts all that a round does
    shows_patterns: bool = False  # a monster's whole pattern is shown even before one of its kind has been slain
    running_resets: bool = False  # the hero goes back the way they came, and the monster recovers
    most_stored: int = 99
    new_room_cools: int = 0  # rounds off each tool's wait. A visited room gives none, so pacing about is no use.

    # Reasoning out a floor
    wrong_ambush_oil: int | None = None  # None in a game with no ambush
    turnkey: TurnkeyRule | None = None
    works_in_dark: bool = False  # searching, and any tool that burns no oil, still work when the lamp is out
    stair_healing: int = 0
    counts_guesses: bool = False  # a room that is rightly named before it can be proved goes on the sheet
    guesses_miss: bool = False  # such a room counts as wrongly named

    # Locks
    par_is_free: bool = False  # tries within par are free, and each try past par costs oil and hit points

    # Builds
    builds: Builds | None = None
    traits: tuple[Trait, ...] = ()  # the hero's own rule, and the sentences
    # Each pair is one of the game's words and the pack's replacement for it. Narration uses these.
    words: tuple[tuple[str, str], ...] = ()

    @property
    def has_pencil(self) -> bool:
        """Whether rooms are marked and named by the player. Otherwise the map does the simple reasoning itself."""
        return self.wrong_ambush_oil is not None

    @property
    def chooses_floors(self) -> bool:
        """Whether the stair first offers a choice of floors. That comes with the cards of a build."""
        return self.builds is not None

    @property
    def walks_freely(self) -> bool:
        """Whether only the naming of rooms matters, since a step costs nothing."""
        return self.has_pencil and self.lamp is None


class DoorSpec(Stored, frozen=True):
    kind: str
    size: int


class Grid(Stored, frozen=True, tag="grid"):
    """A level of letters, with no inner walls, filled at random from the whole ruleset."""

    title: str
    colour: str
    rows: tuple[str, ...]


class Site(Stored, frozen=True):
    at: Pos
    kind: int  # into `Ruleset.kinds`
    threat: int = 0
    openings: tuple[Direction, ...] = ()  # the sides on which a set piece's room opens to the floor around it
    monster: int | None = None  # into `Ruleset.monsters`, where not just any of its threat will do
    doors: tuple[tuple[Direction, tuple[DoorSpec, ...]], ...] = ()  # in its openings


class Passage(Stored, frozen=True):
    a: int  # into `Plan.sites`
    b: int
    locks: tuple[DoorSpec, ...] = ()  # its door is one of these


class Plan(Stored, frozen=True, tag="plan"):
    """Rooms laid out by an author: a whole level, or a set piece. Positions start at column and row 0."""

    title: str
    sites: tuple[Site, ...]
    passages: tuple[Passage, ...]
    start: int = 0
    colour: str = "stone"
    intro: str = ""
    monsters: tuple[int, ...] = ()  # into `Ruleset.monsters`, one for each threat that its sites have
    oil: int = 0


class Rank(Stored, frozen=True):
    """The monsters of one threat on one floor, and what they may carry."""

    monsters: tuple[int, ...]  # into `Ruleset.monsters`
    purse: Item
    carries: tuple[ItemKind, ...]


class Recipe(Stored, frozen=True, tag="recipe"):
    """How to generate a floor."""

    title: str
    colour: str
    intro: str
    width: int
    height: int
    loops: int  # per cent of the spare walls that are opened
    oil: int
    damage_percent: int  # scales the monsters' blows
    force: int  # hit points to force a door
    threats: tuple[int, ...]  # one for each monster
    ranks: tuple[Rank, ...]  # for threats 1, 2 and 3
    kinds: tuple[tuple[str, tuple[int, ...]], ...]  # for each use, the room kinds that serve it
    finds: int
    guarded: int
    items: tuple[Item, ...]
    stock: tuple[tuple[ItemKind, int], ...]  # a kind, and its price in per cent of its value
    main_locks: tuple[DoorSpec, ...]
    side_locks: tuple[DoorSpec, ...] = ()
    vault_locks: tuple[DoorSpec, ...] = ()
    fuse: int = 0  # a vault is spoiled after this many failed tries
    bypass: int = 0  # per cent of floors with a loft over the stair door
    pieces: tuple[Plan, ...] = ()
    piece_chance: int = 0
    boss: int | None = None  # if there is a boss, the floor ends with its lair, three doors and the exit


class Sketch(Stored, frozen=True):
    """A floor as an author has drawn it. Cells are numbered along its rows."""

    threats: tuple[int, ...]  # by cell
    passages: tuple[tuple[int, int], ...]
    start: int
    stair: int
    draught: Direction
    wards: tuple[int, ...]
    landmarks: tuple[int, ...] = ()
    tiles: tuple[int, ...] = ()
    given: tuple[int, ...] = ()
    leans: tuple[int, ...] = ()
    keeping: tuple[int, ...] = ()  # the threats whose monsters keep to their habits


class FairRecipe(Recipe, frozen=True, tag="fair"):
    """A floor that can be reasoned through. It has one kind of monster for each threat, drawn from `ranks`."""

    depths: tuple[int, ...] = ()  # the depths at which this floor can be offered
    landmarks: int = 0
    prize: str = ""  # what its vault holds, in words
    bosses: tuple[tuple[int, tuple[int, ...]], ...] = ()  # for a depth, the bosses of which one is met there
    hearing: Hearing | None = None
    grade: int = 0
    wards: int = 0
    habits: int = 3  # how many of its kinds keep to their habits
    catches: int = 0
    charted: bool = False
    grades: tuple[int, ...] = ()  # if its depth decides its grade, those that it can have
    growth: int = 0  # per cent that its monsters gain for each depth past its first, and for a grade harder
    first_round: int = 0
    withheld: int = 0  # the threat whose count the census leaves out, if any
    marks_silences: bool = True
    hunt_oil: int = 0  # more oil where a boss must be found as well as the wards
    learns: bool = False
    boss_growth: int = 0  # per cent that its monsters gain for each boss on the floors above
    cornered: bool = False  # the start is in a corner, where its silence gives fewer rooms away
    sketch: Sketch | None = None  # if it is drawn, only its scenery and its kinds of monster are dealt
    favoured: bool = False  # every run is offered it, where that can be done

    @property
    def is_wholly_provable(self) -> bool:
        """Whether every room can be settled, and not only those on the way to the stair."""
        return bool(self.hearing or self.grade or self.wards)


class HeroKind(Stored, frozen=True):
    name: str
    text: str
    picture: Picture
    tools: tuple[Tool, ...]
    instruments: tuple[Instrument, ...] = ()
    relics: tuple[Item, ...] = ()


class Ruleset(Stored, frozen=True):
    game: str  # a label for saves and scores; no rule reads it
    options: Options
    # The stages are played in order and then repeat, unless they name their own depths.
    stages: tuple[Grid | Plan | Recipe | FairRecipe, ...]
    kinds: tuple[RoomKind, ...]
    monsters: tuple[Monster, ...] = ()
    items: tuple[Item, ...] = ()  # what a `Grid` holds
    relics: tuple[Item, ...] = ()
    staples: tuple[Ware, ...] = ()  # in every shop
    tools: tuple[Item, ...] = ()
    hero: HeroKind | None = None
    sentence: int = 0  # a label; its hardships are among the options' traits
    moves: tuple[Move, ...] = ()  # those that a pack adds or changes, for the test kit to name
    dealt: tuple[Dealt, ...] = ()  # floors that are played as they stand here, and not made again
    instruments: tuple[Item, ...] = ()
    grades: tuple[int, ...] = ()  # the usual one at each depth
