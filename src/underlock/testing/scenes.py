"""From a small drawing to a game that stands in it."""

from collections.abc import Sequence
from functools import cache
from textwrap import dedent

from msgspec.structs import replace

from underlock.content.games import load_rules
from underlock.core.engine import new_game, reopen, settle
from underlock.core.model.ruleset import Recipe, Ruleset
from underlock.core.model.space import COMPASS, OFFSETS, Pos, around, toward
from underlock.core.model.state import Door, Foe, Room, State, Way, World
from underlock.core.model.things import Item, Offer, Place, RoomKind
from underlock.core.rules import arrive
from underlock.testing.game import Game
from underlock.testing.props import DoorProp, ItemProp, MonsterProp, RoomProp, item, monster

Prop = ItemProp | MonsterProp | RoomProp | DoorProp

_PLACES: dict[str, Place] = {"s": "start", "f": "finish", ">": "stair", "x": "exit"}
_built_in = cache(load_rules)


def scene(
    drawing: str,
    game: str | Ruleset = "dungeon",
    *,
    seed: str | int = 0,
    level: int = 1,
    hp: int | None = None,
    gold: int | None = None,
    oil: int | None = None,
    pack: Sequence[ItemProp] = (),
    **legend: Prop | tuple[Prop, ...],
) -> Game:
    """A game whose level is this drawing. The hero stands on `@`, or else on `s`.

    Rooms are `s` start, `f` finish, `>` stair, `x` exit, `m` monster, `i` item, `n` nothing, or a letter of
    the legend. Rows such as "s n m" have no inner walls. For walls, join rooms with `-` and `|`, or with the
    letter of a door, and leave a space where there is no way.
    """
    base, _ = new_game(_built_in(game) if isinstance(game, str) else game, seed)
    builder = _Builder(base, level, {"m": monster(), "i": item("Cap"), **legend})
    rooms = builder.rooms(dedent(drawing).strip("\n").rstrip().splitlines())
    held = tuple(replace(prop.made(base.rules), held=True) for prop in pack)
    hero = replace(base.world.hero, inventory=held)
    width, height = (1 + max(room.at[axis] for room in rooms) for axis in (0, 1))
    floor = replace(base.world.floor, width=width, height=height, draught=None)
    start = builder.index_of("@" if "@" in drawing else "s")
    world: World = replace(
        base.world, hero=hero, floor=floor, rooms=rooms, doors=builder.doors(), here=start, depth=level
    )
    turn = reopen(builder.rules, world)
    changes = {"hp": turn.stats.max_hp if hp is None else hp, "gold": gold, "oil": oil}
    turn.hero = replace(hero, **{name: value for name, value in changes.items() if value is not None})
    arrive.visit(turn)
    arrive.trigger_room(turn, first=True)
    return Game(settle(turn), tuple(turn.events))


class _Builder:
    def __init__(self, base: State, level: int, legend: dict[str, Prop | tuple[Prop, ...]]) -> None:
        self.rules, self.content, self.level = base.rules, base.rules, level
        self.legend = {letter: props if isinstance(props, tuple) else (props,) for letter, props in legend.items()}
        self._door_props = {key: props[0] for key, props in self.legend.items() if isinstance(props[0], DoorProp)}
        self._letters: dict[Pos, str] = {}
        self._hung: dict[tuple[int, int], DoorProp] = {}

    def index_of(self, letter: str) -> int:
        if letter not in self._letters.values():
            raise ValueError(f"The drawing has no room {letter!r}.")
        return list(self._letters.values()).index(letter)

    def rooms(self, lines: list[str]) -> tuple[Room, ...]:
        if not set("".join(lines)) & {"-", "|", *self._door_props}:
            rows = ["-".join("".join(line.split())) for line in lines if line.strip()]
            lines = [line for row in rows for line in (row, "|" * len(row))]
        marks = {(x, y): mark for y, line in enumerate(lines) for x, mark in enumerate(line) if mark != " "}
        self._letters = {(x // 2, y // 2, 0): mark for (x, y), mark in marks.items() if not x % 2 and not y % 2}
        cells = {at: index for index, at in enumerate(self._letters)}
        rooms = []
        for at, letter in self._letters.items():
            ways = []
            for direction in COMPASS:
                mark = marks.get((2 * at[0] + OFFSETS[direction][0], 2 * at[1] + OFFSETS[direction][1]))
                if mark and toward(at, direction) in cells:
                    to = cells[toward(at, direction)]
                    ways.append(Way(direction, to, self._hang(mark, cells[at], to)))
            near = tuple(cells[other] for other in around(at) if other in cells)
            rooms.append(self._furnished(Room(at, 0, tuple(ways), near), letter))
        return tuple(rooms)

    def _hang(self, mark: str, a: int, b: int) -> int | None:
        if mark in "-|":
            return None
        if mark not in self._door_props:
            raise ValueError(f"{mark!r} stands between two rooms, but the legend has no such door.")
        pair = min(a, b), max(a, b)
        self._hung.setdefault(pair, self._door_props[mark])
        return list(self._hung).index(pair)

    def doors(self) -> tuple[Door, ...]:
        """The room behind a door is the one to its east or south."""
        return tuple(
            replace(prop.door, rooms=pair, note=self.index_of(prop.note) if prop.note else None)
            for pair, prop in self._hung.items()
        )

    def _furnished(self, room: Room, letter: str) -> Room:
        if letter not in self.legend and letter not in "@n" and letter not in _PLACES:
            raise ValueError(f"{letter!r} is in the drawing, but not in the legend.")
        rules, place = self.rules, _PLACES.get(letter, "anywhere")
        plain = (kind for kind in rules.kinds if kind.place == place and not kind.loot and not kind.interact)
        kind = next(plain, RoomKind(place.title(), place=place))
        for prop in self.legend.get(letter, ()):
            if isinstance(prop, RoomProp):
                kind = prop.made(self.content)
            elif isinstance(prop, ItemProp):
                room = replace(room, items=(*room.items, prop.made(self.content)))
            elif isinstance(prop, MonsterProp):
                made = prop.made(self.content)
                # The damage of a pattern is as it is written. A classic monster's grows with the level.
                damage_percent = 100 if made.pattern[0].low == made.pattern[0].high else 100 * self.level
                hp = made.hp * self.level
                rules = rules if made in rules.monsters else replace(rules, monsters=(*rules.monsters, made))
                room = replace(
                    room, foe=Foe(rules.monsters.index(made), hp, hp, damage_percent, prop.carries.made(self.content))
                )
        self.rules = replace(rules, kinds=(*rules.kinds, kind))
        return replace(room, kind=len(rules.kinds), loot=self._drawn(kind.loot), gift=self._drawn(kind.interact))

    def _drawn(self, offer: Offer | None) -> tuple[Item, ...]:
        """The first item of each kind that the offer gives."""
        stage = self.rules.stages[0]
        items = (*self.rules.relics, *(stage.items if isinstance(stage, Recipe) else self.rules.items))
        return tuple(
            item for kind in (offer.gives.draws if offer else ()) for item in [i for i in items if i.kind == kind][:1]
        )
