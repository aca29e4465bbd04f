"""The door: its mechanism, what is known of it, and the tries so far."""

from collections.abc import Sequence

from underlock.core.doors.mechanism import flipped
from underlock.core.view import DoorView, View
from underlock.narration import describe, doors
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, paragraph, width
from underlock.ui.panels.mechanisms import mechanism
from underlock.ui.panels.parts import FLAVOUR, GAP, PICTURE, USEFUL, VITAL, Block, picture_rows, stack


def draw_door(
    canvas: Canvas,
    rect: Rect,
    view: View,
    door: DoorView,
    pointed: int | None,
    spelled: tuple[int, ...],
    menu: Sequence[Row],
) -> None:
    tries = [(describe.tries_line(door), "quiet" if door.counted < door.par else "bad")]
    leads = [(doors.title(door).partition("door ")[2], "quiet")] * (door.purpose != "passage")
    inner = canvas.box(rect, f"{view.floor.colour} dim", [(doors.NAMES[door.kind], "violet bold")], tries, leads)
    picture = picture_rows(mechanism(door, pointed, spelled), inner.w)
    facts = [(doors.tell(door), "note"), (doors.stakes(door), "bad"), (describe.note_line(view, door), "violet")]
    known = [row for text, style in facts for row in paragraph(text, style, inner.w)]
    room = max(1, inner.h - len(picture) - len(known) - len(menu))
    blocks: list[Block] = [
        *[GAP] * (inner.h > 17),
        (picture, VITAL),
        GAP,
        (paragraph(view.room.text * (view.room.place == "lobby"), "quiet", inner.w), FLAVOUR),
        *[GAP] * (inner.h > 17),
        (paragraph(doors.examine(door.kind, door.size), "", inner.w), PICTURE),
        (known, VITAL),
        (_history(door, inner.w)[-room:], USEFUL),
    ]
    canvas.rows(inner, stack(inner.h, blocks, menu))


def _history(door: DoorView, most: int) -> list[Row]:
    """The tries, as many to a row as fit."""
    done = [tried.option for tried in door.tries]
    rows: list[list[Span]] = []
    used = most
    for count, tried in list(enumerate(door.tries, 1))[-30:] if door.kind != "levers" else ():
        what, clue = door.options[tried.option - 1], doors.clue(door.kind, tried.clue)
        if door.kind == "code":
            what, clue = "".join("OX"[mark] for mark in flipped(door.size, done[:count])), f"{tried.clue} right"
        elif door.kind == "deadbolt":
            what += ":"
        elif tried.clue == "no":
            clue = "no"
        size = width(what + clue) + 1
        if used + size > most:
            rows.append([])
            used = 0
        rows[-1] += [(what, "bold"), (f" {clue}  ", "note")]
        used += size + 2
    return list(rows)
