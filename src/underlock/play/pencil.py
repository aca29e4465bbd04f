"""The player's pencil.

A mark is the threats that it allows: one for a plain mark, more for a doubt, none for no mark.
"""

from msgspec.structs import replace

from underlock.core.model.view import FloorView
from underlock.core.space import Pos
from underlock.storage.snapshot import Notes

Mark = tuple[int, ...]
THREATS = (0, 1, 2, 3)


def threats_at(view: FloorView, at: Pos) -> Mark:
    """Those that the pencil can write in a room. On a floor that hunts that is a 4 too, except in a ward."""
    return THREATS if at in view.wards else view.floor.threats


def on_floor(notes: Notes, depth: int) -> Notes:
    """The notes without the marks of any other floor."""
    if notes.depth == depth:
        return notes
    return Notes(depth, hints=notes.hints, hinted_before=notes.every_hinted, taught=notes.taught, cleared=notes.cleared)


def mark_at(notes: Notes, at: Pos) -> Mark:
    marks = dict(notes.marks)
    return (marks[at],) if at in marks else dict(notes.doubts).get(at, ())


def marked(notes: Notes, at: Pos, mark: Mark) -> Notes:
    mark = tuple(sorted(set(mark)))
    if notes.supposed is not None and at not in dict(notes.supposed):
        notes = replace(notes, supposed=(*notes.supposed, (at, mark_at(notes, at))))
    marks = [pair for pair in notes.marks if pair[0] != at] + ([(at, mark[0])] if len(mark) == 1 else [])
    doubts = [pair for pair in notes.doubts if pair[0] != at] + ([(at, mark)] if len(mark) > 1 else [])
    return replace(notes, marks=tuple(marks), doubts=tuple(doubts))


def fitted(view: FloorView, notes: Notes, at: Pos, mark: Mark) -> Notes:
    """Mark a room with those of these threats that it could have. A doubt that allows them all is no mark."""
    threats = threats_at(view, at)
    kept = tuple([threat for threat in threats if threat in mark])
    return notes if mark and not kept else marked(notes, at, () if kept == threats else kept)


def struck(mark: Mark, threat: int, threats: Mark = THREATS) -> Mark:
    """The mark with a threat ruled out, or let in again if it was ruled out."""
    return tuple(sorted(set(mark or threats) ^ {threat}))


def dropped(notes: Notes) -> Notes:
    """The marks as they were before the player began to suppose."""
    earlier, notes = notes.supposed or (), replace(notes, supposed=None)
    for at, mark in earlier:
        notes = marked(notes, at, mark)
    return notes


def with_marks_of(notes: Notes, other: Notes) -> Notes:
    """Undo brings back marks, and never a count of hints."""
    return replace(notes, marks=other.marks, doubts=other.doubts, supposed=other.supposed)
