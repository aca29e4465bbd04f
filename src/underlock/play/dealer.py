"""Dealing floors in a thread, so that a screen can go on answering.

A thread only calls `new_game` or `step`, which change nothing. Whoever waits for it does all the saving.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Event, Lock, Thread

from underlock.core.engine import step
from underlock.core.model.commands import Command
from underlock.core.model.events import Events
from underlock.core.model.state import State
from underlock.storage.floors import stair_taken

# A frame or a save gives up the interpreter at each system call, and by default would wait 5 ms to get it back.
_SWITCH_SECONDS = 0.0005


class Deal:
    """Slow work that is done once, by whichever thread comes to it first."""

    def __init__(self, work: Callable[[], tuple[State, Events]]) -> None:
        self._work, self._lock = work, Lock()
        self._result: tuple[State, Events] | None = None
        self.done = Event()

    def result(self) -> tuple[State, Events]:
        with self._lock:
            self._result = self._result or self._work()
            return self._result

    def attempt(self) -> None:
        with suppress(Exception):  # `result` raises it again, where it can be reported
            self.result()
        self.done.set()

    def start(self) -> "Deal":
        _in_background(self.attempt)
        return self


def _in_background(work: Callable[[], None]) -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    Thread(target=work, daemon=True).start()


class StairDealer:
    """The turns that would take the stair from one state, worked out before they are played."""

    def __init__(self) -> None:
        self._state: State | None = None
        self._deals: dict[Command, Deal] = {}
        self._looked_ahead = False
        self._one_at_a_time = Lock()

    def deals(self, state: State) -> dict[Command, Deal]:
        """One for each floor that is on offer."""
        if state is not self._state:
            stairs = [command for command in state.commands if stair_taken(state, command)] if state.choice else []
            self._deals = {command: Deal(partial(step, state, command)) for command in stairs}
            self._state, self._looked_ahead = state, False
        return self._deals

    def look_ahead(self, state: State) -> None:
        """Deal the offered floors one after the other, for as long as the offer stands."""

        def deal_all() -> None:
            with self._one_at_a_time:
                for deal in deals.values():
                    if deals is self._deals:
                        deal.attempt()

        if (deals := self.deals(state)) and not self._looked_ahead:
            self._looked_ahead = True
            _in_background(deal_all)

    def hurry(self, state: State, command: Command) -> Deal | None:
        """Deal the floor that this command leads to, if it leads to one, and begin no other."""
        if deal := self.deals(state).get(command):
            self._deals, self._looked_ahead = {command: deal}, True
            deal.start()
        return deal

    def step(self, state: State, command: Command) -> tuple[State, Events]:
        deal = self.deals(state).get(command)
        return deal.result() if deal else step(state, command)
