"""What there is to reason with beside the board: how the floor is heard, and its census."""

from collections.abc import Sequence

from underlock.core.knowledge.pencil import Reckoning
from underlock.core.model.view import CensusLine, View
from underlock.core.puzzle.hearing import Hearing, turned
from underlock.core.space import Direction
from underlock.narration.hunt import trick_here
from underlock.narration.threats import THREAT_INKS, THREAT_SHAPES
from underlock.ui.board.signs import token, weight_sign
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, flow, paragraph, row_width, spread, width
from underlock.ui.mouse import linked
from underlock.ui.panels.parts import FLAVOUR, GAP, VITAL, stack

_LARGEST_PATTERN = 5


def draw_census(canvas: Canvas, rect: Rect, view: View, reckoning: Reckoning) -> None:
    """As a panel of its own, in a window that has room for one."""
    inner = canvas.box(rect, f"{view.floor.colour} dim", [("What lives here", "bold")])
    kinds = census_rows(view, reckoning, inner.w)
    kinds = kinds if len(kinds) <= inner.h else census_rows(view, reckoning, inner.w, habits=False)
    trick = paragraph(trick_here(view), "quiet", inner.w)
    canvas.rows(inner, stack(inner.h, [(kinds, VITAL), GAP, (trick, FLAVOUR)]))


def hearing_rows(view: View, most: int, *, pictured: bool = False) -> list[Row]:
    hearing = view.floor.hears
    picture = pattern_rows(hearing, view.floor.draught) if hearing and pictured else []
    text = view.floor.hearing_text + (
        f" The wind is from the {view.floor.draught}." if hearing and hearing.turns else ""
    )
    return beside_pattern(picture, text, "tip", most)


def beside_pattern(picture: Sequence[Row], text: str, style: str, most: int) -> list[Row]:
    if not picture:
        return paragraph(text, style, most)
    size = row_width(picture[0])
    words = paragraph(text, style, most - size - 1)
    blank: Row = [(" " * size, "")]
    return [
        [*(picture[line] if line < len(picture) else blank), (" ", ""), *(words[line] if line < len(words) else ())]
        for line in range(max(len(picture), len(words)))
    ]


def pattern_rows(hearing: Hearing, draught: Direction | None = None) -> list[Row]:
    """A small picture of what a room hears. A pattern that reaches far is cut off."""
    reach = _LARGEST_PATTERN // 2
    weights = {(x, y): weight for x, y, weight in turned(hearing, draught) if max(abs(x), abs(y)) <= reach}
    columns, rows = ([spot[axis] for spot in (*weights, (0, 0))] for axis in (0, 1))

    def span(x: int, y: int) -> Span:
        if (x, y) in weights:
            return f"{weight_sign(weights[x, y]):>2} ", "bone bold heard"
        return (" @ ", "bone bold listening") if (x, y) == (0, 0) else ("   ", "")

    return [[span(x, y) for x in range(min(columns), max(columns) + 1)] for y in range(min(rows), max(rows) + 1)]


def census_rows(view: View, reckoning: Reckoning, most: int, *, habits: bool = True) -> list[Row]:
    return [
        linked(row, "ask", f"{line.threat} {line.name}")
        for line in view.census
        for row in _kind(view, reckoning, line, most)[: None if habits else 1]
    ]


def _kind(view: View, reckoning: Reckoning, line: CensusLine, most: int) -> list[Row]:
    """A kind, with a pip for each monster of it: filled once it has been found or pencilled."""
    if line.is_boss and not view.floor.hunts:
        return [spread([("BOSS ", "bad bold"), (line.name, "bold")], [], most)] if line.left else []
    placed, ink = reckoning.placed(line.threat), THREAT_INKS[line.threat]
    hidden = None if line.total is None else line.total - placed
    count: list[Span] = [(f"{placed} of ?", "bold")]
    if hidden is not None:
        pips = [(THREAT_SHAPES[line.threat] * placed, ink), ("○" * hidden + " ", "quiet")] if most > 44 else []
        words = f"{-hidden} too many" if hidden < 0 else f"{hidden} to find" if hidden else "all found"
        if line.is_boss and not hidden:
            words = "slain" if not line.left else "found" if placed else words
        count = [*pips, (words, "bad bold" if hidden < 0 else "bold" if hidden else "quiet")]
    style = f"{ink} bold" if line.is_boss and line.left else "" if hidden != 0 else "quiet"
    head = spread([token(line.threat), (f" {line.name}", style)], count, most)
    voice = (
        [(f"sounds like {line.voice}" + ("," if line.rule else ""), "note bold")] if line.voice != line.threat else []
    )
    habit = line.rule.text if line.rule else ""
    if line.rule and width(habit) + 3 + 15 * len(voice) > most and sum(bool(each.rule) for each in view.census) > 1:
        habit = line.rule.brief  # there are not rows enough to wrap them all
    return [head, *([("   ", ""), *row] for row in flow((*voice, (habit, "tip")), most - 3))]
