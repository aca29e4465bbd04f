"""What a screen lays over the board: the player's marks, what is being pointed at, and the frame of an animation."""

from typing import NamedTuple

from underlock.core.knowledge.pencil import Reckoning, reckon
from underlock.core.model.view import View
from underlock.core.puzzle.clue import Clue
from underlock.core.space import Pos
from underlock.ui.cells import Span
from underlock.ui.per_view import per_view


class Overlay(NamedTuple):
    marks: tuple[tuple[Pos, int], ...] = ()
    doubts: tuple[tuple[Pos, tuple[int, ...]], ...] = ()
    supposed: tuple[Pos, ...] = ()  # the marks that are only suppositions
    cursor: Pos | None = None
    # The clues whose rooms are lit. None is that of the room at the cursor, or of the hero's room.
    clues: tuple[Clue, ...] | None = None
    lit: tuple[Pos, ...] = ()  # rooms picked out for some other reason
    answer: tuple[Span, ...] = ()  # about what the mouse is over, above the log
    caption: str = ""  # a lesson's words, under the board
    hidden: frozenset[str] = frozenset()  # what a lesson has yet to introduce
    stamps: tuple[tuple[Pos, Span], ...] = ()  # words shown over rooms for a moment
    veiled: tuple[Pos, ...] = ()  # rooms that are drawn as unknown for a moment more
    dark: int = 0  # unless it is 0, rooms this far from the hero are not drawn yet


@per_view
def reckoning_for(view: View, marks: tuple[tuple[Pos, int], ...]) -> Reckoning:
    """The pencil, the board and each panel share one reckoning."""
    return reckon(view, dict(marks)) if view.floor.hears else Reckoning({}, {}, {}, {})


def reckoned(view: View, overlay: Overlay) -> Reckoning:
    return reckoning_for(view, overlay.marks)


def is_live(reckoning: Reckoning, clue: Clue) -> bool:
    """Whether a clue has more to tell. A loud room has not, once its noise allows anything that is left."""
    left = reckoning.left[clue]
    return not left.totals or (
        bool(left.rooms) and not (left.low < left.high and len(left.totals) > left.high - left.low)
    )


def clues_at(view: View, at: Pos) -> tuple[Clue, ...]:
    """The clues that were had in a room. Its noise is the first."""
    return next((room.clues for room in view.rooms if room.at == at), ())


def listeners(view: View, at: Pos) -> tuple[Clue, ...]:
    """The clues that hear a room."""
    return tuple([clue for clue in view.clues if any(room.at == at for room in clue.rooms)])


def focus_of(view: View, overlay: Overlay) -> tuple[Clue, ...]:
    return clues_at(view, overlay.cursor or view.at)[:1] if overlay.clues is None else overlay.clues
