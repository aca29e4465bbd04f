"""The title menu, and the way from it into a game. Each screen is imported when it is opened, for a quick launch."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from underlock.content.choices import PUZZLE
from underlock.content.discover import DESCENT
from underlock.core.model.ruleset import Ruleset
from underlock.narration.help import BLURBS
from underlock.play.first_puzzles import ACCEPT, SKIP, offer_before
from underlock.play.lobby import Lobby
from underlock.play.opening import Opening
from underlock.play.request import Request
from underlock.play.results import puzzle_name
from underlock.play.session import Session
from underlock.storage.saved_runs import has_more_than_the_latest
from underlock.storage.settings import LESSONS_OFFERED, is_first_launch, mark_told
from underlock.storage.slot import saved_games
from underlock.ui.app import App
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, centred, paragraph, row_width
from underlock.ui.emblems import LOCK, NAME
from underlock.ui.layout import Hints, draw_footer
from underlock.ui.mouse import linked
from underlock.ui.panels.menu import menu_row
from underlock.ui.panels.parts import picture_rows
from underlock.ui.panels.stairway import Below
from underlock.ui.screens.dealing import AT_ONCE, DealingPuzzle, Stairway
from underlock.ui.screens.exits import Exits
from underlock.ui.screens.menus import Menu, Option, centre
from underlock.ui.screens.preferences import show_settings
from underlock.ui.screens.saved_runs import show_saved_runs

if TYPE_CHECKING:
    from underlock.play.playback import Playback
_MAIN = (DESCENT, PUZZLE)
_MENU_WIDTH = 34


class Title(Menu):
    hints: Hints = (("Underlock", ""), ("↑↓", "choose"), ("Enter", "play"))

    def __init__(self, app: App) -> None:
        saved = saved_games()
        self._records: dict[str, Option] = {}
        app.wake_in(0)  # the scores may be many, so the first frame does not wait for them

        def game_option(game: str) -> Option:
            label = f"Resume the {game}" if game in saved else f"New {game}" if game in _MAIN else game.title()
            self._records[game] = Option(label, partial(_request, app, Request(game)), "", BLURBS[game], stays=True)
            return self._records[game]

        def daily(game: str, about: str) -> Option:
            return Option(f"Daily {game}", partial(_request, app, Request(game, daily=True)), about=about, stays=True)

        def choose_hero() -> None:
            from underlock.ui.screens.heroes import Heroes

            app.screens.append(Heroes(app, partial(_request, app)))

        def choose_puzzle() -> None:
            from underlock.ui.screens.hearings import Hearings

            app.screens.append(Hearings(app, partial(_request, app)))

        def practise() -> None:
            from underlock.ui.screens.practice import show_practice

            show_practice(app)

        def journal() -> None:
            from underlock.ui.screens.journal import show_journal

            show_journal(app)

        self._has_puzzle = PUZZLE in saved
        others = [game_option(game) for game in BLURBS if game not in _MAIN]
        others.insert(1, daily("delve", "The same delve for everyone today"))
        runs = partial(show_saved_runs, app, partial(_request, app))
        saved_runs = Option("Saved runs", runs, about="Go back to any run, even one that you abandoned", stays=True)
        options = [
            game_option(DESCENT),
            Option("Choose a hero", choose_hero, about="Four ways to go down, and ten harder sentences", stays=True),
            daily(DESCENT, "The same hero and floors for everyone today"),
            game_option(PUZZLE),
            Option("Choose a puzzle", choose_puzzle, about="Any hearing, at any of its grades", stays=True),
            daily(PUZZLE, "The same for everyone today: gentle on Monday, hardest at the weekend"),
            Option("Learn to play", partial(learn, app), about="Seven small lessons, in five minutes", stays=True),
            Option("Practise locks", practise, about="Any kind, for as long as you like", stays=True),
            Option(
                "Other games",
                Menu(app, "Other games", lambda: others, centre).open,
                about="The delve, the dungeon, the maze and the escape",
                stays=True,
            ),
            *([saved_runs] if has_more_than_the_latest() else []),
            Option("Journal", journal, about="High scores, wins, and all that you have met", stays=True),
            Option(
                "Settings",
                partial(show_settings, app, centre),
                about="Theme, glyphs, keys, animation and the mouse",
                stays=True,
            ),
            Option("Quit", partial(setattr, app, "done", True), stays=True),
        ]
        super().__init__(app, "Underlock", lambda: options, centre)

    def tick(self) -> None:
        from underlock.play.boards import best_scores
        from underlock.play.next_puzzle import next_puzzle

        for game, score in best_scores().items():
            self._records[game].detail = f"best {score}"
        if not self._has_puzzle:
            self._records[PUZZLE].detail = puzzle_name(*next_puzzle())

    def draw(self, canvas: Canvas) -> None:
        options, most, keys = self.options(), canvas.width, self.app.bindings
        gap: list[Row] = [()] * (1 + (canvas.height > 30))
        menu = [
            linked(
                menu_row("", option.label, option.detail + " ", _MENU_WIDTH, selected=index == self.index),
                "pick",
                index,
            )
            for index, option in enumerate(options)
        ]
        about = centred([(options[self.index].about, "quiet")], most)
        notices = paragraph(" ".join(self.app.notices), "bad", most - 2)[:2]
        above, below = [*picture_rows(NAME, most), *gap], [*gap[len(notices) :], about, *notices]
        picture = [*picture_rows(LOCK, most), *gap]
        if len(above) + len(picture) + len(menu) + len(below) < canvas.height:
            middle = [*picture, *(centred(row, most) for row in menu)]
        else:
            middle = [centred(row, most) for row in _beside(picture_rows(LOCK, _MENU_WIDTH), menu)]
        rows = [*above, *middle, *below]
        canvas.rows(Rect(0, max(0, (canvas.height - 1 - len(rows)) // 2), most, canvas.height - 1), rows)
        draw_footer(canvas, self.hints, keys.always())

    def back(self) -> bool:
        return False  # there is nothing behind the title


def _beside(picture: Sequence[Row], menu: Sequence[Row]) -> list[Row]:
    """The picture to the left of the menu, for a window with no room for it above."""
    left: list[Row] = [*[()] * ((len(menu) - len(picture)) // 2), *picture, *[()] * len(menu)]
    return [
        [*row, (" " * (_MENU_WIDTH + 3 - row_width(row)), ""), *item] for row, item in zip(left, menu, strict=False)
    ]


class _Welcome(Title):
    """The first launch offers the lessons and the puzzle, once."""

    hints = (("Underlock", ""), ("↑↓", "choose"), ("Enter", "play"), ("Esc", "skip"))

    def __init__(self, app: App) -> None:
        super().__init__(app)
        options = [
            Option(
                "New here? Learn to play", partial(learn, app), about="Seven small lessons, in five minutes", stays=True
            ),
            Option("Try a puzzle", partial(_request, app, Request(PUZZLE)), about=BLURBS[PUZZLE], stays=True),
            Option("Skip to the title menu", self.back, about="Both stay on the menu", stays=True),
        ]
        self.options = lambda: options

    def back(self) -> bool:
        show_title(self.app)
        return True


def open_title(app: App) -> None:
    """The first screen of a launch that has no game to go into."""
    if is_first_launch():
        mark_told(LESSONS_OFFERED)
        app.screens = [_Welcome(app)]
    else:
        show_title(app)


def open_saved_runs(app: App) -> None:
    show_title(app)
    show_saved_runs(app, partial(_request, app))


def learn(app: App, pack: str | None = None) -> None:
    from underlock.play.lessons import Lessons
    from underlock.ui.screens.learning import Learning

    mark_told(LESSONS_OFFERED)
    lessons = Lessons(pack)
    exits = Exits(partial(show_title, app), lambda _: learn(app, pack), lambda: _request(app, lessons.first_run()))
    Learning(app, lessons, exits).open()


def play_on(app: App, playback: "Playback", turn: int) -> None:
    app.close()
    app.lobby = Lobby(Request(playback.rules.game, beside=True))
    _play(app, app.lobby.play_on(playback, turn))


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
        if lobby.resumes:
            _play(app, lobby.enter())
        else:
            _begin(app, lobby, lobby.opening())
        return
    options = [
        *([Option(lobby.question.resume, lambda: _play(app, lobby.enter()))] if lobby.question.resume else []),
        Option("Begin a new run", lambda: _begin(app, lobby, lobby.opening())),
        Option("Title menu", partial(show_title, app)),
    ]
    app.screens = [_Question(app, "Before you go on", lambda: options, centre, lobby.question.text)]


class _Question(Menu):
    game: Ruleset | None = None  # that it is about, before any run has begun

    def rules(self) -> Ruleset | None:
        return self.game or super().rules()

    def back(self) -> bool:
        show_title(self.app)
        return True


def _begin(app: App, lobby: Lobby, opening: Opening, last: Session | None = None) -> None:
    """Begin a run, by way of a first puzzle if its hearing is new, and of a wait if it is slow to deal."""

    def deal(chosen: Opening) -> None:
        if offer:
            offer.answered()

        def play() -> None:
            _play(app, lobby.begin(chosen, last))

        if chosen.wait:
            app.screens = []
            DealingPuzzle(app, chosen.deal.start(), play, chosen.wait).open()
        elif (floor := chosen.first_floor) and not chosen.deal.start().done.wait(AT_ONCE):
            app.screens = []
            Stairway(app, chosen.deal, play, Below(floor.title, 1, chosen.floors, floor.hearing, floor.grade)).open()
        else:
            play()

    if offer := offer_before(opening):
        options = [
            Option(ACCEPT, partial(deal, offer.opening), about="A minute, to learn its trick. It is not ranked."),
            Option(SKIP, partial(deal, opening), about=f"Go straight to {opening.name}."),
        ]
        question = _Question(app, "A new hearing", lambda: options, centre, offer.text)
        question.game, app.screens = opening.rules, [question]
    else:
        deal(opening)


def _play(app: App, session: Session) -> None:
    from underlock.ui.screens.play import Play

    if app.notices:
        session.notify(" ".join(app.notices))

    def again(same_seed: bool) -> None:
        assert app.lobby
        _begin(app, app.lobby, app.lobby.following(session, same_seed=same_seed), session)

    def ending() -> None:
        from underlock.play.epilogue import PuzzleEpilogue
        from underlock.ui.screens.ending import Ending
        from underlock.ui.screens.puzzle_ending import PuzzleEnding

        epilogue, onward = session.epilogue, partial(play_on, app)
        assert app.lobby and epilogue
        if isinstance(epilogue, PuzzleEpilogue):
            following = app.lobby.following(session, same_seed=False).name
            app.screens = [PuzzleEnding(app, session, epilogue, exits, onward, following)]
        else:
            app.screens = [Ending(app, session, epilogue, exits, onward)]

    exits = Exits(partial(show_title, app), again, ending)
    Play(app, session, exits).open()
    if session.view.over:  # it was set aside before it could be scored
        ending()
