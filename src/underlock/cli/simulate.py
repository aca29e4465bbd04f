"""`underlock simulate`: a bot's games, with progress, figures and replays."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec.structs import replace

from underlock.bots.roster import bots_for
from underlock.cli.output import complain, say, warn
from underlock.content.descent.ruleset import NoSuchChoice
from underlock.content.games import read_rules
from underlock.core.engine import EDITION
from underlock.core.model.ruleset import Grid, Ruleset
from underlock.play.simulation import MAX_COMMANDS, Result, Summary, play_games, summarise
from underlock.storage.files import reason, write_whole
from underlock.storage.replays import Ending, Replay, encode_replay, with_rules_kept
from underlock.text import excerpt, listed, plural, storable


def simulate(options: Namespace) -> int:
    rules, warnings = read_rules(options.game, options.pack, options.hero, options.sentence or 0)
    if options.bot not in bots_for(rules):
        raise NoSuchChoice(f"The {rules.game} has no bot {excerpt(options.bot)}. Use {listed(bots_for(rules), 'or')}.")
    warn(warnings)
    results: list[Result] = []
    pack = options.pack and storable(os.path.abspath(options.pack))
    try:
        if options.record is not None:
            Path(options.record).mkdir(parents=True, exist_ok=True)
            blank = with_rules_kept(
                Replay(
                    rules.game,
                    "",
                    [],
                    edition=EDITION,
                    pack=pack,
                    hero=rules.hero.name if rules.hero else None,
                    sentence=rules.sentence,
                ),
                rules,
            )
        for result in play_games(rules, options.bot, _seeds(options.seed or "1", options.games)):
            if options.record is not None:
                ending = Ending(result.phase, result.level, result.hp, result.score)
                replay = replace(blank, seed=result.seed, commands=result.commands, ending=ending)
                name = f"{rules.game}-{options.bot}-{re.sub('[^0-9A-Za-z-]', '_', result.seed)[-60:]}.json"
                write_whole(Path(options.record, name), encode_replay(replay))
            results.append(msgspec.structs.replace(result, commands=[]))
            _show_progress(len(results), options.games)
    except OSError as error:
        if options.record is None:
            raise
        complain(f"Replays cannot be written to {options.record}: {reason(error)}.")
        return 1
    summary = summarise(rules.game, options.bot, results)
    say(*([msgspec.json.encode(summary).decode()] if options.json else _lines(rules, summary, results)))
    return 0


def _seeds(first: str, count: int) -> Iterator[str]:
    first = storable(first)
    numbered = re.fullmatch("-?[0-9]{1,99}", first)
    yield first
    for offset in range(1, count):
        yield str(int(first) + offset) if numbered else f"{first}-{offset}"


def _show_progress(done: int, games: int) -> None:
    if sys.stderr.isatty():
        print(f"\r{done} of {games} games", end="\n" if done == games else "", file=sys.stderr, flush=True)
    elif done * 10 // games > (done - 1) * 10 // games:
        print(f"{done} of {games} games", file=sys.stderr, flush=True)


def _lines(rules: Ruleset, summary: Summary, results: list[Result]) -> list[str]:
    lines = [f"{summary.bot}, {plural(summary.games, 'game')} of the {summary.game}"]
    if isinstance(rules.stages[0], Grid):
        passed = sum(result.level > len(rules.stages) for result in results)
        lines.append(f"Wins: 0, as this game goes on until death. Passed every map once: {passed / summary.games:.1%}")
    else:
        lines.append(f"Wins: {summary.wins} ({summary.win_rate:.1%} +/- {summary.margin:.1%}, at 95% confidence)")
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


def _build_lines(rules: Ruleset, summary: Summary) -> list[str]:
    def share(part: int, whole: int) -> str:
        return f"{part / whole:.0%}" if whole else "-"

    lines, tools = [], {tool.name for tool in rules.tools}
    if summary.median_win_fights is not None:
        lines.append(
            f"A median win has {summary.median_win_relics:g} relics and {summary.median_win_fights:g} fights,"
            f" and {summary.retraced:.0%} of its commands retrace a step."
        )
    lines.append(f"{'':22}{'Offered':>8}{'Taken':>7}{'Used':>7}{'Games':>7}{'Won':>6}")
    for name, each in sorted(summary.usage.items(), key=lambda entry: entry[0] not in tools):
        figures = each.offered, share(each.taken, each.offered), share(each.used, each.held), each.games
        lines.append("{:<22}{:>8}{:>7}{:>7}{:>7}{:>6}".format(name, *figures, share(each.wins, each.games)))
    return [*lines, "Used is for each round of fighting in which it was held. Games are those that ended with it."]
