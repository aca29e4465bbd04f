"""The door: its mechanism, what is known of it, and the tries so far."""

from collections.abc import Sequence

from underlock.core.model.view import DoorView, View
from underlock.narration import describe
from underlock.narration.doors import door_purpose, door_stakes, looks_of
from underlock.narration.doors.looks import Cursor
from underlock.narration.doors.puzzle_lock import WIDTH, PuzzleLockLooks
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, paragraph, width
from underlock.ui.mouse import Target
from underlock.ui.panels.parts import FLAVOUR, GAP, PICTURE, USEFUL, VITAL, Block, margin, picture_rows, stack


def _framed(canvas: Canvas, rect: Rect, view: View, door: DoorView) -> tuple[Rect, list[Row]]:
    """Draw the frame. Returns the space inside, and the rows that tell of the door's wear, stakes and note."""
    looks = looks_of(door.kind)
    tries = [(describe.tries_line(door), "quiet" if door.counted < door.par else "bad")]
    leads = [(door_purpose(door), "quiet")] if door_purpose(door) else []
    inner = canvas.box(rect, f"{view.floor.colour} dim", [(looks.name, "violet bold")], tries, leads)
    facts = [
        (looks.tell(door), "note"),
        (door_stakes(door, view.stats), "bad"),
        (describe.note_line(view, door), "violet"),
    ]
    return inner, [row for text, style in facts for row in paragraph(text, style, inner.w)]


def draw_puzzle_lock(
    canvas: Canvas, rect: Rect, view: View, door: DoorView, cursor: Cursor, pointing: bool, menu: Sequence[Row]
) -> None:
    """Draw a puzzle lock. When space is short, ornament is dropped first and then the explanation."""
    looks = looks_of(door.kind)
    assert isinstance(looks, PuzzleLockLooks)
    inner, known = _framed(canvas, rect, view, door)
    explanation, room = paragraph(looks.examine(door.size), "quiet", inner.w), inner.h - len(known) - len(menu)
    drawing = looks.drawing(door, cursor, pointing, room - len(explanation))
    indent = " " * ((inner.w - WIDTH) // 2), ""
    blocks: list[Block] = [
        margin(inner.h),
        ([[indent, *row] for row in drawing], VITAL),
        GAP,
        (explanation if len(drawing) + len(explanation) <= room else [], USEFUL),
        (known, VITAL),
        ([(), *paragraph(view.room.text, "quiet", inner.w)] if view.room.faces_door else [], FLAVOUR),
    ]
    canvas.rows(inner, stack(inner.h, blocks, menu))


def draw_door(
    canvas: Canvas, rect: Rect, view: View, door: DoorView, cursor: Cursor | None, menu: Sequence[Row]
) -> None:
    looks = looks_of(door.kind)
    inner, known = _framed(canvas, rect, view, door)
    picture = picture_rows(looks.picture(door, cursor), inner.w)
    canvas.targets += _part_targets(door, Rect(inner.x, inner.y + len(margin(inner.h)[0]), inner.w, len(picture)))
    room = max(1, inner.h - len(picture) - len(known) - len(menu))
    blocks: list[Block] = [
        margin(inner.h),
        (picture, VITAL),
        GAP,
        (paragraph(view.room.text if view.room.faces_door else "", "quiet", inner.w), FLAVOUR),
        margin(inner.h),
        (paragraph(looks.examine(door.size), "", inner.w), PICTURE),
        (known, VITAL),
        (_history(looks.history(door)[-30:], inner.w)[-room:], USEFUL),
    ]
    canvas.rows(inner, stack(inner.h, blocks, menu))


def _part_targets(door: DoorView, rect: Rect) -> list[tuple[Rect, Target]]:
    """Each part of a small door has the columns around the place where its picture points at it."""
    looks, columns = looks_of(door.kind), []
    for part in range(door.size):
        rows = ("".join(text for text, _ in row) for row in picture_rows(looks.picture(door, Cursor(part)), rect.w))
        columns.append(max(row.find("▲") for row in rows))
    pitch = min(7, columns[1] - columns[0])
    return [
        (rect._replace(x=rect.x + column - pitch // 2, w=pitch), Target("part", str(part)))
        for part, column in enumerate(columns)
    ]


def _history(tries: list[tuple[str, str]], most: int) -> list[Row]:
    """As many to a row as fit."""
    rows: list[list[Span]] = []
    used = most
    for what, clue in tries:
        size = width(what + clue) + 1
        if used + size > most:
            rows.append([])
            used = 0
        rows[-1] += [(what, "bold"), (f" {clue}  ", "note")]
        used += size + 2
    return list(rows)
