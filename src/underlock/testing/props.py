"""What a scene can hold. What a prop does not say is filled in from the game's content when it is placed."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from underlock.content.descent.habits import Habits
from underlock.content.descent.library import Library
from underlock.content.descent.monsters import MonsterReader, with_enough_to_show
from underlock.content.effects import is_shorthand, read_effects, read_shorthand, read_tool, rules_text
from underlock.content.pack import Pack
from underlock.content.reading.entries import Entry, Field, folded, nearest
from underlock.content.reading.report import PackError, Report, in_order
from underlock.content.reading.source import Source
from underlock.content.rooms import read_room
from underlock.core.model.effect import Trait
from underlock.core.model.ruleset import Recipe, Ruleset
from underlock.core.model.things import FoeKind, Item, ItemKind, Monster, Move, RoomKind
from underlock.core.puzzle.facts import Habit
from underlock.testing.scene_warnings import warn_of_scene

T = TypeVar("T")


class ItemProp(Struct, frozen=True):
    name: str
    kind: ItemKind | None
    value: int | None
    lines: tuple[tuple[str, str], ...] = ()  # of a new tool or relic

    def made(self, rules: Ruleset) -> Item:
        if self.lines:
            return _read(self.name, self.lines, self._new)
        floors = (item for stage in rules.stages if isinstance(stage, Recipe) for item in stage.items)
        known = (*rules.items, *rules.relics, *rules.tools, *(ware.item for ware in rules.staples), *floors)
        base = next((item for item in known if item.name == self.name), None)
        if base is None and (self.kind in ("relic", "tool") or (self.kind is None and self.value is None)):
            becomes = f"a {self.kind} that does nothing" if self.kind else "armor worth 10. Give a kind to say so"
            advice = nearest(self.name, [item.name for item in known])
            warn_of_scene(f"The {rules.game} has no item {self.name!r}, so it is {becomes}. {advice}".rstrip())
        base = base or Item(self.name, "armor", 10)
        return replace(base, kind=self.kind or base.kind, value=base.value if self.value is None else self.value)

    def _new(self, entry: Entry) -> Item:
        if self.kind == "tool":
            made = read_tool(entry, self.name)
            return Item(self.name, "tool", 0, made.text, tool=made)
        effects = read_shorthand(entry) if is_shorthand(entry) else read_effects(entry)
        return Item(self.name, "relic", 0, rules_text(effects), effects)


def _read(name: str, lines: tuple[tuple[str, str], ...], reader: Callable[[Entry], T]) -> T:
    """Read keyword arguments as the lines of a pack's entry. Raises `PackError`."""
    entry = Entry(Source(Path(), name, report := Report()), 0, name)
    entry.fields = {key.replace("_", " "): Field(entry.source, 0, [value], []) for key, value in lines}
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
    pattern: str
    carries: ItemProp
    traits: str | None = None
    habit: str | None = None

    def made(self, rules: Ruleset) -> Monster:
        library = _library()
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
        if (self.hp is not None and self.hp < 1) or self.threat not in (None, 1, 2, 3):
            warn_of_scene(f"A monster has at least 1 hit point and a threat from 1 to 3, and {self.name!r} does not.")
        pattern = tuple(_move(part, rules) for part in self.pattern.split(",") if part.strip()) or base.pattern
        return replace(
            base,
            hp=self.hp or base.hp,
            kind=self.kind or base.kind,
            threat=self.threat or base.threat,
            pattern=with_enough_to_show(pattern) if rules.options.exact_fights else pattern,
            traits=base.traits if self.traits is None else _traits(self.traits, rules),
            habit=base.habit if self.habit is None else _habit(self.habit, rules),
        )


@cache
def _library() -> Library:
    return Library(Pack(None))


def _one_of(name: str, what: str, options: Mapping[str, T]) -> T:
    if folded(name) not in options:
        raise ValueError(f"{name.strip()!r} is not a {what}. The {what}s are: {', '.join(options)}.")
    return options[folded(name)]


def _traits(names: str, rules: Ruleset) -> tuple[Trait, ...]:
    traits = MonsterReader(_library()).traits | {folded(t.name): t for each in rules.monsters for t in each.traits}
    return tuple(_one_of(name, "trait", traits) for name in names.split(",") if name.strip())


def _habit(name: str, rules: Ruleset) -> Habit | None:
    own = {folded(monster.habit.brief): monster.habit for monster in rules.monsters if monster.habit}
    return own.get(folded(name)) or _read("monster", (("habit", name),), Habits(_library()).read)


def _move(text: str, rules: Ruleset) -> Move:
    words, library = text.split(), _library()
    damage = int(words.pop()) if words[-1].isdecimal() else 0
    moves = (library.numbers if rules.options.builds else library.pack.numbers).moves()
    moves |= {move.name: move for move in rules.moves}
    if " ".join(words) not in moves:
        raise ValueError(f"{text.strip()!r} is not a move. The moves are: {', '.join(moves)}.")
    return replace(moves[" ".join(words)], low=damage, high=damage)


class RoomProp(Struct, frozen=True):
    name: str
    lines: tuple[tuple[str, str], ...]

    def made(self, rules: Ruleset) -> RoomKind:
        if self.lines:
            things = None if rules.options.has_fights else lambda name: Item(name, "treasure", 0)
            return _read(
                self.name, self.lines, lambda entry: read_room(entry, _library().pack.gallery, "anywhere", things)
            )
        kind = next((kind for kind in rules.kinds if kind.name == self.name), None)
        if kind is None and (advice := nearest(self.name, [kind.name for kind in rules.kinds])):
            warn_of_scene(f"The {rules.game} has no room {self.name!r}, so it is an empty one. {advice}")
        return kind or RoomKind(self.name)


class WardProp(Struct, frozen=True):
    threat: int


def ward(threat: int = 0) -> WardProp:
    """A bricked-up room, which holds the game's first monster of this threat, or none."""
    if threat not in (0, 1, 2, 3):
        raise ValueError(f"A ward holds a threat from 0 to 3, not {threat!r}.")
    return WardProp(threat)


def item(name: str, kind: ItemKind | None = None, value: int | None = None) -> ItemProp:
    """An item of the game by its name, or else armor worth 10."""
    return ItemProp(name, kind, value)


def tool(name: str, **lines: str | int) -> ItemProp:
    """A tool of the game by its name, or a new one from the lines of a pack, such as damage=4, cooling=2."""
    return ItemProp(name, "tool", None, tuple((key, str(value)) for key, value in lines.items()))


def relic(name: str, effect: str = "") -> ItemProp:
    """A relic of the game by its name, or a new one with this effect."""
    return ItemProp(name, "relic", None, (("effect", effect),) if effect else ())


def monster(
    name: str = "Ghoul",
    *,
    hp: int | None = None,
    kind: FoeKind | None = None,
    threat: int | None = None,
    pattern: str = "",
    carries: ItemProp | None = None,
    traits: str | None = None,
    habit: str | None = None,
) -> MonsterProp:
    """A monster of the game by its name, or a new one. A pattern is like "guard 2, wind up, crush 11"."""
    return MonsterProp(name, hp, kind, threat, pattern, carries or item("Purse", "gold", 5), traits, habit)


def room(name: str, **lines: str) -> RoomProp:
    """A room of the game by its name, or a new one from the lines of a pack, such as loot_gives="9 gold"."""
    return RoomProp(name, tuple(lines.items()))
