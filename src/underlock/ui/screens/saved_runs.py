"""The list of runs that can be gone back to."""

from collections.abc import Callable
from functools import partial

from underlock.content.choices import NoSuchChoice
from underlock.play.labels import label, standing, way_back
from underlock.play.request import NO_RUNS, Request, request_for_saved, resumable_runs
from underlock.ui.app import App
from underlock.ui.screens.menus import Menu, Option, centre


def show_saved_runs(app: App, begin: Callable[[Request], None]) -> None:
    def resume(request: Request) -> None:
        try:
            begin(request)
        except NoSuchChoice as error:
            app.remark = str(error)

    options = [
        Option(
            f"The {label(each.state, each.run)}",
            partial(resume, request_for_saved(each)),
            standing(each),
            f"No other run is given up for it. From the command line: {way_back(each.run.ticket.id)}",
            stays=True,
        )
        for each in resumable_runs()
    ]
    Menu(app, "Saved runs", lambda: [*options, Option("Back")], centre, "" if options else NO_RUNS).open()
