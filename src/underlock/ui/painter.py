"""From one frame to the next, in as few bytes as is simple."""

import re
from codecs import utf_16_le_encode
from collections.abc import Callable
from typing import NamedTuple

from underlock.glyphs import to_ascii
from underlock.ui.canvas import STYLES, Canvas
from underlock.ui.cells import RIGHT_HALF, is_simple, spelt


class Codes(NamedTuple):
    """The sequences that switch a pen on."""

    colour: str = ""
    ground: str = ""
    bold: str = ""
    reverse: str = ""

    @property
    def solid(self) -> bool:
        """Whether a space in it shows."""
        return bool(self.ground or self.reverse)


_PLAIN = Codes()
# Changed cells, with gaps that cost less to write again than to jump over.
_CHANGES = re.compile(b"[^\0]+(?:\0{1,2}[^\0]+)*")


_BLANKS = " " * 11
_ERASABLE = re.compile(f"{_BLANKS}+")


def _erase(blanks: re.Match[str]) -> str:
    return f"\x1b[{len(blanks[0])}X\x1b[{len(blanks[0])}C"


def _differences(new: str, old: str) -> bytes:
    """Given a row's characters and then its styles: a byte for each cell, 0 where neither has changed.

    It is one exclusive-or of two large numbers, since a loop over the cells would be most of a frame's time.
    """
    size = len(new)
    bits = int.from_bytes(utf_16_le_encode(new)[0]) ^ int.from_bytes(utf_16_le_encode(old)[0])
    bits |= bits << 8 * size
    return (bits | bits << 8).to_bytes(3 * size + 1)[size + 1 : 2 * size + 1 : 2]


class Painter:
    def __init__(self, codes: Callable[[str], Codes], normal: str, clear: str, ascii_only: bool, erases: bool) -> None:
        self._erases = erases
        self._codes, self._normal, self._clear, self._ascii = codes, normal, clear, ascii_only
        self._pens: dict[str, Codes] = {}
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
        return to_ascii("".join(out)) if self._ascii else "".join(out)

    def _paint_row(self, out: list[str], frame: Canvas, old: Canvas, y: int) -> None:
        chars, styles, pens, pen, cursor = frame.chars[y], frame.styles[y], self._pens, self._pen, -1
        simple = is_simple(chars)
        changed = _differences(chars + styles, old.chars[y] + old.styles[y])
        # Writing the last cell of all would scroll some terminals.
        for span in _CHANGES.finditer(changed, 0, frame.width - (y == frame.height - 1)):
            x, end = span.span()
            x -= chars[x] == RIGHT_HALF
            # These two are plain ANSI, and blessed takes 140 microseconds for each new position.
            out.append(f"\x1b[{y + 1};{x + 1}H" if cursor < 0 else f"\x1b[{x - cursor}C")
            cursor = end if simple else -1
            while x < end:
                style = styles[x]
                stop = end - len(styles[x:end].lstrip(style))
                wanted = pens.get(style) or pens.setdefault(style, self._codes(STYLES[style]))
                text = chars[x:stop] if simple else self._one_by_one(chars, x, stop, y)
                if pen != wanted and not (text.isspace() and not (pen.solid or wanted.solid)):
                    out.append(self._switches.get((pen, wanted)) or self._switch(pen, wanted))
                    pen = wanted
                if self._erases and not pen.solid and _BLANKS in text:
                    text = _ERASABLE.sub(_erase, text)
                out.append(text)
                x = stop
        self._pen = pen

    def _one_by_one(self, chars: str, first: int, end: int, y: int) -> str:
        """Terminals disagree about the width of some characters, so the place is given again after each."""
        out = []
        for x in range(first, end):
            if char := spelt(chars[x]):
                size = 1 + (chars[x + 1 : x + 2] == RIGHT_HALF)
                out.append(to_ascii(char)[:size].ljust(size) if self._ascii else char)
                out += [] if is_simple(char) else [f"\x1b[{y + 1};{x + size + 1}H"]
        return "".join(out)

    def _switch(self, old: Codes, new: Codes) -> str:
        if any(was and not now for was, now in zip(old, new, strict=True)):
            codes = self._normal + "".join(new)
        else:
            codes = "".join(now for was, now in zip(old, new, strict=True) if was != now)
        self._switches[old, new] = codes.replace("m\x1b[", ";").replace("\x1b[;", "\x1b[0;")
        return self._switches[old, new]
