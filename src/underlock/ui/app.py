"""The stack of screens, with the settings and the run that they share. It knows no terminal."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence

from underlock.core.model.ruleset import Ruleset
from underlock.glyphs import needs_ascii
from underlock.play.lobby import Lobby
from underlock.play.played_game import Entry, PlayedGame
from underlock.storage.settings import Settings
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import centred, wrap
from underlock.ui.holding import Holding
from underlock.ui.keys import UNKNOWN_KEY, Bindings
from underlock.ui.mouse import Mouse, MouseKind, Target
from underlock.ui.slips import Echo, TypeAhead

MIN_SIZE = (80, 24)
_AS_KEYS = {"wheel up": "up", "wheel down": "down", "right": "escape"}


class Screen(ABC):
    scrolls = False  # the wheel is then up and down, and a right click is Esc
    asks = False  # it is a question, which the key that raised it must not answer by bouncing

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

    def subject(self) -> object:
        """What there is to choose from. When a click changes it, the second half of a double click does nothing."""
        return None

    def is_spelling(self, keys: Sequence[str]) -> bool:
        """Whether these keys all stand for themselves here, so that a burst of them is no pasted text."""
        return False

    def is_text(self, keys: Sequence[str]) -> bool:
        """Whether a burst of these keys can only be pasted text here, though it might be play elsewhere."""
        return False

    def log(self) -> Sequence[Entry]:
        return self.app.session.log if self.app.session else ()

    def rules(self) -> Ruleset | None:
        """The ruleset of the game to give help for, if there is one."""
        return self.app.session.rules if self.app.session else None

    def tick(self) -> None:  # noqa: B027
        """Called when the time given to `App.wake_in` has passed."""

    def rest(self) -> None:  # noqa: B027
        """Called once the frame has been sent."""


class App:
    def __init__(self, settings: Settings, overrides: Mapping[str, str]) -> None:
        self.settings = settings.choices | dict(overrides)
        self._changes = settings.bindings
        self.bindings = Bindings(self.settings["keys"], self._changes)
        self.notices = [f"Settings: {problem}." for problem in settings.problems + self.bindings.problems]
        self.screens: list[Screen] = []
        self.pages: Mapping[str, Callable[[App], None]] = {}  # those that open over any screen, by their actions
        self.lobby: Lobby | None = None
        self.session: PlayedGame | None = None
        self.size = MIN_SIZE
        self.deadline: float | None = None
        self.done = False
        self.remark = ""  # it covers the footer until the next key
        self.holding, self.typeahead, self._echo = Holding(), TypeAhead(), Echo()
        self._pressed_on: Screen | None = None
        self._hovered, self._needs_ascii = Target(), needs_ascii()
        self._shown: Canvas | None = None  # the last frame, which is what the mouse points at

    def choose(self, setting: str, value: str) -> None:
        self.settings[setting] = value
        self.bindings = Bindings(self.settings["keys"], self._changes)

    @property
    def _fits(self) -> bool:
        # tmux keeps a row of an 80x24 window for itself. The log does without it.
        return self.size[0] >= MIN_SIZE[0] and self.size[1] >= MIN_SIZE[1] - 1

    def frame(self) -> Canvas:
        glyphs = self.settings["glyphs"]
        canvas = Canvas(*self.size, is_ascii=glyphs == "ascii" or (glyphs == "auto" and self._needs_ascii))
        if self._fits:
            self.screens[-1].draw(canvas)
        else:
            _draw_too_small(canvas)
        if self.remark:
            canvas.put(0, canvas.height - 1, f" {self.remark}".ljust(canvas.width - 1), "note")
        self._shown = canvas
        return canvas

    def launched(self, now: float) -> None:
        """A question on the first screen was raised by the Enter that ended the command line."""
        if self.screens[-1].asks:
            self.holding.presume("enter", now)

    def press(self, key: str, now: float | None = None) -> None:
        """Handle a key. If `now` gives the time of the press, a key that is held, bounces or is typed ahead shows."""
        if now is None:
            self.typeahead.note(key, None)
            self._act(key)
            return
        if earlier := self.holding.released(now, key):
            self._press_at(earlier, now)
        if self._echo.hears(key, now):
            return
        screen = self.screens[-1]
        answers = key == "enter" and screen is not self._pressed_on
        if self.holding.allows(key, now, (screen, screen.situation()), answers=answers):
            self._press_at(key, now)

    def _press_at(self, key: str, now: float) -> None:
        self._pressed_on = self.screens[-1]
        self.typeahead.note(key, now)
        self._act(key)
        if self.screens[-1] is not self._pressed_on:
            self._echo.expect(key, now, is_question=self.screens[-1].asks)

    def _act(self, key: str) -> None:
        action, screen = self.bindings.action(key), self.screens[-1]
        self.remark, self._shown = "", None
        if action == "quit":
            self.done = True
        # Keys do nothing while the window is too small.
        elif self._fits and not screen.act(action, key) and not self._open_page(action):
            name = "That key" if key == UNKNOWN_KEY else f'"{key}"' if len(key) == 1 else key.title()
            self.remark = f"{name} does nothing here. {self.bindings.key('help')} is help."

    def _open_page(self, action: str) -> bool:
        if page := self.pages.get(action):
            page(self)
        return page is not None

    def point(self, mouse: Mouse, now: float | None = None) -> bool:
        """Returns whether the screen may have changed. With `now`, a double click can be told from two clicks."""
        if self.settings["mouse"] == "off" or not self._fits or (now is not None and self._echo.hears(mouse, now)):
            return False
        screen, target = self.screens[-1], (self._shown or self.frame()).target_at(mouse.x, mouse.y)
        if mouse.kind == "hover" and target == self._hovered:
            return False
        self._hovered, self._shown, self.remark = target, None, ""
        clicked = mouse.kind in ("click", "right")
        before = clicked and (screen, screen.subject())
        self.typeahead.note("", now)
        if mouse.kind == "click" and target.kind == "key":
            self._act(target.value)
        elif screen.scrolls and mouse.kind in _AS_KEYS:
            self._act(_AS_KEYS[mouse.kind])
        else:
            screen.point(mouse.kind, target)
        if clicked and now is not None and before != (self.screens[-1], self.screens[-1].subject()):
            self._echo.expect(mouse, now, is_question=self.screens[-1].asks)
        return True

    def wake_in(self, seconds: float) -> None:
        self.deadline = time.monotonic() + seconds

    def tick(self, now: float) -> None:
        if key := self.holding.released(now):
            self._press_at(key, now)
        if self.deadline is not None and now >= self.deadline:
            self.deadline = self._shown = None
            self.screens[-1].tick()

    def rest(self) -> None:
        """Do slow work, once the frame has been sent."""
        if self.session and self.session.rest():
            self.wake_in(0)
        self.screens[-1].rest()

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
