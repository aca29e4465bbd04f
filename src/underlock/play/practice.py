"""Locks to practise on, one after another. Nothing is saved or scored."""

from underlock.core.engine import new_game, step
from underlock.core.model.commands import Command
from underlock.core.model.events import Entered, Events, Faced, Opened, Won
from underlock.core.model.ruleset import DoorSpec, Options, Passage, Plan, Ruleset, Site
from underlock.core.model.things import RoomKind
from underlock.core.observe import observe
from underlock.narration.story import Line, narrate
from underlock.play.played_game import Entry
from underlock.play.seeds import random_seed

_ROOMS = (
    RoomKind("Practice", place="lobby", faces_door=True),
    RoomKind("Practice", place="outside"),
)


class Practice:
    def __init__(self, kind: str, size: int) -> None:
        sites, passage = (Site((0, 0, 0), 0), Site((1, 0, 0), 1)), Passage(0, 1, (DoorSpec(kind, size),))
        options = Options(hp=1, has_inventory=False)
        self._rules = Ruleset("practice", options, (Plan("Practice", sites, (passage,)),), _ROOMS)
        self.log: list[Entry] = []
        self.opened = self.within_par = 0
        self.next_lock()

    def next_lock(self) -> Events:
        self._state, events = new_game(self._rules, random_seed())
        self._tell(tuple(event for event in events if isinstance(event, Faced)))
        return events

    def play(self, command: Command) -> Events:
        self._state, events = step(self._state, command)
        self._tell(tuple(event for event in events if not isinstance(event, Entered | Won)))
        for opened in (event for event in events if isinstance(event, Opened)):
            self.opened, self.within_par = self.opened + 1, self.within_par + opened.within_par
            return events + self.next_lock()
        return events

    def _tell(self, events: Events) -> None:
        self.view = observe(self._state)
        self.log = [*self.log[-20:], tuple(narrate(events, self._rules.options))]

    def notify(self, text: str) -> None:
        self.log.append((Line(text, "note"),))
