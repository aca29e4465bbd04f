"""The log: each turn as a paragraph, with the newest at the bottom and the only one in full colour."""

from collections.abc import Sequence
from functools import lru_cache

from underlock.play.played_game import Entry
from underlock.ui.cells import Row, flow


@lru_cache(maxsize=64)
def entry_rows(entry: Entry, most: int, fresh: bool = True) -> Sequence[Row]:
    tones = {"text": "", "quiet": ""}
    return flow(tuple([(line.text, tones.get(line.tone, line.tone) if fresh else "quiet") for line in entry]), most)


def log_rows(log: Sequence[Entry], most: int, height: int) -> list[Row]:
    rows: list[Row] = []
    fresh = True
    for entry in reversed(log):
        rows[:0] = entry_rows(entry, most, fresh)
        if len(rows) >= height:
            break
        fresh = fresh and bool(entry) and entry[0].tone == "tip"  # a tip belongs with the turn before it
    return rows[-height:]
