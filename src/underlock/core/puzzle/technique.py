"""The kinds of step that proofs are made of.

A step's kind follows from its rule and its clues, whatever the hearing.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from underlock.core.puzzle.explain import Explainer
from underlock.core.puzzle.grid import bit, cells_in, values_at
from underlock.core.puzzle.solver import Step
from underlock.core.puzzle.sums import Sum

# From the easiest to the hardest. Journals store these names.
Technique = Literal[
    "silence", "last room", "too loud", "exact change", "odd or even", "habit", "last of its kind",
    "difference", "heads and totals", "what if", "stocktaking", "three clues",
]  # fmt: skip
TECHNIQUES: tuple[Technique, ...] = get_args(Technique)


def hardest(techniques: Iterable[Technique]) -> Technique | None:
    return max(techniques, key=TECHNIQUES.index, default=None)


def technique_of(explainer: Explainer, step: Step, before: int, after: int, cells: Sequence[int]) -> Technique:
    """How a step takes these cells, which it treats alike, from one board to the other."""
    gone = values_at(before & ~after, cells[0])
    if step.rule in ("habit", "partner", "shunned"):
        return "habit"
    if step.rule in ("all found", "no room", "needed"):
        return "last of its kind"
    if step.rule == "counted":
        return "stocktaking"
    if len(step.sums) == 1:
        return _with_one_clue(step.sums[0], before, explainer.shape.open(before), cells[0], gone)
    if len(step.sums) > 2:
        return "three clues"
    if step.sums[0].adds != step.sums[1].adds:
        return "heads and totals"
    return "difference" if explainer.combinations(step.sums, before, cells, gone) else "what if"


def _with_one_clue(clue: Sum, board: int, unsettled: int, cell: int, gone: Sequence[int]) -> Technique:
    rooms = clue.mask & unsettled
    others = rooms & ~bit(cell)
    totals, rest = clue.left(board, rooms), clue.makes(board, others)
    struck = [clue.weights[cell] * clue.adds[value] for value in gone]
    # A clue whose rooms all count against it is read with its signs turned.
    if all(clue.weights[each] < 0 for each in cells_in(rooms)):
        totals, rest, struck = tuple([-each for each in totals]), [-each for each in rest], [-each for each in struck]
    if min(rest) >= 0 and min(struck) > max(totals) == 0:
        return "silence"
    if not others:
        return "last room"
    if min(rest) >= 0 and min(struck) > max(totals):
        return "too loud"
    if len(rest) > 1 and all((total - own - made) % 2 for total in totals for own in struck for made in rest):
        return "odd or even"
    return "exact change"
