"""How a run is named, on disk and to the player."""

import calendar
import os
import time

from underlock.content.choices import PUZZLE
from underlock.core.model.state import State
from underlock.play.program import program
from underlock.play.results import puzzle_name
from underlock.play.sharing import is_drawn
from underlock.storage.saved_runs import SavedRun
from underlock.storage.scores import was_abandoned
from underlock.storage.snapshot import Run
from underlock.text import excerpt, harmless

_TIME = "%Y%m%d-%H%M%S"
_KINDS = {"daily": "daily {}", "retry": "{} retry", "review": "unranked {}", "first": "first {}"}


def new_id(game: str) -> str:
    return f"{time.strftime(_TIME, time.gmtime())}-{game}-{os.urandom(3).hex()}"


def time_begun(run_id: str) -> int:
    """In seconds since 1970, or 0 if the id does not say."""
    try:
        return calendar.timegm(time.strptime(run_id[:15], _TIME))
    except ValueError:
        return 0


def short_name(run_id: str) -> str:
    return run_id.rpartition("-")[2]


def way_back(run_id: str) -> str:
    return f"{program()} resume {short_name(run_id)}"


def label(state: State, run: Run) -> str:
    """Such as: descent (Poacher, seed "7", turn 41)."""
    rules, floor, drawn = state.rules, state.world.floor, is_drawn(state.rules)
    facts = [
        rules.hero.name if rules.hero else "",
        f"sentence {rules.sentence}" if rules.sentence else "",
        puzzle_name(floor.hearing or "", floor.grade) if rules.game == PUZZLE else "",
        f"{'file' if drawn else 'pack'} {os.path.basename(run.ticket.pack)}" if run.ticket.pack else "",
        "" if drawn else f"seed {excerpt(run.world.seed)}",
        f"turn {run.world.turn}",
    ]
    return harmless(f"{_KINDS.get(run.ticket.origin, '{}').format(rules.game)} ({', '.join(filter(None, facts))})")


def standing(saved: SavedRun) -> str:
    return "in progress" if saved.slot else "abandoned" if was_abandoned(saved.run.ticket.id) else "set aside"
