"""The roll call, before it is handed in and after."""

from underlock.core.knowledge.pencil import Reckoning
from underlock.core.model.view import View
from underlock.core.puzzle.grid import room_name
from underlock.core.space import Pos
from underlock.narration.hunt import quarry
from underlock.narration.threats import THREAT_INKS
from underlock.text import listed, plural
from underlock.ui.board.overlay import Overlay, reckoned
from underlock.ui.board.signs import missed_guesses, token
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, flow, paragraph
from underlock.ui.mouse import linked
from underlock.ui.panels.menu import menu_row
from underlock.ui.panels.parts import FLAVOUR, GAP, USEFUL, VITAL, Block, stack

ANSWERS = ("Call the roll", "Leave it for now")


def unnamed(view: View, reckoning: Reckoning) -> list[Pos]:
    """The rooms that a roll call would ask for, and that neither the board nor the pencil accounts for.

    Marks that use up a clue or the whole census have named the rooms that are left over as clear.
    """
    named = reckoning.known | reckoning.marks
    if all(line.total == reckoning.placed(line.threat) for line in view.census if view.floor.hunts or not line.is_boss):
        return []
    named |= {room.at: 0 for left in reckoning.left.values() if left.silent for room in left.rooms}
    return [at for y in range(view.floor.height) for x in range(view.floor.width) if (at := (x, y, 0)) not in named]


def roll_warning(view: View, overlay: Overlay) -> str:
    """Why the pencil is not ready to be handed in, if it is not."""
    reckoning = reckoned(view, overlay)
    blank = sorted(map(room_name, unnamed(view, reckoning)))
    rooms = listed(blank) if len(blank) < 7 else plural(len(blank), "room")
    supposed = listed([room_name(at) for at in overlay.supposed if at in reckoning.marks])
    warnings = [
        f"{rooms} will be called clear, for want of a mark." if blank else "",
        f"You are only supposing {supposed}." if supposed else "",
        next(iter(reckoning.faults.values()), ""),
    ]
    return " ".join(filter(None, warnings))


def _stakes(view: View) -> tuple[str, str]:
    """What a perfect call would earn, or why there can be none, with the style to say it in."""
    if not view.stats.options.has_fights:
        return "", ""
    if view.sheet.slips:
        rooms = listed(sorted({room_name(at) for at in view.sheet.slips}))
        return f"A wrong ambush at {rooms} has spoiled it: it can earn nothing now.", "bad"
    prize = "half of your lost HP back, and a choice of rare relics"
    if view.hero.level == view.floor.last:
        prize = "a full healing before the boss" if quarry(view) else "only points"
    proof = " Each name must be one that you can prove." * view.stats.options.guesses_miss
    return f"If all is right, it earns {prize}.{proof}", "gold"


def draw_roll_call(canvas: Canvas, rect: Rect, view: View, overlay: Overlay, selected: int | None) -> None:
    inner = canvas.box(rect, "gold dim", [("Roll call", "gold bold")])
    visited, named = {room.at for room in view.rooms if room.visited}, dict(overlay.marks) | view.known
    rows: list[Row] = []
    for threat in range(1, len(view.floor.voices)):
        if rooms := sorted(room_name(at) for at, each in named.items() if each == threat and at not in visited):
            rows += flow((token(threat), (listed(rooms), THREAT_INKS[threat])), inner.w)
    warning = roll_warning(view, overlay)
    blocks: list[Block] = [
        (paragraph("Your marks are your answers for every room that you have not entered.", "", inner.w), FLAVOUR),
        GAP,
        (rows, VITAL),
        GAP,
        (paragraph(warning or "All the rest are clear.", "bad" if warning else "good", inner.w), VITAL),
        GAP,
        (paragraph(*_stakes(view), inner.w), VITAL),
    ]
    menu = [
        linked(menu_row("", label, "", inner.w, selected=n == selected), "pick", n) for n, label in enumerate(ANSWERS)
    ]
    canvas.rows(inner, stack(inner.h, blocks, menu))


def draw_called(canvas: Canvas, rect: Rect, view: View) -> None:
    """Beside the uncovered floor: how the call went."""
    truth, answers = view.shown, view.sheet.answers
    wrong = [(at, named) for at, named in answers if truth[at] != named]
    guesses = missed_guesses(view)
    tone = "bad" if wrong or guesses else "good"
    inner = canvas.box(rect, f"{tone} dim", [("Roll call", f"{tone} bold")])
    verdict = (
        "Perfect!" if not view.sheet.slips else "" if wrong or guesses else "But a wrong ambush has cost you the prize."
    )

    def words(threat: int) -> str:
        return f"a {threat}" if threat else "clear"

    lines = [f"{room_name(at)} is {words(truth[at])}, and you said {words(named)}." for at, named in wrong]
    lines += [f"{room_name(at)} was right, but a guess, so it counts as wrong." for at in guesses]
    blocks: list[Block] = [
        (
            paragraph(
                f"{len(answers) - len(wrong) - len(guesses)} of {len(answers)} right. {verdict}",
                f"{tone} bold",
                inner.w,
            ),
            VITAL,
        ),
        GAP,
        ([row for line in lines for row in paragraph(line, "", inner.w)], USEFUL),
    ]
    canvas.rows(
        inner, stack(inner.h, blocks, [linked(menu_row("", "Go on", "", inner.w, selected=True), "key", "enter")])
    )
