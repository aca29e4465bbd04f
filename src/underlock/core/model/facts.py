"""Records that are both stored in the world and shown to the player as they are."""

from typing import Literal

from msgspec.structs import astuple

from underlock.core.puzzle.clue import PLAIN_VOICES, Voices
from underlock.core.puzzle.hearing import Hearing
from underlock.core.space import Direction, Pos
from underlock.core.stored import Stored

Phase = Literal["explore", "fight", "door", "choice", "won", "dead"]
DoorPurpose = Literal["passage", "stair", "vault", "exit"]
Reply = int | str | tuple[int, int]


class Attempt(Stored, frozen=True):
    option: int  # from 1
    clue: Reply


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
    hears: Hearing | None = None  # None where there is no noise
    voices: Voices = PLAIN_VOICES  # by threat
    tiles: tuple[Pos, ...] = ()  # the hearing's special rooms
    grade: int = 0  # 0 for a floor that was not made to one
    catches: int = 0  # a monster of up to this threat is caught, with no fight, if it is rightly named
    pays: bool = False  # it is a grade harder than its depth, so opening its wards within par earns a card
    first_round: int = 0  # the most of a monster's health, in per cent, that a first round can take. 0 is no limit.
    marks_silences: bool = True  # the map writes in the rooms that a silence hears
    next_boss: int | None = None  # into `Ruleset.monsters`, if the next floor's boss is hunted
    learns: bool = False  # each monster opens a move later than the last of its kind, and none is stopped twice running

    @property
    def hunts(self) -> bool:
        """Whether it has, or had, a boss that could be in any room."""
        return len(self.voices) > len(PLAIN_VOICES)

    @property
    def threats(self) -> tuple[int, ...]:
        """All that a room here could be, from 0 for clear."""
        return tuple(range(len(self.voices)))

    @property
    def hearing(self) -> str | None:
        return self.hears.name if self.hears else None

    @property
    def hearing_text(self) -> str:
        return self.hears.text if self.hears else ""


class Sheet(Stored, frozen=True):
    """How the player has done at naming this floor's rooms."""

    slips: tuple[Pos, ...] = ()  # where a wrong name was given, once for each time
    guesses: tuple[Pos, ...] = ()  # rooms that were rightly named, but could not be proved. Hidden until the end.
    answers: tuple[tuple[Pos, int], ...] = ()  # given in the roll call
    called: bool = False

    def miscalled(self, at: Pos, threat: int) -> bool:
        """Whether the roll has been called, with another threat named for this room."""
        return self.called and dict(self.answers).get(at, threat) != threat


BLANK_SHEET = Sheet()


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
    wary: bool = False  # its last move was cancelled or put off, so its next cannot be


UNTOUCHED = Status()
ChoiceKind = Literal["reward", "swap", "floor", "roll call"]
