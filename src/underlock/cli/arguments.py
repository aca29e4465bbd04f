"""The command line's grammar."""

import argparse
import re
import sys
from functools import partial
from typing import Any, NoReturn

from underlock.cli.output import complain
from underlock.content.choices import PUZZLE
from underlock.narration.help import BLURBS
from underlock.storage.settings import CHOICES
from underlock.version import __version__

_PLAY_DEFAULTS = {
    "seed": None,
    "pack": None,
    "keys": None,
    "slot": None,
    "hero": None,
    "sentence": None,
    "grade": None,
    "hearing": None,
    "file": None,
} | dict.fromkeys(("daily", "new", "plain", "json", "brief", "ascii"), False)


# With a fixed width, argparse does not import shutil to ask for the terminal's.
_FORMAT = partial(argparse.HelpFormatter, width=78)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An option that is not given leaves no default, so that one before the game's name is not overruled.
        super().__init__(allow_abbrev=False, argument_default=argparse.SUPPRESS, formatter_class=_FORMAT, **options)

    def error(self, message: str) -> NoReturn:
        complain(f"{message} (see {self.prog} --help).")
        raise SystemExit(2)


def _count(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and 1 <= int(text[:12]) <= 10_000_000):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 10,000,000")
    return int(text)


def _jobs(text: str) -> int:
    if not (re.fullmatch("[0-9]{1,3}", text) and 1 <= int(text) <= 64):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 64")
    return int(text)


def _seconds(text: str) -> float:
    if not (re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,6})?", text) and float(text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0 and under a million")
    return float(text)


def _sentence(text: str) -> int:
    if not re.fullmatch("[0-9]{1,3}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not the number of a sentence, such as 0 or 5")
    return int(text)


def _grade(text: str) -> int:
    if not re.fullmatch("[0-9]{1,3}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a grade, from 1 to 5")
    return int(text)


def _variant_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--hero", metavar="NAME", help="who goes down, in the descent")
    parser.add_argument("--sentence", type=_sentence, metavar="N", help="how hard the descent is, from 0 to 10")
    parser.add_argument("--grade", type=_grade, metavar="N", help="how hard the puzzle is, from 1 to 5")
    parser.add_argument("--hearing", metavar="NAME", help="what a room hears in the puzzle, such as around or knight")


def _screen_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pack", metavar="DIR", help="use the maps and tables in this folder")
    _display_options(parser)


def _display_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plain", action="store_true", help="lines of text, for screen readers and scripts")
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII alone")
    parser.add_argument("--keys", choices=CHOICES["keys"], help="the letters for moving")


def _play_options() -> _Parser:
    parser = _Parser(add_help=False)
    parser.add_argument("--seed", metavar="TEXT", help="the same text always gives the same game")
    parser.add_argument("--daily", action="store_true", help="today's run, the same for everyone")
    parser.add_argument("--new", action="store_true", help="begin another run; resume brings the old one back")
    parser.add_argument("--slot", type=_count, metavar="N", help="which save, where a game has several")
    parser.add_argument("--json", action="store_true", help="commands in, JSON lines out; touches no save")
    parser.add_argument("--brief", action="store_true", help="with --json, the position as text for an agent")
    _variant_options(parser)
    _screen_options(parser)
    return parser


def build_parser(only: str = "") -> argparse.ArgumentParser:
    """Given a game, it leaves out the other commands, which only slow the start."""
    playing = _play_options()
    description = "A thinking roguelike. With no command, it resumes the last game or shows the title menu."
    parser = _Parser(prog="underlock", description=description, parents=[playing])
    parser.add_argument("--version", action="version", version=f"underlock {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="underlock")
    for game, blurb in BLURBS.items():
        if only in ("", game):
            own = commands.add_parser(game, help=blurb[0].lower() + blurb[1:], description=blurb, parents=[playing])
            if game == PUZZLE:
                own.add_argument("file", nargs="?", default=None, metavar="FILE", help="a drawn puzzle")
    if only:
        return parser

    resume = commands.add_parser("resume", help="go back to any saved run, even one that was abandoned")
    resume.add_argument("run", nargs="?", default=None, metavar="NAME", help="with no name, choose from a list")
    _display_options(resume)

    check = commands.add_parser("check", help="read a pack, one file of it or a drawn puzzle, and report")
    check.add_argument("path", metavar="PATH")
    check.add_argument("--pack", metavar="DIR", help="the pack whose hearings and habits a drawn puzzle uses")
    check.add_argument("--json", action="store_true", help="report as one JSON object")

    commands.add_parser("new-pack", help="write an editable copy of the built-in content").add_argument(
        "path", metavar="DIR"
    )
    _screen_options(commands.add_parser("learn", help="seven small lessons in the descent"))
    commands.add_parser("scores", help="show the high scores").add_argument(
        "--json", action="store_true", help="as one JSON object"
    )
    journal = commands.add_parser("journal", help="show what has been met and won, and which techniques are mastered")
    journal.add_argument("technique", nargs="*", default=[], metavar="TECHNIQUE", help="show a worked example of it")
    review = commands.add_parser("review", help="go through a replay or a save, for the moments that mattered")
    review.add_argument("path", metavar="FILE")
    review.add_argument("--json", action="store_true", help="report as one JSON object")
    review.add_argument("--retry", type=_count, default=None, metavar="N", help="try the proof of moment N as a puzzle")
    _screen_options(review)

    replay = commands.add_parser("replay", help="watch a replay or a save")
    replay.add_argument("path", metavar="FILE")
    copies = replay.add_mutually_exclusive_group()
    copies.add_argument("--export", metavar="OUT", default=None, help="write a copy that holds its rules, to share")
    copies.add_argument("--draw", metavar="OUT", default=None, help="write a finished puzzle as a drawn file")
    _screen_options(replay)

    simulate = commands.add_parser("simulate", help="let a bot play many games")
    simulate.add_argument("game", choices=BLURBS, metavar="GAME", help=", ".join(BLURBS))
    simulate.add_argument(
        "--bot",
        default="careful",
        metavar="NAME",
        help="careful, sneak, random and others, or your own as module:function (careful)",
    )
    _variant_options(simulate)
    simulate.add_argument("--games", type=_count, default=100, metavar="N", help="how many (100)")
    simulate.add_argument("--seed", metavar="FIRST", help="the first of a run of numbered seeds (1)")
    simulate.add_argument("--pack", metavar="DIR", help="use the maps and tables in this folder")
    simulate.add_argument("--record", metavar="DIR", default=None, help="write each game's replay here")
    simulate.add_argument("--json", action="store_true", help="report as one JSON object")

    benchmark = commands.add_parser("benchmark", help="score a bot's reasoning on a fixed set of puzzles")
    _benchmark_options(benchmark)
    for name in ("check", "new-pack", "scores", "journal", "simulate", "benchmark"):
        commands.choices[name].add_argument("--plain", action="store_true", help="its output is plain in any case")
    return parser


def _benchmark_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--bot", required=True, metavar="NAME", help="your own as module:function, or careful, careful-one-clue, ...")
    add("--text", action="store_true", default=False, help="give the bot the rules and the position as text")
    add("--games", type=_count, default=None, metavar="N", help="only the first N puzzles")
    add("--grade", type=_grade, metavar="N", help="only the puzzles of this grade")
    add("--hearing", metavar="NAME", help="only the puzzles of this hearing")
    add("--jobs", type=_jobs, default=1, metavar="N", help="how many games at once, each in its own process (1)")
    add("--timeout", type=_seconds, default=600, metavar="SECONDS", help="the longest wait for one answer (600)")
    add("--patience", type=_count, default=10, metavar="N", help="stop if the bot breaks down in N games running (10)")
    add("--resume", default=None, metavar="FILE", help="keep each result in this file, and go on from it")
    add("--retry", action="store_true", default=False, help="with --resume, play again where the bot broke down")
    add("--changed", action="store_true", default=False, help="with --resume, go on though the bot has been edited")
    add("--record", metavar="DIR", default=None, help="write each game's replay here")
    add("--json", action="store_true", help="report as one JSON object")


def parse(argv: list[str] | None) -> argparse.Namespace:
    argv = sys.argv[1:] if argv is None else argv
    parser = build_parser(argv[0] if argv and argv[0] in BLURBS else "")
    options = parser.parse_args(argv, argparse.Namespace(command=None, **_PLAY_DEFAULTS))
    if options.daily and options.seed is not None:
        parser.error("--seed and --daily cannot be used together")
    if options.daily and options.hero is not None:
        parser.error("--daily chooses the hero, so --hero cannot be used with it")
    if options.daily and options.sentence:
        parser.error("--daily is at sentence 0 for everyone, so --sentence cannot be used with it")
    if options.daily and (options.grade is not None or options.hearing is not None):
        parser.error("--daily chooses the grade and the hearing, so neither can be named with it")
    if options.file is not None and (options.daily or options.grade is not None or options.hearing is not None):
        parser.error("a drawn puzzle has its own grade and hearing, so FILE takes no --grade, --hearing or --daily")
    if options.file == "":
        parser.error("FILE needs the name of a drawn puzzle")
    if options.brief and not (options.json and options.command in (None, *BLURBS)):
        parser.error("--brief goes with a game and --json")
    if options.plain and options.json:
        parser.error("--plain and --json cannot be used together")
    if options.json and options.command in ("learn", "journal", "resume"):
        parser.error(f"{options.command} has no --json")
    if options.command == "review" and options.json and options.retry:
        parser.error("--retry and --json cannot be used together")
    if options.command == "benchmark":
        if (options.retry or options.changed) and options.resume is None:
            parser.error("--retry and --changed need --resume FILE")
        if "" in (options.resume, options.record):
            parser.error("--resume and --record each need a name")
        if options.daily or any(getattr(options, name) is not None for name in ("seed", "pack", "hero", "sentence")):
            parser.error("the benchmark's puzzles are fixed, so it takes no seed, pack, hero or sentence")
    if options.pack == "":
        parser.error("--pack needs the name of a folder")
    return options
