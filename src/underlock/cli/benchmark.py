"""`underlock benchmark`: choosing the puzzles, playing those that have no result yet, and reporting."""

import json
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

import msgspec
from msgspec.structs import replace

from underlock.cli.benchmark_table import table
from underlock.cli.output import aside, complain, report
from underlock.content.choices import NoSuchChoice
from underlock.content.reading.entries import folded
from underlock.play.benchmark.agents import Hosted, play_puzzles
from underlock.play.benchmark.figures import report_of
from underlock.play.benchmark.ledger import Heading, Ledger, Unusable
from underlock.play.benchmark.playing import BrokeDown, Game
from underlock.play.benchmark.puzzles import SEED, Puzzle, read_set
from underlock.play.series import check_bot, file_name, write_replay
from underlock.storage.files import reason
from underlock.text import excerpt, listed, plural, storable
from underlock.version import __version__

_ERRORS_SHOWN = 10
_SECONDS_BETWEEN_LINES = 30


def benchmark(options: Namespace) -> int:
    whole = read_set()
    puzzles = _chosen(whole.puzzles, options)
    if ":" not in options.bot:
        check_bot(puzzles[0].rules(), options.bot)
        if options.text:
            raise NoSuchChoice("The built-in bots read the view, so --text is for your own, as module:function.")
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that the bots are ended too
    try:
        with ExitStack() as stack:
            agent = stack.enter_context(closing(Hosted(options.bot, options.timeout)))
            name, source = storable(options.bot), _load(agent, options.bot)
            heading = Heading(whole.version, whole.fingerprint, name, options.text, source, __version__)
            ledger = None
            if options.resume is not None:
                ledger = stack.enter_context(closing(Ledger(Path(options.resume), heading, options.changed)))
            games = _play(puzzles, agent, ledger, options)
    except KeyboardInterrupt:
        aside("\n" * sys.stderr.isatty())
        complain(f"Interrupted. {_how_to_go_on(options)}")
        raise
    except Unusable as trouble:
        complain(f"{options.resume} {trouble}.")
        return 1
    except OSError as error:
        if options.resume is None and options.record is None:
            raise
        complain(f"{error.filename or options.resume or options.record} cannot be written: {reason(error)}.")
        return 1
    figures = report_of(heading, games, len(whole.puzzles))
    if options.json:
        report(json.dumps(msgspec.to_builtins(figures), separators=(",", ":")))
    else:
        report(*table(figures, len(whole.puzzles)))
    again = sum(map(_deserves_a_retry, games))
    if left := len(puzzles) - len(games):
        why = f"the bot broke down in {plural(options.patience, 'game')} running"
        complain(f"Stopped with {plural(left, 'puzzle')} unplayed: {why}. {_how_to_go_on(options, bool(again))}")
        return 1
    if again and options.resume is not None and not options.retry:
        complain(f"The bot broke down in {plural(again, 'game')} that can be played again. For that, add --retry.")
    return 0


def _how_to_go_on(options: Namespace, retry: bool = False) -> str:
    if options.resume is None:
        return "No results were kept. With --resume FILE, a run can go on from where it stopped."
    more = ", with --retry to play the broken games again" * (retry and not options.retry)
    return f"The results so far are in {options.resume}. To go on, run the same command{more}."


def _chosen(puzzles: Sequence[Puzzle], options: Namespace) -> Sequence[Puzzle]:
    if options.hearing is not None:
        names = sorted({puzzle.hearing for puzzle in puzzles})
        if not (puzzles := [puzzle for puzzle in puzzles if puzzle.hearing == folded(options.hearing)]):
            raise NoSuchChoice(f"The benchmark has no hearing {excerpt(options.hearing)}. It has {listed(names)}.")
    if options.grade is not None:
        grades, of = (
            sorted({str(puzzle.grade) for puzzle in puzzles}),
            f" of {puzzles[0].hearing}" * bool(options.hearing),
        )
        if not (puzzles := [puzzle for puzzle in puzzles if puzzle.grade == options.grade]):
            raise NoSuchChoice(f"The benchmark has no grade {options.grade}{of}. It has {listed(grades)}.")
    return puzzles[: options.games]


def _load(agent: Hosted, name: str) -> str:
    try:
        return agent.load()
    except BrokeDown as trouble:
        said = str(trouble)
        raise NoSuchChoice(
            said if said.endswith(".") else f"While loading, the bot {excerpt(name, 80)} {said}."
        ) from None


def _deserves_a_retry(game: Game) -> bool:
    """Only if nothing had gone wrong before the bot broke down. Otherwise failing would be a way to undo a slip."""
    return game.ending == "error" and game.proved == len(game.steps) and "hint" not in game.commands


def _play(puzzles: Sequence[Puzzle], agent: Hosted, ledger: Ledger | None, options: Namespace) -> list[Game]:
    numbered, before = {puzzle.number: puzzle for puzzle in puzzles}, dict(ledger.games) if ledger else {}
    games = [
        game
        for number, game in before.items()
        if number in numbered and not (options.retry and _deserves_a_retry(game))
    ]
    done, progress = {game.puzzle for game in games}, _Progress(len(puzzles), options.text)
    if games:
        aside(f"{len(games)} of {len(puzzles)} puzzles have been played already\n")

    def record(game: Game) -> None:
        if options.record is not None:
            path = Path(options.record) / file_name("benchmark", options.bot, f"{game.puzzle:03}")
            write_replay(path, numbered[game.puzzle].rules(), SEED, game.commands)

    if options.record is not None:
        Path(options.record).mkdir(parents=True, exist_ok=True)
    for game in games:
        record(game)
    left = [puzzle for puzzle in puzzles if puzzle.number not in done]
    broken = 0  # games in a row
    with closing(play_puzzles(left, agent, options.jobs, options.text)) as playing:
        for game in playing:
            games.append(replace(game, attempt=before[game.puzzle].attempt + 1) if game.puzzle in before else game)
            if ledger:
                ledger.keep(games[-1])
            record(game)
            progress.show(games)
            broken = broken + 1 if game.ending == "error" else 0
            if broken == options.patience and len(games) < len(puzzles):
                aside("\n" * sys.stderr.isatty())
                break
    return games


class _Progress:
    def __init__(self, total: int, as_text: bool) -> None:
        self._as_text = as_text
        self._total, self._last_line = total, time.monotonic()
        self._errors: set[str] = set()

    def show(self, games: Sequence[Game]) -> None:
        game, done, total, in_place = games[-1], len(games), self._total, sys.stderr.isatty()
        # A bot that is broken fails in the same way every time, and needs telling once.
        if game.error and game.error not in self._errors and len(self._errors) < _ERRORS_SHOWN:
            self._errors.add(game.error)
            aside("\r" * in_place)
            complain(f"In puzzle {game.puzzle}, at turn {len(game.commands)}, the bot {game.error.rstrip('.')}.")
            if not (self._as_text or game.commands) and "View" in game.error:
                complain("The bot was given the view. For a prompt, add --text.")
        failed = sum(bool(each.error) for each in games)
        line = f"{done} of {total} puzzles, {sum(each.solved for each in games)} solved" + f", {failed} failed" * bool(
            failed
        )
        is_due = done * 10 // total > (done - 1) * 10 // total
        if in_place:
            aside(f"\r{line}" + "\n" * (done == total))
        elif is_due or time.monotonic() > self._last_line + _SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            aside(f"{line}\n")
