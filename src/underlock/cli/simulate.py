"""`underlock simulate`: a bot's games, with progress, figures and replays."""

import json
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Generator, Iterator
from contextlib import closing, redirect_stdout
from pathlib import Path

import msgspec

from underlock.cli.output import aside, complain, report, warn
from underlock.content.games import read_rules
from underlock.core.model.ruleset import Grid, Ruleset
from underlock.play.own_bots import load_bot
from underlock.play.series import Recorder, check_bot, recorded
from underlock.play.simulation import MAX_COMMANDS, BotError, Result, play_game, seeds_from
from underlock.play.summary import Summary, summarise, win_interval
from underlock.play.workers import play_games
from underlock.storage.files import reason
from underlock.text import plural, storable


def simulate(options: Namespace) -> int:
    rules, warnings = read_rules(
        options.game, options.pack, options.hero, options.sentence or 0, options.grade, options.hearing
    )
    seeds = seeds_from(options.seed or "1", options.games)
    results: list[Result] = []
    try:
        # What a programmer's bot prints must not spoil the report.
        with redirect_stdout(sys.stderr), closing(_games(rules, options.bot, seeds)) as games:
            warn(warnings)
            pack = options.pack and storable(os.path.abspath(options.pack))
            recorder = None if options.record is None else Recorder(Path(options.record), rules, options.bot, pack)
            for result in recorded(games, recorder):
                results.append(result)
                _show_progress(len(results), options.games)
    except BotError as error:
        for line in (f"{error}.", *getattr(error, "__notes__", ())):
            complain(line)
        return 1
    except OSError as error:
        if options.record is None:
            raise
        complain(f"Replays cannot be written to {options.record}: {reason(error)}.")
        return 1
    summary = summarise(rules.game, options.bot, results)
    report(
        *(
            [json.dumps(msgspec.to_builtins(summary), separators=(",", ":"))]
            if options.json
            else _lines(rules, summary, results)
        )
    )
    return 0


def _games(rules: Ruleset, bot: str, seeds: Iterator[str]) -> Generator[Result, None, None]:
    if ":" not in bot:
        check_bot(rules, bot)
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that the workers are ended too
        return play_games(rules, bot, seeds)
    # One function plays every game in turn, here. Whatever it remembers then gives the same result on any machine.
    function = load_bot(bot)
    return (play_game(rules, function, seed) for seed in seeds)


def _show_progress(done: int, games: int) -> None:
    if sys.stderr.isatty():
        aside(f"\r{done} of {games} games" + "\n" * (done == games))
    elif done * 10 // games > (done - 1) * 10 // games:
        aside(f"{done} of {games} games\n")


def _lines(rules: Ruleset, summary: Summary, results: list[Result]) -> list[str]:
    lines = [f"{summary.bot}, {plural(summary.games, 'game')} of the {summary.game}"]
    if summary.clean is not None:
        return lines + _puzzle_lines(summary, summary.clean)
    if isinstance(rules.stages[0], Grid):
        passed = sum(result.level > len(rules.stages) for result in results)
        lines.append(f"Wins: 0, as this game goes on until death. Passed every map once: {passed / summary.games:.1%}")
    else:
        low, high = win_interval(summary.wins, summary.games)
        lines.append(f"Wins: {summary.wins} ({summary.win_rate:.1%}; from {low:.1%} to {high:.1%} at 95% confidence)")
    lines.append(f"Median floor reached: {summary.median_floor:g}. Median score: {summary.median_score:g}")
    if summary.median_win_commands:
        lines.append(f"Commands in a median win: {summary.median_win_commands:g}")
    if summary.unfinished:
        lines.append(f"Still alive after {MAX_COMMANDS} commands: {summary.unfinished}")
    if deaths := sum(summary.deaths_by_floor.values()):
        lines.append("Deaths by floor:")
        lines += [
            f"{floor:>4} {count:>6} {count / deaths:>5.0%} {'#' * round(40 * count / deaths)}"
            for floor, count in summary.deaths_by_floor.items()
        ]
    if rounds := sum(summary.rounds.values()):
        lines.append(
            "Choices in fights: " + ", ".join(f"{name} {count / rounds:.1%}" for name, count in summary.rounds.items())
        )
    if summary.habits:
        lines.append(
            "In each game: "
            + ", ".join(
                f"{count / summary.games:.1f} {name.replace('_', ' ')}" for name, count in summary.habits.items()
            )
        )
    return lines + _build_lines(rules, summary) if summary.usage else lines


def _puzzle_lines(summary: Summary, clean: int) -> list[str]:
    games, (low, high) = summary.games, win_interval(clean, summary.games)
    return [
        f"Solved cleanly: {clean} ({clean / games:.1%}; from {low:.1%} to {high:.1%} at 95% confidence)",
        f"In each game: {(summary.slips or 0) / games:.2f} slips, {(summary.guesses or 0) / games:.2f} guesses",
        *([f"Unfinished after {MAX_COMMANDS} commands: {summary.unfinished}"] if summary.unfinished else []),
    ]


def _build_lines(rules: Ruleset, summary: Summary) -> list[str]:
    def share(part: int, whole: int) -> str:
        return f"{part / whole:.0%}" if whole else "-"

    lines, tools, instruments = [], {tool.name for tool in rules.tools}, {each.name for each in rules.instruments}
    if summary.median_win_fights is not None:
        lines.append(
            f"A median win has {summary.median_win_relics:g} relics and {summary.median_win_fights:g} fights,"
            f" and {summary.retraced:.0%} of its commands retrace a step."
        )
    lines.append(f"{'':22}{'Offered':>8}{'Taken':>7}{'Used':>7}{'Games':>7}{'Won':>6}")
    for name, each in sorted(
        summary.usage.items(), key=lambda entry: (entry[0] not in tools, entry[0] not in instruments)
    ):
        figures = each.offered, share(each.taken, each.offered), share(each.used, each.held), each.games
        lines.append("{:<22}{:>8}{:>7}{:>7}{:>7}{:>6}".format(name, *figures, share(each.wins, each.games)))
    return [
        *lines,
        "Used is for each round of fighting in which it was held or, for an instrument, for each floor.",
        "Games are those that ended with it.",
    ]
