"""Playing a floor on which walking is free: the cursor goes anywhere, and one key opens the room that it is on."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from underlock.core.model.commands import GO, Command
from underlock.core.model.events import Events
from underlock.core.puzzle.grid import room_name
from underlock.core.space import Pos
from underlock.play.travel import open_clear_rooms, plan_trip, walk
from underlock.text import plural
from underlock.ui.board.overlay import clues_at, reckoning_for
from underlock.ui.layout import Hints
from underlock.ui.mouse import MouseKind
from underlock.ui.panels.roll_call import unnamed
from underlock.ui.screens.menus import Backdrop, Option, confirm
from underlock.ui.screens.pointer import Pointer

# The end of one room's name and mark, and then perhaps the next: "c42", "c41/2", "42", "c11c22".
_MARKING = re.compile("([a-i]?[1-9])?[0-3]?([/-][0-3]?)*([a-i]([1-9][0-3]?)?)?", re.IGNORECASE)


def is_marking(keys: Sequence[str]) -> bool:
    """Whether a burst of keys is what a quick hand types to mark a room or two."""
    return bool(_MARKING.fullmatch("".join(keys)))


class Solving:
    def __init__(
        self, pointer: Pointer, perform: Callable[[Command], None], show: Callable[[Events], None], backdrop: Backdrop
    ) -> None:
        self.pointer, self.session, self.app = pointer, pointer.session, pointer.app
        self._perform, self._show, self._backdrop = perform, show, backdrop

    def deed(self) -> tuple[str, Callable[[], None] | None]:
        """What Enter does at the cursor, in a word or two. With nothing to do, the words say why."""
        view, at = self.session.view, self.pointer.at
        room, name = next((room for room in view.rooms if room.at == at), None), room_name(at)
        if room and room.place == "stair" and room.visited:
            return "call the roll", self._call_roll
        if room and room.visited:
            return ("open the rest", self._open_rest) if self._rest() else ("", None)
        if room and room.place == "ward":
            return f"{name} is a ward, which is never entered. Mark it, and set its dial at the stair.", None
        threat = (self.session.marks | view.known).get(at, 0)
        if threat > view.floor.catches:
            return f"A {threat} is too strong to catch. Leave it marked, and go round.", None
        if at in self.session.doubts or at in dict(self.session.notes.supposed or ()):
            return f"Your mark on {name} is not sure. Settle it first, with 0 to 3.", None
        if not plan_trip(view, at):
            return f"No room that you have entered opens into {name} yet.", None
        verb = "try the lock" if room and room.place == "stair" else f"catch the {threat}" if threat else "open"
        return verb, partial(self._open, at)

    def hints(self) -> Hints:
        if self.pointer.is_waiting:
            return self.pointer.hints()
        words, deed = self.deed()
        pencil, hint = self.pointer.hints(), (self.app.bindings.key("hint"), "hint")
        # The two keys that play the game are always shown, even where the cursor is on a room that has no use for them.
        return [
            ("←↑↓→", "point"),
            ("0-3", "mark"),
            ("Enter", words if deed else "open"),
            hint,
            ("Esc", "menu"),
            *[each for each in pencil if each[0] != "0-3"],
        ]

    def act(self, action: str, key: str) -> bool:
        if self.pointer.act(action, key):
            return True
        if action not in ("enter", "finish"):
            return False
        words, deed = self.deed()
        if deed:
            deed()
        else:
            self.app.remark = words or "You have been in this room. Point at one that you have not."
        return True

    def point(self, kind: MouseKind, at: Pos) -> None:
        pointer = self.pointer
        pointer.move_to(at)
        if kind == "right" and pointer.can_mark:
            pointer.next_mark()
        elif kind in ("click", "right") and clues_at(self.session.view, at) and (kind == "right" or not self.deed()[1]):
            pointer.toggle_pin()
        elif kind == "click":
            self.act("enter", "")

    def options(self) -> list[Option]:
        """The pencil as a menu, so that arrows, Enter and Esc are enough."""
        pointer, name = self.pointer, room_name(self.pointer.at)
        marks = {f"Mark {name} a {threat}": (threat,) for threat in (1, 2, 3)} | {
            f"Mark {name} clear": (0,),
            "Rub it out": (),
        }
        options = (
            [Option(label, partial(pointer.mark, mark)) for label, mark in marks.items()] if pointer.can_mark else []
        )
        return [*options, Option("Undo", self.session.undo)]

    def begin(self) -> None:
        """The cursor starts on a clue with something left to explain, so that the first frame shows what one hears."""
        self.open_known()
        lefts = reckoning_for(self.session.view, self.session.notes.marks).left
        open_clues = [clue for clue, left in lefts.items() if left.rooms and not left.silent]
        first = min(open_clues, key=lambda clue: len(lefts[clue].rooms), default=None)
        self.pointer.move_to(first.at if first else self.session.view.at)

    def open_known(self) -> Events:
        """The rooms that the board itself shows to be clear need no thought, so they are opened unasked."""
        return open_clear_rooms(self.session)

    def _open(self, at: Pos) -> None:
        if trip := plan_trip(self.session.view, at):
            events = walk(self.session, trip)
            self._show(events)
            self.open_known()
            self._show(())
            self.pointer.move_to(at)

    def _rest(self) -> list[Pos]:
        """If the marks have used up the noise of the room at the cursor, the rooms left over that can be reached."""
        view = self.session.view
        reckoning = reckoning_for(view, self.session.notes.marks)
        lefts = [reckoning.left[clue] for clue in clues_at(view, self.pointer.at)[:1]]
        rooms = [room.at for left in lefts if left.silent and not self.session.notes.supposed for room in left.rooms]
        return [at for at in rooms if at not in view.wards and at not in self.session.doubts and plan_trip(view, at)]

    def _open_rest(self) -> None:
        here, slips = self.pointer.at, self.session.view.sheet.slips
        while (rooms := self._rest()) and self.session.view.sheet.slips == slips:
            self._open(rooms[0])
            self.pointer.move_to(here)

    def _call_roll(self) -> None:
        def call() -> None:
            if trip := plan_trip(self.session.view, self.pointer.at):
                walk(self.session, trip)
            self._perform(GO["down"])
            self._show(self.session.call_roll())

        session, warnings = self.session, []
        if blank := unnamed(session.view, reckoning_for(session.view, session.notes.marks)):
            names = ", ".join(map(room_name, blank))
            warnings.append(f"{plural(len(blank), 'room')} with no mark will be called clear: {names}.")
        if supposed := [room_name(at) for at, _ in session.notes.supposed or () if at in session.marks]:
            warnings.append(f"What you are only supposing will be called too: {', '.join(supposed)}.")
        if warnings:
            confirm(self.app, " ".join(warnings), "Call the roll", call, self._backdrop)
        else:
            call()
