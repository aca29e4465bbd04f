"""Lines for a person to read, with nothing in them that a terminal would obey."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from underlock.glyphs import needs_ascii, to_ascii
from underlock.text import harmless


def say(*lines: str, ascii_only: bool = False) -> None:
    text = "\n".join(map(harmless, lines))
    print(to_ascii(text) if ascii_only or needs_ascii() else text, flush=True)


def report(*lines: str) -> None:
    """Say the result of a command whose work and exit status still count if nobody is reading."""
    with _even_if_unread(sys.stdout):
        say(*lines)


def nobody_is_reading(error: BaseException) -> bool:
    """Whether the error is that of a closed pipe or a closed terminal."""
    closed = (errno.EPIPE, errno.EINVAL if sys.platform == "win32" else errno.EIO)
    return isinstance(error, OSError) and error.errno in closed and error.filename is None


def discard(stream: TextIO) -> None:
    """Send the rest of a stream nowhere. Otherwise Python would complain of it when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def _even_if_unread(stream: TextIO) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if not nobody_is_reading(error):
            raise
        discard(stream)


def warn(warnings: Iterable[object]) -> None:
    for warning in warnings:
        complain(f"warning: {warning}")


def complain(message: str) -> None:
    aside(f"underlock: {harmless(message)}\n")


def aside(text: str) -> None:
    """Write to standard error, which never stops the work."""
    with _even_if_unread(sys.stderr):
        print(text, end="", file=sys.stderr, flush=True)
