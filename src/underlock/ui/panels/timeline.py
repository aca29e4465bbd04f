"""A plan for a fight as a table, with a row for each round."""

from collections.abc import Sequence
from typing import NamedTuple

from underlock.core.knowledge.fight_plan import FightPlan
from underlock.core.model.view import FoeView, View
from underlock.narration.plans import Beat, beats, cost, verdict
from underlock.narration.words import reworded
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, clip, flow, paragraph, spread, width
from underlock.ui.keys import Bindings, action_of
from underlock.ui.mouse import linked
from underlock.ui.panels.parts import bar

_FIGURES = 23  # the cells of a row that are not its two names
_VERDICTS = {"slain": "good bold", "dead": "bad bold reverse", "fled": "note bold", "hidden": "note", "open": ""}


class _Columns(NamedTuple):
    mine: int
    theirs: int
    bars: int
    gap: str


def timeline_width(view: View, foe: FoeView) -> int:
    """The width at which no name is cut. It is the same for every plan, so the columns keep still."""
    return sum(_name_widths(view, foe)) + _FIGURES + 4


def _name_widths(view: View, foe: FoeView) -> tuple[int, int]:
    moves = [*foe.moves, *(move for phase in foe.phases for move in phase.pattern)]
    mine = [tool.name for tool in view.stats.attacks] + ["Tumbler 1" if foe.status.tumblers else "Your move"]
    return max(map(width, mine)), max(map(width, ["stopped", *(move.name for move in moves)]))


def _columns(view: View, foe: FoeView, most: int) -> _Columns:
    (mine, theirs), room = _name_widths(view, foe), most - _FIGURES
    theirs = min(theirs, max(7, room - mine, room // 3))
    mine = min(mine, room - theirs)
    spare = room - mine - theirs
    bars = min(12, (spare - 6) // 2) if spare >= 14 else 0
    return _Columns(mine, theirs, bars, " " * min(4, (spare - 2 * (bars + 1) * bool(bars)) // 2))


def draw_timeline(
    canvas: Canvas,
    rect: Rect,
    view: View,
    plan: FightPlan,
    onward: FightPlan,
    best: FightPlan | None,
    keys: Bindings,
) -> None:
    """`onward` is the plan with the selected choice added, which is shown faintly as the round to come."""
    assert view.foe
    inner = canvas.box(rect, "gold dim", [("Your plan", "gold bold")], [("not played yet", "quiet")])
    columns, lined_up = _columns(view, view.foe, inner.w), len(plan.rounds)
    said = verdict(view, plan) if lined_up else "Press the moves' keys to line them up. Nothing happens until Enter."
    foot = paragraph(said, _VERDICTS[plan.end] if lined_up else "tip", inner.w)
    kept = _best_rows(view, plan, best, keys, inner.w) if best else []
    room = inner.h - 2 - len(foot) - len(kept)
    played = beats(view, onward)
    rounds = [_round_rows(view, columns, n, beat, inner.w, faint=n > lined_up) for n, beat in enumerate(played, 1)]
    noted = [[rows[0], *_note_rows(beat, inner.w), *rows[1:]] for rows, beat in zip(rounds, played, strict=True)]
    # The effects are spelt out where there is room, beginning with the latest round.
    for index in reversed(range(len(rounds))):
        if sum(map(len, [*rounds[:index], *noted[index:]])) >= room:
            break
        rounds[index] = noted[index]
    folded = next(count for count in range(len(rounds) + 1) if sum(map(len, rounds[count:])) <= max(0, room))
    start = Beat("now", 0, view.foe.hp, "", False, 0, view.hero.hp, view.hero.oil or 0)
    if folded:
        last = played[folded - 1]
        start = start._replace(mine=f"after {folded}", foe_hp=last.foe_hp, hp=last.hp, oil=last.oil)
    body = [row for rows in rounds[folded:] for row in rows]
    rule: list[Row] = [[("─" * inner.w, "quiet dim")]] * (len(body) < room)
    rows = [_head(view, columns), _row(view, columns, "…" * bool(folded), start, "quiet"), *body, *rule, *foot]
    canvas.rows(inner, [*rows, *[()] * (inner.h - len(rows) - len(kept)), *kept])


def _head(view: View, columns: _Columns) -> Row:
    bars = " " * (columns.bars + 1) * bool(columns.bars)
    oil = "" if view.hero.oil is None else reworded("oil", view.stats.options)[:3]
    mine = f"   {'You do':{columns.mine}}{'Its HP':>7}{bars}  {columns.gap}"
    return [(f"{mine}{'It does':{columns.theirs}}{'Yours':>7}{bars}{columns.gap}{oil:>4}", "quiet")]


def _round_rows(view: View, columns: _Columns, number: int, beat: Beat, most: int, *, faint: bool) -> list[Row]:
    if faint:
        rows = [linked(_row(view, columns, "→", beat, "quiet"), "key", "right")]
    else:
        rows = [linked(_row(view, columns, str(number), beat), "round", number)]
    return [*rows, [(" its moves change ".center(most, "·"), "quiet" if faint else "violet")]] if beat.turns else rows


def _row(view: View, columns: _Columns, label: str, beat: Beat, style: str = "") -> Row:
    """`style` is for the whole row, in place of each cell's own."""
    assert view.foe

    def name(text: str, size: int, ink: str) -> Row:
        fitting = text if width(text) <= size else text.split()[-1]  # Missile reads better than half a word
        return spread([(clip(fitting, size), ink)], (), size)

    def health(change: int, left: int, most: int, fall: str, rise: str, ink: str) -> list[Span]:
        moved = f"{change:+}" if change else ""
        figures = [(moved.rjust(7 - len(f" {left:2}")), fall if change < 0 else rise), (f" {left:2}", "bold")]
        return [*figures, (" ", ""), *bar(left, most, columns.bars, ink)] if columns.bars else figures

    row = [
        (f"{label:>2} ", "quiet"),
        *name(beat.mine, columns.mine, "ice"),
        *health(beat.foe_change, beat.foe_hp, view.foe.max_hp, "good", "bad", "bad"),
        (f"  {columns.gap}", ""),
        *name(
            beat.theirs, columns.theirs, "bad" if beat.strikes and beat.change < 0 else "" if beat.strikes else "good"
        ),
        *health(beat.change, beat.hp, view.hero.max_hp, "bad", "good", "good"),
        ("" if view.hero.oil is None else f"{columns.gap}{beat.oil:4}", "fire"),
    ]
    return [(text, style) for text, _ in row] if style else row


def _note_rows(beat: Beat, most: int) -> list[Row]:
    return [[("     ", ""), *row] for row in paragraph(" ".join(beat.notes), "quiet", most - 5)]


def _best_rows(view: View, plan: FightPlan, best: FightPlan, keys: Bindings, most: int) -> Sequence[Row]:
    if best.commands == plan.commands:
        return [[("This is your best so far.", "gold")]]
    pressed = " ".join(keys.key(action_of(each)) or f"t{str(each).split()[-1]}" for each in best.commands)
    spans = (("Your best:", "gold"), (clip(pressed, most), "key"), (f"for {cost(view, best)}.", ""))
    return [linked(row, "key", keys.key("loot")) for row in flow(spans, most)]
