"""The stack of screens, with the settings and the run that they share. It knows no terminal."""

import time
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from underlock.core.model.ruleset import Ruleset
from underlock.play.lobby import Lobby
from underlock.play.sitting import Entry, Sitting
from underlock.storage.settings import Settings
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import centred, wrap
from underlock.ui.holding import Holding
from underlock.ui.keys import UNKNOWN_KEY, Bindings
from underlock.ui.mouse import Mouse, MouseKind, Target

MIN_SIZE = (80, 24)
_AS_KEYS = {"wheel up": "up", "wheel down": "down", "right": "escape"}


class Screen(ABC):
    scrolls = False  # the wheel is then up and down, and a right click is Esc

    def __init__(self, app: "App") -> None:
        self.app = app

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def act(self, action: str, key: str) -> bool:
        """Answer a key, and the action that it is bound to, if any. Returns False if it means nothing here."""

    def point(self, kind: MouseKind, target: Target) -> None:  # noqa: B027
        """Answer the mouse, over anything but a key."""

    def situation(self) -> object:
        """What a held key is doing here. It stops repeating when this changes."""
        return self.app.session and self.app.session.view.turn

    def log(self) -> Sequence[Entry]:
        return self.app.session.log if self.app.session else ()

    def rules(self) -> Ruleset | None:
        """The ruleset of the game to give help for, if there is one."""
        return self.app.session.rules if self.app.session else None

    def tick(self) -> None:  # noqa: B027
        """Called when the time given to `App.wake_in` has passed."""


class App:
    def __init__(self, settings: Settings, overrides: Mapping[str, str]) -> None:
        self.settings = settings.choices | dict(overrides)
        self._changes = settings.bindings
        self.bindings = Bindings(self.settings["keys"], self._changes)
        self.notices = [f"Settings: {problem}." for problem in settings.problems + self.bindings.problems]
        self.screens: list[Screen] = []
        self.lobby: Lobby | None = None
        self.session: Sitting | None = None
        self.size = MIN_SIZE
        self.deadline: float | None = None
        self.done = False
        self.remark = ""  # it covers the footer until the next key
        self.holding = Holding()
        self._hovered = Target()
        self._shown: Canvas | None = None  # the last frame, which is what the mouse points at

    def choose(self, setting: str, value: str) -> None:
        self.settings[setting] = value
        self.bindings = Bindings(self.settings["keys"], self._changes)

    @property
    def _fits(self) -> bool:
        # tmux keeps a row of an 80x24 window for itself. The log does without it.
        return self.size[0] >= MIN_SIZE[0] and self.size[1] >= MIN_SIZE[1] - 1

    def frame(self) -> Canvas:
        canvas = Canvas(*self.size)
        if self._fits:
            self.screens[-1].draw(canvas)
        else:
            _draw_too_small(canvas)
        if self.remark:
            canvas.put(0, canvas.height - 1, f" {self.remark}".ljust(canvas.width - 1), "note")
        self._shown = canvas
        return canvas

    def press(self, key: str, now: float | None = None) -> None:
        """Handle a key. If `now` gives the time of the press, a held key can be told from separate presses."""
        if now is not None and (earlier := self.holding.released(now, key)):
            self.press(earlier)
        action, screen = self.bindings.action(key), self.screens[-1]
        if now is not None and not self.holding.allows(key, now, (screen, screen.situation())):
            return
        self.remark, self._shown = "", None
        if action == "quit":
            self.done = True
        # Keys do nothing while the window is too small.
        elif self._fits and not screen.act(action, key) and not self._open_page(action):
            name = "That key" if key == UNKNOWN_KEY else f'"{key}"' if len(key) == 1 else key.title()
            self.remark = f"{name} does nothing here. {self.bindings.key('help')} is help."

    def _open_page(self, action: str) -> bool:
        """The help and the log open over any screen."""
        # These are imported here because they import this module.
        from underlock.ui.screens.help import show_help
        from underlock.ui.screens.pages import show_log

        if action == "help":
            show_help(self, self.screens[0].rules())
        elif action == "log":
            show_log(self, next(filter(None, (screen.log() for screen in reversed(self.screens))), ()))
        return action in ("help", "log")

    def point(self, mouse: Mouse) -> bool:
        """Returns whether the screen may have changed."""
        if self.settings["mouse"] == "off" or not self._fits:
            return False
        screen, target = self.screens[-1], (self._shown or self.frame()).target_at(mouse.x, mouse.y)
        if mouse.kind == "hover" and target == self._hovered:
            return False
        self._hovered, self._shown, self.remark = target, None, ""
        if mouse.kind == "click" and target.kind == "key":
            self.press(target.value)
        elif screen.scrolls and mouse.kind in _AS_KEYS:
            self.press(_AS_KEYS[mouse.kind])
        else:
            screen.point(mouse.kind, target)
        return True

    def wake_in(self, seconds: float) -> None:
        self.deadline = time.monotonic() + seconds

    def tick(self, now: float) -> None:
        if key := self.holding.released(now):
            self.press(key)
        if self.deadline is not None and now >= self.deadline:
            self.deadline = self._shown = None
            self.screens[-1].tick()

    def rest(self) -> None:
        """Do slow work, once the frame has been sent."""
        if self.session and self.session.rest():
            self.wake_in(0)

    def close(self) -> None:
        """Let go of the run, if there is one."""
        if self.session:
            self.session.close()
        if self.lobby:
            self.lobby.close()
        self.lobby = None


def _draw_too_small(canvas: Canvas) -> None:
    width, height = max(1, canvas.width - 1), canvas.height
    need = f"{MIN_SIZE[0]}x{MIN_SIZE[1]}"
    full = ["Window too small", f"Needs {need}", f"This is {canvas.width}x{height}"]
    lines = full if height >= 3 and width >= 16 else wrap(f"Needs {need}" if width * height > 10 else need, width)
    canvas.rows(
        Rect(0, max(0, (height - len(lines)) // 2), width, height), [centred([(line, "")], width) for line in lines]
    )
