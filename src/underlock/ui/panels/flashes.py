"""Brief feedback, drawn over the scene's picture for a few frames."""

from typing import Literal, NamedTuple

from underlock.core.model.events import Attacked, Events, Gained, Opened, Slew, Struck, Took
from underlock.narration.threats import THREAT_INKS, THREAT_SHAPES
from underlock.ui.canvas import Canvas, Rect

FRAMES = 3
FRAME_SECONDS = 0.11


class Flash(NamedTuple):
    kind: Literal["hit", "find", "open", "dials"]
    dealt: int = 0
    taken: int = 0
    frame: int = 0
    dials: tuple[int, ...] = ()  # the combination, of which `frame` dials have fallen into place


def flash_for(events: Events) -> Flash | None:
    kinds = set(map(type, events))
    dealt = sum(event.damage for event in events if isinstance(event, Attacked))
    taken = sum(event.damage for event in events if isinstance(event, Struck))
    if Opened in kinds:
        return Flash("open")
    if kinds & {Took, Gained, Slew}:
        return Flash("find")
    return Flash("hit", dealt, taken) if dealt or taken else None


def draw_flash(canvas: Canvas, scene: Rect, flash: Flash) -> None:
    inner = scene.inset(1, 1)
    top, middle = inner.y + (inner.h > 17), inner.x + inner.w // 2
    if flash.kind == "open":
        gap = (2, 8, 14)[flash.frame]
        leaf = "║" * ((16 - gap) // 2)
        for y in range(top, top + 6):
            canvas.put(inner.x, y, " " * inner.w)
            canvas.row(
                middle - 10, y, [("██", "stone"), (leaf, "wood"), ("▒" * gap, "gold"), (leaf, "wood"), ("██", "stone")]
            )
        canvas.put(middle - 10, top, "▄▄" + "█" * 16 + "▄▄", "stone")
    elif flash.kind == "dials":
        _draw_dials(canvas, Rect(inner.x, top, inner.w, 6), flash)
    elif flash.kind == "find":
        for across, down in ((-3, 0), (3, 1), (-4, 3), (4, 4), (-2, 5), (2, -1)):
            canvas.put(middle + across * (2 + flash.frame), top + max(0, down), "*+·"[flash.frame], "gold bold")
    else:
        if flash.dealt:
            for step in range(5 if flash.frame == 0 else 0):
                canvas.put(middle + 4 - 2 * step, top + step, "//", "bone bold")
            canvas.put(
                inner.x + inner.w - 8,
                top + 2 - flash.frame,
                f" -{flash.dealt} ",
                "gold bold reverse",
                inner.x + inner.w,
            )
        if flash.taken:
            canvas.put(inner.x + 1, top + 3 + flash.frame, f" -{flash.taken} HP ", "bad bold reverse")


def _draw_dials(canvas: Canvas, rect: Rect, flash: Flash) -> None:
    for y in range(rect.y, rect.y + rect.h):
        canvas.put(rect.x, y, " " * rect.w)
    for number, threat in enumerate(flash.dials):
        x, is_set = rect.x + (rect.w - 9 * len(flash.dials)) // 2 + 9 * number + 1, number < flash.frame
        frame, face = "gold bold" if is_set else "iron", f" {THREAT_SHAPES[threat]} {threat} " if is_set else " ≈≈≈ "
        canvas.put(x, rect.y + 1, "╔═════╗", frame)
        canvas.row(
            x, rect.y + 2, [("╣", frame), (face, f"{THREAT_INKS[threat]} bold" if is_set else "quiet"), ("╠", frame)]
        )
        canvas.put(x, rect.y + 3, "╚═════╝", frame)
