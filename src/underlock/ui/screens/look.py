"""A cursor on the board: reading any room, pencilling one that is unvisited, and travelling to one that is not."""

from collections.abc import Callable, Sequence
from typing import Literal

from underlock.core.puzzle.grid import room_name
from underlock.core.space import Pos
from underlock.play.travel import plan_trip
from underlock.ui.app import Screen
from underlock.ui.canvas import Canvas
from underlock.ui.layout import Hints, draw_footer, pencilled
from underlock.ui.mouse import MouseKind, Target
from underlock.ui.panels.room import draw_look
from underlock.ui.places import is_scene_alone
from underlock.ui.screens.menus import Backdrop
from underlock.ui.screens.pointer import Pointer

_LONGEST_BURST = 4


class Look(Screen):
    def __init__(self, pointer: Pointer, backdrop: Backdrop, travel: Callable[[Pos], None]) -> None:
        super().__init__(pointer.app)
        self.pointer, self.session, self.backdrop, self.travel = pointer, pointer.session, backdrop, travel
        self.view, self.page = self.session.view, 0

    def draw(self, canvas: Canvas) -> None:
        pointer, keys = self.pointer, self.app.bindings
        trip, overlay = None if pointer.can_mark else plan_trip(self.view, pointer.at), pointer.overlay()
        rect = self.backdrop(canvas, overlay)
        cost, alone = f"travel: {trip.cost}" if trip else "", is_scene_alone(canvas, self.view)
        draw_look(canvas, rect, self.view, pencilled(overlay, self.session), cost, self.page, alone=alone)
        hints = [*self._hints(bool(trip))]
        if len({room.at[2] for room in self.view.rooms}) > 1:
            hints.append((f"{keys.key('up')} {keys.key('down')}", "storey"))
        draw_footer(canvas, hints, [("Esc", "back"), *keys.always()])

    def _hints(self, can_travel: bool) -> Hints:
        if self.pointer.can_mark or self.pointer.is_waiting:
            return [("←↑↓→", "look"), *self.pointer.hints(), ("Enter", "next mark")]
        return [("←↑↓→", "look"), ("Enter", "travel here" if can_travel else "back"), *self.pointer.hints()]

    def tick(self) -> None:
        self.pointer.animation.tick()

    def is_spelling(self, keys: Sequence[str]) -> bool:
        return len(keys) <= _LONGEST_BURST and all(key.isdecimal() for key in keys[1:])  # a room, a threat, and tools

    def act(self, action: str, key: str) -> bool:
        pointer, at = self.pointer, self.pointer.at
        pointer.animation.stop()
        if pointer.act(action, key):
            self.page = self.page if pointer.at == at else 0
        elif action in ("page_up", "page_down"):
            self.page += 1 if action == "page_down" else -1
        elif action == "enter" and pointer.can_mark:
            pointer.next_mark()
        elif action in ("escape", "look", "enter"):
            self.app.screens.pop()
            if action == "enter" and plan_trip(self.view, at):
                self.travel(at)
        else:
            return False
        return True

    def point(self, kind: MouseKind, target: Target) -> None:
        if target.kind == "clue" and kind == "click":
            self.pointer.light(self.view.clues[int(target.value)])
        elif target.kind == "clue" and kind == "right":
            self.pointer.pinned = self.view.clues[int(target.value)]
        elif target.kind == "room" and kind in ("hover", "click", "right"):
            self.pointer.move_to(target.at)
            self.page = 0
            if kind == "click" or (kind == "right" and self.pointer.can_mark):
                self.act("enter", "")
            elif kind == "right":
                self.pointer.toggle_pin()


class Pencil(Look):
    """Marking one room and going back to the game at once, or marking it and walking in."""

    def __init__(self, pointer: Pointer, backdrop: Backdrop, travel: Callable[[Pos], None], *, ambush: bool) -> None:
        super().__init__(pointer, backdrop, travel)
        self.ambush, self.marked_by_name = ambush, False
        self._came_by: Literal["", "arrow", "keypad", "name"] = ""  # how the cursor got to its room

    def _hints(self, can_travel: bool) -> Hints:
        if self.pointer.is_waiting:
            return self.pointer.hints()
        if not self.pointer.can_mark:
            return [("←↑↓→", f"point at a room to {'ambush' if self.ambush else 'mark'}"), ("A1", "or type its name")]
        naming = f"1-{self.pointer.pencils[-1]}", "name its threat and go in"
        marking = self.pointer.hints()[: 1 if self.session.hidden else None]  # the lessons teach only the plain mark
        if self.view.phase == "explore":
            marking = [(marking[0][0], "mark, then walk on"), *marking[1:]]
        return [("←↑↓→", "point"), *([naming] if self.ambush else marking)]

    def act(self, action: str, key: str) -> bool:
        pointer, at, typeahead = self.pointer, self.pointer.at, self.app.typeahead
        naming = action in pointer.pencils and not pointer.is_waiting
        typeahead.forget()  # whoever types here has seen that there is no fight
        if naming and self.ambush and (pointer.can_mark or (action != "0" and self.view.known.get(at))):
            self.app.screens.pop()
            if pointer.can_mark:  # otherwise the map has named its threat already, so walking in is the ambush
                self.session.pencil(at, int(action))
            self.travel(at)
            if self.session.view.at == at and self.session.view.room.slain:
                return True
        elif naming and not self.ambush and (pointer.can_mark or self._came_by in ("arrow", "name")):
            self._mark(action, key)
        else:
            is_row = pointer.is_waiting and key.isdecimal()
            understood = super().act(action, key)
            if pointer.at != at:
                self._came_by = "name" if is_row else "keypad" if key.isdecimal() else "arrow"
            return understood
        if not self.session.view.foe:
            typeahead.distrust(pointer.pencils)  # back on the map, 2 would walk
        return True

    def _mark(self, action: str, key: str) -> None:
        """A threat always puts the pencil away, and says so, even on a room that cannot be marked."""
        pointer, keys, name = self.pointer, self.app.bindings, room_name(self.pointer.at)
        self.app.screens.pop()
        self.marked_by_name = self._came_by == "name"
        if pointer.can_mark:
            pointer.act(action, key)
            did = f"{name} marked." if pointer.at in self.session.marks else f"{name} rubbed out."
        else:
            did = f"{name} is known."
        if pointer.can_mark and (self.view.choice or self.session.is_lesson):
            return  # a roll call or a lesson says what comes next
        self.app.remark = (
            f"{did} The pencil is away: {keys.key('missile')} marks another, {keys.key('look')} marks many."
        )
