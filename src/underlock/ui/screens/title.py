"""The title menu, and the way from it into a game."""

from functools import partial

from underlock.content.discover import DESCENT
from underlock.narration.help import BLURBS
from underlock.play.boards import best_scores
from underlock.play.lobby import Lobby, Request
from underlock.play.session import Session
from underlock.storage.slot import saved_games
from underlock.ui.app import App
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, centred, paragraph
from underlock.ui.emblems import LOCK, NAME
from underlock.ui.layout import draw_footer
from underlock.ui.panels.menu import menu_row
from underlock.ui.panels.parts import picture_rows
from underlock.ui.screens.heroes import Heroes
from underlock.ui.screens.menus import Menu, Option, centre
from underlock.ui.screens.pages import show_help, show_scores
from underlock.ui.screens.play import Play
from underlock.ui.screens.practice import show_practice
from underlock.ui.screens.preferences import show_settings


class Title(Menu):
    def __init__(self, app: App) -> None:
        saved, best = saved_games(), best_scores()

        def game_option(game: str) -> Option:
            label = f"Resume the {game}" if game in saved else "New descent" if game == DESCENT else game.title()
            record = f"best {best[game]}" if game in best else ""
            return Option(label, partial(_request, app, Request(game)), record, BLURBS[game], stays=True)

        def daily(game: str, about: str) -> Option:
            return Option(f"Daily {game}", partial(_request, app, Request(game, daily=True)), about=about, stays=True)

        def choose_hero() -> None:
            app.screens.append(Heroes(app, partial(_request, app)))

        others = [game_option(game) for game in BLURBS if game != DESCENT]
        others.insert(1, daily("delve", "The same delve for everyone today"))
        options = [
            game_option(DESCENT),
            Option("Choose a hero", choose_hero, about="Four ways to go down, and ten harder sentences", stays=True),
            daily(DESCENT, "The same hero and floors for everyone today"),
            Option(
                "Practise locks", partial(show_practice, app), about="Any kind, for as long as you like", stays=True
            ),
            Option(
                "Other games",
                Menu(app, "Other games", lambda: others, centre).open,
                about="The delve, the dungeon, the maze and the escape",
                stays=True,
            ),
            Option("High scores", partial(show_scores, app), stays=True),
            Option(
                "Settings", partial(show_settings, app, centre), about="Theme, glyphs, keys and animation", stays=True
            ),
            Option("Quit", partial(setattr, app, "done", True), stays=True),
        ]
        super().__init__(app, "Underlock", lambda: options, centre)

    def draw(self, canvas: Canvas) -> None:
        options, most, keys = self.options(), canvas.width, self.app.bindings
        gap: list[Row] = [()] * (1 + (canvas.height > 30))
        menu = [
            centred(menu_row("", option.label, option.detail + " ", 34, selected=index == self.index), most)
            for index, option in enumerate(options)
        ]
        about = centred([(options[self.index].about, "quiet")], most)
        notices = paragraph(" ".join(self.app.notices), "bad", most - 2)[:2]
        rows = [
            *picture_rows(NAME, most),
            *gap,
            *picture_rows(LOCK, most),
            *gap,
            *menu,
            *gap[len(notices) :],
            about,
            *notices,
        ]
        canvas.rows(Rect(0, max(0, (canvas.height - 1 - len(rows)) // 2), most, canvas.height - 1), rows)
        hints = [("Underlock", ""), ("↑↓", "choose"), ("Enter", "play")]
        draw_footer(canvas, hints, keys.always())

    def act(self, action: str, key: str) -> None:
        if action == "help":
            show_help(self.app, DESCENT)
        else:
            super().act(action, key)

    def back(self) -> None:
        """There is nothing behind the title."""


def show_title(app: App) -> None:
    app.close()
    app.session = None
    app.screens = [Title(app)]


def _request(app: App, request: Request) -> None:
    enter(app, Lobby(request))


def enter(app: App, lobby: Lobby) -> None:
    """Go into the lobby's game, asking first if it has a question."""
    app.lobby = lobby
    if lobby.question is None:
        _play(app, lobby.enter())
        return
    options = [
        *([Option(lobby.question.resume, lambda: _play(app, lobby.enter()))] if lobby.question.resume else []),
        Option("Begin a new run", lambda: _play(app, lobby.begin())),
        Option("Title menu", partial(show_title, app)),
    ]
    app.screens = [_Question(app, "Before you go on", lambda: options, centre, lobby.question.text)]


class _Question(Menu):
    def back(self) -> None:
        show_title(self.app)


def _play(app: App, session: Session) -> None:
    if app.notices:
        session.notify(" ".join(app.notices))
    Play(app, session, partial(show_title, app)).open()
