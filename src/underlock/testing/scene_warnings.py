"""Warnings of a scene that no real game could reach. They are not errors, since tests may already rely on one."""

import sys
import traceback
import warnings
from itertools import takewhile

from underlock.core.rules.turn import Turn


def warn_of_scene(message: str) -> None:
    """The warning points at the test's own line."""
    frames = takewhile(
        lambda pair: pair[0].f_globals.get("__package__") == __package__, traceback.walk_stack(sys._getframe())
    )
    warnings.warn(message, stacklevel=1 + len(list(frames)))


def warn_of_hero(turn: Turn, oil: int | None) -> None:
    hero, options, most = turn.hero, turn.rules.options, turn.stats.max_hp
    slots = options.builds.tool_slots if options.builds else 0
    ears = options.builds.instrument_slots if options.builds else 0
    doubts = [
        (not 1 <= hero.hp <= most, f"hp={hero.hp} is outside what this hero can have, which is 1 to {most}."),
        (oil is not None and not options.lamp, f"oil={oil} does nothing: the {turn.rules.game} has no lamp."),
        (min(hero.oil, hero.gold) < 0, "Oil and gold are never below 0."),
        (not 1 <= turn.depth <= (turn.floor.last or max(1, turn.depth)), f"The game has no level {turn.depth}."),
        (len(hero.inventory) > (options.slots or len(hero.inventory)), f"The pack holds only {options.slots}."),
        (len(hero.tools) > slots, f"A hero of the {turn.rules.game} holds at most {slots} tools."),
        (len(hero.instruments) > ears, f"A hero of the {turn.rules.game} holds at most {ears} instruments."),
        (
            not (options.has_fights or options.has_pencil) and any(room.foe for room in turn.rooms),
            f"The {turn.rules.game} has no fights.",
        ),
    ]
    for holds, message in doubts:
        if holds:
            warn_of_scene(message)
