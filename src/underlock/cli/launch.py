"""Starting a game for a person: full screen where the terminal allows, and otherwise in plain lines."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from underlock.cli.output import complain, nobody_is_reading, say, warn
from underlock.cli.request import last_game, named_game, request_for
from underlock.content.discover import DESCENT
from underlock.content.reading.report import PackError
from underlock.play.lobby import Lobby
from underlock.play.program import program
from underlock.play.request import Request, request_to_resume
from underlock.play.session import Session
from underlock.storage.settings import is_first_launch, load_settings
from underlock.ui.app import App


def wants_plain(options: Namespace) -> bool:
    dumb = os.environ.get("TERM") in ("dumb", "unknown")
    return bool(options.plain or dumb or not (sys.stdin.isatty() and sys.stdout.isatty()))


def make_app(options: Namespace) -> App:
    overrides = {"keys": options.keys, "glyphs": "ascii" if options.ascii else None}
    return App(load_settings(), {name: value for name, value in overrides.items() if value})


def _request(options: Namespace, app: App, plain: bool) -> Request | None:
    """None if no run is to be opened yet."""
    if options.command == "learn":
        return None
    if options.command != "resume":
        game = named_game(options) or last_game() or (DESCENT if plain else None)
        return request_for(game, options) if game else None
    if options.run is not None:
        return request_to_resume(options.run)
    from underlock.cli.plain_runs import choose_run

    return choose_run(app) if plain else None


def play(options: Namespace) -> int:
    plain, learning = wants_plain(options), options.command == "learn"
    first_launch = is_first_launch()
    app = make_app(options)
    request = _request(options, app, plain)
    if plain and not request and not learning:
        return 0
    lobby = Lobby(request) if request else None
    if lobby:
        if lobby.trouble:
            complain(lobby.trouble)
        lobby.prepare()
        warn(lobby.warnings)
    with _reporting(app):
        if plain:
            from underlock.cli.plain import Plain

            gc.enable()
            if first_launch and not options.command and not named_game(options):
                # A script's first line is a command, and must not be taken for an answer.
                if not sys.stdin.isatty():
                    say(
                        f"New here? Type quit, and then run: {program()} learn --plain (or: {program()} puzzle --plain)"
                    )
                elif lobby:
                    try:
                        learning = Plain(app).welcome()
                    except EOFError:
                        lobby.close()
                        return 0
            if lobby and learning:
                lobby.close()
            status = Plain(app).run(lobby) if lobby and not learning else Plain(app).learn(options.pack)
            if app.session and app.session.warning:
                complain(app.session.warning)
            return status
        # Loaded before any floor is dealt, since loading it beside the dealer's thread would hold up the first frame.
        import underlock.ui.terminal.loop  # noqa: F401
        from underlock.ui.screens.title import enter, learn, open_saved_runs, open_title

        if lobby:
            enter(app, lobby)
        elif learning:
            learn(app, options.pack)
        elif options.command == "resume":
            open_saved_runs(app)
        else:
            open_title(app)
    return full_screen(app)


@contextmanager
def _reporting(app: App) -> Iterator[None]:
    """Bring the run along to the report of any crash."""
    try:
        yield
    except Exception as error:
        if isinstance(error, PackError) or nobody_is_reading(error):
            raise
        from underlock.cli.crash import CrashedInPlay

        raise CrashedInPlay(app.session if isinstance(app.session, Session) else None) from error


def full_screen(app: App) -> int:
    from underlock.ui.screens.anywhere import PAGES
    from underlock.ui.terminal.loop import run

    app.pages = PAGES
    with _reporting(app):
        status = run(app)
    session = app.session
    if session and session.warning:
        complain(session.warning)
    elif app.done and isinstance(session, Session) and not session.view.over:
        command, game = session.how_to_resume(), session.rules.game
        again = f"Run {program()} again to resume the {game}."
        say(f"Saved. To resume this run: {command}" if command else f"Saved. {again}")
    return status
