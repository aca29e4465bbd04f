"""The log: each turn as a paragraph, with the newest at the bottom and the only one in full colour."""

from collections.abc import Sequence
from functools import lru_cache

from underlock.play.played_game import Entry
from underlock.ui.cells import Row, flow, wrap

_MORE = " (PgUp for more)"


@lru_cache(maxsize=64)
def entry_rows(entry: Entry, most: int, fresh: bool = True) -> Sequence[Row]:
    tones = {"text": "", "quiet": ""}
    return flow(tuple([(line.text, tones.get(line.tone, line.tone) if fresh else "quiet") for line in entry]), most)


def log_rows(log: Sequence[Entry], most: int, height: int) -> list[Row]:
    """A tip follows the turn that it belongs to, and has only the rows that the turn leaves."""
    log = [entry for entry in log if entry]  # a turn may have had nothing to tell
    turns = len(log)
    while turns > 1 and log[turns - 1][0].tone == "tip":
        turns -= 1
    rows = list(entry_rows(log[turns - 1], most))[-height:] if log else []
    rows += _tip_rows(log[turns:], most, height - len(rows))
    for entry in reversed(log[: turns - 1] if log else ()):
        if len(rows) >= height:
            break
        rows[:0] = entry_rows(entry, most, False)
    return rows[-height:]


def _tip_rows(tips: Sequence[Entry], most: int, spare: int) -> list[Row]:
    """Whole tips while they fit. Only the first is ever cut short."""
    rows: list[Row] = []
    for tip in tips:
        whole = entry_rows(tip, most)
        if len(rows) + len(whole) <= spare:
            rows += whole
        elif rows:
            return [*rows, [(_MORE.strip(), "quiet")]][:spare]
        elif spare:
            cut = [(wrap(whole[spare - 1][0][0], most - len(_MORE))[0], "tip"), (_MORE, "quiet")]
            return [*whole[: spare - 1], cut]
    return rows
