"""What content is made of: items, monsters and kinds of room.

These records are written into saves without their defaults, so a default is part of the save format.
"""

from typing import Literal

from msgspec import Struct

ItemKind = Literal["potion", "gold", "armor", "treasure", "relic", "flask", "oil"]
FoeKind = Literal["physical", "magical"]

# Where a kind of room belongs. The rules respond to five: a `start` holds the shop, entering a `finish`
# passes the level, a `stair` waits for `down`, an `exit` waits for `exit`, and entering `outside` wins.
# In a `lobby` the hero faces the next door at once, and cannot step back.
Place = Literal[
    "anywhere", "start", "finish", "stair", "exit", "outside", "lobby",
    "guarded", "loft", "cellar", "note", "vault", "lair", "hall",
]  # fmt: skip


class Picture(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    rows: tuple[str, ...] = ()
    ink: str = "stone"
    accents: tuple[tuple[str, str], ...] = ()  # an ink, and the characters drawn in it


class Perks(Struct, frozen=True, omit_defaults=True):
    """The ways in which a relic can bend a rule. Zero leaves the rule alone."""

    sword: int = 0  # more damage, before the level multiplies it
    missile: int = 0
    fireball: int = 0
    thunderclap: int = 0
    cheap_missile: int = 0  # less oil
    cheap_fireball: int = 0
    cheap_thunderclap: int = 0
    pierce: int = 0  # the sword passes a guard
    slayer: int = 0  # monsters of at least this threat are met off guard
    thorns: int = 0  # damage, times the level, to a physical monster that lands a blow
    ward: int = 0  # per cent off magical blows
    slip: int = 0  # running costs no blow
    revive: int = 0  # hit points to rise with after a killing blow, which breaks the relic
    kill_hp: int = 0
    kill_oil: int = 0
    potion: int = 0  # more healing
    retrace: int = 0  # a step into a visited room burns no oil
    night: int = 0  # the dark costs no hit points
    carry: int = 0  # more oil is kept on the stair
    listen: int = 0  # the threat of each adjoining room is heard apart
    survey: int = 0  # the floor's rooms and walls are known
    tries: int = 0  # so many tries at each door burn no oil and count for nothing
    force: int = 0  # per cent off forcing a door
    discount: int = 0  # per cent off in the shop


class Item(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    name: str
    kind: ItemKind
    value: int
    text: str = ""
    perks: Perks | None = None
    held: bool = False  # it has been in the pack before

    @property
    def needs_slot(self) -> bool:
        return self.kind not in ("gold", "oil")


class Move(Struct, frozen=True, omit_defaults=True):
    """One beat of a monster's pattern."""

    name: str
    low: int
    high: int
    guards: bool = False  # blunts the sword
    fragile: bool = False  # the sword breaks it
    readies: bool = False  # cancelling it cancels the next move too
    heals: int = 0  # per cent of the damage, to the monster
    snuffs: int = 0  # oil put out


class Monster(Struct, frozen=True, omit_defaults=True):
    name: str
    quip: str
    hp: int  # at level 1
    kind: FoeKind
    pattern: tuple[Move, ...] = ()
    threat: int = 1
    text: str = ""
    picture: Picture = Picture()


class Goods(Struct, frozen=True, omit_defaults=True):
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


class Offer(Struct, frozen=True, omit_defaults=True):
    """What `loot` or `interact` does in a kind of room, once."""

    label: str
    says: str = ""
    gives: Goods = Goods()
    costs: Goods = Goods()
    needs: str = ""  # the name of a thing
    hints: str = ""  # the answer without that thing
    after: str = ""  # the room's text while only this offer is taken
    stated: bool = False  # what it gives is shown beforehand


class RoomKind(Struct, frozen=True, omit_defaults=True):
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
