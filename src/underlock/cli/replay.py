"""`underlock replay` and `underlock review`: going over a run on the screen, as lines of text or as JSON."""

import json
import shlex
from argparse import Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import asdict

from underlock.cli.console import Console
from underlock.cli.json_view import Json
from underlock.cli.launch import full_screen, make_app, wants_plain
from underlock.cli.output import complain, say
from underlock.cli.plain_proofs import try_again
from underlock.content.choices import PUZZLE
from underlock.narration.describe import status
from underlock.play.onlooker import Onlooker
from underlock.play.playback import Playback, open_run
from underlock.play.program import program
from underlock.play.review import Review
from underlock.play.sharing import write_puzzle
from underlock.storage.files import reason
from underlock.storage.replays import encode_replay, with_rules_embedded
from underlock.storage.snapshot import Unreadable
from underlock.text import listed


def replay(options: Namespace) -> int:
    try:
        playback = open_run(Path(options.path), options.pack)
    except Unreadable as error:
        complain(f"{options.path} {error}.")
        return 1
    if options.export is not None:
        return _export(playback, options.export)
    if options.draw is not None and not (playback.rules.game == PUZZLE and playback.views[-1].over):
        complain(f"{options.path} is not of a finished puzzle, so it cannot be written as one.")
        return 1
    Onlooker(playback.last_state).saw(playback.last_state)
    if options.draw is not None:
        return _draw(playback, options.draw)
    if wants_plain(options):
        commands = ["start", *playback.replay.commands]
        turns = [
            f"{turn}. {command}: {' '.join(line.text for line in entry)}"
            for turn, (command, entry) in enumerate(zip(commands, playback.log, strict=True))
        ]
        heading = f"Underlock: the {playback.replay.game}, seed {playback.replay.seed}."
        say(heading, *turns, status(playback.views[-1]), ascii_only=options.ascii)
        return 0
    from underlock.ui.screens.viewer import Viewer

    app = make_app(options)
    app.screens = [Viewer(app, playback)]
    return full_screen(app)


def _draw(playback: Playback, path: str) -> int:
    try:
        write_puzzle(playback.rules, playback.last_state.world.seed, path)
    except OSError as error:
        complain(f"{path} cannot be written: {reason(error)}.")
        return 1
    say(f"Wrote {path}. To play it: {program()} puzzle {shlex.quote(path)}")
    return 0


def _export(playback: Playback, path: str) -> int:
    try:
        with open(path, "xb") as file:
            file.write(encode_replay(with_rules_embedded(playback.replay, playback.rules)))
    except OSError as error:
        complain(f"{path} cannot be written: {reason(error)}.")
        return 1
    say(f"Wrote {path}. It holds its rules, so it plays on any machine.")
    return 0


def review(options: Namespace) -> int:
    try:
        found = Review(open_run(Path(options.path), options.pack))
    except Unreadable as error:
        complain(f"{options.path} {error}.")
        return 1
    replay, state = found.playback.replay, found.playback.last_state
    Onlooker(state).saw(state)
    if options.retry is not None:
        return _retry(found, options)
    if options.json:
        moments = [_moment(found, index) for index in range(len(found.moments))]
        techniques = [{"name": name, **asdict(tally)} for name, tally in found.techniques.items()]
        report = {"game": replay.game, "seed": str(replay.seed), "moments": moments, "techniques": techniques}
        print(json.dumps(report), flush=True)
    elif wants_plain(options) or not found.moments:
        heading = f"Underlock: the {replay.game}, seed {replay.seed}."
        say(heading, *found.lines(), *found.how_to_retry(options.path), ascii_only=options.ascii)
    else:
        from underlock.ui.screens.review_screen import ReviewScreen
        from underlock.ui.screens.title import play_on

        app = make_app(options)
        app.screens = [ReviewScreen(app, found, partial(play_on, app))]
        return full_screen(app)
    return 0


def _retry(found: Review, options: Namespace) -> int:
    numbers = [index + 1 for index in found.retries()]
    if options.retry not in numbers:
        others = f"Try {listed(list(map(str, numbers)), 'or')}." if numbers else "This review has none."
        complain(f"Moment {options.retry} has no missed proof. {others}")
        return 2
    app, puzzle = make_app(options), found.second_try(options.retry - 1)
    if wants_plain(options):
        with suppress(EOFError):
            try_again(Console(app), puzzle)
        return 0
    from underlock.ui.screens.review_screen import ReviewScreen
    from underlock.ui.screens.second_try import SecondTryScreen
    from underlock.ui.screens.title import play_on

    screen = ReviewScreen(app, found, partial(play_on, app))
    screen.index = options.retry - 1
    app.screens = [screen, SecondTryScreen(app, puzzle)]
    return full_screen(app)


def _moment(found: Review, index: int) -> Json:
    moment, telling = found.moments[index], found.tellings[index]
    return {
        "kind": moment.kind,
        "turn": moment.turn,
        "level": found.playback.views[moment.turn].hero.level,
        "cost": round(moment.cost, 1),
        "title": telling.title,
        "text": telling.lines,
        "at": moment.at,
        "threats": moment.threats,
        "played": list(map(str, moment.played)),
        "better": list(map(str, moment.better)),
        "ended": moment.ended,
        "technique": telling.proof and telling.proof.technique,
        "steps": [
            {
                "technique": step.technique,
                "text": step.text,
                "clues": [found.playback.views[moment.turn].clues.index(clue) for clue in step.clues],
                "rooms": step.rooms,
                "threats": step.threats,
            }
            for step in (telling.proof.steps if telling.proof else ())
        ],
    }
