"""Lines for a person to read, with nothing in them that a terminal would obey."""

import errno
import sys
from collections.abc import Iterable

from underlock.glyphs import needs_ascii, to_ascii
from underlock.text import harmless


def say(*lines: str, ascii_only: bool = False) -> None:
    text = "\n".join(map(harmless, lines))
    print(to_ascii(text) if ascii_only or needs_ascii() else text, flush=True)


def nobody_is_reading(error: BaseException) -> bool:
    """Whether the error is that of a closed pipe or a closed terminal."""
    return isinstance(error, OSError) and error.errno in (errno.EPIPE, errno.EIO) and error.filename is None


def warn(warnings: Iterable[object]) -> None:
    for warning in warnings:
        complain(f"warning: {warning}")


def complain(message: str) -> None:
    print(f"underlock: {harmless(message)}", file=sys.stderr, flush=True)
