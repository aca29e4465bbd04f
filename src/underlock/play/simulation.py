"""Many games by a bot, on all cores, and the figures that they give."""

import math
import os
import signal
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from multiprocessing import Pool
from statistics import mean, median

from msgspec import Struct
from msgspec.structs import replace

from underlock.bots.roster import make_bot
from underlock.core.engine import new_game, step
from underlock.core.model.commands import Command, Force, Use
from underlock.core.model.events import Attacked, Chose, Entered, Events, Fired, Hinted, Slew
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.view import View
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
    usage: Counter[tuple[str, str]]  # for each tool or relic: "offered", "taken", "held" and "used"
    build: list[str]  # the tools and then the relics, at the end
    relics: int
    fights: int
    retraced: int  # steps into visited rooms


class Usage(Struct):
    offered: int
    taken: int
    held: int  # rounds of fighting
    used: int  # rounds in which a tool was used, or times that a relic fired
    games: int  # that ended with it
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
    retraced: float  # the share of the commands of wins
    shared_build: float | None  # the share of their tools and relics that two wins have in common


def play_game(rules: Ruleset, bot_name: str, seed: str) -> Result:
    state, _ = new_game(rules, seed)
    bot, view = make_bot(bot_name, seed), observe(state)
    result = Result(seed, "", 0, 0, 0, 0, [], Counter(), Counter(), Counter(), [], 0, 0, 0)
    while not view.over and len(result.commands) < MAX_COMMANDS:
        command = bot(view)
        after, events = step(state, command)
        if after is state:
            raise RuntimeError(f"The bot {bot_name} chose {command}, which is not legal, with seed {seed}.")
        _count(result, view, command, events)
        state, view = after, observe(after)
    hero = view.hero
    build = [thing.name for things in (hero.tools, hero.relics) for thing in things]
    return replace(
        result,
        phase=view.phase,
        level=hero.level,
        score=hero.score,
        hp=hero.hp,
        turns=view.turn,
        build=build,
        relics=len(hero.relics),
    )


def _count(result: Result, view: View, command: Command, events: Events) -> None:
    result.commands.append(str(command))
    if view.foe:
        result.rounds[str(command)] += 1
        result.usage.update((thing.name, "held") for things in (view.hero.tools, view.hero.relics) for thing in things)
    elif isinstance(command, Force):
        result.habits["doors_forced"] += 1
    elif view.choice and view.choice.kind == "reward":
        result.usage.update((card.name, "offered") for card in view.choice.options if card.item)
    for event in events:
        if isinstance(event, Hinted):
            result.habits["hints_read"] += 1
        elif isinstance(event, Slew):
            result.fights += 1
        elif isinstance(event, Entered):
            result.retraced += not event.first
        elif isinstance(event, Chose) and event.kind in ("tool", "relic"):
            result.usage[event.name, "taken"] += 1
        elif isinstance(event, Attacked) and isinstance(command, Use):
            result.usage[event.name, "used"] += 1
        elif isinstance(event, Fired) and any(relic.name == event.source for relic in view.hero.relics):
            result.usage[event.source, "used"] += 1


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
        usage=_usage(results),
        median_win_relics=median(result.relics for result in wins) if wins else None,
        median_win_fights=median(result.fights for result in wins) if wins else None,
        retraced=round(sum(win.retraced for win in wins) / max(1, sum(win.turns for win in wins)), 4),
        shared_build=_shared_build(wins),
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
    """Each win is compared with the next."""
    pairs = [(set(a.build), set(b.build)) for a, b in pairwise(wins) if a.build and b.build]
    return round(mean(2 * len(a & b) / (len(a) + len(b)) for a, b in pairs), 4) if pairs else None
