"""From bytes to keys and mouse reports. Replies, pastes and invalid UTF-8 give nothing at all."""

import codecs
import re
from collections.abc import Mapping

from underlock.ui.keys import UNKNOWN_KEY
from underlock.ui.mouse import Mouse
from underlock.ui.terminal.pastes import PasteGuard
from underlock.ui.terminal.reports import OLD_MOUSE, background_in, mouse_in, old_numbers, wheel_arrows_in
from underlock.ui.terminal.sequences import BEGUN, EIGHT_BIT, ESC, PROMPT, WHOLE, goes_on
from underlock.ui.terminal.theme import Background

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_TYPED = re.compile(f"[^{ESC}{''.join(EIGHT_BIT)}]+")
_KEY_SHAPED = re.compile(r"\x1b(?:\[[0-9;]*[A-HPQSZa-e~u$^@]|\[\[[A-E]|O[0-9;]*[@-~])")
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
_STALL = 1.5  # seconds for which a likely sequence is waited for, where waiting keeps a real key from working
_PASTE_STALL = 3.0
_LONGEST = 4096

Press = str | Mouse


class Keyboard:
    def __init__(self, names: Mapping[str, str], guard: PasteGuard) -> None:
        self._names, self._guard = {**names, **_ARROWS, "\x1bOM": "enter"}, guard
        self._decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self._begun = ""  # as much as has come of a sequence, or of the end of a paste
        self._escape_due: float | None = None  # when an Escape with nothing after it is taken for the key
        self._pasting = False
        self._heard = self._hovered = self._arrowed = -10.0
        self.rows = 24  # of the window
        # These are known once the terminal has said.
        self.background: Background | None = None
        self.wheel_arrows: bool | None = None

    def deadline(self) -> float | None:
        """When `feed` should be called again even if nothing has come."""
        return self._escape_due

    def feed(self, data: bytes, now: float) -> list[Press]:
        keys: list[Press] = []
        text = self._decoder.decode(data)
        if text and self._begun_has_ended(text, now - self._heard):
            self._break_off(keys)
        elif not text and self._escape_due is not None and now >= self._escape_due:
            self._give_escapes(keys)  # they stay begun, in case the rest of a sequence is only late
        if not text:
            return keys
        if self._begun == ESC * 2 and self._escape_due is None and not text.startswith(("[", "O")):
            self._begun = ESC  # the first was the key, and has been given
        text, self._begun, self._escape_due, self._heard = self._begun + text, "", None, now
        while text:
            text = self._consume(text, keys, now)
        return keys

    def _begun_has_ended(self, text: str, silence: float) -> bool:
        begun = self._begun
        if self._pasting:  # its end may have been lost, and one key after a long silence is no more of it
            is_key = len(text) == 1 or text in self._names
            return is_key and silence > _PASTE_STALL and _PASTE_END not in begun + text
        if not begun or silence <= PROMPT:
            return False
        if not begun.strip(ESC):
            if len(text) == 1 and silence > _STALL and self._guard.is_bound(text):
                return True
            return not goes_on(ESC, text, silence)
        if begun.startswith(OLD_MOUSE) and len(old_numbers(begun)) == 3:
            # As X10 it is whole, and as UTF-8 it lacks its row.
            return old_numbers(begun + text[0])[-1] > self.rows
        begun = begun.removeprefix(ESC) if begun.startswith(ESC * 2) else begun
        return not goes_on(begun, text, silence)

    def _give_escapes(self, keys: list[Press]) -> None:
        if self._escape_due is not None:
            keys += ["escape"] * len(self._begun)
        self._escape_due = None

    def _break_off(self, keys: list[Press]) -> None:
        self._give_escapes(keys)
        if not self._pasting and (mouse := mouse_in(self._begun)):
            keys.append(mouse)
        self._begun, self._pasting = "", False

    def _consume(self, text: str, keys: list[Press], now: float) -> str:
        """Deal with the start of the text, and return the rest."""
        if self._pasting:
            _, end, rest = text.partition(_PASTE_END)
            self._pasting, self._begun = not end, "" if end else text[-len(_PASTE_END) :]
            return rest
        if typed := _TYPED.match(text):
            keys += self._typed(typed[0], now)
            return text[typed.end() :]
        if text[0] in EIGHT_BIT:
            return EIGHT_BIT[text[0]] + text[1:]
        if text in (ESC, ESC * 2):
            # On the heels of a moving mouse, it is more likely the next report cut short than a key.
            self._begun, self._escape_due = text, now + (_STALL if self._hovered == now else PROMPT)
            return ""
        if text[1] == ESC:
            return self._after_two_escapes(text, keys)
        if whole := WHOLE.match(text):
            self._sequence(whole[0], keys, now)
            return text[whole.end() :]
        begun = BEGUN.match(text)
        assert begun  # anything that begins with an escape has begun
        if begun.end() == len(text):
            self._begun = text if len(text) < _LONGEST else text[:16] + text[-1]
            return ""
        if begun[0] == ESC:  # Alt and a key
            keys.append(UNKNOWN_KEY)
            return text[2:]
        self._sequence(begun[0], keys, now)  # broken off, unless it is X10's bytes
        return text[begun.end() :]

    def _after_two_escapes(self, text: str, keys: list[Press]) -> str:
        """Some terminals send Alt with an arrow as Escape and the arrow. Before anything else, Escape is the key."""
        if chord := _KEY_SHAPED.match(text, 1):
            if chord[0] != _PASTE_START:
                keys.append(UNKNOWN_KEY)
                return text[chord.end() :]
        elif re.fullmatch(r"\x1b\x1b[\[O][0-9;]{0,8}", text):
            self._begun = text
            return ""
        keys.append("escape")
        return text[1:]

    def _sequence(self, sequence: str, keys: list[Press], now: float) -> None:
        if sequence == _PASTE_START:
            self._pasting = True
        elif mouse := mouse_in(sequence):
            keys.append(mouse)
            self._hovered = now if mouse.kind == "hover" else self._hovered
        elif sequence in self._names and len(sequence) > 2:
            keys.append(self._names[sequence])
            self._arrowed = now if sequence in _ARROWS else self._arrowed
        elif background := background_in(sequence):
            self.background = background
        elif (wheel_arrows := wheel_arrows_in(sequence)) is not None:
            self.wheel_arrows = wheel_arrows
        elif _KEY_SHAPED.fullmatch(sequence):
            keys.append(UNKNOWN_KEY)

    def _typed(self, text: str, now: float) -> list[str]:
        keys = [
            _CONTROLS.get(char, char if char.isprintable() else UNKNOWN_KEY)
            for char in text.replace("\r\n", "\r")
            if char.isprintable() or "\0" < char < " " or char in _CONTROLS
        ]
        # Nobody pastes arrows, so whatever came together with one was typed.
        return keys if self._arrowed == now or self._guard.allows(keys, now) else []
