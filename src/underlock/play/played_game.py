"""A game that a player has in hand: its state, its log and its pencil marks. `Session` adds the saving."""

from collections.abc import Mapping
from functools import reduce

from msgspec.structs import replace

from underlock.core.model.commands import Choose, Command
from underlock.core.model.events import Events
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.state import State
from underlock.core.model.view import View
from underlock.core.observe import observe
from underlock.core.puzzle.technique import Technique
from underlock.core.space import Pos
from underlock.narration.story import Line, narrate
from underlock.play import pencil
from underlock.play.dealer import Deal, StairDealer
from underlock.play.pencil import Mark
from underlock.storage.snapshot import Notes

LOG_TURNS = 150  # kept for scrolling back
Entry = tuple[Line, ...]  # the lines of one turn


class PlayedGame:
    is_lesson = False

    def __init__(self, state: State, notes: Notes) -> None:
        self._state, self._notes = state, notes
        self.view = observe(state)
        self.log: list[Entry] = []
        self.warning = ""  # while saving fails
        self.last_command: Command | None = None
        self._undo: list[Notes] = []
        self._dealer = StairDealer()

    @property
    def rules(self) -> Ruleset:
        return self._state.rules

    @property
    def seed(self) -> str:
        return self._state.world.seed

    def play(self, command: Command) -> Events:
        before, self.last_command = self._state, command
        self._state, events = self._dealer.step(before, command)
        accepted = "" if self._state is before else str(command)
        if accepted:
            was, self.view = self.view, observe(self._state)
            self._keep_clear_mark(was)
        self.tell(events, accepted)
        return events

    def _keep_clear_mark(self, was: View) -> None:
        """Going into a room as clear is the same command with a mark or without, so the review must be told."""
        notes, depth = self._notes, was.hero.level
        at = was.choice.at if was.choice else self.view.at if self.view.hero.level == depth else None
        if at and notes.depth == depth and (at, 0) in notes.marks and at not in was.known:
            self._notes = replace(notes, cleared=tuple(dict.fromkeys([*notes.cleared, (depth, at)])))

    def deal_ahead(self) -> None:
        """Begin to deal any floors that are on offer, so that the one that is chosen is ready sooner."""
        self._dealer.look_ahead(self._state)

    def deal(self, command: Command) -> Deal | None:
        """Begin to deal the floor that this command leads to. Once that is done, `play` has nothing to wait for."""
        return self._dealer.hurry(self._state, command)

    def tell(self, events: Events, command: str = "") -> None:
        """Log what happened. `command` is the one that caused it, if that was accepted."""
        self._append(tuple(narrate(events, self.rules.options)))

    def has_done(self, tip: str) -> None:
        """The player has no more need of this tip. Only a run that is saved gives any."""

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
    def notes(self) -> Notes:
        return pencil.on_floor(self._notes, self.view.hero.level)

    @property
    def marks(self) -> dict[Pos, int]:
        """The pencil marks on this floor that name one threat."""
        return dict(self.notes.marks)

    @property
    def doubts(self) -> dict[Pos, Mark]:
        return dict(self.notes.doubts)

    def pencil(self, at: Pos, mark: int | Mark | None) -> None:
        """Note a room's threat, with 0 for none, or several that it may have, or rub its mark out."""
        self.pencil_all({at: (mark,) if isinstance(mark, int) else mark or ()})

    def pencil_all(self, marks: Mapping[Pos, Mark]) -> None:
        """Several marks, which one undo takes back."""
        self._repencil(reduce(lambda notes, pair: pencil.fitted(self.view, notes, *pair), marks.items(), self.notes))

    def suppose(self) -> None:
        """From now on marks are suppositions, which can be dropped together or kept."""
        self._repencil(replace(self.notes, supposed=self.notes.supposed or ()))

    def stop_supposing(self, *, keep: bool) -> None:
        self._repencil(replace(self.notes, supposed=None) if keep else pencil.dropped(self.notes))

    def undo(self) -> bool:
        """Take back the last change to the marks. Returns whether there was one."""
        if not self._undo or self._undo[-1].depth != self.view.hero.level:
            return False
        self._note(pencil.with_marks_of(self.notes, self._undo.pop()))
        return True

    def _repencil(self, notes: Notes) -> None:
        if notes != self.notes:
            self._undo.append(self.notes)
            self._note(notes)

    def count_hint(self, at: Pos | None = None, technique: Technique | None = None) -> None:
        """A hint about one room is counted once, however often it is asked for."""
        notes = self.notes
        if at not in notes.hinted:
            notes = replace(notes, hints=notes.hints + 1, hinted=(*notes.hinted, at) if at else notes.hinted)
        if at and technique and (notes.depth, at, technique) not in notes.taught:
            notes = replace(notes, taught=(*notes.taught, (notes.depth, at, technique)))
        if notes != self.notes:
            self._note(notes)

    def call_roll(self) -> Events:
        """Answer the whole roll call from the map and the pencil. A room with no plain mark is called clear."""
        named, events = self.marks | self.view.known, Events()
        while self.view.choice and (at := self.view.choice.at):
            events = self.play(Choose(named.get(at, 0) + 1))
        return events

    def _note(self, notes: Notes) -> None:
        self._notes = notes

    @property
    def hidden(self) -> frozenset[str]:
        """What a lesson has yet to introduce: its `PARTS`, the "pencil", the "hint", and the "rest" of the game."""
        return frozenset()

    def coaching(self, words: Mapping[str, str], when: str = "") -> str:
        """What a lesson has to say now, or `when` only the front end can tell. `words` says how that does things."""
        return ""

    def skip(self) -> Events:
        """Go on to the next lesson, if this is one."""
        return ()

    def rest(self) -> bool:
        """Do slow work, once the frame has been sent. Returns whether there is now more to show."""
        return False

    def close(self) -> None:
        """The player is leaving."""
