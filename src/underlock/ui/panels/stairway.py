"""Going down the stair: steps that slide past a lamp, and what the floor below is like."""

from typing import NamedTuple

from underlock.core.puzzle.hearing import Hearing
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, centred, paragraph
from underlock.ui.panels.hero import grade_pips
from underlock.ui.panels.hunt import INK, goal_words

_TREAD, _WORDS = 4, 64  # the widths of a step and of the text
_STONE = (("█", "gold"), ("▓", "wood"), ("▒", "wood dim"), ("░", "stone dim"), ("·", "fog"))  # outwards from the lamp


class Below(NamedTuple):
    name: str
    depth: int
    last: int | None
    hearing: Hearing | None
    grade: int
    boss: str = ""  # one that is to be hunted


def draw_stairway(canvas: Canvas, below: Below, frame: int) -> None:
    words: list[Row] = [
        [(f"Down to floor {below.depth}" + (f" of {below.last}" if below.last else ""), "quiet")],
        [(below.name, "gold bold"), *([("  ", ""), *grade_pips(below.grade)] if below.grade else [])],
        (),
        *paragraph(below.hearing.text if below.hearing else "", "tip bold", _WORDS),
    ]
    if below.boss:
        words += [(), *paragraph(goal_words(below.boss, is_last=below.depth == below.last), f"{INK} bold", _WORDS)]
    height = max(5, min(17, canvas.height - len(words) - 6))
    rows = [*_steps(height, frame), (), *words]
    top = max(0, (canvas.height - 1 - len(rows)) // 2)
    canvas.rows(Rect(0, top, canvas.width, canvas.height - 1 - top), [centred(row, canvas.width) for row in rows])


def _steps(height: int, frame: int) -> list[Row]:
    """The hero keeps to the middle, while the stair moves up and to the left by half a step each frame."""
    across, middle = height * _TREAD // 2, height // 2 - 1
    rows: list[Row] = []
    for y in range(-middle, height - middle):
        row = []
        for x in range(-across, across + 1):
            # How far under the treads this cell is, in half rows.
            step = (x + 1 + frame % 2 * _TREAD // 2) // _TREAD
            deep = 2 * (y - 1 - step) + frame % 2
            char, ink = _STONE[min(len(_STONE) - 1, int(abs(complex(x / _TREAD, y - 1)) * 5 / height * 1.5 + deep / 4))]
            joint = deep > 1 and (x + frame * _TREAD // 2 + 2 * ((2 * y + frame) // 2)) % 8 == 0
            row.append(("▄", ink) if deep == -1 else (" ", "") if not 0 <= deep < 8 or joint else (char, ink))
        if y == 0:
            row[across : across + 2] = [("@", "bone bold"), ("*+"[frame // 2 % 2], "fire bold")]
        rows.append(row)
    return rows
