"""What a scene can hold. What a prop does not say is filled in from the game's content when it is placed."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from underlock.content.pack import Pack
from underlock.content.reading.entries import Entry, Field
from underlock.content.reading.report import PackError, in_order
from underlock.content.reading.source import Source
from underlock.content.rooms import read_room
from underlock.core.dice import stream
from underlock.core.doors import MECHANISMS
from underlock.core.doors.generated import Generated
from underlock.core.doors.listed import Switches
from underlock.core.model.lock import Lock
from underlock.core.model.ruleset import Recipe, Ruleset
from underlock.core.model.state import Door
from underlock.core.model.things import FoeKind, Item, ItemKind, Monster, Move, RoomKind


class ItemProp(Struct, frozen=True):
    name: str
    kind: ItemKind | None
    value: int | None

    def made(self, rules: Ruleset) -> Item:
        floors = (item for stage in rules.stages if isinstance(stage, Recipe) for item in stage.items)
        known = (*rules.items, *rules.relics, *(ware.item for ware in rules.staples), *floors)
        base = next((item for item in known if item.name == self.name), Item(self.name, "armor", 10))
        return replace(base, kind=self.kind or base.kind, value=base.value if self.value is None else self.value)


class MonsterProp(Struct, frozen=True):
    name: str
    hp: int | None
    kind: FoeKind | None
    threat: int | None
    pattern: str
    carries: ItemProp

    def made(self, rules: Ruleset) -> Monster:
        pack = Pack(None)
        kind = self.kind or "physical"
        blows = next((other.pattern for other in rules.monsters if other.kind == kind), ())
        usual = blows if len(blows) == 1 else (Move("strike", 5, 5),)
        stranger = Monster(self.name, "Grr.", 10, kind, usual, picture=pack.gallery.like(self.name, f"any {kind}"))
        base = next((other for other in rules.monsters if other.name == self.name), stranger)
        pattern = tuple(_move(part, pack) for part in self.pattern.split(",") if part.strip()) or base.pattern
        return replace(
            base, hp=self.hp or base.hp, kind=self.kind or base.kind, threat=self.threat or base.threat, pattern=pattern
        )


def _move(text: str, pack: Pack) -> Move:
    words, moves = text.split(), pack.numbers.moves()
    damage = int(words.pop()) if words[-1].isdecimal() else 0
    if " ".join(words) not in moves:
        raise ValueError(f"{text.strip()!r} is not a move. The moves are: {', '.join(moves)}.")
    return replace(moves[" ".join(words)], low=damage, high=damage)


class RoomProp(Struct, frozen=True):
    name: str
    lines: tuple[tuple[str, str], ...]

    def made(self, rules: Ruleset) -> RoomKind:
        if not self.lines:
            return next((kind for kind in rules.kinds if kind.name == self.name), RoomKind(self.name))
        pack = Pack(None)
        entry = Entry(Source(Path(), f"room({self.name!r})", pack.report), 0, self.name)
        entry.fields = {key.replace("_", " "): Field(entry.source, 0, [value], []) for key, value in self.lines}
        things = None if rules.options.has_fights else lambda name: Item(name, "treasure", 0)
        kind = read_room(entry, pack.gallery, "anywhere", things)
        entry.finish()
        if pack.report.errors:
            raise PackError(in_order(pack.report.errors))
        return kind


class DoorProp(Struct, frozen=True):
    door: Door
    note: str  # the letter of the room that holds its hint


def item(name: str, kind: ItemKind | None = None, value: int | None = None) -> ItemProp:
    """An item of the game by its name, or else armor worth 10."""
    return ItemProp(name, kind, value)


def monster(
    name: str = "Ghoul",
    *,
    hp: int | None = None,
    kind: FoeKind | None = None,
    threat: int | None = None,
    pattern: str = "",
    carries: ItemProp | None = None,
) -> MonsterProp:
    """A monster of the game by its name, or a new one. A pattern is like "guard 2, wind up, crush 11"."""
    return MonsterProp(name, hp, kind, threat, pattern, carries or item("Purse", "gold", 5))


def room(name: str, **lines: str) -> RoomProp:
    """A room of the game by its name, or a new one from the lines of a pack, such as loot_gives="9 gold"."""
    return RoomProp(name, tuple(lines.items()))


def door(
    kind: str,
    secret: int | Sequence[int] | None = None,
    *,
    size: int | None = None,
    force: int | None = None,
    fuse: int | None = None,
    note: str = "",
    seed: str | int = 0,
) -> DoorProp:
    """The secret is the right option or, for bolts, keys and levers, a 1 for each that must be flipped.

    For runes it is three of 0 to 3, which stand for sun, moon, star and wave. With no secret the lock is drawn
    from the seed, as pins, heads, pipes and bars always are.
    """
    if kind not in MECHANISMS:
        raise ValueError(f"{kind!r} is not a kind of door. The kinds are: {', '.join(MECHANISMS)}.")
    mechanism = MECHANISMS[kind]
    if secret is None:
        size = mechanism.usual if size is None else size
        if size not in mechanism.sizes:
            raise ValueError(f"The size of a {kind} door is from {mechanism.sizes[0]} to {mechanism.sizes[-1]}.")
        lock = mechanism.generate(stream(str(seed), kind), size)
    elif isinstance(mechanism, Generated):
        raise ValueError(f"A {kind} door takes a seed, and no secret.")
    else:
        answer = (secret,) if isinstance(secret, int) else tuple(secret)
        size = size or (len(answer) if isinstance(mechanism, Switches) else mechanism.usual)
        lock = Lock(kind, size, answer)
        if size not in mechanism.sizes or not mechanism.is_sound(lock):
            raise ValueError(f"{secret!r} cannot be the secret of a {kind} door of size {size}.")
    return DoorProp(Door(lock, (0, 0), "vault" if fuse else "passage", force, fuse), note)
