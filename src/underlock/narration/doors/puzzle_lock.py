"""What the looks of the four puzzle locks share. They fill the panel, and no single key ever makes a try."""

from abc import abstractmethod
from collections.abc import Sequence

from underlock.core.model.things import Picture
from underlock.core.model.view import DoorView
from underlock.narration.doors.looks import Cursor, Looks, Pressed

Spans = Sequence[tuple[str, str]]  # one row: pieces of text, each with its style
WIDTH = 36
POINTED, HELD = "gold bold reverse", "fire bold reverse"


class PuzzleLockLooks(Looks):
    listed = numbered = False
    has_key = False  # a try is set up in the mechanism, and then made from a row of its own

    @abstractmethod
    def drawing(self, door: DoorView, cursor: Cursor, pointing: bool, height: int) -> list[Spans]:
        """Rows of at most `WIDTH` cells. It needs up to 9 of them, and adds ornament if the height allows."""

    @abstractmethod
    def keys(self, door: DoorView, cursor: Cursor) -> list[tuple[str, str]]:
        """What the arrows and Enter do in the mechanism now, for the footer."""

    def ready(self, door: DoorView, cursor: Cursor) -> int | None:
        """The option that has been set up, if one has."""
        return None

    def picture(self, door: DoorView, cursor: Cursor | None) -> Picture:
        rows = self.drawing(door, cursor or Cursor(), cursor is not None, 0)
        return Picture(tuple("".join(text for text, _ in row) for row in rows), "iron")

    def history(self, door: DoorView) -> list[tuple[str, str]]:
        return []  # the mechanism shows all that the tries have done

    def digit(self, door: DoorView, cursor: Cursor, digit: int) -> Pressed:
        return cursor, None


def words_of(text: str, *ignored: str) -> list[str]:
    return [word for word in text.lower().replace(",", " ").split() if word not in ignored]


def as_part(spans: Spans, part: int) -> Spans:
    """The same spans, marked so that a click on them is a click on this part."""
    return [(text, f"{style} @part:{part}") for text, style in spans]
