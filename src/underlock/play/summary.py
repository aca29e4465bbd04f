"""The figures that many games by a bot give."""

import math
from collections import Counter
from itertools import pairwise
from statistics import mean, median

from msgspec import Struct

from underlock.play.simulation import Result


class Usage(Struct):
    offered: int
    taken: int
    held: int  # rounds of fighting or, for an instrument, floors
    used: int  # rounds in which a tool was used, or times that an instrument was used or a relic fired
    games: int  # how many games ended with the hero holding this thing
    wins: int


class Summary(Struct):
    game: str
    bot: str
    games: int
    wins: int
    win_rate: float
    margin: float  # the farther end of the 95% Wilson interval
    unfinished: int
    deaths_by_floor: dict[int, int]
    median_floor: float
    median_score: float
    median_win_commands: float | None
    rounds: dict[str, int]
    habits: dict[str, int]
    usage: dict[str, Usage]
    median_win_relics: float | None
    median_win_fights: float | None
    retraced: float  # the share of the commands in won games that stepped into a visited room
    shared_build: float | None  # the share of their tools and relics that two wins have in common
    # These are for the puzzle alone.
    clean: int | None  # the games in which the roll was called with no slip and no guess
    slips: int | None
    guesses: int | None


def win_interval(wins: float, games: float) -> tuple[float, float]:
    """The 95% Wilson confidence interval of the win rate."""
    rate, z = wins / games, 1.96
    centre = (rate + z * z / (2 * games)) / (1 + z * z / games)
    spread = z * math.sqrt(rate * (1 - rate) / games + z * z / (4 * games * games)) / (1 + z * z / games)
    return max(0, centre - spread), min(1, centre + spread)


def summarise(game: str, bot: str, results: list[Result]) -> Summary:
    games, wins = len(results), [result for result in results if result.phase == "won"]
    rate, (low, high) = len(wins) / games, win_interval(len(wins), games)
    deaths = Counter(result.level for result in results if result.phase == "dead")
    sheets = [result.sheet for result in results if result.sheet]
    return Summary(
        game=game,
        bot=bot,
        games=games,
        wins=len(wins),
        win_rate=rate,
        margin=round(max(rate - low, high - rate), 4),
        unfinished=games - len(wins) - deaths.total(),
        deaths_by_floor=dict(sorted(deaths.items())),
        median_floor=median(result.level for result in results),
        median_score=median(result.score for result in results),
        median_win_commands=median(result.turns for result in wins) if wins else None,
        rounds=dict(sum((result.rounds for result in results), Counter[str]()).most_common()),
        habits=dict(sum((result.habits for result in results), Counter[str]())),
        usage=_usage(results),
        median_win_relics=median(result.relics for result in wins) if wins else None,
        median_win_fights=median(result.fights for result in wins) if wins else None,
        retraced=round(sum(win.retraced for win in wins) / max(1, sum(win.turns for win in wins)), 4),
        shared_build=_shared_build(wins),
        clean=sum(result.is_clean for result in results) if sheets else None,
        slips=sum(len(sheet.slips) for sheet in sheets) if sheets else None,
        guesses=sum(len(sheet.guesses) for sheet in sheets) if sheets else None,
    )


def _usage(results: list[Result]) -> dict[str, Usage]:
    counts: Counter[tuple[str, str]] = Counter()
    for result in results:
        counts.update(result.usage)
        counts.update((name, "games") for name in result.build)
        counts.update((name, "wins") for name in result.build if result.phase == "won")
    names = sorted({name for name, _ in counts})
    return {name: Usage(*(counts[name, what] for what in Usage.__struct_fields__)) for name in names}


def _shared_build(wins: list[Result]) -> float | None:
    """The mean share of tools and relics that each win has in common with the next win."""
    pairs = [(set(a.build), set(b.build)) for a, b in pairwise(wins) if a.build and b.build]
    return round(mean(2 * len(a & b) / (len(a) + len(b)) for a, b in pairs), 4) if pairs else None
