"""The file from which a benchmark resumes: a heading, and then a line of JSON for each game as it ends."""

import os
from pathlib import Path

import msgspec
from msgspec import Struct

from underlock.play.benchmark.playing import Game
from underlock.storage.file_lock import try_lock
from underlock.text import excerpt

_MOST_BYTES = 64 << 20
_START = b'{"benchmark":'


class Heading(Struct, frozen=True):
    benchmark: int
    fingerprint: str
    bot: str
    text: bool
    source: str  # a fingerprint of the bot's module
    release: str


class Unusable(Exception):
    """Its text says why, to follow the name of the file."""


class Ledger:
    """Raises `Unusable`, with the file left as it was, or OSError."""

    def __init__(self, path: Path, heading: Heading, accept_changes: bool) -> None:
        if os.path.exists(path) and not os.path.isfile(path):
            raise Unusable("is not an ordinary file")
        path.parent.mkdir(parents=True, exist_ok=True)
        if (descriptor := try_lock(path)) is None:
            raise Unusable("is in use by another run of the benchmark")
        self._file = os.fdopen(descriptor, "r+b")
        self.games: dict[int, Game] = {}  # by puzzle
        try:
            self._read(heading, accept_changes)
        except BaseException:
            self.close()
            raise

    def _read(self, heading: Heading, accept_changes: bool) -> None:
        data = self._file.read(_MOST_BYTES + 1)
        if len(data) > _MOST_BYTES:
            raise Unusable("is larger than the limit of 64 MiB")
        *lines, last = data.removeprefix(b"\xef\xbb\xbf").split(b"\n")
        is_whole = _is_json(last)  # if not, a kill has cut it short
        entries = [(number, line) for number, line in enumerate(lines + [last] * is_whole, 1) if line.strip()]
        # A file that is not ours must not be taken for one that was cut short in its heading.
        first = entries[0][1] if entries else last.strip()
        if not first.startswith(_START) and (entries or not _START.startswith(first)):
            raise Unusable("is not a file of benchmark results. Name a new file")
        latest = None
        for number, line in entries:
            try:
                if line.startswith(_START):
                    _check_same_test(latest := msgspec.json.decode(line, type=Heading), heading)
                else:
                    game = msgspec.json.decode(line, type=Game)
                    self.games[game.puzzle] = game
            except (ValueError, RecursionError, msgspec.DecodeError) as error:
                raise Unusable(f"is damaged at line {number}, or is not a file of results: {error}") from error
        if self.games and latest and latest != heading and not accept_changes:
            edited = "before the bot's module was edited" if latest.source != heading.source else ""
            raise Unusable(
                f"was written {edited or f'by release {excerpt(latest.release)}'}."
                " Name a new file, or add --changed to mix the old games with the new"
            )
        self._file.seek(len(data) if is_whole else len(data) - len(last))
        self._file.truncate()
        self._file.write(b"\n" * is_whole)
        if latest != heading:
            self._append(heading)

    def keep(self, game: Game) -> None:
        self.games[game.puzzle] = game
        self._append(game)

    def _append(self, entry: Heading | Game) -> None:
        self._file.write(msgspec.json.encode(entry) + b"\n")
        self._file.flush()
        os.fsync(self._file.fileno())

    def close(self) -> None:
        self._file.close()


def _is_json(line: bytes) -> bool:
    try:
        msgspec.json.decode(line)
    except (ValueError, RecursionError, msgspec.DecodeError):
        return False
    return True


def _check_same_test(old: Heading, new: Heading) -> None:
    if (old.benchmark, old.fingerprint) != (new.benchmark, new.fingerprint):
        raise Unusable(f"is for another set of puzzles, {excerpt(old.fingerprint)}. Name a new file")
    if old.bot != new.bot:
        raise Unusable(f"holds the results of another bot, {excerpt(old.bot, 80)}. Name a new file")
    if old.text != new.text:
        raise Unusable(f"was begun {'with' if old.text else 'without'} --text. Do the same, or name a new file")
