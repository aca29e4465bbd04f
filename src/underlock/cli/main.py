"""The entry point. Each command imports only what it needs, so that all of them start quickly."""

import gc
import io
import os
import sys
from argparse import Namespace

from underlock.cli.arguments import parse
from underlock.cli.output import complain, discard, nobody_is_reading, say
from underlock.content.choices import GAMES, NoSuchChoice
from underlock.content.reading.report import PackError

BAD_FILE, BAD_USAGE, BUG, INTERRUPTED = 1, 2, 70, 130


def main(argv: list[str] | None = None) -> int:
    gc.disable()  # start-up makes much that lasts and no rubbish; `run` in ui/terminal/loop.py turns it on again
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # it was closed
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        return _dispatch(parse(argv))
    except PackError as error:
        for problem in error.errors:
            complain(str(problem))
        return BAD_FILE
    except NoSuchChoice as error:
        complain(str(error))
        return BAD_USAGE
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if nobody_is_reading(error):
            discard(sys.stdout)
            return 0
        from underlock.cli.crash import report_crash

        report_crash(error)
        return BUG


def _dispatch(options: Namespace) -> int:
    if options.command in (None, "learn", "resume", *GAMES) and not options.json:
        from underlock.cli.launch import play

        return play(options)
    gc.enable()
    match options.command:
        case "check":
            from underlock.cli.check import check

            return check(options.path, options.json, options.pack)
        case "new-pack":
            from underlock.cli.new_pack import new_pack

            return new_pack(options.path)
        case "scores":
            from underlock.play.boards import score_lines, scores_json

            say(*([scores_json()] if options.json else score_lines()))
            return 0
        case "journal":
            from underlock.cli.journal import journal

            return journal(options)
        case "review":
            from underlock.cli.replay import review

            return review(options)
        case "simulate":
            from underlock.cli.simulate import simulate

            return simulate(options)
        case "benchmark":
            from underlock.cli.benchmark import benchmark

            return benchmark(options)
        case "replay":
            from underlock.cli.replay import replay

            return replay(options)
    from underlock.cli.json_lines import serve

    return serve(options)
