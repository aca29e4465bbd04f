"""`underlock replay`: on the screen, or as a transcript where there is none."""

from argparse import Namespace
from pathlib import Path

from underlock.cli.launch import make_app, wants_plain
from underlock.cli.output import complain, say
from underlock.narration.describe import status
from underlock.play.playback import Playback
from underlock.storage.replays import read_replay
from underlock.storage.snapshot import Unreadable


def replay(options: Namespace) -> int:
    try:
        playback = Playback(read_replay(Path(options.path)), options.pack)
    except Unreadable as error:
        complain(f"{options.path} {error}.")
        return 1
    if wants_plain(options):
        commands = ["start", *playback.replay.commands]
        turns = [
            f"{turn}. {command}: {' '.join(line.text for line in entry)}"
            for turn, (command, entry) in enumerate(zip(commands, playback.log, strict=True))
        ]
        heading = f"Underlock: the {playback.replay.game}, seed {playback.replay.seed}."
        say(heading, *turns, status(playback.views[-1]), ascii_only=options.ascii)
        return 0
    from underlock.ui.loop import run
    from underlock.ui.screens.viewer import Viewer

    app = make_app(options)
    app.screens = [Viewer(app, playback)]
    return run(app)
