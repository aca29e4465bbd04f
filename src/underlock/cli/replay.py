"""`underlock replay`: on the screen, or as a transcript where there is none."""

import shlex
from argparse import Namespace
from pathlib import Path

from underlock.cli.launch import full_screen, make_app, wants_plain
from underlock.cli.output import complain, say
from underlock.content.puzzle import PUZZLE
from underlock.narration.describe import status
from underlock.play.onlooker import Onlooker
from underlock.play.playback import Playback, open_run
from underlock.play.sharing import write_puzzle
from underlock.storage.files import reason
from underlock.storage.replays import encode_replay, with_rules_embedded
from underlock.storage.snapshot import Unreadable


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
    say(f"Wrote {path}. To play it: underlock puzzle {shlex.quote(path)}")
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
