"""From one frame to the next, in few bytes. Changing pens costs more than moving, so each pen is taken up once."""

import re
from codecs import utf_16_le_encode
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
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


class _Pen:
    """A set of colours and attributes to write with. Styles that look the same share one pen."""

    def __init__(self, codes: Codes) -> None:
        self.codes = codes
        self.solid = bool(codes.ground or codes.reverse)  # whether a space written with this pen is visible


_Stretch = tuple[int, int]  # its first cell, and the one after its last

# Changed cells, with gaps that cost less to write again than to jump over.
_CHANGES = re.compile(b"xx*(?:[.]{1,2}x+)*")
_FLAGS = b"." + b"x" * 255
_SEAM = "|||"  # between rows that are laid end to end: too wide to be such a gap
_BLOCKS = "█▀▄▌▐▓▒"  # some fonts draw these a little too wide, which leaves a hairline in the next cell
_GAP = " " * 7  # the least that is worth erasing
_BLANKS = re.compile(_GAP + r" *(\x1b\[[0-9;]+H)?")


def _erase(blanks: re.Match[str]) -> str:
    """Erasing does not move the cursor, which matters unless a jump follows."""
    count = blanks[0].count(" ")
    return min(blanks[0], f"\x1b[{count}X" + (blanks[1] or f"\x1b[{count}C"), key=len)


def _differences(new: str, old: str) -> bytes:
    """Given the characters of some cells and then their styles: for each, x if either has changed, or else a dot.

    It is one exclusive-or of two large numbers, since a loop over the cells would be most of a frame's time.
    """
    size = len(new)
    bits = int.from_bytes(utf_16_le_encode(new)[0]) ^ int.from_bytes(utf_16_le_encode(old)[0])
    bits |= bits << 8 * size
    return (bits | bits << 8).to_bytes(3 * size + 1)[size + 1 : 2 * size + 1 : 2].translate(_FLAGS)


def _stretches(chars: str, was: str, changed: bytes) -> Iterator[_Stretch]:
    for span in _CHANGES.finditer(changed):
        start, end = span.span()
        start -= chars[start] == RIGHT_HALF or (was[start] in _BLOCKS and chars[start - 1 : start] == " ")
        yield start, end + (was[end - 1] in _BLOCKS and end < len(changed) and chars[end] == " ")


def _strip(lines: list[str], rows: list[int]) -> str:
    return _SEAM.join([lines[y] for y in rows])


class Painter:
    def __init__(self, codes: Callable[[str], Codes], normal: str, clear: str, ascii_only: bool, erases: bool) -> None:
        self._normal, self._clear, self._ascii, self._erases = normal, clear, ascii_only, erases
        pen_with = cache(_Pen)
        self._pen_of = cache(lambda style: pen_with(codes(STYLES[style])))
        self._switch = lru_cache(maxsize=512)(self._switching)
        self._plain = self._pen = pen_with(Codes())
        self._shown: Canvas | None = None

    def forget(self) -> None:
        """What the terminal shows is no longer known."""
        self._shown = None

    def paint(self, frame: Canvas) -> str:
        out: list[str] = []
        old, self._shown = self._shown, frame
        if old is None or (old.width, old.height) != (frame.width, frame.height):
            old, self._pen = Canvas(frame.width, frame.height), self._plain
            out.append(self._normal + self._clear)
        rows = [y for y in range(frame.height) if frame.chars[y] != old.chars[y] or frame.styles[y] != old.styles[y]]
        chars, styles, was = _strip(frame.chars, rows), _strip(frame.styles, rows), _strip(old.chars, rows)
        changed = _differences(chars + styles, was + _strip(old.styles, rows))
        if frame.height - 1 in rows:  # writing the last cell of all would scroll some terminals
            changed = changed[:-1]
        simple, pitch, cursor = is_simple(chars), frame.width + len(_SEAM), -1
        for pen, strokes in self._strokes(chars, styles, _stretches(chars, was, changed)).items():
            parts = [self._switch(self._pen, pen)]
            self._pen = pen
            for start, end in strokes:
                row, x = divmod(start, pitch)
                # These are plain ANSI, since blessed takes 140 microseconds for each new position.
                if not start - x <= cursor <= start:
                    parts.append(f"\x1b[{rows[row] + 1};{x + 1}H")
                elif cursor < start:
                    parts.append(f"\x1b[{start - cursor}C")
                parts.append(chars[start:end] if simple else self._one_by_one(chars, start, end, x, rows[row]))
                cursor = end if simple else -1
            text = "".join(parts)
            out.append(_BLANKS.sub(_erase, text) if self._erases and not pen.solid and _GAP in text else text)
        return to_ascii("".join(out)) if self._ascii else "".join(out)

    def _strokes(self, chars: str, styles: str, stretches: Iterator[_Stretch]) -> dict[_Pen, list[_Stretch]]:
        """What each pen must write. Spaces that do not show go with a neighbour."""
        strokes: dict[_Pen, list[_Stretch]] = defaultdict(list)
        pen_of = self._pen_of
        for start, end in stretches:
            pen, rest = pen_of(styles[start]), styles[start:end].lstrip(styles[start])
            while rest:
                at, wanted, rest = end - len(rest), pen_of(rest[0]), rest.lstrip(rest[0])
                if not (pen.solid or wanted.solid):
                    if chars[at : end - len(rest)].isspace():
                        continue
                    if chars[start:at].isspace():
                        pen = wanted
                if wanted is not pen:
                    strokes[pen].append((start, at))
                    start, pen = at, wanted
            strokes[pen].append((start, end))
        return strokes

    def _one_by_one(self, chars: str, start: int, end: int, x: int, y: int) -> str:
        """Terminals disagree about the width of some characters, so the place is given again after each."""
        out = []
        for at in range(start, end):
            if char := spelt(chars[at]):
                size = 1 + (chars[at + 1 : at + 2] == RIGHT_HALF)
                if size > 1 and not self._ascii:  # a terminal that finds it narrow would leave the old letter beside it
                    out.append(f"  \x1b[{y + 1};{x + at - start + 1}H")
                out.append(to_ascii(char)[:size].ljust(size) if self._ascii else char)
                out += [] if is_simple(char) else [f"\x1b[{y + 1};{x + at - start + size + 1}H"]
        return "".join(out)

    def _switching(self, old: _Pen, new: _Pen) -> str:
        pairs = list(zip(old.codes, new.codes, strict=True))
        if any(was and not now for was, now in pairs):
            codes = self._normal + "".join(new.codes)
        else:
            codes = "".join(now for was, now in pairs if was != now)
        return codes.replace("m\x1b[", ";").replace("\x1b[;", "\x1b[0;")
