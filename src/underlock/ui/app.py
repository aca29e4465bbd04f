"""The stack of screens, with the settings and the run that they share. It knows no terminal."""

import time
from abc import ABC, abstractmethod
from collections.abc import Mapping

from underlock.play.lobby import Lobby
from underlock.play.session import Session
from underlock.storage.settings import Settings
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import centred, wrap
from underlock.ui.keys import Bindings

MIN_SIZE = (80, 24)


class Screen(ABC):
    def __init__(self, app: "App") -> None:
        self.app = app

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def act(self, action: str, key: str) -> None:
        """Answer a key, and the action that it is bound to, if any."""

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
        self.session: Session | None = None
        self.size = MIN_SIZE
        self.deadline: float | None = None
        self.done = False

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
        return canvas

    def press(self, key: str) -> None:
        action = self.bindings.action(key)
        if action == "quit":
            self.done = True
        elif self._fits:  # nothing is played unseen
            self.screens[-1].act(action, key)

    def wake_in(self, seconds: float) -> None:
        self.deadline = time.monotonic() + seconds

    def tick(self, now: float) -> None:
        if self.deadline is not None and now >= self.deadline:
            self.deadline = None
            self.screens[-1].tick()

    def rest(self) -> None:
        if self.session:
            self.session.rest()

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
