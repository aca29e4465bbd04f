"""From a drawing and its legend to rooms and doors."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from underlock.core.dice import stream
from underlock.core.doors.wards import MOST_WARDS, WARDS, lock_for
from underlock.core.floors.fair_furnish import fresh_status
from underlock.core.model.level import Door, Foe, Room, Way
from underlock.core.model.ruleset import Recipe
from underlock.core.model.state import State
from underlock.core.model.things import Item, Lock, Offer, Place, RoomKind
from underlock.core.puzzle.grid import BOSS, RELATED
from underlock.core.space import COMPASS, OFFSETS, Pos, toward
from underlock.testing.census import is_boss
from underlock.testing.doors import DoorProp
from underlock.testing.props import Content, ItemProp, MonsterProp, RoomProp, TileProp, WardProp, monster

Prop = ItemProp | MonsterProp | RoomProp | WardProp | TileProp | DoorProp


_SPARE_LETTERS = 0xE000  # where the private characters begin, which no legend has
_PLACES: dict[str, Place] = {"s": "start", "f": "finish", ">": "stair", "x": "exit", "~": "landmark"}


class Builder:
    def __init__(self, base: State, content: Content, level: int, legend: dict[str, Prop | Sequence[Prop]]) -> None:
        self.rules, self.content, self.level = base.rules, content, level
        self._firsts = {each.threat: monster(each.name) for each in reversed(base.rules.monsters)}
        legend = {str(threat): prop for threat, prop in self._firsts.items()} | legend
        self.legend = {
            letter: tuple(props) if isinstance(props, Sequence) else (props,) for letter, props in legend.items()
        }
        self._door_props = {key: props[0] for key, props in self.legend.items() if isinstance(props[0], DoorProp)}
        self.asked_habits: set[str] = set()  # the monsters that were given a habit in so many words
        self._dice = stream(base.world.seed, "scene")
        self._letters: dict[Pos, str] = {}
        self._plain: dict[str, str] = {}  # the letter as it was drawn, for each that stands in for one
        self._wards: dict[Pos, int] = {}  # with their threats, in the order of the dials
        self._hung: dict[tuple[int, int], DoorProp] = {}

    def index_of(self, letter: str) -> int:
        letters = [self._plain.get(each, each) for each in self._letters.values()]
        if letter not in letters:
            raise ValueError(f"The drawing has no room {letter!r}.")
        return letters.index(letter)

    @property
    def tiles(self) -> tuple[Pos, ...]:
        return tuple(at for at, letter in self._letters.items() if TileProp() in self.legend.get(letter, ()))

    def _as_letter(self, drawn: re.Match[str]) -> str:
        """Give a letter of its own to a ward such as `[2]`, or to a room with a `*` after it."""
        threat, letter, star = drawn.groups()
        if letter and not star:
            return letter
        props = self.legend.get(letter, ()) if letter else (WardProp(int(threat) if threat.isdigit() else 0),)
        self.legend[own := chr(_SPARE_LETTERS + len(self.legend))] = (*props, *[TileProp()] * bool(star))
        self._plain[own] = letter or "n"
        return own

    def rooms(self, lines: list[str]) -> tuple[Room, ...]:
        if not set("".join(lines)) & {"-", "|", *self._door_props}:
            star = r"(\*?)" if "*" not in self.legend else "()"
            rows = [re.sub(rf"(?:\[([0-3.n]?)\]|(.)){star}", self._as_letter, "".join(line.split())) for line in lines]
            rows = ["-".join(row) for row in rows if row]
            lines = [line for row in rows for line in (row, "|" * len(row))]
        marks = {(x, y): mark for y, line in enumerate(lines) for x, mark in enumerate(line) if mark != " "}
        self._letters = {(x // 2, y // 2, 0): mark for (x, y), mark in marks.items() if not x % 2 and not y % 2}
        cells = {at: index for index, at in enumerate(self._letters)}
        self._wards = {
            at: prop.threat
            for at, letter in sorted(self._letters.items(), key=lambda pair: pair[0][::-1])
            for prop in self.legend.get(letter, ())
            if isinstance(prop, WardProp)
        }
        if self._wards and not self.rules.options.has_pencil:
            raise ValueError(f"The {self.rules.game} has no wards.")
        rooms = []
        for at, letter in self._letters.items():
            ways = []
            for direction in COMPASS:
                mark = marks.get((2 * at[0] + OFFSETS[direction][0], 2 * at[1] + OFFSETS[direction][1]))
                if mark and toward(at, direction) in cells and not self._wards.keys() & {at, toward(at, direction)}:
                    to = cells[toward(at, direction)]
                    ways.append(Way(direction, to, self._hang(mark, cells[at], to)))
            heard = [(at[0] + dx, at[1] + dy, 0) for dx, dy in RELATED[self.rules.options.hearing or "beside"]]
            near = tuple(cells[other] for other in heard if other in cells)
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

    def doors(self, rooms: tuple[Room, ...], start: int) -> tuple[Door, ...]:
        """The room behind a door is the one that is farther from the hero."""
        order = [start]
        for room in order:
            order += [way.to for way in rooms[room].ways if way.to not in order]
        order += range(len(rooms))
        return tuple(
            replace(
                prop.door,
                lock=self._wards_lock() if prop.door.lock.kind == WARDS else prop.door.lock,
                rooms=(a, b) if order.index(a) < order.index(b) else (b, a),
                note=self.index_of(prop.note) if prop.note else None,
            )
            for (a, b), prop in self._hung.items()
        )

    def _wards_lock(self) -> Lock:
        if not 1 <= len(self._wards) <= MOST_WARDS:
            raise ValueError(
                f"A wards door needs from 1 to {MOST_WARDS} wards, and the drawing has {len(self._wards)}."
            )
        return lock_for(self._wards)

    def _furnished(self, room: Room, letter: str) -> Room:
        drawn = self._plain.get(letter, letter)
        if drawn not in self.legend and drawn not in "@n" and drawn not in _PLACES:
            advice = " Where walls are drawn, use ward() and tile() in the legend." if drawn in "[*" else ""
            raise ValueError(f"{drawn!r} is in the drawing, but not in the legend.{advice}")
        rules, place = self.rules, _PLACES.get(drawn, "anywhere")
        plain = (kind for kind in rules.kinds if kind.place == place and not kind.loot and not kind.interact)
        kind = next(plain, RoomKind(place.title(), place=place))
        for prop in self.legend.get(letter, ()):
            if isinstance(prop, RoomProp):
                kind = prop.made(self.content)
            elif isinstance(prop, ItemProp):
                room = replace(room, items=(*room.items, prop.made(self.content)))
            elif isinstance(prop, MonsterProp):
                room = replace(room, foe=self._foe(prop))
            elif isinstance(prop, WardProp):
                kind = RoomKind("Ward", place="ward")
                room = replace(room, foe=self._foe(self._firsts[prop.threat]) if prop.threat else room.foe)
        if room.foe and is_boss(self.rules, room.foe.monster) and kind.place == "anywhere":
            kind = kind if self.rules.monsters[room.foe.monster].threat == BOSS else replace(kind, place="lair")
        self.rules = replace(self.rules, kinds=(*self.rules.kinds, kind))
        return replace(
            room, kind=len(self.rules.kinds) - 1, loot=self._drawn(kind.loot), gift=self._drawn(kind.interact)
        )

    def _foe(self, prop: MonsterProp) -> Foe:
        made, rules = prop.made(self.content), self.rules
        self.asked_habits.update([prop.name] if prop.habit else [])
        if made not in rules.monsters:
            self.rules = replace(rules, monsters=(*rules.monsters, made))
        scale = self.level if rules.options.scales_with_depth else 1
        # The damage of a pattern is as it is written. A classic monster's grows with the level.
        damage_percent = 100 if made.pattern[0].low == made.pattern[0].high else 100 * scale
        index, carried = self.rules.monsters.index(made), prop.carries.made(self.content)
        return Foe(
            index, made.hp * scale, made.hp * scale, damage_percent, carried, status=fresh_status(made, self._dice)
        )

    def _drawn(self, offer: Offer | None) -> tuple[Item, ...]:
        """The first item of each kind that the offer gives."""
        stage = self.rules.stages[0]
        relics = () if self.rules.options.builds else self.rules.relics  # there they are chosen from cards
        items = (*relics, *(stage.items if isinstance(stage, Recipe) else self.rules.items))
        return tuple(
            item for kind in (offer.gives.draws if offer else ()) for item in [i for i in items if i.kind == kind][:1]
        )
