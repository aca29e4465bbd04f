"""Rows of a menu. The selection, and what cannot be chosen now, have a marker as well as a colour."""

from collections.abc import Sequence

from underlock.narration.choices import Choice, trade
from underlock.ui.cells import Row, spread, width, wrap
from underlock.ui.mouse import linked


def detail(choice: Choice) -> str:
    return trade(choice, " → ")


def menu_row(key: str, label: str, right: str, most: int, *, selected: bool = False, enabled: bool = True) -> Row:
    marker = (">" if selected else " ") + (" " if enabled else "×")
    lead = f"{marker}{key} " if key else marker
    if selected:
        return spread([(lead + label, "gold bold reverse")], [(right, "gold bold reverse")] if right else [], most)
    tone = "" if enabled else "quiet dim"
    return spread([(lead, tone or "key"), (label, tone)], [(right, tone or "quiet")] if right else [], most)


def offer_rows(key: str, choice: Choice, most: int) -> list[Row]:
    """A choice with its key, on one row if it fits and otherwise on more."""
    tone, right = "" if choice.legal else "quiet", detail(choice)
    left = [(f"{key if choice.legal else '×'} ", tone or "key"), (choice.label, tone or "bold")]
    terms = [(right, "bad" if "HP" in choice.cost else "note")]
    if width(key + choice.label + right) + 3 <= most:
        return [linked(spread(left, terms, most), "do", choice.command)]
    first, *rest = wrap(choice.label, most - 2) or [""]
    rows = [[left[0], (first, left[1][1])], *([(f"  {line}", left[1][1])] for line in rest)]
    return [linked(row, "do", choice.command) for row in (*rows, *([spread([("", "")], terms, most)] if right else []))]


def window(rows: Sequence[Row], selected: int, height: int) -> Sequence[Row]:
    """The rows around the selection, with a sign at an end that has more."""
    if len(rows) <= height:
        return rows
    first = max(0, min(selected - height // 2, len(rows) - height))
    shown = list(rows[first : first + height])
    if first:
        shown[0] = linked([("  ↑ more", "quiet")], "key", "pgup")
    if first + height < len(rows):
        shown[-1] = linked([("  ↓ more", "quiet")], "key", "pgdown")
    return shown
