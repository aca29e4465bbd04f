"""From one frame to the next, in as few bytes as is simple."""

from collections.abc import Callable
from typing import NamedTuple

from underlock.glyphs import to_ascii
from underlock.ui.canvas import Canvas


class Codes(NamedTuple):
    """The sequences that switch a pen on."""

    colour: str = ""
    ground: str = ""
    bold: str = ""
    reverse: str = ""


_PLAIN = Codes()
_BRIDGE = 4  # unchanged cells that cost less to write again than to jump over


class Painter:
    def __init__(self, codes: Callable[[str], Codes], normal: str, clear: str, ascii_only: bool) -> None:
        self._codes, self._normal, self._clear, self._ascii = codes, normal, clear, ascii_only
        self._pens: dict[str, tuple[Codes, bool]] = {}  # and whether a space in it shows
        self._switches: dict[tuple[Codes, Codes], str] = {}
        self._shown: Canvas | None = None
        self._pen = _PLAIN

    def forget(self) -> None:
        """What the terminal shows is no longer known."""
        self._shown = None

    def paint(self, frame: Canvas) -> str:
        out: list[str] = []
        old = self._shown
        if old is None or (old.width, old.height) != (frame.width, frame.height):
            old, self._pen = Canvas(frame.width, frame.height), _PLAIN
            out.append(self._normal + self._clear)
        for y in range(frame.height):
            if frame.chars[y] != old.chars[y] or frame.styles[y] != old.styles[y]:
                self._paint_row(out, frame, old, y)
        self._shown = frame
        return "".join(out)

    def _look_up(self, style: str) -> tuple[Codes, bool]:
        codes = self._codes(style)
        self._pens[style] = codes, bool(codes.ground or codes.reverse)
        return self._pens[style]

    def _paint_row(self, out: list[str], frame: Canvas, old: Canvas, y: int) -> None:
        chars, styles, old_chars, old_styles = frame.chars[y], frame.styles[y], old.chars[y], old.styles[y]
        pens, pen, cursor = self._pens, self._pen, -1
        # Writing the last cell of all would scroll some terminals.
        last = frame.width - (y == frame.height - 1)
        for x in [x for x in range(last) if chars[x] != old_chars[x] or styles[x] != old_styles[x]]:
            char = chars[x]
            wanted, solid = pens.get(styles[x]) or self._look_up(styles[x])
            if char == old_chars[x]:
                was, was_solid = pens.get(old_styles[x]) or self._look_up(old_styles[x])
                if was == wanted or (char == " " and not solid and not was_solid):
                    continue
            if not char:
                continue
            if x != cursor:
                out.append(self._move(chars, styles, cursor, x, y, pen))
            if pen != wanted and (char != " " or solid or pen.ground or pen.reverse):
                out.append(self._switch(pen, wanted))
                pen = wanted
            wide = x + 1 < frame.width and not chars[x + 1]
            out.append(to_ascii(char)[: 1 + wide].ljust(1 + wide) if self._ascii else char)
            # Terminals disagree about the width of some characters, so the place is given again after them.
            cursor = -1 if wide or len(char) > 1 else x + 1
        self._pen = pen

    def _move(self, chars: list[str], styles: list[str], cursor: int, x: int, y: int, pen: Codes) -> str:
        # These two are plain ANSI, and blessed takes 140 microseconds for each new position.
        if cursor < 0:
            return f"\x1b[{y + 1};{x + 1}H"
        if x - cursor <= _BRIDGE and (gap := "".join(chars[cursor:x])).isascii():
            looks = [self._pens.get(style) or self._look_up(style) for style in styles[cursor:x]]
            blank = not (gap.strip() or pen.ground or pen.reverse or any(solid for _, solid in looks))
            if blank or all(codes == pen for codes, _ in looks):
                return gap
        return f"\x1b[{x - cursor}C"

    def _switch(self, old: Codes, new: Codes) -> str:
        if (old, new) not in self._switches:
            if any(was and not now for was, now in zip(old, new, strict=True)):
                codes = self._normal + "".join(new)
            else:
                codes = "".join(now for was, now in zip(old, new, strict=True) if was != now)
            self._switches[old, new] = codes.replace("m\x1b[", ";").replace("\x1b[;", "\x1b[0;")
        return self._switches[old, new]
