"""Looking at any room of the map, and travelling there."""

from collections.abc import Callable

from underlock.core.model.space import DIRECTIONS, Pos, toward
from underlock.play.session import Session
from underlock.play.travel import plan_trip
from underlock.ui.app import App, Screen
from underlock.ui.canvas import Canvas
from underlock.ui.layout import draw_footer
from underlock.ui.panels.room import draw_look
from underlock.ui.screens.menus import Backdrop


class Look(Screen):
    def __init__(self, app: App, session: Session, backdrop: Backdrop, travel: Callable[[Pos], None]) -> None:
        super().__init__(app)
        self.view, self.backdrop, self.travel = session.view, backdrop, travel
        self.at = self.view.at
        self.storeys = {room.at[2] for room in self.view.rooms}
        self.page = 0

    def draw(self, canvas: Canvas) -> None:
        trip, keys = plan_trip(self.view, self.at), self.app.bindings
        draw_look(
            canvas,
            self.backdrop(canvas, self.at),
            self.view,
            self.at,
            f"travel: {trip.cost}" if trip else "",
            self.page,
        )
        climbs = [(f"{keys.key('up')} {keys.key('down')}", "storey")] if len(self.storeys) > 1 else []
        hints = [("←↑↓→", "look"), *([("Enter", "travel here")] if trip else []), *climbs, ("Esc", "back")]
        draw_footer(canvas, hints, [(keys.key("quit"), "quit")])

    def act(self, action: str, key: str) -> None:
        for direction in DIRECTIONS:
            x, y, z = toward(self.at, direction)
            if (
                action == direction
                and 0 <= x < self.view.floor.width
                and 0 <= y < self.view.floor.height
                and z in self.storeys
            ):
                self.at, self.page = (x, y, z), 0
        if action in ("page_up", "page_down"):
            self.page += 1 if action == "page_down" else -1
        elif action in ("escape", "look", "enter"):
            self.app.screens.pop()
            if action == "enter":
                self.travel(self.at)
