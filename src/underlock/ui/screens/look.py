"""A cursor on the map: reading any room, pencilling one that is unvisited, and travelling to one that is not."""

from collections.abc import Callable, Sequence

from underlock.core.model.view import View
from underlock.core.space import DIRECTIONS, Pos, toward
from underlock.play.played_game import PlayedGame
from underlock.play.travel import plan_trip
from underlock.ui.app import App, Screen
from underlock.ui.canvas import Canvas
from underlock.ui.keys import KEYPAD, PENCILS
from underlock.ui.layout import draw_footer
from underlock.ui.mouse import MouseKind, Target
from underlock.ui.panels.marks import Overlay
from underlock.ui.panels.room import draw_look
from underlock.ui.screens.menus import Backdrop


class Look(Screen):
    def __init__(self, app: App, session: PlayedGame, backdrop: Backdrop, travel: Callable[[Pos], None]) -> None:
        super().__init__(app)
        self.session, self.view, self.backdrop, self.travel = session, session.view, backdrop, travel
        self.at = self.view.at
        self.storeys = {room.at[2] for room in self.view.rooms}
        self.known = self.view.known if self.view.census else None
        self.page = 0

    @property
    def _can_pencil(self) -> bool:
        return self.known is not None and self.at not in self.known

    def draw(self, canvas: Canvas) -> None:
        trip, keys = None if self._can_pencil else plan_trip(self.view, self.at), self.app.bindings
        rect = self.backdrop(canvas, Overlay(cursor=self.at, lit=heard_by(self.view, self.at)))
        draw_look(
            canvas, rect, self.view, self.at, f"travel: {trip.cost}" if trip else "", self.page, self.session.marks
        )
        hints = self._hints(bool(trip))
        if len(self.storeys) > 1:
            hints.append((f"{keys.key('up')} {keys.key('down')}", "storey"))
        draw_footer(canvas, [*hints, ("Esc", "back")], keys.always())

    def _hints(self, can_travel: bool) -> list[tuple[str, str]]:
        if self._can_pencil:
            return [("←↑↓→", "look"), ("0-3", "mark, or rub out"), ("Enter", "next mark")]
        return [("←↑↓→", "look"), ("Enter", "travel here" if can_travel else "back")]

    def act(self, action: str, key: str) -> bool:
        if action in PENCILS and self._can_pencil:
            self._mark(int(action))
        elif (direction := KEYPAD.get(action, action)) in DIRECTIONS:
            x, y, z = toward(self.at, direction)
            if 0 <= x < self.view.floor.width and 0 <= y < self.view.floor.height and z in self.storeys:
                self.at, self.page = (x, y, z), 0
        elif action in ("page_up", "page_down"):
            self.page += 1 if action == "page_down" else -1
        elif action == "enter" and self._can_pencil:
            next_mark(self.session, self.at)
        elif action in ("escape", "look", "enter"):
            self.app.screens.pop()
            if action == "enter" and plan_trip(self.view, self.at):
                self.travel(self.at)
        else:
            return False
        return True

    def _mark(self, threat: int) -> None:
        self.session.pencil(self.at, None if self.session.marks.get(self.at) == threat else threat)

    def point(self, kind: MouseKind, target: Target) -> None:
        if target.kind == "room" and kind in ("hover", "click", "right"):
            self.at, self.page = target.at, 0
            if kind == "click" or (kind == "right" and self._can_pencil):
                self.act("enter", "")


class Pencil(Look):
    """Marking one room and going back to the game at once, or marking it and walking in."""

    def __init__(
        self, app: App, session: PlayedGame, backdrop: Backdrop, travel: Callable[[Pos], None], *, ambush: bool
    ) -> None:
        super().__init__(app, session, backdrop, travel)
        self.ambush = ambush

    def is_spelling(self, keys: Sequence[str]) -> bool:
        return len(keys) <= len(PENCILS) and set(keys) <= set(PENCILS)  # a threat, and tools for the fight

    def _hints(self, can_travel: bool) -> list[tuple[str, str]]:
        if not self._can_pencil:
            return [("←↑↓→", f"point at an unknown room to {'ambush' if self.ambush else 'mark'}")]
        digits = ("1-3", "name its threat and go in") if self.ambush else ("1-3", "its threat")
        return [("←↑↓→", "point"), digits, ("0", "clear"), ("Enter", "next mark")]

    def act(self, action: str, key: str) -> bool:
        if self.ambush and self.known and action in PENCILS[1:] and self.known.get(self.at):
            self.app.screens.pop()  # the map has named its threat already, so walking in is the ambush
            self.travel(self.at)
            return True
        return super().act(action, key)

    def _mark(self, threat: int) -> None:
        self.app.screens.pop()
        if self.ambush:
            self.session.pencil(self.at, threat)
            self.travel(self.at)
        else:
            super()._mark(threat)
        if not self.session.view.foe:
            self.app.typeahead.distrust(PENCILS)  # back on the map, 2 would walk


def next_mark(session: PlayedGame, at: Pos) -> None:
    """The marks go round from none through 1, 2, 3 and clear."""
    order = (None, 1, 2, 3, 0, None)
    session.pencil(at, order[order.index(session.marks.get(at)) + 1])


def heard_by(view: View, at: Pos) -> tuple[Pos, ...]:
    """For a visited room, the rooms that it hears. For an unvisited room, the visited rooms that hear it."""
    own = [room.at for clue in view.clues if clue.at == at for room in clue.rooms]
    return tuple(own or [clue.at for clue in view.clues if any(room.at == at for room in clue.rooms)])
