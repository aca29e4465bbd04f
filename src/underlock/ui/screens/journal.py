"""The journal: the high scores, the record of runs, the techniques, and all that has been met."""

from functools import partial

from underlock.play.boards import score_lines
from underlock.play.journal import SORTS, Journal
from underlock.ui.app import App
from underlock.ui.screens.menus import Menu, Option, centre
from underlock.ui.screens.pages import show_lines
from underlock.ui.screens.techniques import Techniques


def show_journal(app: App) -> None:
    journal = Journal()

    def browse(sort: str) -> None:
        options = [Option(name, about=about, stays=True) for name, about in journal.met(sort)]
        Menu(app, f"{sort.title()}: {journal.count(sort)}", lambda: [*options, Option("Back")], centre).open()

    def techniques() -> None:
        app.screens.append(Techniques(app, journal.masteries()))

    options = [
        Option("Wins and recent runs", lambda: show_lines(app, "Wins and recent runs", journal.record()), stays=True),
        Option("Best puzzles", lambda: show_lines(app, "Best puzzles", journal.puzzles()), stays=True),
        Option("High scores", lambda: show_lines(app, "High scores", score_lines()), stays=True),
        Option("Techniques mastered", techniques, journal.mastered(), stays=True),
        *(Option(f"{sort.title()} met", partial(browse, sort), journal.count(sort), stays=True) for sort in SORTS),
    ]
    Menu(app, "Journal", lambda: options, centre).open()
