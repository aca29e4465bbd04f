"""What there is to reason with beside the board: how the floor is heard, its census, and a clue's sum written out."""

from collections.abc import Sequence

from underlock.core.knowledge.pencil import Reckoning
from underlock.core.model.view import CensusLine, View
from underlock.core.puzzle.clue import Clue, Heard, in_terms, remainder
from underlock.core.puzzle.grid import room_name
from underlock.core.puzzle.hearing import Hearing, turned
from underlock.core.space import Direction, Pos
from underlock.narration.floor import accounted_for, heard_total
from underlock.narration.threats import THREAT_INKS, THREAT_SHAPES
from underlock.ui.board.overlay import listeners
from underlock.ui.board.signs import token, weight_sign
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, flow, paragraph, row_width, spread, width
from underlock.ui.mouse import linked, room_target
from underlock.ui.panels.parts import FLAVOUR, GAP, VITAL, stack

_LARGEST_PATTERN = 5


def draw_census(canvas: Canvas, rect: Rect, view: View, reckoning: Reckoning) -> None:
    """As a panel of its own, in a window that has room for one."""
    hearing = view.floor.hears
    inner = canvas.box(rect, f"{view.floor.colour} dim", [("What lives here", "bold")])
    trick = paragraph(hearing.trick if hearing else "", "quiet", inner.w)
    canvas.rows(inner, stack(inner.h, [(census_rows(view, reckoning, inner.w), VITAL), GAP, (trick, FLAVOUR)]))


def hearing_rows(view: View, most: int, *, pictured: bool = False) -> list[Row]:
    hearing = view.floor.hears
    picture = pattern_rows(hearing, view.floor.draught) if hearing and pictured else []
    text = view.floor.hearing_text + (
        f" The wind is from the {view.floor.draught}." if hearing and hearing.turns else ""
    )
    if not picture:
        return paragraph(text, "tip", most)
    size = row_width(picture[0])
    words = paragraph(text, "tip", most - size - 1)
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


def census_rows(view: View, reckoning: Reckoning, most: int) -> list[Row]:
    return [
        linked(row, "ask", f"{line.threat} {line.name}")
        for line in view.census
        for row in _kind(view, reckoning, line, most)
    ]


def _kind(view: View, reckoning: Reckoning, line: CensusLine, most: int) -> list[Row]:
    """A kind, with a pip for each monster of it: filled once it has been found or pencilled."""
    if line.is_boss and not view.floor.hunts:
        return [spread([("BOSS ", "bad bold"), (line.name, "bold")], [], most)] if line.left else []
    placed, ink = reckoning.placed(line.threat), THREAT_INKS[line.threat]
    hidden = None if line.total is None else line.total - placed
    count: list[Span] = []
    if hidden is not None:
        pips = [(THREAT_SHAPES[line.threat] * placed, ink), ("○" * hidden + " ", "quiet")] if most > 44 else []
        words = f"{-hidden} too many" if hidden < 0 else f"{hidden} to find" if hidden else "all found"
        count = [*pips, (words, "bad bold" if hidden < 0 else "bold" if hidden else "quiet")]
    head = spread([token(line.threat), (f" {line.name}", "" if hidden != 0 else "quiet")], count, most)
    voice = (
        [(f"sounds like {line.voice}" + ("," if line.rule else ""), "note bold")] if line.voice != line.threat else []
    )
    habit = line.rule.text if line.rule else ""
    if line.rule and width(habit) + 3 + 15 * len(voice) > most and sum(bool(each.rule) for each in view.census) > 1:
        habit = line.rule.brief  # there are not rows enough to wrap them all
    return [head, *([("   ", ""), *row] for row in flow((*voice, (habit, "tip")), most - 3))]


def sum_rows(view: View, reckoning: Reckoning, clue: Clue, most: int) -> list[Row]:
    """What a clue heard, what is accounted for, and what is left for which rooms."""
    left, taken, total = reckoning.left[clue], accounted_for(view, reckoning, clue), heard_total(view, clue)
    heard = f"counts {total} {'head' if total == '1' else 'heads'}" if clue.counts else f"hears {total}"
    rows: list[Row] = [[(f" {clue.name} ", "bone bold listening"), (f" {heard}", "bold")]]
    if taken:
        made = sum(adds for _, _, adds in taken)
        parts = [(f"{room_name(at)} {token(threat)[0]}", THREAT_INKS[threat]) for at, threat, _ in taken]
        rows += _under((f"{'-' if made >= 0 else '+'} {abs(made)}", "bold"), [("for", "quiet"), *parts], most)
    if not left.totals:
        return [*rows, *_under(("!!", "bad bold"), [(reckoning.faults[clue.at], "bad")], most)]
    if not left.rooms:
        return [*rows, *_under(("=", "quiet"), [("all explained", "quiet")], most)]
    lead = f"= {left.words}", "good bold" if left.silent else "fire bold"
    return [*rows, *_under(lead, [("left for", "quiet"), (in_terms(left.rooms), "tip")], most)]


def _under(lead: Span, spans: Sequence[Span], most: int) -> list[Row]:
    first, *rest = flow((lead, *spans), most - 2)
    return [[("  ", ""), *row] for row in (first, *rest)]


def comparison_rows(view: View, reckoning: Reckoning, ours: Clue, theirs: Clue, most: int) -> list[Row]:
    """Two clues side by side: what is left of each, the rooms that they share, and those that each has alone."""
    first, second = reckoning.left[ours], reckoning.left[theirs]
    shared = {room.at for room in first.rooms} & {room.at for room in second.rooms}

    def part(label: str, ground: str, rooms: Sequence[Heard]) -> list[Row]:
        lines = paragraph(in_terms(rooms) or "nothing", "" if rooms else "quiet", most - 11)
        return [
            [(f" {label:<8} ", f"bone bold {ground}") if not n else (" " * 10, ""), (" ", ""), *row]
            for n, row in enumerate(lines)
        ]

    heads = [
        [
            (f" {clue.name} ", f"bone bold {ground}"),
            (f" {left.words}", "fire bold"),
            (" heads" * clue.counts + " left   ", ""),
        ]
        for clue, left, ground in ((ours, first, "listening"), (theirs, second, "listening2"))
    ]
    together = [*heads[0], *heads[1]]
    return [
        *([together] if row_width(together) <= most + 3 else heads),
        *part("both", "shared", [Heard(room.at) for room in first.rooms if room.at in shared]),
        *part(f"only {room_name(ours.at)}", "heard", [room for room in first.rooms if room.at not in shared]),
        *part(f"only {room_name(theirs.at)}", "pinned", [room for room in second.rooms if room.at not in shared]),
    ]


def listener_rows(view: View, reckoning: Reckoning, at: Pos, most: int) -> list[Row]:
    """For an unvisited room: each clue that hears it, with what that leaves for it and for which others."""
    others = {place: threat for place, threat in (reckoning.known | reckoning.marks).items() if place != at}
    lefts = [(clue, remainder(clue, view.floor.voices, others)) for clue in listeners(view, at)]
    rows: list[Row] = [[("Before this mark:", "quiet")]] if lefts and reckoning.marks.get(at) else []
    for clue, left in sorted(lefts, key=lambda pair: len(pair[1].rooms)):
        amount = (f"{'#' * clue.counts}{left.figure}", "fire bold") if left.totals else ("!!", "bad bold")
        spans = (f"{clue.name} has", ""), amount, ("for", "quiet"), (in_terms(left.rooms), "tip")
        rows += [
            linked([("  " * bool(n), ""), *row], *room_target(clue.at)) for n, row in enumerate(flow(spans, most - 2))
        ]
    return rows or paragraph(f"No room that you have entered hears {room_name(at)}.", "quiet", most)
