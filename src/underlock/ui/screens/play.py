"""The game itself: exploring, fighting and unlocking."""

from collections.abc import Callable
from functools import partial

from underlock.core.knowledge.forecast import forecast
from underlock.core.knowledge.grid import shape_of
from underlock.core.knowledge.noise import known_threats
from underlock.core.model.commands import DRINK, Buy, Choose, Command, Take
from underlock.core.model.events import Events
from underlock.core.model.space import COMPASS, Direction, toward
from underlock.narration.advice import NO_SURE_LINE, Adviser
from underlock.narration.choices import step_for
from underlock.narration.things import span
from underlock.play.repeating import Repeater
from underlock.play.session import Session
from underlock.ui.app import App, Screen
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row
from underlock.ui.keys import HORIZONTAL, PENCILS, VERTICAL, action_of
from underlock.ui.layout import draw_footer, draw_surroundings
from underlock.ui.panels.flashes import FRAME_SECONDS, FRAMES, Flash, draw_flash, flash_for
from underlock.ui.panels.marks import Overlay
from underlock.ui.screens.actions import Actions
from underlock.ui.screens.ending import Ending
from underlock.ui.screens.menus import confirm
from underlock.ui.screens.scene import EXPLORING, Scene


class Play(Screen):
    def __init__(self, app: App, session: Session, title: Callable[[], None]) -> None:
        super().__init__(app)
        self.session, self._title = session, title
        self.scene = Scene(session.view)
        self.flash: Flash | None = None
        self.actions = Actions(app, session, self.perform, self.show, self.backdrop, self._again, title, Adviser())
        self.repeater = Repeater()
        self.pencil: int | None = None  # the threat that the next arrow will mark

    def open(self) -> None:
        self.app.session, self.app.screens = self.session, [self]

    def _again(self, same_seed: bool) -> None:
        assert self.app.lobby
        Play(self.app, self.app.lobby.again(self.session, same_seed=same_seed), self._title).open()

    def backdrop(self, canvas: Canvas, overlay: Overlay, preview: Row = ()) -> Rect:
        session, overlay = self.session, overlay._replace(marks=tuple(self.session.marks.items()))
        return draw_surroundings(canvas, session.view, session.log, session.warning, overlay, preview)

    def draw(self, canvas: Canvas) -> None:
        keys, rect = self.app.bindings, self.backdrop(canvas, Overlay(), self.scene.preview())
        self.scene.draw(canvas, rect, keys, self.session.marks)
        if self.flash and not self.session.view.choice:
            draw_flash(canvas, rect, self.flash)
        hints = self.scene.hints(keys)
        if self.pencil is not None:
            hints = [
                ("←↑↓→", f"pencil that room as {self.pencil or 'clear'}"),
                (keys.key("look"), "any room"),
                ("Esc", "cancel"),
            ]
        elif self.repeater.sure_line(self.session.view):
            hints = [(keys.key("finish").title(), "finish it, unhurt"), *hints]
        draw_footer(canvas, [hint for hint in hints if hint[0]], keys.always())

    def tick(self) -> None:
        self.flash = (
            self.flash._replace(frame=self.flash.frame + 1) if self.flash and self.flash.frame + 1 < FRAMES else None
        )
        if self.flash:
            self.app.wake_in(FRAME_SECONDS)

    def act(self, action: str, key: str) -> None:
        self.flash = None
        view, pencil, self.pencil = self.session.view, self.pencil, None
        undoing = action == "escape" and self.scene.lockpick and self.scene.lockpick.cursor.picked
        if not undoing and self.actions.open(action):
            return
        if view.choice:
            self._choose(action, len(view.choice.options))
        elif view.foe:
            self._fight(action)
        elif self.scene.lockpick:
            if command := self.scene.lockpick.act(action, key):
                self.perform(command)
        elif action == "enter":
            self.actions.everything()
        elif action == "shop":
            self.perform(Buy(1))  # to be told that none is open
        elif action in PENCILS and view.census:
            self.pencil = int(action)
        elif action in COMPASS and view.census:
            self._step(action, pencil)
        elif action.isdigit() and view.room.items:
            self.perform(Take(int(action)))
        elif action in EXPLORING:
            self.perform(EXPLORING[action])

    def _step(self, direction: Direction, pencil: int | None) -> None:
        session, view = self.session, self.session.view
        to = toward(view.at, direction)
        if pencil is None:
            self.perform(step_for(view, session.marks, direction))
        elif to in known_threats(view) or to not in shape_of(view.floor.width, view.floor.height).at:
            session.notify("There is nothing unknown that way to pencil.")
        else:
            session.pencil(to, None if session.marks.get(to) == pencil else pencil)

    def _choose(self, action: str, count: int) -> None:
        scene, move = self.scene, HORIZONTAL.get(action) or VERTICAL.get(action)
        if move:
            scene.card = (0 if move > 0 else count - 1) if scene.card is None else (scene.card + move) % count
        elif action.isdigit() and 1 <= int(action) <= count:
            scene.card = int(action) - 1
        elif action == "enter" and scene.card is not None:
            self.perform(Choose(scene.card + 1))

    def _fight(self, action: str) -> None:
        scene, view = self.scene, self.session.view
        named = next((choice for choice in scene.choices if action_of(choice.command) == action), None)
        if action in VERTICAL:
            scene.selected = (scene.selected + VERTICAL[action]) % len(scene.choices)
        elif action == "finish" and view.stats.options.exact_fights:
            line = self.repeater.sure_line(view)
            for command in line:
                self.perform(command)
            if not line:
                self.session.notify(NO_SURE_LINE)
        elif choice := (scene.choices[scene.selected] if action == "enter" else named):
            self.perform(choice.command)
        elif action == "drink":
            self.perform(DRINK)

    def perform(self, command: Command) -> None:
        view = self.session.view
        if (view.foe or view.turnkey) and (ahead := forecast(view, command)).fatal:
            harm = span((ahead.blow[0] + ahead.hp, ahead.blow[1] + ahead.hp))
            question = f"That is certain to kill you: it will cost {harm} HP, and you have {view.hero.hp}."
            confirm(self.app, question, "Yes, and die", partial(self._play, command), self.backdrop)
        else:
            self._play(command)

    def _play(self, command: Command) -> None:
        before, events = self.session.view, self.session.play(command)
        self.repeater.note(before, command, events)
        self.show(events)

    def show(self, events: Events) -> None:
        session = self.session
        if session.epilogue:
            self.app.screens = [Ending(self.app, session, session.epilogue, self._again, self._title)]
            return
        self.scene.show(session.view, events)
        if self.app.settings["animation"] == "on" and self.app.screens[-1] is self and (flash := flash_for(events)):
            self.flash = flash
            self.app.wake_in(FRAME_SECONDS)
