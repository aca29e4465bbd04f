"""The log: each turn as a paragraph, with the newest at the bottom and the only one in full colour."""

import re
from collections.abc import Sequence
from functools import lru_cache

from underlock.narration.story import Line
from underlock.narration.tips import TIP_STAYS
from underlock.play.played_game import Entry
from underlock.ui.cells import Row, flow, wrap

_MORE = " (PgUp for more)"


@lru_cache(maxsize=64)
def entry_rows(entry: Entry, most: int, fresh: bool = True) -> Sequence[Row]:
    tones = {"text": "", "quiet": ""}
    return flow(tuple([(line.text, tones.get(line.tone, line.tone) if fresh else "quiet") for line in entry]), most)


def log_rows(log: Sequence[Entry], most: int, height: int) -> list[Row]:
    """A tip follows the turn that it belongs to, and has only the rows that the turn leaves.

    It then stays for a few turns, in place of older news. The top row never begins in mid-sentence, unless
    the newest sentence is too long for the whole log.
    """
    log = [entry for entry in log if entry]  # a turn may have had nothing to tell
    if not log:
        return []
    turns = len(log)
    while turns > 1 and log[turns - 1][0].tone == "tip":
        turns -= 1
    *older, newest = log[:turns]
    rows = _ending(_in_sentences(newest), most, height, fresh=True) or list(entry_rows(newest, most))[-height:]
    rows += _tip_rows(log[turns:], most, height - len(rows))
    recent = range(max(0, len(older) - TIP_STAYS), len(older)) if turns == len(log) else ()
    kept = next((index for index in reversed(recent) if older[index][0].tone == "tip"), None)
    tip = entry_rows(older[kept], most) if kept is not None else ()
    if len(rows) + len(tip) > height:
        kept, tip = None, ()
    for index in reversed(range(len(older))):
        if index == kept:
            rows[:0], tip = tip, ()
            continue
        shown = _ending(older[index], most, height - len(rows) - len(tip), fresh=False)
        rows[:0] = shown
        if shown != list(entry_rows(older[index], most, False)):
            break
    return [*tip, *rows]


@lru_cache(maxsize=8)
def _in_sentences(entry: Entry) -> Entry:
    return tuple(Line(part, line.tone) for line in entry for part in re.split(r"(?<=[.!?]) (?=[A-Z])", line.text))


def _ending(entry: Entry, most: int, spare: int, *, fresh: bool) -> list[Row]:
    """As many of its last lines as fit whole."""
    endings = (entry_rows(entry[first:], most, fresh) for first in range(len(entry) if spare > 0 else 0))
    return list(next((rows for rows in endings if len(rows) <= spare), ()))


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
