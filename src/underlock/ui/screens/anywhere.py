"""The pages that open over any screen, each under the action that opens it."""

from underlock.ui.app import App
from underlock.ui.screens.pages import show_log


def _help(app: App) -> None:
    from underlock.ui.screens.help import show_help

    show_help(app, app.screens[0].rules())


def _log(app: App) -> None:
    show_log(app, next(filter(None, (screen.log() for screen in reversed(app.screens))), ()))


PAGES = {"help": _help, "log": _log}
