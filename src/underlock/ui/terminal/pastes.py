"""Telling a paste from typed keys, where the terminal does not mark pastes.

A slow link also delivers keys in a burst. So a burst is a paste only if it looks like text, and one stray key among
others is not enough for that.
"""

import re
from collections.abc import Callable

_FEW, _MANY = 3, 9  # different characters
_QUIET = 0.05  # seconds, within which more text is the rest of the same paste


class PasteGuard:
    def __init__(self, is_bound: Callable[[str], bool]) -> None:
        self._is_bound, self._pasted = is_bound, -10.0

    def allows(self, text: str, keys: list[str], now: float) -> bool:
        if now - self._pasted < _QUIET or self._is_text(text, set(keys)):
            self._pasted = now
            return False
        return True

    def _is_text(self, text: str, keys: set[str]) -> bool:
        if len(keys) <= _FEW:
            return False
        has_words = re.search(r"\w\w[ ,] ?\w\w|[A-Z][a-z]{3}", text)
        return bool(has_words) or len(keys) > _MANY or sum(not self._is_bound(key) for key in keys) > 1
