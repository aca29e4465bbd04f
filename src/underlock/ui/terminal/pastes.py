"""Telling a paste from typed keys, where the terminal does not mark pastes.

A slow link or a script also delivers keys in a burst, and most letters are keys, so neither speed nor spelling is
enough. But keys that are meant make sense in their order, and the letters of a word hardly ever do: nobody leaves by
the exit, works a lever and then casts a thunderclap.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from underlock.core.space import DIRECTIONS
from underlock.ui.app import App
from underlock.ui.keys import KEYPAD, SCHEMES, VERTICAL

_QUIET = 0.05  # seconds, within which more text is the rest of the same paste
_KEYS_PER_SLIP = 8  # a burst is text if it has more slips than one in this many keys
_SPELLINGS = {"enter": "\n", "space": " ", "tab": "\t"}

_ATTACKS = {"fireball", "thunderclap", "run"}  # those whose keys do nothing outside a fight
_PAGES = {"inventory", "look", "travel", "shop", "log", "help", "hint", "about"}
_ALWAYS = {"enter", "escape", "quit"}
# Words that may also make sense as keys: the game's own, and what is typed at a shell that turns out not to be there.
_WORDS = {*SCHEMES["compass"], "seed", "save", "status", "map", "mark", "flee", "yes", "test", "pwd", "sudo", "less"}
_SHORT_LINES = {"ls\n", "ll\n", "cd\n", "fg\n", "no\n", "ok\n", "up\n"}


class PasteGuard:
    def __init__(self, app: App) -> None:
        self._app, self._pasted = app, -10.0

    def _action_of(self, key: str) -> str:
        return self._app.bindings.action(key)

    def is_bound(self, key: str) -> bool:
        return bool(self._action_of(key))

    def allows(self, keys: Sequence[str], now: float) -> bool:
        if now - self._pasted < _QUIET or (len(set(keys)) > 1 and self._is_text(keys)):
            self._pasted = now
            return False
        return True

    def _is_text(self, keys: Sequence[str]) -> bool:
        text = "".join(key if len(key) == 1 else _SPELLINGS.get(key, "\0") for key in keys)
        if text in _SHORT_LINES or any(len(word) > 2 and word in _WORDS for word in re.findall("[a-z]+", text.lower())):
            return True
        if self._app.screens[-1].is_text(keys):
            return True
        if self._app.screens[-1].is_spelling([key for key in keys if key != "enter"]):
            return False
        if _has_number(text) or re.search(r"\w\w[ ,] ?\w\w|[A-Z][a-z]{3}", text) or self._has_word(text):
            return True
        actions = [self._action_of(key) for key in keys]
        strays = max(0, actions.count("") - 1)  # one key that means nothing is only a finger that missed
        slips = strays + sum(_is_senseless(*pair) for pair in pairwise(filter(None, actions)))
        return len(keys) > 2 and slips * _KEYS_PER_SLIP >= len(keys)

    def _has_word(self, text: str) -> bool:
        """Play repeats a few keys, and most of them walk. A word has many letters, or ends a line."""
        for letters, line_end in re.findall(r"([^\W\d]+)(\n?)", text):
            different = set(letters)
            deeds = {letter for letter in different if self._action_of(letter) not in (*DIRECTIONS, "quit")}
            is_varied = 3 * len(different) >= 2 * len(letters)
            is_line = line_end and len(different) > 2 and deeds
            is_mixed = len(deeds) > 1 and len(different) > 3 and not all(map(self.is_bound, deeds))
            if is_varied and (is_line or is_mixed or (len(different) > 4 and len(deeds) > 2)):
                return True
        return False


def _has_number(text: str) -> bool:
    """Digits that are neither steps on the keypad nor, after a key that could begin a fight, a few tools."""
    return (len(text) > 3 and re.search("[579]", text) is not None) or any(
        len(set(digits)) > 1 and not set(digits) <= set(KEYPAD) and not (before and re.fullmatch("[123]{2,4}", digits))
        for before, digits in re.findall("([a-z]?)([0-9]+)", text)
    )


def _is_senseless(first: str, then: str) -> bool:
    """Whether nobody would mean the second action straight after the first."""
    if then == first or then in _ALWAYS:
        return False
    if first in _PAGES:
        return then not in VERTICAL and not (first == "look" and (then in DIRECTIONS or then.isdigit()))
    if then == "force":
        return first not in (*DIRECTIONS, "enter") and not first.isdigit()
    return first in ("exit", "quit") or (first in ("loot", "interact") and then in _ATTACKS)
