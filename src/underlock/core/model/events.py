"""What happened, as facts. Narration turns them into sentences; each tag is the JSON `type`."""

from typing import Literal

from msgspec import Struct

from underlock.core.model.facts import Reply
from underlock.core.model.things import FoeKind, Item
from underlock.core.space import Direction, Pos

Resource = Literal["hp", "max_hp", "oil", "gold", "points"]
Reason = Literal[
    "unknown", "over", "in_fight", "at_door", "no_way", "no_foe", "no_door", "no_shop", "no_such",
    "no_loot", "no_interaction", "no_exit", "used", "needs", "no_oil", "no_gold", "too_weak",
    "no_potion", "unhurt", "pack_full", "cornered", "not_allowed", "cooling", "choosing", "visited", "held",
    "too_strong", "shortcut", "no_instrument", "aim", "nothing_new", "boss",
]  # fmt: skip


class Event(Struct, frozen=True):
    """The base of every event."""


class Refused(Event, frozen=True, tag="refused"):
    reason: Reason
    detail: str = ""


class Arrived(Event, frozen=True, tag="arrived"):
    level: int
    title: str
    intro: str


class Entered(Event, frozen=True, tag="entered"):
    at: Pos
    name: str
    direction: Direction
    first: bool


class Met(Event, frozen=True, tag="met"):
    foe: str
    quip: str
    off_guard: bool


class Attacked(Event, frozen=True, tag="attacked"):
    foe: str
    weapon: str  # the attack's command word, or its name if it has no such word
    damage: int
    guarded: bool
    off_guard: bool
    name: str = ""  # what the game calls it


class Interrupted(Event, frozen=True, tag="interrupted"):
    foe: str
    move: str
    delayed: bool = False  # it is put off for a round, and not lost


class Struck(Event, frozen=True, tag="struck"):
    foe: str
    kind: FoeKind
    move: str
    damage: int
    healed: int
    snuffed: int
    blocked: bool = False  # it would have hurt, but effects took all of the harm away


class Pricked(Event, frozen=True, tag="pricked"):
    foe: str
    damage: int


class Fired(Event, frozen=True, tag="fired"):
    source: str
    action: str
    amount: int
    text: str


class Slew(Event, frozen=True, tag="slew"):
    foe: str


class Fled(Event, frozen=True, tag="fled"):
    foe: str


class Drank(Event, frozen=True, tag="drank"):
    healed: int
    emboldened: bool


class Took(Event, frozen=True, tag="took"):
    item: Item


class Left(Event, frozen=True, tag="left"):
    item: Item


class Dropped(Event, frozen=True, tag="dropped"):
    item: Item


class Bought(Event, frozen=True, tag="bought"):
    item: Item
    price: int


class Sold(Event, frozen=True, tag="sold"):
    item: Item
    price: int


class Used(Event, frozen=True, tag="used"):
    action: Literal["loot", "interact"]
    text: str


class Gained(Event, frozen=True, tag="gained"):
    resource: Resource
    amount: int


class Paid(Event, frozen=True, tag="paid"):
    resource: Resource
    amount: int


class Charted(Event, frozen=True, tag="charted"):
    rooms: int


class Hinted(Event, frozen=True, tag="hinted"):
    kind: str
    size: int
    hint: tuple[int, ...]


class Faced(Event, frozen=True, tag="faced"):
    kind: str
    size: int
    first: bool


class Tried(Event, frozen=True, tag="tried"):
    kind: str
    size: int
    option: int
    clue: Reply | None
    label: str = ""  # the option, as the door listed it


class Opened(Event, frozen=True, tag="opened"):
    kind: str
    forced: bool
    within_par: bool
    more: int = 0  # locks still to open in this door


class Spoiled(Event, frozen=True, tag="spoiled"): ...


class SteppedBack(Event, frozen=True, tag="stepped_back"): ...


class Poured(Event, frozen=True, tag="poured"):
    oil: int


class Darkened(Event, frozen=True, tag="darkened"): ...


class Stumbled(Event, frozen=True, tag="stumbled"):
    damage: int


class Revived(Event, frozen=True, tag="revived"):
    item: Item
    hp: int


class Ambushed(Event, frozen=True, tag="ambushed"):
    named: int
    threat: int  # the threat that was really in the room, or 0 if it had no monster
    oil: int  # lost by being wrong
    guessed: bool = False  # it was right, but had no proof, under a sentence that counts that as wrong


class Captured(Event, frozen=True, tag="captured"):
    foe: str
    threat: int


class Listened(Event, frozen=True, tag="listened"):
    """A clue that is not a room's own noise."""

    source: str
    rooms: tuple[Pos, ...]
    total: int
    counts: bool
    instrument: bool  # or else an effect gave it
    weights: tuple[int, ...] = ()  # of the rooms, unless each is 1


class Proved(Event, frozen=True, tag="proved"):
    """The room just entered had been proved. It is reported only to a hero who has an effect that waits for it."""

    at: Pos
    together: bool  # one clue at a time was not enough


class Weakened(Event, frozen=True, tag="weakened"):
    """A boss has been named."""

    foe: str
    guards: int  # how many had been dealt with
    moves: tuple[str, ...]  # those that it has lost


class Slipped(Event, frozen=True, tag="slipped"):
    """In a game with no fights, a monster was not rightly named. It is shown, and the hero stays outside."""

    at: Pos
    named: int
    threat: int


class Called(Event, frozen=True, tag="called"):
    right: int
    of: int
    perfect: bool  # all were right, on a floor with no slip


class Hunted(Event, frozen=True, tag="hunted"):
    begun: bool  # the Turnkey has come in, or else he has been driven off


class Caught(Event, frozen=True, tag="caught"):
    damage: int


class Chose(Event, frozen=True, tag="chose"):
    kind: str
    name: str


class Turned(Event, frozen=True, tag="turned"):
    foe: str
    says: str


class Tumbled(Event, frozen=True, tag="tumbled"):
    option: int
    up: int
    of: int


class Advised(Event, frozen=True, tag="advised"):
    text: str  # every step of the reasoning, down to the option to try next


class Died(Event, frozen=True, tag="died"):
    foe: str  # empty if the hero was killed by their own tool or relic
    move: str


class Won(Event, frozen=True, tag="won"):
    text: str
    score: int


AnyEvent = (
    Refused | Arrived | Entered | Met | Attacked | Interrupted | Struck | Pricked | Slew | Fled | Drank
    | Took | Left | Dropped | Bought | Sold | Used | Gained | Paid | Charted | Hinted | Faced | Tried
    | Opened | Spoiled | SteppedBack | Poured | Darkened | Stumbled | Revived | Died | Won | Fired
    | Ambushed | Hunted | Caught | Chose | Turned | Tumbled | Advised | Captured | Slipped | Called
    | Listened | Proved | Weakened
)  # fmt: skip
Events = tuple[AnyEvent, ...]
