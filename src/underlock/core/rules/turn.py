"""`Turn` is a mutable copy of the world that lasts for one step. It never leaves the engine."""

from msgspec.structs import astuple, replace

from underlock.core.dice import Dice
from underlock.core.effects.scope import Fighter
from underlock.core.effects.standing import stats_of
from underlock.core.model.events import AnyEvent
from underlock.core.model.facts import Floor, Phase, Sheet
from underlock.core.model.level import Dealt, Door, Dweller, Room, Way
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.state import Foretold, Hero, Pending, State, World
from underlock.core.model.stats import Stats
from underlock.core.model.things import Item, RoomKind, Ware
from underlock.core.model.view import FloorView
from underlock.core.puzzle.grid import BOSS


class Turn:
    __slots__ = (
        "before",
        "behind",
        "cast",
        "choices",
        "dealt",
        "depth",
        "dice",
        "doors",
        "events",
        "facing",
        "floor",
        "foretold",
        "here",
        "hero",
        "known",
        "number",
        "phase",
        "rooms",
        "route",
        "rules",
        "seed",
        "sheet",
        "stats",
        "stock",
        "touched",
        "turnkey",
    )  # fmt: skip

    seed: str
    number: int
    phase: Phase
    hero: Hero
    floor: Floor
    rooms: tuple[Room, ...]
    doors: tuple[Door, ...]
    stock: tuple[Ware, ...]
    here: int
    facing: Way | None
    depth: int
    route: tuple[int, ...]
    cast: tuple[Dweller, ...]
    choices: tuple[Pending, ...]
    turnkey: tuple[int, int] | None
    behind: int | None
    foretold: Foretold
    sheet: Sheet

    def __init__(self, rules: Ruleset, world: World, stats: Stats, known: int, before: State | None = None) -> None:
        (
            self.seed, dice, self.number, self.phase, self.hero, self.floor,
            self.rooms, self.doors, self.stock, self.here, self.facing, self.depth,
            self.route, self.cast, self.choices, self.turnkey, self.behind, self.foretold, self.sheet,
        ) = astuple(world)  # fmt: skip
        self.rules = rules
        self.dice = Dice(dice)
        self.stats = stats
        self.known = known  # how many rooms of this level are on the map
        self.before = before  # the state in which the command was given
        self.dealt: Dealt | None = None
        self.events: list[AnyEvent] = []
        self.touched: list[int] = []  # the rooms that have been changed, which the chart must draw again

    def world(self) -> World:
        return World(
            self.seed, self.dice.state, self.number, self.phase, self.hero, self.floor,
            self.rooms, self.doors, self.stock, self.here, self.facing, self.depth,
            self.route, self.cast, self.choices, self.turnkey, self.behind, self.foretold, self.sheet,
        )  # fmt: skip

    @property
    def seen(self) -> FloorView | None:
        """The floor as the player saw it when the command was given."""
        if (state := self.before) is None:
            return None
        return FloorView(state.world.rooms[state.world.here].at, state.world.floor, state.chart, state.census)

    @property
    def room(self) -> Room:
        return self.rooms[self.here]

    @property
    def kind(self) -> RoomKind:
        return self.rules.kinds[self.rooms[self.here].kind]

    def threat_in(self, room: Room) -> int:
        """Of the monster that lives there, or that did."""
        return self.rules.monsters[room.foe.monster].threat if room.foe else room.slain

    @property
    def boss_at_large(self) -> bool:
        """Whether a boss that must be hunted is still alive."""
        return self.floor.hunts and not any(room.slain == BOSS for room in self.rooms)

    def fighter(self) -> Fighter:
        hero = self.hero
        cooling = hero.cooling or (0,) * len(self.stats.attacks)
        return Fighter(hero.hp, hero.oil, self.stats.flasks, hero.gold, cooling, hero.stored)

    def put_fighter(self, fighter: Fighter, broken: tuple[Item, ...] = ()) -> None:
        """Copy into the hero the changes that a round or an effect has made to `fighter`."""
        hp, oil, flasks, gold, cooling, stored = astuple(fighter)
        self.hero = replace(
            self.hero, hp=hp, oil=oil, gold=gold, cooling=cooling if any(cooling) else (), stored=stored
        )
        if broken or flasks < self.stats.flasks:
            inventory, relics = list(self.hero.inventory), list(self.hero.relics)
            for item in (*broken, *[item for item in inventory if item.kind == "flask"][: self.stats.flasks - flasks]):
                (relics if item in relics else inventory).remove(item)
            self.recompute_stats(replace(self.hero, inventory=tuple(inventory), relics=tuple(relics)))

    def put_room(self, index: int, room: Room) -> None:
        rooms = list(self.rooms)
        rooms[index] = room
        self.rooms = tuple(rooms)
        self.touched.append(index)

    def put_door(self, index: int, door: Door) -> None:
        self.doors = (*self.doors[:index], door, *self.doors[index + 1 :])

    def recompute_stats(self, hero: Hero) -> None:
        """Set the hero and recompute the stats, after a change of depth or belongings.

        Hit points above the new maximum are lost.
        """
        self.stats = stats_for(self.rules, hero, self.depth)
        self.hero = hero if hero.hp <= self.stats.max_hp else replace(hero, hp=self.stats.max_hp)

    def heal(self, amount: int) -> int:
        healed = min(amount, self.stats.max_hp - self.hero.hp)
        self.hero = replace(self.hero, hp=self.hero.hp + healed)
        return healed

    def hurt(self, amount: int) -> None:
        self.hero = replace(self.hero, hp=max(0, self.hero.hp - amount))

    def earn(self, gold: int) -> None:
        self.hero = replace(self.hero, gold=self.hero.gold + gold)

    def score(self, source: str, points: int) -> None:
        if points:
            tally = self.hero.tally
            self.hero = replace(self.hero, tally=replace(tally, **{source: getattr(tally, source) + points}))


def stats_for(rules: Ruleset, hero: Hero, depth: int) -> Stats:
    return stats_of(
        rules.options, depth, hero.bonus_hp, hero.inventory, hero.tools, hero.relics, hero.instruments, hero.more_slots
    )


def turn_on(state: State) -> Turn:
    return Turn(state.rules, state.world, state.stats, len(state.chart), state)
