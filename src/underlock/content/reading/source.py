"""One file of a pack as clean lines, whatever its encoding and line ends."""

import re
import unicodedata
from pathlib import Path

from underlock.content.reading.report import Report
from underlock.text import UNSAFE

MAX_BYTES = 1 << 20
_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf", b"\x89PNG", b"\x1f\x8b")
_NEVER_TEXT = "[\x01-\x06\x0e-\x19\x1c-\x1f]"
_BINARY = "The file is binary, not text. Save it as plain text or CSV, in UTF-8."
# What UTF-8 looks like once it has been read as Windows-1252, and the mark that a program leaves for a lost letter.
_SPOILT = "Ã[\xa1-\xba\xbc-\xbf]|â€|\ufffd"
# What another alphabet looks like when it is read as Windows-1252: words of accents, or signs inside a word.
_MISREAD = (
    "[\xc0-\xff]{4}|(?<![^\\W\\d])[\xc0-\xff]{3}(?![^\\W\\d])|[ÂÃ][\xa1-\xba]|â€|[ƒ‚†‡][^\\s\\x00-\\x7f]"
    "|[a-z\xe0-\xff][³¹¿£¥¯¾][a-z\xe0-\xff]"
)


class Source:
    def __init__(self, path: Path, name: str, report: Report, built_in: bool = False) -> None:
        self.path, self.name, self.report, self.built_in = path, name, report, built_in

    def reporting_to(self, report: Report) -> "Source":
        return Source(self.path, self.name, report, self.built_in)

    def warn(self, line: int | None, message: str) -> None:
        self.report.warn(self.name, line, message)

    def error(self, line: int | None, message: str) -> None:
        self.report.error(self.name, line, message)

    def decoded(self) -> tuple[str, str]:
        """Its text and its encoding. Raises OSError, or ValueError with a sentence."""
        with self.path.open("rb") as file:
            return decode(file.read(MAX_BYTES + 1))

    def lines(self) -> list[str] | None:
        """Its lines, or None after reporting why it has none."""
        if self.built_in:  # it is known to be clean, so a launch need not wait for the decoder to load
            return self.path.read_text("utf-8").split("\n")
        try:
            text, encoding = self.decoded()
        except OSError as error:
            self.error(None, f"The file cannot be read: {error.strerror}.")
            return None
        except ValueError as error:
            self.error(None, str(error))
            return None
        text = unicodedata.normalize("NFC", text).replace("\xa0", " ").replace("\ufeff", "")
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        if self._is_garbled(text, encoding):
            return None
        control = f"\x1b\\[[0-9;]*m|(?![\t\n]){UNSAFE}"
        if found := re.search(control, text):
            self.warn(text.count("\n", 0, found.start()) + 1, "Control characters, from here on, were left out.")
        return re.sub(control, "", text).split("\n")

    def _is_garbled(self, text: str, encoding: str) -> bool:
        """Report the first line that the player would see garbled, if there is one."""
        pattern, cause = _SPOILT, "An earlier change of encoding has garbled this line. Type it again."
        if encoding == "windows-1252":
            pattern, cause = _MISREAD, "The file is not UTF-8, and as Windows-1252 this line is garbled."
        for number, line in enumerate(text.split("\n"), 1):
            if not is_comment(line) and not line.lstrip().startswith("|") and re.search(pattern, line):
                self.error(number, f"{cause} Save it as UTF-8.")
                return True
        return False


def decode(data: bytes) -> tuple[str, str]:
    """The text and its encoding. Raises ValueError, with a sentence, for what is not text."""
    import logging

    from bs4.dammit import UnicodeDammit

    if len(data) > MAX_BYTES:
        raise ValueError("The file is larger than the limit of 1 MiB.")
    if data.startswith(_SIGNATURES):
        raise ValueError(_BINARY)
    logging.getLogger("bs4.dammit").disabled = True  # it would say on standard error what is raised below
    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text, encoding = (found.unicode_markup or "").rstrip("\x1a"), found.original_encoding or ""
    if "\0" in text:
        raise ValueError("The file is binary, or is UTF-16 with no byte order mark. Save it as UTF-8.")
    if len(re.findall(_NEVER_TEXT, text)) > 2 + len(text) // 10:
        raise ValueError(_BINARY)
    if not text.strip(" \t\r\n"):
        raise ValueError("The file is empty.")
    if found.contains_replacement_characters or not encoding.startswith(("utf", "windows-1252")):
        raise ValueError("The file's encoding is not UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return text, encoding


def is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", "//", "```"))
