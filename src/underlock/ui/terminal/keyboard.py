"""From bytes to keys. Unknown sequences, replies, pastes and invalid UTF-8 give no key at all."""

import codecs
import re
from collections.abc import Callable, Mapping

from underlock.ui.terminal.theme import Background

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_CSI = r"(?:\x1b\[|[\x9b\udc9b])"
_STRING = r"\x1b[\]P_^X]"
# The shapes that ECMA-48 gives sequences, with the old mouse report and the Linux console's function keys.
_WHOLE = re.compile(
    rf"{_CSI}(?:M...|\[[A-E]|[0-?]+[ -/]*[@-~]|[ -/]*[@-LN-Z\\-~])"
    rf"|{_STRING}[^\x07\x1b]*(?:\x07|\x1b\\)|\x1bO[0-9;]*[@-~]|\x1bN[ -~]|\x1b[ -/]+[0-~]",
    re.DOTALL,
)
_BEGUN = re.compile(
    rf"{_CSI}(?:M.{{0,2}}|\[|[0-?]*[ -/]*)|{_STRING}[^\x07\x1b]*\x1b?|\x1bO[0-9;]*|\x1b[ -/N]*", re.DOTALL
)
_TYPED = re.compile(r"[^\x1b\x9b\udc9b]+")
_BACKGROUND = re.compile(r"\x1b\]11;rgba?:([0-9a-fA-F]{2})\w*/([0-9a-fA-F]{2})\w*/([0-9a-fA-F]{2})")
_CONTROLS = {
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    " ": "space",
    "\x7f": "backspace",
    "\b": "backspace",
    "\x04": "eof",
}
_ARROWS = {
    f"\x1b{intro}{final}": name
    for intro in "[O"
    for final, name in zip("ABCD", ("up", "down", "right", "left"), strict=True)
}

# Seconds of silence after which what has begun is taken to have ended. The last is for a paste or a reply.
_ESCAPE_WAIT, _SEQUENCE_WAIT, _TEXT_WAIT = 0.03, 0.5, 3.0


class Keyboard:
    def __init__(self, names: Mapping[str, str], is_bound: Callable[[str], bool]) -> None:
        self._names, self._is_bound = {**names, **_ARROWS}, is_bound
        self._decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self._pending = ""
        self._pasting = False
        self._heard = self._escaped = self._prose = -10.0
        self.background: Background | None = None  # once the terminal has said

    def deadline(self) -> float | None:
        """When `feed` should be called again even if nothing has come."""
        if self._pasting or (len(self._pending) > 2 and self._pending[1] in "]P"):
            return self._heard + _TEXT_WAIT
        if self._pending == "\x1b" or re.fullmatch(_STRING, self._pending):  # Escape, or a key with Alt
            return self._heard + _ESCAPE_WAIT
        return self._heard + _SEQUENCE_WAIT if self._pending else None

    def feed(self, data: bytes, now: float) -> list[str]:
        if not data:
            return self._expire(now)
        text = self._decoder.decode(data)
        if now - self._escaped < _SEQUENCE_WAIT and text.startswith(("[", "]", "O", "P")):
            text = "\x1b" + text  # that was no Escape key, but a sequence on a slow line
        text, self._pending, self._heard, self._escaped = self._pending + text, "", now, -10.0
        keys: list[str] = []
        while text:
            text = self._consume(text, keys, now)
        return keys

    def _expire(self, now: float) -> list[str]:
        deadline = self.deadline()
        if deadline is None or now < deadline:
            return []
        lone = self._pending == "\x1b" and not self._pasting
        self._pending, self._pasting = "", False
        self._escaped = now if lone else self._escaped
        return ["escape"] if lone else []

    def _consume(self, text: str, keys: list[str], now: float) -> str:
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
            self._pending = text if len(text) < 4096 else text[:2]
            return ""
        if begun[0] != "\x1b":
            return text[begun.end() :]  # broken off
        if text[1] < " ":
            keys.append("escape")
            return text[1:]
        return text[2:]  # a key with Alt

    def _sequence(self, sequence: str, keys: list[str]) -> None:
        if sequence == _PASTE_START:
            self._pasting = True
        elif sequence in self._names:
            keys.append(self._names[sequence])
        elif reply := _BACKGROUND.match(sequence):
            red, green, blue = (int(part, 16) for part in reply.groups())
            self.background = "light" if 3 * red + 6 * green + blue > 1280 else "dark"

    def _typed(self, text: str, now: float) -> list[str]:
        keys = [
            _CONTROLS.get(char, char) for char in text.replace("\r\n", "\r") if char in _CONTROLS or char.isprintable()
        ]
        # Where pastes are not bracketed, one shows as a burst of several characters, some of which are no key.
        if now - self._prose < 0.05 or (len(set(keys)) > 3 and not all(map(self._is_bound, keys))):
            self._prose = now
            return []
        return keys
