"""The tutorial in play. Nothing is saved, and a wrong step is explained and taken back."""

from collections.abc import Mapping

from underlock.content.descent.lessons import read_lessons
from underlock.content.pack import Pack
from underlock.content.reading.report import PackError, in_order
from underlock.core.engine import new_game, step
from underlock.core.knowledge.hints import proof_of
from underlock.core.knowledge.pencil import reckon
from underlock.core.model.commands import EXIT, Command
from underlock.core.model.events import Ambushed, Entered, Events, Met
from underlock.core.observe import observe
from underlock.core.puzzle.grid import room_name
from underlock.narration.story import Line
from underlock.narration.words import reworded
from underlock.play.played_game import PlayedGame
from underlock.storage.snapshot import Notes

FINISHED = "That is all there is to learn. The descent is waiting."


class Lessons(PlayedGame):
    def __init__(self, pack: str | None = None) -> None:
        """Raises `PackError`."""
        content = Pack(pack)
        self._lessons, self._number = read_lessons(content), 0
        if content.report.errors:
            raise PackError(in_order(content.report.errors))
        state, events = new_game(self._lessons[0].rules, "lesson")
        super().__init__(state, Notes())
        self.tell(events)

    def _begin(self, number: int) -> Events:
        self._number, self._notes, self._undo = number, Notes(), []
        self._state, events = new_game(self._lessons[number].rules, "lesson")
        self.view = observe(self._state)
        self.tell(events)
        return events

    def skip(self) -> Events:
        return self._begin((self._number + 1) % len(self._lessons))

    def play(self, command: Command) -> Events:
        if self._takes_back(step(self._state, command)[1]):
            return ()
        events = super().play(command)
        if self.view.phase == "dead":
            self._begin(self._number)
            self.notify("That killed you, and here it does not matter. Try again.")
        elif EXIT in self.view.commands and self._lessons[self._number + 1 :]:
            return self._begin(self._number + 1)
        elif EXIT in self.view.commands:
            self._state, _ = step(self._state, EXIT)
            self.view = observe(self._state)
        elif self.view.hero.oil == 0:
            self._begin(self._number)
            self.notify(
                reworded("Each step burns oil, and yours has run out. Here is a fresh lamp.", self.rules.options)
            )
        return events

    def _takes_back(self, events: Events) -> bool:
        """Whether this would be a new room entered without naming its monster, or naming it wrongly."""
        entered = [event.at for event in events if isinstance(event, Entered) and event.first]
        named = [event.named == event.threat for event in events if isinstance(event, Ambushed)]
        if not entered or (all(named) if named else not any(isinstance(event, Met) for event in events)):
            return False
        at, proof = entered[0], proof_of(self.view, entered[0])
        why = (
            " ".join(proof.why)
            if len(proof.threats) == 1
            else "Nothing proves what is there yet, so listen from another room."
        )
        lead = (
            f"Not quite: {room_name(at)} is not that."
            if at in self.marks
            else f"Wait: {room_name(at)} holds a monster, and you have not marked it."
        )
        self.pencil(at, None)
        self._append((Line(lead, "bad"), Line(why, "tip")))
        self.view = observe(self._state)
        return True

    def coaching(self, words: Mapping[str, str]) -> str:
        view, said = self.view, self._lessons[self._number].words
        here = f"at {room_name(view.at).lower()}"
        whens = (
            ["in a fight"]
            if view.foe
            else ["at a door"]
            if view.door
            else [f"{here} marked" if self.marks and not reckon(view, self.marks).faults else "", here]
        )
        text = next((said[when] for when in (*whens, "text") if when in said), "")
        for name, how in words.items():
            text = text.replace(f"{{{name}}}", how)
        return text
