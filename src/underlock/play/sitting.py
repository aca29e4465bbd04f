"""A game that a player has in hand: its state, its log and its pencil marks. `Session` adds the saving."""

from collections.abc import Mapping

from msgspec.structs import replace

from underlock.core.engine import step
from underlock.core.model.commands import Command
from underlock.core.model.events import Events
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.space import Pos
from underlock.core.model.state import State
from underlock.core.observe import observe
from underlock.narration.story import Line, narrate
from underlock.storage.snapshot import Notes

LOG_TURNS = 150  # kept for scrolling back
Entry = tuple[Line, ...]  # the lines of one turn


class Sitting:
    def __init__(self, state: State, notes: Notes) -> None:
        self._state, self._notes = state, notes
        self.view = observe(state)
        self.log: list[Entry] = []
        self.warning = ""  # while saving fails
        self.last_command: Command | None = None

    @property
    def rules(self) -> Ruleset:
        return self._state.rules

    @property
    def seed(self) -> str:
        return self._state.world.seed

    def play(self, command: Command) -> Events:
        before, self.last_command = self._state, command
        self._state, events = step(before, command)
        accepted = "" if self._state is before else str(command)
        if accepted:
            self.view = observe(self._state)
        self.tell(events, accepted)
        return events

    def tell(self, events: Events, command: str = "") -> None:
        """Log what happened. `command` is the one that caused it, if that was accepted."""
        self._append(tuple(narrate(events, self.rules.options)))

    def notify(self, text: str) -> None:
        self._append((Line(text, "note"),))

    def _append(self, entry: Entry) -> bool:
        # A note that repeats the last entry is dropped, so holding a key against a wall logs one message.
        is_new = bool(entry) and not (self.log and self.log[-1] == entry and entry[0].tone == "note")
        if is_new:
            self.log.append(entry)
            del self.log[:-LOG_TURNS]
        return is_new

    @property
    def marks(self) -> dict[Pos, int]:
        """The pencil marks on this floor."""
        return dict(self._notes.marks) if self._notes.depth == self.view.hero.level else {}

    def pencil(self, at: Pos, mark: int | None) -> None:
        """Note a room's threat, with 0 for none, or rub its mark out."""
        marks = [pair for pair in self.marks.items() if pair[0] != at] + ([] if mark is None else [(at, mark)])
        self._note(replace(self._notes, depth=self.view.hero.level, marks=tuple(marks)))

    def count_hint(self) -> None:
        self._note(replace(self._notes, hints=self._notes.hints + 1))

    def _note(self, notes: Notes) -> None:
        self._notes = notes

    def coaching(self, words: Mapping[str, str]) -> str:
        """What a lesson has to say now. `words` says how this front end does each thing."""
        return ""

    def rest(self) -> bool:
        """Do slow work, once the frame has been sent. Returns whether there is now more to show."""
        return False

    def close(self) -> None:
        """The player is leaving."""
