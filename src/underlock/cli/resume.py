"""`underlock resume` with no name, in plain mode: the list of saved runs to choose from."""

from underlock.cli.console import Console
from underlock.play.labels import label, short_name, standing
from underlock.play.request import NO_RUNS, Request, request_for_saved, resumable_runs
from underlock.ui.app import App


def choose_run(app: App) -> Request | None:
    console, runs = Console(app), resumable_runs()
    if not runs:
        console.say(NO_RUNS)
        return None
    labels = [f"{short_name(each.run.ticket.id)}: {label(each.state, each.run)}, {standing(each)}" for each in runs]
    try:
        return request_for_saved(runs[console.pick("Go back to which run?", labels)])
    except EOFError:
        return None
