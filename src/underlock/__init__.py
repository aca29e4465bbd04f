"""Underlock's Python API: what this module and `underlock.testing` export, and nothing else."""

from underlock.content.games import load_rules
from underlock.content.report import PackError
from underlock.core.commands import (
    Attack,
    Buy,
    Command,
    Drink,
    Drop,
    Exit,
    Flee,
    Force,
    Go,
    Interact,
    Leave,
    Loot,
    Sell,
    Try,
    Unknown,
    parse_command,
)
from underlock.core.engine import legal_commands, new_game, step
from underlock.core.events import (
    Arrived,
    Attacked,
    Bought,
    Charted,
    Darkened,
    Died,
    Drank,
    Dropped,
    Entered,
    Event,
    Faced,
    Fled,
    Gained,
    Hinted,
    Interrupted,
    Left,
    Met,
    Opened,
    Paid,
    Poured,
    Pricked,
    Refused,
    Revived,
    Slew,
    Sold,
    Spoiled,
    SteppedBack,
    Struck,
    Stumbled,
    Took,
    Tried,
    Used,
    Won,
)
from underlock.core.forecast import Forecast, forecast
from underlock.core.observe import observe
from underlock.core.ruleset import Ruleset
from underlock.core.state import State
from underlock.core.view import View
from underlock.version import __version__

__all__ = [
    "Arrived", "Attack", "Attacked", "Bought", "Buy", "Charted", "Command", "Darkened", "Died", "Drank",
    "Drink", "Drop", "Dropped", "Entered", "Event", "Exit", "Faced", "Fled", "Flee", "Force", "Forecast",
    "Gained", "Go", "Hinted", "Interact", "Interrupted", "Leave", "Left", "Loot", "Met", "Opened",
    "PackError", "Paid", "Poured", "Pricked", "Refused", "Revived", "Ruleset", "Sell", "Slew", "Sold",
    "Spoiled", "State", "SteppedBack", "Struck", "Stumbled", "Took", "Tried", "Try", "Unknown", "Used",
    "View", "Won", "__version__", "forecast", "legal_commands", "load_rules", "new_game", "observe",
    "parse_command", "step",
]  # fmt: skip
