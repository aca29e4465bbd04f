"""What the looks of every kind of door provide. The defaults suit a row of parts, each of which is one option."""

from abc import ABC, abstractmethod

from msgspec import Struct
from msgspec.structs import replace

from underlock.core.doors import MECHANISMS
from underlock.core.doors.advice import advice_at
from underlock.core.model.facts import Reply
from underlock.core.model.things import Picture
from underlock.core.model.view import DoorView


class Cursor(Struct, frozen=True):
    """What the player is pointing at, and has picked so far towards one try."""

    pointed: int = 0
    picked: tuple[int, ...] = ()
    typed: str = ""  # digits so far, where a number can have two
    above: int = 0  # rows above the parts, where there is more to point at
    marks: tuple[int, ...] = ()  # the player's own notes, which no try depends on


# The cursor after a key, and the option to try if the key makes a try.
Pressed = tuple[Cursor, int | None]


class Looks(ABC):
    kind: str  # of its mechanism
    name: str
    success: str
    listed = True  # its options are few enough to list, and a digit tries one
    numbered = True  # in plain mode, a bare number tries that option

    @abstractmethod
    def examine(self, size: int) -> str: ...

    @abstractmethod
    def clue(self, answer: Reply) -> str:
        """Short enough for a list of tries."""

    @abstractmethod
    def hint(self, size: int, known: tuple[int, ...]) -> str:
        """What its note says."""

    @abstractmethod
    def picture(self, door: DoorView, cursor: Cursor | None) -> Picture:
        """The mechanism as the tries have left it. There is no cursor while the selection is elsewhere."""

    def action(self, option: str) -> str:
        return MECHANISMS[self.kind].action(option)

    def advice(self, door: DoorView) -> list[str]:
        """Sentences for the hint key, to be shown one at a time. The last gives the option to try."""
        return advice_at(door)

    def tell(self, door: DoorView) -> str:
        """How its wear gives it away."""
        return ""

    def state(self, door: DoorView) -> list[str]:
        """What the picture shows, in sentences for plain mode."""
        return []

    def history(self, door: DoorView) -> list[tuple[str, str]]:
        """Each try and its clue, in brief."""
        return [(door.options[tried.option - 1], self.clue(tried.clue)) for tried in door.tries]

    def how_to_type(self, door: DoorView) -> str:
        """For plain mode, in place of options that are not listed."""
        return ""

    def read(self, door: DoorView, text: str) -> int | None:
        """The option that a player means by some words in plain mode."""
        label = " ".join(text.replace(",", " ").split())
        return door.options.index(label) + 1 if label in door.options else None

    def label(self, door: DoorView, cursor: Cursor) -> str:
        """What Enter would do."""
        return self.action(door.options[cursor.pointed]).capitalize()

    def settle(self, door: DoorView, cursor: Cursor) -> Cursor:
        """Where the cursor goes when the door is first seen, and after each try."""
        return cursor

    def move(self, door: DoorView, cursor: Cursor, across: int, down: int) -> Cursor | None:
        """The cursor after an arrow, or None if that leads off the top or the bottom of the mechanism."""
        return None if down else Cursor((cursor.pointed + across) % door.size)

    def press(self, door: DoorView, cursor: Cursor) -> Pressed:
        return cursor, cursor.pointed + 1

    def digit(self, door: DoorView, cursor: Cursor, digit: int) -> Pressed:
        # A number that is no option is tried too, so that the player is told so.
        return (Cursor(digit - 1) if 0 < digit <= door.size else cursor), digit

    def letter(self, door: DoorView, cursor: Cursor, key: str) -> Cursor | None:
        """The cursor after a letter, or None if the letter means nothing to this lock. It never makes a try."""
        return None

    def click(self, door: DoorView, cursor: Cursor, part: int, *, backwards: bool = False) -> Pressed:
        """A click on a part. `backwards` is the right button."""
        return (cursor, None) if backwards else self.digit(door, replace(cursor, typed=""), part + 1)

    def undo(self, door: DoorView, cursor: Cursor) -> Cursor:
        """Take back the last thing picked."""
        return replace(cursor, picked=cursor.picked[:-1])


def pointer(count: int, pitch: int, cursor: Cursor | None) -> str:
    return "".join(("▲" if cursor and index == cursor.pointed else "").center(pitch) for index in range(count))


def framed(rows: list[str], below: str) -> tuple[str, ...]:
    size = len(rows[0])
    return f"╔{'═' * size}╗", *(f"║{row}║" for row in rows), f"╚{'═' * size}╝", f" {below}"
