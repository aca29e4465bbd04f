"""A view as one flat array of whole numbers. docs/gym.md gives the layout, which agents depend on."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from underlock.content.hearing_names import HEARINGS
from underlock.core.model.facts import ChoiceKind, Phase
from underlock.core.model.ruleset import FairRecipe, Recipe, Ruleset
from underlock.core.model.stats import Stats
from underlock.core.model.things import Goods, Instrument, Item, Place, Tool, Ware
from underlock.core.model.view import CensusLine, ChoiceView, FoeView, OfferView, RoomView, View
from underlock.core.puzzle.facts import Target
from underlock.core.puzzle.grid import Relation
from underlock.core.space import DIRECTIONS
from underlock.gym.clues import clue_rows, mark_numbers
from underlock.gym.doors import door_numbers, or_absent, padded
from underlock.gym.layout import LARGEST, MAP_SIDE, ROOM, SECTIONS, SIZE, SIZES

_SIDE, _ROOM = MAP_SIDE, len(ROOM)
_PHASES, _PLACES = get_args(Phase), get_args(Place)


class _Numbering:
    """From 1, in the order of the tables. Any other name is -1."""

    def __init__(self, names: Iterable[str]) -> None:
        self._numbers = {name: number for number, name in enumerate(dict.fromkeys(names), 1)}

    def __call__(self, name: str) -> int:
        return self._numbers.get(name, -1)


class Observer:
    def __init__(self, rules: Ruleset) -> None:
        recipes = [stage for stage in rules.stages if isinstance(stage, Recipe)]
        offers = [offer for kind in rules.kinds for offer in (kind.loot, kind.interact) if offer]
        items = [*rules.items, *rules.tools, *rules.relics, *(ware.item for ware in rules.staples)]
        items += [item for recipe in recipes for item in recipe.items] + [t for o in offers for t in o.gives.things]
        traits = [trait for each in rules.monsters for trait in each.traits]
        traits += [trait for each in rules.monsters for phase in each.phases for trait in phase.traits]
        self._item = _Numbering(
            thing.name for things in (items, rules.options.attacks, rules.instruments) for thing in things
        )
        self._monster = _Numbering(monster.name for monster in rules.monsters)
        self._trait = _Numbering(trait.name for trait in traits)
        self._floor = _Numbering(stage.title for stage in rules.stages)
        # The built-in hearings come first, so that each has one number whichever puzzle is played.
        hearings = [recipe.hearing.name for recipe in recipes if isinstance(recipe, FairRecipe) and recipe.hearing]
        self._hearing = _Numbering([*HEARINGS, *hearings])
        self._array = np.zeros(SIZE, np.int32)
        # What each section was last made from. Most of a view is the same from one step to the next.
        self._made_from: dict[str, object] = {}
        self._rooms: tuple[RoomView, ...] = ()
        self._corner = (0, 0, 0)

    def array_of(self, view: View) -> NDArray[np.int32]:
        hero, room = view.hero, view.room
        self._put("hero", view, self._hero)
        self._put("things", (hero.pack, room.items, view.stats.attacks, hero.cooling, hero.relics), self._things)
        self._put("offers", (room.loot, room.interact), _offers)
        self._put("foe", view.foe, self._foe)
        self._put("census", view.census, self._census)
        self._put("shop", view.shop and (view.shop, view.stats), self._shop)
        self._put("choice", view.choice, self._choice)
        self._put("door", view.door, door_numbers)
        self._put("floor", (view.floor, view.sheet, view.census, hero.sentence), lambda _: self._floor_facts(view))
        if view.census:
            self._put("marks", (view.rooms, view.sheet, view.floor), lambda _: mark_numbers(view))
            self._list_clues(view)
            self._put("instruments", hero.instruments, self._instruments)
            self._put("moves", view.foe, _moves)
            self._put("ahead", (view.boss_ahead, view.choice), self._ahead)
        self._draw_map(view)
        return self._array.copy()

    def _put(self, name: str, source: Any, encode: Callable[[Any], list[int]]) -> None:
        if source is not (before := self._made_from.get(name)) and (name == "hero" or source != before):
            self._made_from[name] = source
            numbers = padded(encode(source) if source else [], SIZES[name])
            self._array[SECTIONS[name]] = (
                numbers
                if max(numbers) <= LARGEST and min(numbers) >= -LARGEST
                else [max(-LARGEST, min(n, LARGEST)) for n in numbers]
            )

    def _hero(self, view: View) -> list[int]:
        hero, floor, turnkey = view.hero, view.floor, view.turnkey
        draught = 1 + DIRECTIONS.index(floor.draught) if floor.draught else 0
        figures = [hero.level, hero.hp, hero.max_hp, hero.gold, or_absent(hero.oil), hero.stored, hero.score]
        return [
            _PHASES.index(view.phase),
            *figures,
            *(view.at[0], view.at[1], view.at[2]),
            *(self._floor(floor.title), floor.width, floor.height, draught),
            turnkey.harm if turnkey else 0,
        ]

    def _floor_facts(self, view: View) -> list[int]:
        floor, sheet = view.floor, view.sheet
        hearing = self._hearing(floor.hearing) if floor.hearing else 0
        return [
            *(hearing, floor.grade, floor.catches),
            *padded(list(floor.voices[1:]), 4),
            *(len(sheet.slips), sheet.called, view.hero.sentence),
            *padded([or_absent(line.total) for line in view.census], 4),
            *(floor.pays, floor.marks_silences),
        ]

    def _list_clues(self, view: View) -> None:
        if view.rooms is not self._made_from.get("clues"):
            self._made_from["clues"] = view.rooms
            section = self._array[SECTIONS["clues"]]
            rows = np.concatenate(clue_rows(view, self._item))
            section[: len(rows)], section[len(rows) :] = rows, 0

    def _instruments(self, instruments: Sequence[Instrument]) -> list[int]:
        return [number for each in instruments for number in (self._item(each.name), each.oil, each.aimed)]

    def _ahead(self, shown: tuple[CensusLine | None, ChoiceView | None]) -> list[int]:
        boss, choice = shown
        numbers = [self._monster(boss.name) if boss else 0]
        for card in choice.options[:-1] if choice and choice.kind == "floor" else ():
            numbers += [self._hearing(card.hearing.name) if card.hearing else 0, card.grade, card.pays]
        return numbers

    def _things(
        self, held: tuple[Sequence[Item], Sequence[Item], Sequence[Tool], Sequence[int], Sequence[Item]]
    ) -> list[int]:
        pack, lying, attacks, cooling, relics = held
        tools = [
            number for tool, wait in zip(attacks, cooling, strict=True) for number in (self._item(tool.name), wait)
        ]
        names = [[self._item(item.name) for item in items] for items in (pack, lying, relics)]
        return [*padded(names[0], 9), *padded(names[1], 9), *padded(tools, 10), *names[2]]

    def _foe(self, foe: FoeView) -> list[int]:
        status = foe.status
        facts = [self._monster(foe.name), foe.threat, foe.kind == "magical", foe.hp, foe.max_hp, foe.off_guard]
        facts += [status.stunned, status.burn, status.mark, status.rage, status.rounds, or_absent(status.last)]
        moves = [n for m in foe.moves for n in (m.low, m.high, m.guards, m.fragile + 2 * m.readies, m.heals, m.snuffs)]
        return [
            *facts,
            foe.phases[0].hp if foe.phases else 0,
            *padded([self._trait(trait.name) for trait in foe.traits], 4),
            *padded(list(status.tumblers[0]) if status.tumblers else [], 5),
            *moves,
        ]

    def _census(self, census: Sequence[CensusLine]) -> list[int]:
        numbers = []
        for line in census:
            rule = line.rule
            habit = (
                [rule.always, 1 + get_args(Relation).index(rule.relation), 1 + get_args(Target).index(rule.target)]
                if rule
                else [0, 0, 0]
            )
            numbers += [self._monster(line.name), line.threat, or_absent(line.left), *habit]
        return numbers

    def _shop(self, shop: tuple[Sequence[Ware], Stats]) -> list[int]:
        return [number for ware in shop[0] for number in (self._item(ware.item.name), shop[1].price(ware))]

    def _choice(self, choice: ChoiceView) -> list[int]:
        kind, cards = 1 + get_args(ChoiceKind).index(choice.kind), choice.options[:-1]
        if choice.at:
            return [kind, 0, *choice.at[:2]]
        names = [(self._item(card.name), 0) if card.item else (0, self._floor(card.name)) for card in cards]
        casts = [padded([self._monster(line.name) for line in card.census], 4) for card in cards]
        return [
            kind,
            self._item(choice.gained.name) if choice.gained else 0,
            *padded([number for pair in names for number in pair], 8),
            *(number for cast in casts for number in cast),
        ]

    def _draw_map(self, view: View) -> None:
        """A floor that is larger than the map shows the part around the hero."""
        # This view of the array is not kept, since a copy of the observer would part the two.
        cells = self._array[SECTIONS["map"]].reshape(_SIDE, _SIDE, _ROOM)
        x, y, z = view.at
        left = max(0, min(view.floor.width - _SIDE, x - _SIDE // 2))
        top = max(0, min(view.floor.height - _SIDE, y - _SIDE // 2))
        rooms, before = view.rooms, self._rooms
        if (left, top, z) != self._corner or len(rooms) < len(before):
            before = ()
        changed = (
            [(new, old) for new, old in zip_longest(rooms, before) if new is not old] if rooms is not before else []
        )
        if not before or any(old and old.at != new.at for new, old in changed):
            cells[:] = 0
            changed = [(room, None) for room in rooms]
        self._rooms, self._corner = rooms, (left, top, z)
        for room, _ in changed:
            if room.at[2] == z and 0 <= room.at[0] - left < _SIDE and 0 <= room.at[1] - top < _SIDE:
                cells[room.at[1] - top, room.at[0] - left, : _ROOM - 1] = _room(room)
        cells[:, :, -1] = 0
        marks = [(view.turnkey.next, 3), (view.turnkey.at, 2)] if view.turnkey else []
        for at, mark in (*marks, (view.at, 1)):
            if 0 <= at[0] - left < _SIDE and 0 <= at[1] - top < _SIDE:
                cells[at[1] - top, at[0] - left, -1] = mark


def _room(room: RoomView) -> list[int]:
    ways = [0] * len(DIRECTIONS)
    for way in room.ways:
        ways[DIRECTIONS.index(way.direction)] = 3 if way.barred else 2 if way.door else 1
    threat = room.foe.threat if room.foe else 0 if room.visited else or_absent(room.threat)
    offers = [bool(room.loot), bool(room.interact), len(room.items)]
    return [
        1 + room.visited,
        *ways,
        or_absent(room.noise),
        threat,
        room.slain,
        _PLACES.index(room.place),
        *offers,
        bool(room.note_of),
    ]


def _moves(foe: FoeView) -> list[int]:
    return [foe.first_round, *(number for move in foe.moves for number in (move.exposed, move.counters, move.guard))]


def _offers(offers: tuple[OfferView | None, OfferView | None]) -> list[int]:
    numbers = []
    for offer in offers:
        costs, gives = (offer.costs, offer.gives or Goods()) if offer else (Goods(), Goods())
        numbers += [bool(offer), costs.hp, costs.oil, costs.gold, gives.hp, gives.max_hp, gives.oil, gives.gold]
        numbers += [gives.points, len(gives.draws) + len(gives.things), gives.map, gives.hint]
    return numbers
