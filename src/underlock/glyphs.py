"""ASCII for everything, on a terminal that has nothing else. Each character keeps its width."""

import locale
import os
import re
import sys
import unicodedata

_LOOKALIKES = {
    "-": "─━╸╺–—",
    "|": "│┃║╹╻▌▐",
    "+": "▪┌┐└┘├┤┬┴┼╔╗╚╝╭╮╰╯┏┓┗┛┣┫┳┻╋╠╣╦╩╬",
    "=": "═",
    "#": "█▓■",
    ":": "▒░",
    '"': "▀“”",
    "_": "▄",
    ".": "·○◇",
    "o": "°●",
    "~": "≈…",
    "*": "•◆",
    "x": "×¹²³",
    "'": "‘’╵",
    ",": "╷",
    "<": "←◀",
    ">": "→▶",
    "^": "↑▲",
    "v": "↓▼",
}


class _Table(dict[int, str]):
    def __missing__(self, code: int) -> str:
        char = chr(code)
        base = unicodedata.normalize("NFD", char)[0]
        if unicodedata.category(char) in ("Mn", "Me", "Cf"):
            return ""
        return base if base.isascii() else "??" if unicodedata.east_asian_width(char) in "WF" else "?"


_TABLE = _Table({ord(char): plain for plain, chars in _LOOKALIKES.items() for char in chars})


def to_ascii(text: str) -> str:
    return text if text.isascii() else text.translate(_TABLE)


def needs_ascii() -> bool:
    """Python writes UTF-8 in the C locale, and from 3.15 in any locale, so the locale is asked as well."""
    return not _is_utf8(sys.stdout.encoding or "") or not _locale_has_unicode() or is_dec_terminal()


def _is_utf8(encoding: str) -> bool:
    return encoding.lower().replace("-", "") == "utf8"


def _locale_has_unicode() -> bool:
    name = _locale_name() or ""
    if name in ("C", "POSIX"):
        return False
    if sys.platform == "win32":  # its console takes Unicode whatever the code page
        return True
    # The name comes first, since ssh passes on locales that the machine may not have.
    return _is_utf8(name.partition("@")[0].partition(".")[2] or locale.getencoding())


def _locale_name() -> str | None:
    environ = os.environ
    # In the C locale Python sets LC_CTYPE for itself, and turns on UTF-8 mode. From 3.15 that mode is always on, so
    # there a user's own LC_CTYPE of the same value gives way to LANG.
    coerced = (
        sys.flags.utf8_mode
        and environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8")
        and "PYTHONUTF8" not in environ
        and "utf8" not in sys._xoptions
    )
    return environ.get("LC_ALL") or (None if coerced else environ.get("LC_CTYPE")) or environ.get("LANG")


def is_dec_terminal() -> bool:
    """Such as vt100 or vt220, which have no Unicode. Terminfo has no way to say that."""
    return re.match("vt[0-9]", os.environ.get("TERM", "")) is not None
