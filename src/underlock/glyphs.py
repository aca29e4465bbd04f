"""ASCII for everything, on a terminal that has nothing else. Each character keeps its width."""

import os
import re
import sys
import unicodedata

_LOOKALIKES = {
    "-": "─━╸╺–—",
    "|": "│┃║╹╻▌▐",
    "+": "▪┌┐└┘├┤┬┴┼╔╗╚╝╭╮╰╯┏┓┗┛┣┫┳┻╋",
    "=": "═",
    "#": "█▓■",
    ":": "▒░",
    '"': "▀“”",
    "_": "▄",
    ".": "·",
    "o": "°",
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
    """Python writes UTF-8 even in the C locale, so the locale's name is asked as well as the encoding."""
    unicode = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    return not unicode or _locale_name() in ("C", "POSIX") or is_dec_terminal()


def _locale_name() -> str | None:
    environ = os.environ
    # In the C locale Python sets LC_CTYPE for itself. That can be told from the user's own setting only because it
    # also turns on UTF-8 mode, and from 3.15 that mode is always on.
    coerced = (
        sys.flags.utf8_mode
        and sys.version_info < (3, 15)
        and "PYTHONUTF8" not in environ
        and "utf8" not in sys._xoptions
    )
    return environ.get("LC_ALL") or (None if coerced else environ.get("LC_CTYPE")) or environ.get("LANG")


def is_dec_terminal() -> bool:
    """Such as vt100 or vt220, which have no Unicode. Terminfo has no way to say that."""
    return re.match("vt[0-9]", os.environ.get("TERM", "")) is not None
