"""Starting a game for a person: full screen where the terminal allows, and otherwise in plain lines."""

import gc
import os
import sys
from argparse import Namespace

from underlock.cli.output import complain, nobody_is_reading, say, warn
from underlock.cli.request import named_game, request_for
from underlock.content.discover import DESCENT
from underlock.content.games import GAMES
from underlock.content.reading.report import PackError
from underlock.play.lobby import Lobby
from underlock.storage.settings import load_settings
from underlock.storage.slot import saved_games
from underlock.ui.app import App


def wants_plain(options: Namespace) -> bool:
    dumb = os.environ.get("TERM") in ("dumb", "unknown")
    return bool(options.plain or dumb or not (sys.stdin.isatty() and sys.stdout.isatty()))


def make_app(options: Namespace) -> App:
    overrides = {"keys": options.keys, "glyphs": "ascii" if options.ascii else None}
    return App(load_settings(), {name: value for name, value in overrides.items() if value})


def _game(options: Namespace, plain: bool) -> str | None:
    """None for the title menu."""
    return named_game(options) or next((game for game in saved_games() if game in GAMES), DESCENT if plain else None)


def play(options: Namespace) -> int:
    plain = wants_plain(options)
    app, game = make_app(options), _game(options, plain)
    lobby = Lobby(request_for(game, options)) if game else None
    if lobby:
        if lobby.trouble:
            complain(lobby.trouble)
        lobby.prepare()
        warn(lobby.warnings)
    try:
        return _plain(app, lobby) if plain and lobby else _full_screen(app, lobby)
    except Exception as error:
        if isinstance(error, PackError) or nobody_is_reading(error):
            raise
        from underlock.cli.crash import CrashedInPlay

        raise CrashedInPlay(app.session) from error
    finally:
        if app.session and app.session.warning:
            complain(app.session.warning)


def _plain(app: App, lobby: Lobby) -> int:
    from underlock.cli.plain import Plain

    gc.enable()
    return Plain(app).run(lobby)


def _full_screen(app: App, lobby: Lobby | None) -> int:
    from underlock.ui.screens.title import enter, show_title
    from underlock.ui.terminal.loop import run

    if lobby:
        enter(app, lobby)
    else:
        show_title(app)
    status = run(app)
    if app.done and app.session and not app.session.warning and not app.session.view.over:
        command = app.session.how_to_resume()
        game = app.session.rules.game
        say(f"Saved. To resume this run: {command}" if command else f"Saved. Run underlock again to resume the {game}.")
    return status
