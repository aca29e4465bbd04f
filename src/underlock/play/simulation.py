"""Many games by a bot, on all cores, and the figures that they give."""

import math
import os
import signal
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from multiprocessing import Pool
from statistics import median

from msgspec import Struct

from underlock.bots.player import Bot
from underlock.core.engine import new_game, step
from underlock.core.model.commands import Force
from underlock.core.model.events import Hinted
from underlock.core.model.ruleset import Ruleset
from underlock.core.observe import observe

# The dungeon has no end but death, and a bot that always runs never dies.
MAX_COMMANDS = 3000


class Result(Struct):
    seed: str
    phase: str
    level: int
    score: int
    hp: int
    turns: int
    commands: list[str]
    rounds: Counter[str]  # what was chosen in fights
    habits: Counter[str]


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


def play_game(rules: Ruleset, bot_name: str, seed: str) -> Result:
    state, _ = new_game(rules, seed)
    bot, view = Bot(bot_name, seed), observe(state)
    commands: list[str] = []
    rounds: Counter[str] = Counter()
    habits: Counter[str] = Counter()
    while not view.over and len(commands) < MAX_COMMANDS:
        command = bot.choose(view)
        after, events = step(state, command)
        if after is state:
            raise RuntimeError(f"The bot {bot_name} chose {command}, which is not legal, with seed {seed}.")
        commands.append(str(command))
        if view.foe:
            rounds[commands[-1]] += 1
        elif isinstance(command, Force):
            habits["doors_forced"] += 1
        elif any(isinstance(event, Hinted) for event in events):
            habits["hints_read"] += 1
        state, view = after, observe(after)
    return Result(seed, view.phase, view.hero.level, view.hero.score, view.hero.hp, view.turn, commands, rounds, habits)


_play: Callable[[str], Result]


def _start_worker(rules: Ruleset, bot: str) -> None:
    global _play
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends the pool
    _play = partial(play_game, rules, bot)


def _work(seed: str) -> Result:
    return _play(seed)


def play_games(rules: Ruleset, bot: str, seeds: Iterator[str]) -> Iterator[Result]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with Pool(cores, _start_worker, (rules, bot)) as pool:
        yield from pool.imap(_work, seeds, chunksize=5)


def summarise(game: str, bot: str, results: list[Result]) -> Summary:
    games, wins = len(results), [result for result in results if result.phase == "won"]
    rate, z = len(wins) / games, 1.96
    centre = (rate + z * z / (2 * games)) / (1 + z * z / games)
    spread = z * math.sqrt(rate * (1 - rate) / games + z * z / (4 * games * games)) / (1 + z * z / games)
    deaths = Counter(result.level for result in results if result.phase == "dead")
    return Summary(
        game=game,
        bot=bot,
        games=games,
        wins=len(wins),
        win_rate=rate,
        margin=round(abs(centre - rate) + spread, 4),
        unfinished=games - len(wins) - deaths.total(),
        deaths_by_floor=dict(sorted(deaths.items())),
        median_floor=median(result.level for result in results),
        median_score=median(result.score for result in results),
        median_win_commands=median(result.turns for result in wins) if wins else None,
        rounds=dict(sum((result.rounds for result in results), Counter[str]()).most_common()),
        habits=dict(sum((result.habits for result in results), Counter[str]())),
    )
