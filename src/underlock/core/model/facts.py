"""Records that are both stored in the world and shown to the player as they are."""

from typing import Literal

from msgspec.structs import astuple

from underlock.core.model.space import Direction
from underlock.core.model.stored import Stored

Phase = Literal["explore", "fight", "door", "choice", "won", "dead"]
DoorPurpose = Literal["passage", "stair", "vault", "exit"]
Clue = int | str | tuple[int, int]


class Attempt(Stored, frozen=True):
    option: int  # from 1
    clue: Clue


class Tally(Stored, frozen=True):
    """The score, by where it came from."""

    depth: int = 0
    monsters: int = 0
    rooms: int = 0
    doors: int = 0
    finds: int = 0
    gold: int = 0
    escape: int = 0

    @property
    def total(self) -> int:
        return sum(astuple(self))


class Floor(Stored, frozen=True):
    title: str
    colour: str
    width: int
    height: int
    last: int | None = None  # the number of the last floor, where there is one
    draught: Direction | None = None  # the side on which the way on lies
    omen: str = ""  # the boss that waits on the next floor, and its rule


class Status(Stored, frozen=True):
    """What effects have done to a monster."""

    stunned: bool = False  # it will lose its next move
    burn: int = 0  # damage that it takes before its next move, and then one less each time
    mark: int = 0  # extra damage from the next hit
    rage: int = 0  # extra harm in each of its blows
    rounds: int = 0  # fought so far
    has_hurt: bool = False
    spent: tuple[str, ...] = ()  # the once-only effects that have already fired
    last: int | None = None  # which of the hero's attacks it met last round
    # The first tuple has a 1 for each tumbler that is up. The others are the settings that will follow it.
    tumblers: tuple[tuple[int, ...], ...] = ()


UNTOUCHED = Status()
ChoiceKind = Literal["reward", "swap", "floor"]
