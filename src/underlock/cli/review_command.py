"""`underlock review`: on the screen, as lines of text or as JSON."""

import json
from argparse import Namespace
from functools import partial
from pathlib import Path

from underlock.cli.json_view import Json
from underlock.cli.launch import full_screen, make_app, wants_plain
from underlock.cli.output import complain, say
from underlock.play.onlooker import Onlooker
from underlock.play.playback import open_run
from underlock.play.review import Review
from underlock.storage.snapshot import Unreadable


def review(options: Namespace) -> int:
    try:
        found = Review(open_run(Path(options.path), options.pack))
    except Unreadable as error:
        complain(f"{options.path} {error}.")
        return 1
    replay, state = found.playback.replay, found.playback.last_state
    Onlooker(state).saw(state)
    if options.json:
        moments = [_moment(found, index) for index in range(len(found.moments))]
        print(json.dumps({"game": replay.game, "seed": str(replay.seed), "moments": moments}), flush=True)
    elif wants_plain(options) or not found.moments:
        say(f"Underlock: the {replay.game}, seed {replay.seed}.", *found.lines(), ascii_only=options.ascii)
    else:
        from underlock.ui.screens.review_screen import ReviewScreen
        from underlock.ui.screens.title import play_on

        app = make_app(options)
        app.screens = [ReviewScreen(app, found, partial(play_on, app))]
        return full_screen(app)
    return 0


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
        "threats": telling.threats,
        "played": list(map(str, moment.played)),
        "better": list(map(str, moment.better)),
    }
