"""Underlock's Python API: what this module, `underlock.testing` and `underlock.gym` export, and nothing else."""

from importlib import import_module
from typing import TYPE_CHECKING

from underlock.content.choices import HEROES
from underlock.content.games import load_rules
from underlock.content.reading.report import PackError
from underlock.core.engine import legal_commands, new_game, step
from underlock.core.knowledge.deduce import Deduction, deduce
from underlock.core.knowledge.fight_plan import FightPlan, PlannedRound, plan_fight
from underlock.core.knowledge.forecast import Forecast, forecast
from underlock.core.model.commands import (
    Ambush,
    Attack,
    Buy,
    Choose,
    Command,
    Drink,
    Drop,
    Exit,
    Flee,
    Force,
    Go,
    Hint,
    Interact,
    Leave,
    Listen,
    Loot,
    Sell,
    Take,
    Try,
    Unknown,
    Use,
    parse_command,
)
from underlock.core.model.effect import Trait
from underlock.core.model.events import (
    Advised,
    Ambushed,
    Arrived,
    Attacked,
    Bought,
    Called,
    Captured,
    Caught,
    Charted,
    Chose,
    Darkened,
    Died,
    Drank,
    Dropped,
    Entered,
    Event,
    Faced,
    Fired,
    Fled,
    Gained,
    Hinted,
    Hunted,
    Interrupted,
    Left,
    Listened,
    Met,
    Opened,
    Paid,
    Poured,
    Pricked,
    Proved,
    Refused,
    Revived,
    Slew,
    Slipped,
    Sold,
    Spoiled,
    SteppedBack,
    Struck,
    Stumbled,
    Took,
    Tried,
    Tumbled,
    Turned,
    Used,
    Weakened,
    Won,
)
from underlock.core.model.facts import Attempt, Floor, Phase, Sheet, Status, Tally
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.state import State
from underlock.core.model.stats import Stats
from underlock.core.model.things import BossPhase, Goods, Instrument, Item, Move, Picture, Tool, Ware
from underlock.core.model.view import (
    Card,
    CensusLine,
    ChoiceView,
    Deduced,
    DoorView,
    FoeView,
    HeroView,
    OfferView,
    RoomView,
    TurnkeyView,
    View,
    WayView,
)
from underlock.core.observe import observe
from underlock.core.puzzle.clue import Clue, Heard
from underlock.core.puzzle.facts import Habit
from underlock.core.space import Direction, Pos
from underlock.version import __version__

# Every launch of the game runs this file, so what only programs use is loaded when it is first asked for.
_LATER = {
    "HEARINGS": "content.hearing_names",
    "describe": "narration.briefing",
    "describe_rules": "narration.rules_page",
    "play_text": "play.shortcuts",
    "make_bot": "bots.roster",
    "imagine": "core.imagining.imagine",
    "RecordedRun": "play.playback",
    "read_run": "play.playback",
    "simulate": "play.series",
    "BotError": "play.simulation",
    "Summary": "play.summary",
    "Usage": "play.summary",
    "dump_state": "storage.dumps",
    "load_state": "storage.dumps",
}

if TYPE_CHECKING:
    from underlock.bots.roster import make_bot
    from underlock.content.hearing_names import HEARINGS
    from underlock.core.imagining.imagine import imagine
    from underlock.narration.briefing import describe
    from underlock.narration.rules_page import describe_rules
    from underlock.play.playback import RecordedRun, read_run
    from underlock.play.series import simulate
    from underlock.play.shortcuts import play_text
    from underlock.play.simulation import BotError
    from underlock.play.summary import Summary, Usage
    from underlock.storage.dumps import dump_state, load_state
else:

    def __getattr__(name):
        if name not in _LATER:
            raise AttributeError(f"module 'underlock' has no attribute {name!r}")
        return getattr(import_module(f"underlock.{_LATER[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *_LATER]


__all__ = [
    "HEARINGS",
    "HEROES",
    "Advised",
    "Ambush",
    "Ambushed",
    "Arrived",
    "Attack",
    "Attacked",
    "Attempt",
    "BossPhase",
    "BotError",
    "Bought",
    "Buy",
    "Called",
    "Captured",
    "Card",
    "Caught",
    "CensusLine",
    "Charted",
    "ChoiceView",
    "Choose",
    "Chose",
    "Clue",
    "Command",
    "Darkened",
    "Deduced",
    "Deduction",
    "Died",
    "Direction",
    "DoorView",
    "Drank",
    "Drink",
    "Drop",
    "Dropped",
    "Entered",
    "Event",
    "Exit",
    "Faced",
    "FightPlan",
    "Fired",
    "Fled",
    "Flee",
    "Floor",
    "FoeView",
    "Force",
    "Forecast",
    "Gained",
    "Go",
    "Goods",
    "Habit",
    "Heard",
    "HeroView",
    "Hint",
    "Hinted",
    "Hunted",
    "Instrument",
    "Interact",
    "Interrupted",
    "Item",
    "Leave",
    "Left",
    "Listen",
    "Listened",
    "Loot",
    "Met",
    "Move",
    "OfferView",
    "Opened",
    "PackError",
    "Paid",
    "Phase",
    "Picture",
    "PlannedRound",
    "Pos",
    "Poured",
    "Pricked",
    "Proved",
    "RecordedRun",
    "Refused",
    "Revived",
    "RoomView",
    "Ruleset",
    "Sell",
    "Sheet",
    "Slew",
    "Slipped",
    "Sold",
    "Spoiled",
    "State",
    "Stats",
    "Status",
    "SteppedBack",
    "Struck",
    "Stumbled",
    "Summary",
    "Take",
    "Tally",
    "Took",
    "Tool",
    "Trait",
    "Tried",
    "Try",
    "Tumbled",
    "Turned",
    "TurnkeyView",
    "Unknown",
    "Usage",
    "Use",
    "Used",
    "View",
    "Ware",
    "WayView",
    "Weakened",
    "Won",
    "__version__",
    "deduce",
    "describe",
    "describe_rules",
    "dump_state",
    "forecast",
    "imagine",
    "legal_commands",
    "load_rules",
    "load_state",
    "make_bot",
    "new_game",
    "observe",
    "parse_command",
    "plan_fight",
    "play_text",
    "read_run",
    "simulate",
    "step",
]
