"""Effects that answer the events of a command, such as a lock opening or a floor beginning."""

from underlock.core.effects.resolve import by_trigger, open_scope
from underlock.core.effects.triggers import TRIGGERS
from underlock.core.rules import survey
from underlock.core.rules.turn import Turn

_WATCHED = {name: trigger.event for name, trigger in TRIGGERS.items() if trigger.event}


def answer_events(turn: Turn) -> None:
    if turn.phase in ("won", "dead"):
        return
    in_force = by_trigger(turn.stats.sources)
    if due := [name for name, happened in _WATCHED.items() if name in in_force and any(map(happened, turn.events))]:
        scope = open_scope(turn.stats, turn.fighter())
        for trigger in due:
            scope.fire(trigger)
        turn.events += scope.events
        turn.put_fighter(scope.fighter())
        survey.tell_of_monsters(turn, scope.reveals)
