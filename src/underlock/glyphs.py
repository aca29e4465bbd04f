"""ASCII for everything, on a terminal that has nothing else. Each character keeps its width."""

import os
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
    name = os.environ.get("LC_ALL") or (os.environ.get("LANG") if sys.flags.utf8_mode else None)
    unicode = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    return not unicode or name in ("C", "POSIX") or os.environ.get("TERM", "").startswith("vt")
