"""The game itself: exploring, fighting and unlocking."""

from collections.abc import Callable

from underlock.core.model.commands import DRINK, Buy, Command, Take
from underlock.core.model.events import Events
from underlock.core.model.space import Pos
from underlock.core.model.view import FoeView
from underlock.play.session import Session
from underlock.ui.app import App, Screen
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.keys import VERTICAL, action_of
from underlock.ui.layout import draw_footer, draw_surroundings
from underlock.ui.panels.flashes import FRAME_SECONDS, FRAMES, Flash, draw_flash, flash_for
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
        self.actions = Actions(app, session, self.perform, self.show, self.backdrop, self._again, title)

    def open(self) -> None:
        self.app.session, self.app.screens = self.session, [self]

    def _again(self, same_seed: bool) -> None:
        assert self.app.lobby
        Play(self.app, self.app.lobby.again(self.session, same_seed=same_seed), self._title).open()

    def backdrop(self, canvas: Canvas, cursor: Pos | None) -> Rect:
        return draw_surroundings(canvas, self.session.view, self.session.log, self.session.warning, cursor)

    def draw(self, canvas: Canvas) -> None:
        keys, rect = self.app.bindings, self.backdrop(canvas, None)
        self.scene.draw(canvas, rect, keys)
        if self.flash:
            draw_flash(canvas, rect, self.flash)
        draw_footer(canvas, self.scene.hints(keys), keys.always())

    def tick(self) -> None:
        self.flash = (
            self.flash._replace(frame=self.flash.frame + 1) if self.flash and self.flash.frame + 1 < FRAMES else None
        )
        if self.flash:
            self.app.wake_in(FRAME_SECONDS)

    def act(self, action: str, key: str) -> None:
        self.flash = None
        view = self.session.view
        undoing = action == "escape" and self.scene.lockpick and self.scene.lockpick.cursor.picked
        if not undoing and self.actions.open(action):
            return
        if view.foe:
            self._fight(action, view.foe)
        elif self.scene.lockpick:
            if command := self.scene.lockpick.act(action):
                self.perform(command)
        elif action == "enter":
            self.actions.everything()
        elif action == "shop":
            self.perform(Buy(1))  # to be told that none is open
        elif action.isdigit() and view.room.items:
            self.perform(Take(int(action)))
        elif action in EXPLORING:
            self.perform(EXPLORING[action])

    def _fight(self, action: str, foe: FoeView) -> None:
        scene = self.scene
        if action in VERTICAL:
            scene.selected = (scene.selected + VERTICAL[action]) % len(scene.choices)
            return
        named = next((choice for choice in scene.choices if action_of(choice.command) == action), None)
        choice = scene.choices[scene.selected] if action == "enter" else named
        if choice and choice.fatal and choice.legal:
            question = f"{choice.label} is certain to kill you: {foe.name} will hit for {choice.risk}."
            confirm(self.app, question, "Yes, and die", lambda: self.perform(choice.command), self.backdrop)
        elif choice or action == "drink":
            self.perform(choice.command if choice else DRINK)

    def perform(self, command: Command) -> None:
        self.show(self.session.play(command))

    def show(self, events: Events) -> None:
        session = self.session
        if session.epilogue:
            self.app.screens = [Ending(self.app, session, session.epilogue, self._again, self._title)]
            return
        self.scene.show(session.view, events)
        if self.app.settings["animation"] == "on" and self.app.screens[-1] is self and (flash := flash_for(events)):
            self.flash = flash
            self.app.wake_in(FRAME_SECONDS)
