"""Aiming an instrument. The board shows what it would hear, and no oil is spent until Enter."""

from collections.abc import Callable

from underlock.core.knowledge.stair_oil import stair_oil
from underlock.core.knowledge.would_hear import would_hear
from underlock.core.model.commands import Command, Listen
from underlock.core.model.things import Instrument
from underlock.core.puzzle.clue import Clue
from underlock.core.space import COMPASS, Direction, Pos
from underlock.narration.floor import way_out
from underlock.narration.words import reworded
from underlock.play.played_game import PlayedGame
from underlock.ui.app import App, Screen
from underlock.ui.board.overlay import Overlay, reckoned
from underlock.ui.canvas import Canvas
from underlock.ui.keys import KEYPAD, LISTENING
from underlock.ui.layout import draw_footer, pencilled
from underlock.ui.mouse import MouseKind, Target
from underlock.ui.panels.instruments import draw_aiming, oil_words
from underlock.ui.screens.menus import Backdrop


class Listening(Screen):
    def __init__(
        self, app: App, session: PlayedGame, slot: int, backdrop: Backdrop, perform: Callable[[Command], None]
    ) -> None:
        super().__init__(app)
        self.session, self.view, self._backdrop, self._perform = session, session.view, backdrop, perform
        self._take_up(slot)

    def _take_up(self, slot: int) -> None:
        """One that is aimed begins on the first side where there is anything new to hear."""
        self.slot = slot
        useful = [side for side in COMPASS if Listen(slot + 1, side) in self.view.commands]
        self.direction: Direction | None = (useful or COMPASS)[0] if self.instrument.aimed else None

    @property
    def instrument(self) -> Instrument:
        return self.view.hero.instruments[self.slot]

    @property
    def _command(self) -> Listen:
        return Listen(self.slot + 1, self.direction)

    @property
    def _oil_left(self) -> int:
        return (self.view.hero.oil or 0) + self.view.stats.spare_oil - self.instrument.oil

    def _obstacle(self, clue: Clue) -> str:
        if self._command in self.view.commands:
            return ""
        if self._oil_left < 0:
            return reworded("You have not the oil for it.", self.view.stats.options)
        if not clue.rooms:
            return f"There is no {'new ' * self.instrument.hears_next_room}room that way."
        asked = any((each.source, each.rooms) == (clue.source, clue.rooms) for each in self.view.room.clues)
        return "You have asked that already." if asked else "It would tell you nothing new."

    def _warning(self) -> str:
        needed = stair_oil(self.view)
        if self.view.hero.oil is None or not needed or self._oil_left >= needed.least:
            return ""
        left = oil_words(self.view, self._oil_left)
        return f"That leaves {left}, and the {way_out(self.view)} takes at least {needed.least}."

    def draw(self, canvas: Canvas) -> None:
        view, keys, clue = self.view, self.app.bindings, would_hear(self.view, self.instrument, self.direction)
        overlay = Overlay(clues=(clue,), lit=tuple([room.at for room in clue.rooms]))
        rect, obstacle = self._backdrop(canvas, overlay), self._obstacle(clue)
        reckoning = reckoned(view, pencilled(overlay, self.session))
        draw_aiming(canvas, rect, view, reckoning, self.instrument, self.direction, clue, obstacle, self._warning())
        others = zip(LISTENING, view.hero.instruments, strict=False)
        hints = [
            *([("←↑↓→", "aim")] if self.direction else []),
            *([] if obstacle else [("Enter", "listen")]),
            ("Esc", "put it away"),
            *((keys.key(action), each.name) for action, each in others if action != LISTENING[self.slot]),
        ]
        draw_footer(canvas, hints, keys.always())

    def act(self, action: str, key: str) -> bool:
        action = KEYPAD.get(action, action)
        if action in COMPASS and self.direction:
            self.direction = action
        elif action in COMPASS:
            self.app.remark = "This one is not aimed. Enter listens from here, and Esc puts it away."
        elif action in LISTENING[: len(self.view.hero.instruments)]:
            if action != LISTENING[self.slot]:
                self._take_up(LISTENING.index(action))
        elif action == "escape":
            self.app.screens.pop()
        elif action == "enter" and self._command in self.view.commands:
            self.app.screens.pop()
            self._perform(self._command)
        elif action == "enter":
            self.app.remark = self._obstacle(would_hear(self.view, self.instrument, self.direction))
        else:
            return False
        return True

    def point(self, kind: MouseKind, target: Target) -> None:
        """Only a click aims, since the mouse crosses other rooms on its way to the panel. A second one listens."""
        if kind == "right":
            self.act("escape", "")
        elif kind == "click" and target.kind == "room":
            side = _side(self.view.at, target.at) if self.direction else None
            rooms = [room.at for room in would_hear(self.view, self.instrument, self.direction).rooms]
            if side and side != self.direction:
                self.direction = side
            elif target.at in rooms:
                self.act("enter", "")

    def subject(self) -> object:
        return self.direction


def _side(hero: Pos, room: Pos) -> Direction | None:
    """The side of the hero on which a room mostly lies, if there is one."""
    east, south = room[0] - hero[0], room[1] - hero[1]
    if abs(east) == abs(south):
        return None
    return ("east" if east > 0 else "west") if abs(east) > abs(south) else "south" if south > 0 else "north"
