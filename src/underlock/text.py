"""Text from packs, saves and players stays text."""

import re

# Control characters, line separators, marks that reorder text, and halves of surrogate pairs.
UNSAFE = "[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
_TYPESET = str.maketrans(dict.fromkeys("‘’ʼ´", "'") | dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("“”„", '"'))


def as_typed(text: str) -> str:
    """The text with the apostrophes, dashes and quotation marks of a keyboard, which word processors replace."""
    return text if text.isascii() else text.translate(_TYPESET)


def harmless(text: str) -> str:
    """The text without anything that a terminal would obey."""
    return text if text.isprintable() else re.sub(UNSAFE, "", text.replace("\t", " ").replace("\n", " "))


def excerpt(text: str, most: int = 40) -> str:
    """The text in quotation marks, short enough for a message."""
    return f'"{harmless(text[:most])}{"..." if len(text) > most else ""}"'


def plural(count: int, noun: str, many: str = "") -> str:
    return f"{count} {noun if count == 1 else many or noun + 's'}"


def listed(words: list[str] | tuple[str, ...], joint: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def storable(text: str) -> str:
    """Bytes that were not text reach Python as lone surrogates, which no file could hold."""
    return text.encode(errors="backslashreplace").decode()


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
