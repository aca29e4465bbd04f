"""The hero's instruments: their keys on the edge of the scene, and one of them being aimed."""

from underlock.core.knowledge.pencil import Reckoning
from underlock.core.model.things import Instrument
from underlock.core.model.view import View
from underlock.core.puzzle.clue import Clue, in_terms
from underlock.core.space import Direction
from underlock.narration.words import reworded
from underlock.text import plural
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, clip, flow, paragraph, row_width
from underlock.ui.keys import LISTENING, Bindings
from underlock.ui.mouse import linked
from underlock.ui.panels.census import pattern_rows
from underlock.ui.panels.menu import menu_row
from underlock.ui.panels.parts import GAP, PICTURE, USEFUL, VITAL, Block, margin, picture_rows, stack

INK = "water"


def oil_words(view: View, oil: int) -> str:
    return reworded(f"{oil} oil" if oil else "no oil", view.stats.options)


def instrument_keys(view: View, keys: Bindings, most: int) -> Row:
    """Each with its key and its oil, by its whole name if there is room, and otherwise by the last word of it."""
    row: list[Span] = []
    for longest in (most, 11, 7, 4):
        row = []
        for action, each in zip(LISTENING, view.hero.instruments, strict=False):
            name = each.name if longest == most else clip(each.name.split()[-1], longest)
            can_pay = each.oil <= (view.hero.oil or 0) + view.stats.spare_oil
            spans = [(f"{keys.key(action)} ", "key"), (name, f"{INK} bold" if can_pay else "quiet")]
            row += [*linked([*spans, (f" {oil_words(view, each.oil)}", "quiet")], "open", action), ("  ", "")]
        if row_width(row[:-1]) <= most:
            break
    return row[:-1]


def instrument_pattern(instrument: Instrument) -> list[Row]:
    """One that hears the next room has none of its own."""
    return [] if instrument.hears_next_room else pattern_rows(instrument.hearing)


def draw_aiming(
    canvas: Canvas,
    rect: Rect,
    view: View,
    reckoning: Reckoning,
    instrument: Instrument,
    direction: Direction | None,
    clue: Clue,
    obstacle: str,
    warning: str,
) -> None:
    """`clue` is what it would hear, and `obstacle` is why it cannot be asked, if it cannot."""
    aside = [(f"aimed {direction}", "tip")] if direction else []
    inner = canvas.box(rect, f"{INK} dim", [(instrument.name, f"{INK} bold")], aside)
    unknown = [room for room in clue.rooms if room.at not in reckoning.known]
    marked = sum(room.at in reckoning.marks for room in unknown)
    spans: tuple[Span, ...] = (
        (f"It would {'count heads in' if clue.counts else 'hear'} {plural(len(clue.rooms), 'room')}.", ""),
        (
            f"{len(unknown) or 'None'} {'is' if len(unknown) < 2 else 'are'} still unknown{':' if unknown else '.'}",
            "bold",
        ),
        (f"{in_terms(unknown)}." if unknown else "", "tip"),
        (
            f"You have marked {marked if marked < len(unknown) else 'it' if marked == 1 else 'them all'}."
            if marked
            else "",
            "quiet",
        ),
    )
    blocks: list[Block] = [
        margin(inner.h),
        (picture_rows(instrument.picture, inner.w), PICTURE),
        GAP,
        (paragraph(instrument.text, "quiet", inner.w), USEFUL),
        GAP,
        (flow(spans, inner.w) if clue.rooms else [], VITAL),
        (paragraph(obstacle or warning, "bad", inner.w), VITAL),
    ]
    ask = menu_row("", "Listen", oil_words(view, instrument.oil), inner.w, selected=not obstacle, enabled=not obstacle)
    menu = [linked(ask, "key", "enter"), linked(menu_row("", "Put it away", "", inner.w), "key", "escape")]
    canvas.rows(inner, stack(inner.h, blocks, menu))
