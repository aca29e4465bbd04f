"""The key that ends an easy fight. It only repeats the weapon, or commands that the player has already won with."""

from itertools import repeat

from underlock.core.combat.plans import loses_nothing
from underlock.core.combat.round import facing, fighter_in
from underlock.core.model.commands import Command, attack_commands
from underlock.core.model.events import Events, Refused, Slew
from underlock.core.model.view import View


class Repeater:
    def __init__(self) -> None:
        self._won: dict[str, tuple[Command, ...]] = {}  # the last line that slew each kind
        self._line: tuple[Command, ...] = ()

    def note(self, before: View, command: Command, events: Events) -> None:
        if before.foe and events and not isinstance(events[0], Refused):
            self._line = (*self._line, command) if before.foe.status.rounds else (command,)
            if any(isinstance(event, Slew) for event in events):
                self._won[before.foe.name] = self._line

    def sure_line(self, view: View) -> tuple[Command, ...]:
        """The weapon alone, or else the line that last slew this kind, if it is sure to lose no hit points now."""
        if not view.foe or not view.stats.options.exact_fights:
            return ()
        foe, fight = view.foe, facing(fighter_in(view), view.foe)
        lines = (repeat(attack_commands(view.stats.attacks)[0]), self._won.get(foe.name, ())[foe.status.rounds :])
        return next(filter(None, (loses_nothing(view.stats, foe, fight, line) for line in lines)), ())
