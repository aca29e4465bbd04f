"""A cursor on the map: reading any room, pencilling one that is unvisited, and travelling to one that is not."""

from collections.abc import Callable

from underlock.core.knowledge.grid import related
from underlock.core.knowledge.noise import known_threats
from underlock.core.model.space import DIRECTIONS, Pos, toward
from underlock.play.session import Session
from underlock.play.travel import plan_trip
from underlock.ui.app import App, Screen
from underlock.ui.canvas import Canvas
from underlock.ui.keys import PENCILS
from underlock.ui.layout import draw_footer
from underlock.ui.panels.marks import Overlay
from underlock.ui.panels.room import draw_look
from underlock.ui.screens.menus import Backdrop


class Look(Screen):
    def __init__(self, app: App, session: Session, backdrop: Backdrop, travel: Callable[[Pos], None]) -> None:
        super().__init__(app)
        self.session, self.view, self.backdrop, self.travel = session, session.view, backdrop, travel
        self.at = self.view.at
        self.storeys = {room.at[2] for room in self.view.rooms}
        self.known = known_threats(self.view) if self.view.census else None
        self.page = 0

    @property
    def _can_pencil(self) -> bool:
        return self.known is not None and self.at not in self.known

    def _heard(self) -> tuple[Pos, ...]:
        """The rooms that a number hears, or the numbers that hear an unvisited room."""
        view, hearing = self.view, self.view.stats.options.hearing
        if not view.census or not hearing:
            return ()
        near = related(self.at, hearing, view.floor.width, view.floor.height)
        visited = {room.at for room in view.rooms if room.visited}
        return tuple(at for at in near if self.at in visited or at in visited)

    def draw(self, canvas: Canvas) -> None:
        trip, keys = None if self._can_pencil else plan_trip(self.view, self.at), self.app.bindings
        rect = self.backdrop(canvas, Overlay(cursor=self.at, lit=self._heard()))
        draw_look(
            canvas, rect, self.view, self.at, f"travel: {trip.cost}" if trip else "", self.page, self.session.marks
        )
        hints = [("←↑↓→", "look"), ("Enter", "travel here" if trip else "back")]
        if self._can_pencil:
            hints[1:] = [("0-3", "pencil, or rub out"), ("Enter", "next mark")]
        if len(self.storeys) > 1:
            hints.append((f"{keys.key('up')} {keys.key('down')}", "storey"))
        draw_footer(canvas, [*hints, ("Esc", "back")], [(keys.key("quit"), "quit")])

    def act(self, action: str, key: str) -> None:
        floor, mark = self.view.floor, self.session.marks.get(self.at)
        for direction in DIRECTIONS:
            x, y, z = toward(self.at, direction)
            if action == direction and 0 <= x < floor.width and 0 <= y < floor.height and z in self.storeys:
                self.at, self.page = (x, y, z), 0
        if action in ("page_up", "page_down"):
            self.page += 1 if action == "page_down" else -1
        elif action in PENCILS and self._can_pencil:
            self.session.pencil(self.at, None if mark == int(action) else int(action))
        elif action == "enter" and self._can_pencil:
            self.session.pencil(self.at, 0 if mark is None else None if mark == 3 else mark + 1)
        elif action in ("escape", "look", "enter"):
            self.app.screens.pop()
            if action == "enter":
                self.travel(self.at)
