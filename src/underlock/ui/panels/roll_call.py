"""The roll call, before it is handed in and after."""

from collections.abc import Mapping

from underlock.core.knowledge.pencil import reckon
from underlock.core.model.view import View
from underlock.core.puzzle.grid import room_name
from underlock.core.space import Pos
from underlock.narration.threats import THREAT_INKS
from underlock.text import listed, plural
from underlock.ui.board.overlay import Overlay
from underlock.ui.board.signs import token
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, flow, paragraph
from underlock.ui.mouse import linked
from underlock.ui.panels.menu import menu_row
from underlock.ui.panels.parts import FLAVOUR, GAP, USEFUL, VITAL, Block, stack

ANSWERS = ("Call the roll", "Give it up")


def unnamed(view: View, marks: Mapping[Pos, int]) -> list[Pos]:
    """The rooms that a roll call would ask for, and that neither the board nor the pencil accounts for.

    Marks that use up a clue or the whole census have named the rooms that are left over as clear.
    """
    reckoning = reckon(view, marks)
    named = reckoning.known | reckoning.marks
    if all(line.total == reckoning.placed(line.threat) for line in view.census if view.floor.hunts or not line.is_boss):
        return []
    named |= {room.at: 0 for left in reckoning.left.values() if left.silent for room in left.rooms}
    return [at for y in range(view.floor.height) for x in range(view.floor.width) if (at := (x, y, 0)) not in named]


def draw_roll_call(canvas: Canvas, rect: Rect, view: View, overlay: Overlay, selected: int | None) -> None:
    marks = dict(overlay.marks)
    supposed = listed([room_name(at) for at in overlay.supposed if at in marks])
    inner = canvas.box(rect, "gold dim", [("Roll call", "gold bold")])
    visited, named = {room.at for room in view.rooms if room.visited}, dict(marks) | view.known
    rows: list[Row] = []
    for threat in (1, 2, 3):
        if rooms := sorted(room_name(at) for at, each in named.items() if each == threat and at not in visited):
            rows += flow((token(threat), (listed(rooms), THREAT_INKS[threat])), inner.w)
    blank = sorted(map(room_name, unnamed(view, marks)))
    warning = (
        f"{listed(blank) if len(blank) < 7 else plural(len(blank), 'room')} will be called clear, for want of a mark."
    )
    prize = (
        "If all is right, and you made no wrong ambush here, there is a relic in it." * view.stats.options.has_fights
    )
    blocks: list[Block] = [
        (paragraph("Hand in the pencil, with every room that you have not entered named.", "", inner.w), USEFUL),
        GAP,
        (rows, VITAL),
        GAP,
        (paragraph(warning if blank else "All the rest are clear.", "bad" if blank else "good", inner.w), VITAL),
        (paragraph(f"You are only supposing {supposed}." if supposed else "", "bad", inner.w), VITAL),
        GAP,
        (paragraph(prize if view.hero.level != view.floor.last else "", "quiet", inner.w), FLAVOUR),
    ]
    menu = [
        linked(menu_row("", label, "", inner.w, selected=n == selected), "pick", n) for n, label in enumerate(ANSWERS)
    ]
    canvas.rows(inner, stack(inner.h, blocks, menu))


def draw_called(canvas: Canvas, rect: Rect, view: View) -> None:
    """Beside the uncovered floor: how the call went."""
    truth, answers = view.shown, view.sheet.answers
    wrong = [(at, named) for at, named in answers if truth[at] != named]
    tone = "bad" if wrong else "good"
    inner = canvas.box(rect, f"{tone} dim", [("Roll call", f"{tone} bold")])
    verdict = "Perfect!" if not view.sheet.slips else "" if wrong else "But a wrong ambush has cost you the prize."

    def words(threat: int) -> str:
        return f"a {threat}" if threat else "clear"

    lines = [f"{room_name(at)} is {words(truth[at])}, and you said {words(named)}." for at, named in wrong]
    blocks: list[Block] = [
        (paragraph(f"{len(answers) - len(wrong)} of {len(answers)} right. {verdict}", f"{tone} bold", inner.w), VITAL),
        GAP,
        ([row for line in lines for row in paragraph(line, "", inner.w)], USEFUL),
    ]
    canvas.rows(
        inner, stack(inner.h, blocks, [linked(menu_row("", "Go on", "", inner.w, selected=True), "key", "enter")])
    )
