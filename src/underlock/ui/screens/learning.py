"""The lessons on the full screen: the game, with only the keys that have been introduced, and a pause at each end."""

from underlock.core.model.events import Events
from underlock.play.lessons import GO_DOWN, Lessons
from underlock.ui.app import App
from underlock.ui.board.overlay import Overlay
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row
from underlock.ui.layout import Hints
from underlock.ui.mouse import MouseKind, Target
from underlock.ui.screens.exits import Exits
from underlock.ui.screens.play import Play

# The footer's words for the keys that no lesson tells of.
_UNTAUGHT = ("menu", "clues", "ask", "ambush", "look", "travel", "pack", "log", "finish it, unhurt")
_NEEDS = {"mark": "pencil", "hint": "hint"}


class Learning(Play):
    def __init__(self, app: App, lessons: Lessons, exits: Exits) -> None:
        super().__init__(app, lessons, exits)
        self.lessons = lessons

    @property
    def _way_on(self) -> str:
        return GO_DOWN if self.lessons.outcome == "won" else "try again"

    def backdrop(self, canvas: Canvas, overlay: Overlay, preview: Row = ()) -> Rect:
        if self.lessons.outcome:
            overlay, preview = overlay._replace(answer=((f"Press Enter to {self._way_on}.", "gold bold"),)), ()
        return super().backdrop(canvas, overlay, preview)

    def hints(self) -> Hints:
        hints, hidden = super().hints(), self.lessons.hidden
        if self.lessons.outcome:
            return [("Enter", self._way_on), ("Esc", "title menu" if self.lessons.outcome == "won" else "skip")]
        if hidden:
            hints = [(key, does) for key, does in hints if does not in _UNTAUGHT and _NEEDS.get(does) not in hidden]
        return hints if self.lessons.view.door else [*hints, ("Esc", "skip")]

    def situation(self) -> object:
        return super().situation(), self.lessons.outcome

    def act(self, action: str, key: str) -> bool:
        outcome = self.lessons.outcome
        if action == "escape" and outcome == "won":
            self._exits.title()
        elif action == "escape" and (outcome or not self.lessons.view.door):
            self.actions.more()
        elif action in ("enter", "down") and outcome == "won":
            self._exits.ending()
        elif action == "enter" and outcome:
            self.show(self.lessons.try_again())
        elif outcome and action != "help":
            self.app.remark = f"Press Enter to {self._way_on}."
        else:
            return super().act(action, key)
        return True

    def point(self, kind: MouseKind, target: Target) -> None:
        if not self.lessons.outcome:
            super().point(kind, target)

    def show(self, events: Events) -> None:
        self.planning.follow(self.lessons.view, None)
        super().show(events)
