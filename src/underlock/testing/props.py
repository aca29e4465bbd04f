"""What a scene can hold. What a prop does not say is filled in from the game's content when it is placed."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from os import PathLike
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from underlock.content.descent.gear import read_instrument
from underlock.content.descent.habits import Habits
from underlock.content.descent.hearings import read_hearing, read_hearings
from underlock.content.descent.library import Library
from underlock.content.descent.monsters import MonsterReader, guarded, with_enough_to_show
from underlock.content.effects import is_shorthand, read_effects, read_shorthand, read_tool, rules_text
from underlock.content.pack import Pack
from underlock.content.reading.entries import Entry, Field, folded, nearest
from underlock.content.reading.report import PackError, Report, in_order
from underlock.content.reading.source import Source
from underlock.content.rooms import read_room
from underlock.core.floors.choices import fair_stages
from underlock.core.model.effect import Trait
from underlock.core.model.ruleset import Recipe, Ruleset
from underlock.core.model.things import FoeKind, Item, ItemKind, Monster, Move, RoomKind
from underlock.core.puzzle.facts import Habit
from underlock.core.puzzle.grid import BOSS
from underlock.core.puzzle.hearing import Hearing
from underlock.testing.scene_warnings import warn_of_scene

T = TypeVar("T")
Names = str | Sequence[str]  # a list, or the same as text with commas between
Line = str | int | Sequence[str | int]  # the value of a pack's line
Lines = tuple[tuple[str, str], ...]


class Content:
    """A game's rules, and the tables behind them, which also name what the rules do not use."""

    def __init__(self, rules: Ruleset, folder: str | PathLike[str] | None = None) -> None:
        self.rules, self._folder = rules, folder

    @cached_property
    def library(self) -> Library:
        return _built_in() if self._folder is None else Library(Pack(self._folder))


@cache
def _built_in() -> Library:
    return Library(Pack(None))


def _listed(names: Names) -> list[str]:
    return [name.strip() for name in (names.split(",") if isinstance(names, str) else names) if name.strip()]


def _lines(lines: Mapping[str, Line]) -> Lines:
    def text(key: str, value: Line) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        joint = {"map": "\n", "effect": " "}.get(key, ", ")
        return str(value) if isinstance(value, str | int | float) else joint.join(map(str, value))

    return tuple((key, text(key, value)) for key, value in lines.items())


class ItemProp(Struct, frozen=True):
    name: str
    kind: ItemKind | None
    value: int | None
    lines: Lines = ()  # of a new tool, instrument or relic

    def made(self, content: Content) -> Item:
        rules = content.rules
        if self.lines:
            return _read(self.name, self.lines, lambda entry: self._new(entry, content))
        if self.kind == "instrument":
            return _one_of(self.name, "instrument", {folded(item.name): item for item in rules.instruments})
        floors = (item for stage in rules.stages if isinstance(stage, Recipe) for item in stage.items)
        known = (*rules.items, *rules.relics, *rules.tools, *(ware.item for ware in rules.staples), *floors)
        known += rules.instruments
        base = next((item for item in known if item.name == self.name), None)
        if base is None and (self.kind in ("relic", "tool") or (self.kind is None and self.value is None)):
            becomes = f"a {self.kind} that does nothing" if self.kind else "armor worth 10. Give a kind to say so"
            advice = nearest(self.name, [item.name for item in known])
            warn_of_scene(f"The {rules.game} has no item {self.name!r}, so it is {becomes}. {advice}".rstrip())
        base = base or Item(self.name, "armor", 10)
        return replace(base, kind=self.kind or base.kind, value=base.value if self.value is None else self.value)

    def _new(self, entry: Entry, content: Content) -> Item:
        if self.kind == "instrument":
            return read_instrument(entry, content.library)
        if self.kind == "tool":
            made = read_tool(entry, self.name)
            return Item(self.name, "tool", 0, made.text, tool=made)
        effects = read_shorthand(entry) if is_shorthand(entry) else read_effects(entry)
        return Item(self.name, "relic", 0, rules_text(effects), effects)


def _read(name: str, lines: Lines, reader: Callable[[Entry], T]) -> T:
    """Read keyword arguments as the lines of a pack's entry. Raises `PackError`."""
    entry = Entry(Source(Path(), name, report := Report()), 0, name)
    entry.fields = {key.replace("_", " "): Field(entry.source, 0, [value], []) for key, value in lines}
    if drawn := entry.fields.get("map"):
        drawn.art = [row.strip().removeprefix("|") for row in drawn.lines.pop().splitlines()]
        drawn.lines, drawn.drawn = [""], list(range(1, len(drawn.art) + 1))
    made = reader(entry)
    entry.finish()
    if report.errors:
        raise PackError(in_order(report.errors))
    for warning in report.warnings:
        warn_of_scene(str(warning))
    return made


class MonsterProp(Struct, frozen=True):
    name: str
    hp: int | None
    kind: FoeKind | None
    threat: int | None
    pattern: Names
    carries: ItemProp
    traits: Names | None = None
    habit: str | None = None
    voice: int | None = None
    guards_take: Names | None = None

    def made(self, content: Content) -> Monster:
        rules, library = content.rules, content.library
        kind = self.kind or "physical"
        blows = next((other.pattern for other in rules.monsters if other.kind == kind), ())
        usual = blows if len(blows) == 1 else (Move("strike", 5, 5),)
        stranger = Monster(
            self.name, "Grr.", 10, kind, usual, picture=library.pack.gallery.like(self.name, f"any {kind}")
        )
        base = next((other for other in rules.monsters if other.name == self.name), stranger)
        described = self.hp or self.kind or self.threat or self.pattern or self.name == "Ghoul"
        if base is stranger and not described and (advice := nearest(self.name, [m.name for m in rules.monsters])):
            warn_of_scene(f"The {rules.game} has no monster {self.name!r}, so it is a new one. {advice}")
        if (self.hp is not None and self.hp < 1) or self.threat not in (
            None,
            1,
            2,
            3,
            BOSS if rules.options.builds else 3,
        ):
            warn_of_scene(f"A monster has at least 1 hit point and a threat from 1 to 3, and {self.name!r} does not.")
        pattern = tuple(_move(part, content) for part in _listed(self.pattern)) or base.pattern
        made = replace(
            base,
            hp=self.hp or base.hp,
            kind=self.kind or base.kind,
            threat=self.threat or base.threat,
            pattern=with_enough_to_show(pattern) if rules.options.exact_fights else pattern,
            traits=base.traits if self.traits is None else _traits(self.traits, content),
            habit=base.habit if self.habit is None else _habit(self.habit, content),
            voice=base.voice if self.voice is None else self.voice,
        )
        if self.guards_take is None:
            return made
        return _read(self.name, _lines({"guards take": self.guards_take}), lambda entry: guarded(entry, made))


def _one_of(name: str, what: str, options: Mapping[str, T]) -> T:
    if folded(name) not in options:
        article = "an" if what == "instrument" else "a"
        raise ValueError(f"{name.strip()!r} is not {article} {what}. The {what}s are: {', '.join(options)}.")
    return options[folded(name)]


def _traits(names: Names, content: Content) -> tuple[Trait, ...]:
    own = {folded(trait.name): trait for each in content.rules.monsters for trait in each.traits}
    traits = MonsterReader(content.library).traits | own
    return tuple(_one_of(name, "trait", traits) for name in _listed(names))


def _habit(name: str, content: Content) -> Habit | None:
    own = {folded(monster.habit.brief): monster.habit for monster in content.rules.monsters if monster.habit}
    habits = Habits(content.library)
    if folded(name) in own and folded(name) not in habits.named:
        return own[folded(name)]
    return _read("monster", (("habit", name),), habits.read)


def _move(text: str, content: Content) -> Move:
    words, rules, library = text.split(), content.rules, content.library
    damage = int(words.pop()) if words[-1].isdecimal() else 0
    moves = (library.numbers if rules.options.builds else library.pack.numbers).moves()
    moves |= {move.name: move for move in rules.moves}
    if " ".join(words) not in moves:
        raise ValueError(f"{text.strip()!r} is not a move. The moves are: {', '.join(moves)}.")
    return replace(moves[" ".join(words)], low=damage, high=damage)


class RoomProp(Struct, frozen=True):
    name: str
    lines: Lines

    def made(self, content: Content) -> RoomKind:
        rules = content.rules
        if self.lines:
            things = None if rules.options.has_fights else lambda name: Item(name, "treasure", 0)
            return _read(
                self.name, self.lines, lambda entry: read_room(entry, content.library.pack.gallery, "anywhere", things)
            )
        kind = next((kind for kind in rules.kinds if kind.name == self.name), None)
        if kind is None and (advice := nearest(self.name, [kind.name for kind in rules.kinds])):
            warn_of_scene(f"The {rules.game} has no room {self.name!r}, so it is an empty one. {advice}")
        return kind or RoomKind(self.name)


class WardProp(Struct, frozen=True):
    threat: int


class TileProp(Struct, frozen=True):
    pass


class HearingProp(Struct, frozen=True):
    name: str
    lines: Lines

    def made(self, content: Content) -> Hearing:
        if self.lines:
            return _read(self.name, (("text", self.name), *self.lines), read_hearing).hearing
        floors = [stage.hearing for stage in fair_stages(content.rules).values()]
        known = {name: each.hearing for name, each in read_hearings(content.library).items()}
        return _one_of(self.name, "hearing", known | {each.name: each for each in floors if each})


def hearing(name: str, **lines: Line) -> HearingProp:
    """A hearing of the game by its name, or a new one from the lines of a pack, such as map=["1 @ 2"]."""
    return HearingProp(name, _lines(lines))


def tile() -> TileProp:
    """One of the hearing's special rooms, such as marble."""
    return TileProp()


def instrument(name: str, **lines: Line) -> ItemProp:
    """An instrument of the game by its name, or a new one from the lines of a pack, such as map=["@ 1 1"]."""
    return ItemProp(name, "instrument", None, _lines({"text": name, "oil": 1, **lines}) if lines else ())


def ward(threat: int = 0) -> WardProp:
    """A bricked-up room, which holds the game's first monster of this threat, or none."""
    if threat not in (0, 1, 2, 3):
        raise ValueError(f"A ward holds a threat from 0 to 3, not {threat!r}.")
    return WardProp(threat)


def item(name: str, kind: ItemKind | None = None, value: int | None = None) -> ItemProp:
    """An item of the game by its name, or else armor worth 10."""
    return ItemProp(name, kind, value)


def tool(name: str, **lines: Line) -> ItemProp:
    """A tool of the game by its name, or a new one from the lines of a pack, such as damage=4, cooling=2."""
    return ItemProp(name, "tool", None, _lines(lines))


def relic(name: str, effect: Names = "") -> ItemProp:
    """A relic of the game by its name, or a new one with this effect."""
    return ItemProp(name, "relic", None, _lines({"effect": effect}) if effect else ())


def monster(
    name: str = "Ghoul",
    *,
    hp: int | None = None,
    kind: FoeKind | None = None,
    threat: int | None = None,
    pattern: Names = "",
    carries: ItemProp | None = None,
    traits: Names | None = None,
    habit: str | None = None,
    voice: int | None = None,
    guards_take: Names | None = None,
) -> MonsterProp:
    """A monster of the game by its name, or a new one. A pattern is like "guard 2, wind up, crush 11".

    In the descent, one of threat 4 is a boss that is hunted.
    """
    carries = carries or item("Purse", "gold", 5)
    return MonsterProp(name, hp, kind, threat, pattern, carries, traits, habit, voice, guards_take)


def room(name: str, **lines: Line) -> RoomProp:
    """A room of the game by its name, or a new one from the lines of a pack, such as loot_gives="9 gold"."""
    return RoomProp(name, _lines(lines))
