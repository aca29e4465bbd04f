"""From bytes to keys and mouse reports. Replies, pastes and invalid UTF-8 give nothing at all."""

import codecs
import re
from collections.abc import Callable, Mapping

from underlock.ui.keys import UNKNOWN_KEY
from underlock.ui.mouse import Mouse, MouseKind
from underlock.ui.terminal.pastes import PasteGuard
from underlock.ui.terminal.theme import Background

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_CSI = r"(?:\x1b\[|[\x9b\udc9b])"
_STRING = r"\x1b[\]P_^X]"
# The shapes that ECMA-48 gives sequences, with the old mouse report and the Linux console's function keys.
_WHOLE = re.compile(
    rf"{_CSI}(?:M...|\[[A-E]|[0-?]+[ -/]*[@-~]|[ -/]+[@-~]|[@-LN-Z\\-`])"
    rf"|{_STRING}[^\x07\x1b]*(?:\x07|\x1b\\)|\x1bO[0-9;]*[@-~]|\x1bN[ -~]|\x1b[ -/]+[0-~]",
    re.DOTALL,
)
# A terminal's own strings begin with a number or a sign. With anything else, it was Alt and a key.
_BEGUN = re.compile(
    rf"{_CSI}(?:M.{{0,2}}|\[|[0-?]*[ -/]*)|{_STRING}(?:[!-?G][^\x07\x1b]*\x1b?)?|\x1bO[0-9;]*|\x1b[ -/N]*", re.DOTALL
)
_TYPED = re.compile(r"[^\x1b\x9b\udc9b]+")
_BACKGROUND = re.compile(r"\x1b\]11;rgba?:([0-9a-fA-F]{2})\w*/([0-9a-fA-F]{2})\w*/([0-9a-fA-F]{2})")
_MOUSE = re.compile(r"\x1b\[<([0-9]{1,4});([0-9]{1,5});([0-9]{1,5})M")
_BUTTONS: dict[int, MouseKind] = {0: "click", 2: "right", 35: "hover", 64: "wheel up", 65: "wheel down"}
_SHIFT_ALT_CTRL = 4 | 8 | 16
_KEY_SHAPED = re.compile(r"\x1b(?:\[[0-9;]*[A-HPQSZ~u]|\[\[[A-E]|O[0-9;]*[@-~])")
_CONTROLS = {
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    " ": "space",
    "\x7f": "backspace",
    "\b": "backspace",
    "\x04": "eof",
    "\x0c": "redraw",
}
_ARROWS = {
    f"\x1b{intro}{final}": name
    for intro, finals in (("[", "ABCD"), ("O", "ABCD"), ("O", "xrvt"))  # the last are the keypad's
    for final, name in zip(finals, ("up", "down", "right", "left"), strict=True)
}
# Seconds of silence after which what has begun is taken to have ended. The last is for a paste or a reply.
_ESCAPE_WAIT, _SEQUENCE_WAIT, _TEXT_WAIT = 0.03, 0.5, 3.0

Press = str | Mouse


class Keyboard:
    def __init__(self, names: Mapping[str, str], is_bound: Callable[[str], bool]) -> None:
        self._names, self._guard = {**names, **_ARROWS, "\x1bOM": "enter"}, PasteGuard(is_bound)
        self._decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self._pending = ""
        self._given_up = ""  # what was last taken for a key, though it may yet prove to have begun a sequence
        self._pasting = False
        self._heard = -10.0
        self.background: Background | None = None  # once the terminal has said

    def deadline(self) -> float | None:
        """When `feed` should be called again even if nothing has come."""
        if self._pasting or (len(self._pending) > 3 and self._pending[1] in "]P"):
            return self._heard + _TEXT_WAIT
        if not self._pending:
            return None
        return self._heard + (_ESCAPE_WAIT if len(self._pending) <= 2 else _SEQUENCE_WAIT)

    def feed(self, data: bytes, now: float) -> list[Press]:
        if not data:
            return self._expire(now)
        text = self._decoder.decode(data)
        if now - self._heard < _SEQUENCE_WAIT and self._goes_on(self._given_up + text):
            text = self._given_up + text  # what was taken for a key was the start of a sequence on a slow line
        text, self._pending, self._given_up, self._heard = self._pending + text, "", "", now
        keys: list[Press] = []
        while text:
            text = self._consume(text, keys, now)
        return keys

    def _goes_on(self, text: str) -> bool:
        """Whether it is, so far, a sequence that a terminal would send."""
        known = [each for each in (*self._names, _PASTE_START, "\x1b[<", "\x1b]11;") if len(each) > 2]
        if any(text.startswith(each) or (each.startswith(text) and text != "\x1b]") for each in known):
            return True
        return re.match(r"\x1b\[[0-9]*[;?~]", text) is not None

    def _expire(self, now: float) -> list[Press]:
        deadline = self.deadline()
        if deadline is None or now < deadline:
            return []
        begun, self._pending, self._pasting = "" if self._pasting else self._pending, "", False
        self._given_up = begun if len(begun) <= 2 else ""
        if re.fullmatch(r"\x1b[][][0-9]{1,2}", begun):  # Alt and a bracket, and then the keypad
            return list(begun[2:])
        return ["escape"] if begun == "\x1b" else [UNKNOWN_KEY] if len(begun) == 2 else []

    def _consume(self, text: str, keys: list[Press], now: float) -> str:
        """Deal with the start of the text, and return the rest."""
        if self._pasting:
            _, end, rest = text.partition(_PASTE_END)
            self._pasting, self._pending = not end, "" if end else text[-len(_PASTE_END) :]
            return rest
        if typed := _TYPED.match(text):
            keys += self._typed(typed[0], now)
            return text[typed.end() :]
        if whole := _WHOLE.match(text):
            self._sequence(whole[0], keys)
            return text[whole.end() :]
        begun = _BEGUN.match(text)
        assert begun  # anything that begins with an escape has begun
        if begun.end() == len(text):
            self._pending = text if len(text) < 4096 else text[:4]
            return ""
        if begun[0] != "\x1b":
            return text[begun.end() :]  # broken off
        keys.append("escape" if text[1] < " " else UNKNOWN_KEY)
        return text[1:] if text[1] < " " else text[2:]  # the second is a key with Alt

    def _sequence(self, sequence: str, keys: list[Press]) -> None:
        if sequence == _PASTE_START:
            self._pasting = True
        elif sequence in self._names:
            keys.append(self._names[sequence])
        elif report := _MOUSE.fullmatch(sequence):
            if kind := _BUTTONS.get(int(report[1]) & ~_SHIFT_ALT_CTRL):
                keys.append(Mouse(kind, int(report[2]) - 1, int(report[3]) - 1))
        elif reply := _BACKGROUND.match(sequence):
            red, green, blue = (int(part, 16) for part in reply.groups())
            self.background = "light" if 3 * red + 6 * green + blue > 1280 else "dark"
        elif _KEY_SHAPED.fullmatch(sequence):
            keys.append(UNKNOWN_KEY)

    def _typed(self, text: str, now: float) -> list[str]:
        keys = [
            _CONTROLS.get(char, char if char.isprintable() else UNKNOWN_KEY)
            for char in text.replace("\r\n", "\r")
            if char.isprintable() or "\0" < char < " " or char in _CONTROLS
        ]
        return keys if self._guard.allows(text, keys, now) else []
