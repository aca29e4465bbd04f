"""One file of a pack as clean lines, whatever its encoding and line ends."""

import codecs
import re
import unicodedata
from pathlib import Path

from underlock.content.reading.report import Report
from underlock.text import UNSAFE

MAX_BYTES = 1 << 20

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf", b"\x89PNG", b"\x1f\x8b")
_NEVER_TEXT = re.compile("[\x01-\x06\x0e-\x19\x1c-\x1f]")


class Source:
    def __init__(self, path: Path, name: str, report: Report) -> None:
        self.path, self.name, self.report = path, name, report

    def warn(self, line: int | None, message: str) -> None:
        self.report.warn(self.name, line, message)

    def error(self, line: int | None, message: str) -> None:
        self.report.error(self.name, line, message)

    def bytes(self) -> bytes:
        with self.path.open("rb") as file:
            return file.read(MAX_BYTES + 1)

    def lines(self) -> list[str] | None:
        """Its lines, or None after reporting why it has none."""
        try:
            text = decode(self.bytes())
        except OSError as error:
            self.error(None, f"The file cannot be read: {error.strerror}.")
            return None
        except ValueError as error:
            self.error(None, str(error))
            return None
        text = unicodedata.normalize("NFC", text).replace("\xa0", " ").replace("\ufeff", "")
        # Nearly every file is clean, and this is far quicker than compiling the pattern.
        if not text.replace("\n", "").replace("\t", "").isprintable():
            control = re.compile(f"\x1b\\[[0-9;]*m|(?![\t\n]){UNSAFE}")
            if first := control.search(text):
                self.warn(text.count("\n", 0, first.start()) + 1, "Control characters, from here on, were left out.")
                text = control.sub("", text)
        return text.split("\n")


def decode(data: bytes) -> str:
    """Text with LF line ends. Raises ValueError, with a sentence, for what is not text."""
    if len(data) > MAX_BYTES:
        raise ValueError("The file is larger than the limit of 1 MiB.")
    binary = ValueError("The file is binary, not text. Save it as plain text or CSV.")
    if data.startswith(_SIGNATURES):
        raise binary
    try:
        wide = _wide_encoding(data)
        text = data.decode(wide) if wide else _decode_narrow(data.removeprefix(codecs.BOM_UTF8))
    except UnicodeDecodeError:
        raise binary from None
    if "\0" in text or len(_NEVER_TEXT.findall(text)) > 2 + len(text) // 10:
        raise binary
    text = text.rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise ValueError("The file is empty.")
    return text


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if b"\0" in data:
        # UTF-16 with no mark: Latin letters put a zero in every other byte.
        even, odd = data[::2].count(0), data[1::2].count(0)
        if max(even, odd) > len(data) // 8 + 4 * min(even, odd):
            return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_narrow(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Line by line, since a file that two editors have touched may hold both encodings.
        lines = [] if data.decode(errors="ignore").isascii() else data.splitlines(keepends=True)
        return "".join(map(_decode_narrow, lines)) if len(lines) > 1 else data.decode("cp1252")


def is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", "//", "```"))
