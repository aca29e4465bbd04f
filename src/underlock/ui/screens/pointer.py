"""A cursor on the board, with the pencil in its hand. The puzzle is played with one, and Look opens one."""

from collections.abc import Sequence
from itertools import pairwise

from underlock.core.model.view import View
from underlock.core.puzzle.clue import Clue
from underlock.core.puzzle.grid import BOSS
from underlock.core.space import DIRECTIONS, Pos, toward
from underlock.play import pencil
from underlock.play.pencil import Mark
from underlock.play.played_game import PlayedGame
from underlock.ui.animation import Animation, pulse_frames
from underlock.ui.app import App
from underlock.ui.board.overlay import Overlay, clues_at, listeners, reckoning_for
from underlock.ui.keys import KEYPAD, PENCILS
from underlock.ui.layout import Hints
from underlock.ui.per_view import per_view

OR, NOT, ERASE, PIN, UNDO, SUPPOSE, KEEP = "/", "-", "x", "p", "u", "[", "]"


@per_view
def _known(view: View) -> dict[Pos, int]:
    return view.known


class Pointer:
    """`resident` is for a game that is played with the cursor, where no key is needed for walking."""

    def __init__(self, app: App, session: PlayedGame, animation: Animation, *, resident: bool = False) -> None:
        self.app, self.session, self.animation, self._resident = app, session, animation, resident
        self.at = session.view.at
        self.pinned: Clue | None = None  # it is compared with the one at the cursor
        self._last: Clue | None = next(iter(clues_at(session.view, self.at)), None)  # the last that was pointed at
        self._waiting = ""  # a key that needs a digit after it

    @property
    def can_mark(self) -> bool:
        view = self.session.view
        return view.stats.options.has_pencil and self.at not in _known(view)

    @property
    def pencils(self) -> tuple[str, ...]:
        """The digits that are marks in the room at the cursor."""
        return PENCILS[: len(pencil.threats_at(self.session.view, self.at))]

    @property
    def _own(self) -> Clue | None:
        """The clue of the room at the cursor: its noise, unless another has been chosen."""
        clues = clues_at(self.session.view, self.at)
        return self._last if self._last in clues else next(iter(clues), None)

    @property
    def _choices(self) -> tuple[Clue, ...]:
        """The clues that were had in the room at the cursor or, if it has not been entered, those that hear it."""
        return clues_at(self.session.view, self.at) or listeners(self.session.view, self.at)

    def light(self, clue: Clue) -> None:
        self._last = clue

    def move_to(self, at: Pos) -> None:
        view = self.session.view
        if (
            0 <= at[0] < view.floor.width
            and 0 <= at[1] < view.floor.height
            and any(r.at[2] == at[2] for r in view.rooms)
        ):
            if at != self.at and self._waiting in (OR, NOT):  # it was meant for the room that the mouse has left
                self._waiting = ""
            self.at = at
            self._last = self._own or self._last

    def overlay(self) -> Overlay:
        """On an unvisited room, the last clue stays lit if it hears that room.

        So a mark can be made with it in view.
        """
        clue = self._own or (self._last if self.pinned or self._last in self._choices else None)
        clues = [clue if clue != self.pinned else None, self.pinned]
        return Overlay(cursor=self.at, clues=tuple([each for each in clues if each]))

    def mark(self, mark: Mark) -> None:
        session = self.session
        before = reckoning_for(session.view, session.notes.marks)
        session.pencil(self.at, mark)
        self.animation.start(pulse_frames(before, reckoning_for(session.view, session.notes.marks)))

    def next_mark(self) -> None:
        """The marks go round from none through each threat to clear."""
        order: list[Mark] = [(), *((threat,) for threat in range(1, len(self.pencils))), (0,)]
        self.mark(dict(pairwise(order)).get(self._mark, ()))

    def toggle_pin(self) -> None:
        if self._own and self.pinned != self._own:
            self.pinned = self._own
        elif self.pinned:
            self.pinned = None
        else:
            self.app.remark = (
                "Point at a room that you have entered, and pin it. Then point at another, to compare them."
            )

    @property
    def _mark(self) -> Mark:
        return pencil.mark_at(self.session.notes, self.at)

    @property
    def is_waiting(self) -> bool:
        return bool(self._waiting)

    def act(self, action: str, key: str) -> bool:
        waiting, self._waiting = self._waiting, ""
        if waiting and key.isdecimal():
            self._finish(waiting, int(key))
        elif self.is_column(action, key) or (key in (OR, NOT) and self.can_mark):
            if key == "e" and action == "east" and not self._resident:  # it is a step, unless a row follows
                self.move_to(toward(self.at, "east"))
            self._waiting = key.upper()
        elif action in self.pencils and self.can_mark:
            # Where Enter opens an unmarked room as clear, a digit typed again must not take the mark away.
            self.mark(() if self._mark == (int(action),) and not self._resident else (int(action),))
        elif action == str(BOSS) and self.can_mark and self.session.view.floor.hunts:
            self.app.remark = "The boss is never in a ward."
        elif key in (ERASE, "delete") and self.can_mark:
            self.mark(())
        elif self.session.view.stats.options.has_pencil and key in (PIN, UNDO, SUPPOSE, KEEP):
            self._pencil_key(key)
        elif action == "finish" and not self._resident and (clues := self._choices):
            now = self._own or self._last
            self._last = clues[(clues.index(now) + 1) % len(clues) if now in clues else 0]
        elif action in self.pencils and self._resident:  # here a digit is never the keypad
            self.app.remark = "The board already shows what is in this room."
        elif (direction := KEYPAD.get(action, action)) in DIRECTIONS:
            self.move_to(toward(self.at, direction))
        else:
            return bool(waiting) and action == "escape"
        return True

    def is_word(self, keys: Sequence[str]) -> bool:
        """Whether a column's letter runs on into another letter, as it does in no room's name."""
        action = self.app.bindings.action
        return any(self.is_column(action(a), a) and len(b) == 1 and b.isalpha() for a, b in pairwise(keys))

    def is_column(self, action: str, key: str) -> bool:
        view = self.session.view
        is_letter = len(key) == 1 and 0 <= ord(key.upper()[0]) - ord("A") < min(view.floor.width, 9)
        walks = action in DIRECTIONS[:4] and key != "e"
        is_taken = walks or (action == "hint" and self._resident)
        return is_letter and view.stats.options.has_pencil and (key.isupper() or not is_taken)

    def _finish(self, waiting: str, digit: int) -> None:
        if waiting not in (OR, NOT):
            self.move_to((ord(waiting) - ord("A"), digit - 1, self.at[2]))
            if not 1 <= digit <= self.session.view.floor.height:
                self.app.remark = f"There is no room {waiting}{digit} on this floor."
        elif str(digit) in self.pencils:
            threats = pencil.threats_at(self.session.view, self.at)
            self.mark(pencil.struck(self._mark, digit, threats) if waiting == NOT else (*self._mark, digit))

    def _pencil_key(self, key: str) -> None:
        session = self.session
        if key == PIN:
            self.toggle_pin()
        elif key == UNDO and not session.undo():
            self.app.remark = "There is no mark to take back."
        elif key == SUPPOSE and session.notes.supposed is None:
            session.suppose()
        elif key in (SUPPOSE, KEEP):
            session.stop_supposing(keep=key == KEEP)

    def hints(self) -> Hints:
        """The keys of the pencil that are of use where the cursor is."""
        if self._waiting:
            does = {OR: "or this threat", NOT: "rule this threat out"}.get(self._waiting)
            return [(f"0-{self.pencils[-1]}", does)] if does else [("1-9", f"row of column {self._waiting}")]
        if not self.session.view.stats.options.has_pencil:
            return []
        supposing = [(SUPPOSE, "drop them"), (KEEP, "keep them")] if self.session.notes.supposed is not None else []
        cycling = [(self.app.bindings.key("finish").title(), "next clue")] * (
            len(self._choices) > 1 and not self._resident
        )
        if self.can_mark:
            doubts = [(OR, "or"), (NOT, "not")]
            return [
                (f"0-{self.pencils[-1]}", "mark"),
                *supposing,
                *([(ERASE, "rub out")] if self._mark else []),
                *doubts,
                (UNDO, "undo"),
                *([] if supposing else [(SUPPOSE, "suppose")]),
                *cycling,
            ]
        return [
            *supposing,
            *cycling,
            (PIN, "unpin" if self.pinned and self.pinned == self._own else "compare"),
            (UNDO, "undo"),
        ]
