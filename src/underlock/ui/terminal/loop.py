"""Draw, wait, press: the loop that joins the screens to the terminal, and always gives the terminal back."""

import gc
import sys
import time
from contextlib import ExitStack, suppress
from typing import Protocol

from underlock.ui.app import App
from underlock.ui.mouse import Mouse
from underlock.ui.terminal.display import Display
from underlock.ui.terminal.keyboard import Keyboard
from underlock.ui.terminal.pastes import PasteGuard


class Input(Protocol):
    ending: int | None
    suspended: bool
    resumed: bool
    resized: bool

    def await_terminal(self) -> None: ...

    def prepare(self) -> None: ...

    def release(self) -> None: ...

    def read(self, timeout: float | None) -> bytes: ...

    def stop(self) -> None: ...


class PolledInput:
    """For Windows, which has no such signals: it wakes ten times a second to see the window's size."""

    def __init__(self, display: Display) -> None:
        self._display, self._modes = display, ExitStack()
        self.ending: int | None = None
        self.suspended = self.resumed = self.resized = False

    def await_terminal(self) -> None:
        """Does nothing, since Windows has no background jobs."""

    def prepare(self) -> None:
        self._modes.enter_context(self._display.single_keys())

    def release(self) -> None:
        with suppress(OSError):  # the console has gone
            self._modes.close()

    def read(self, timeout: float | None) -> bytes:
        return self._display.read_console(min(0.1, 0.1 if timeout is None else timeout))

    def stop(self) -> None:
        """Does nothing, since Windows has no job control."""


def _input(display: Display) -> Input:
    if sys.platform == "win32":
        return PolledInput(display)
    from underlock.ui.terminal.posix import PosixInput

    return PosixInput()


def run(app: App) -> int:
    """Returns the exit status."""
    display = Display()
    source = _input(display)
    keyboard = Keyboard(display.key_names(), PasteGuard(app))
    # What has been loaded stays for good, so the collector need never look at it.
    gc.freeze()
    gc.enable()
    try:
        _take_terminal(source, display)
        app.launched(time.monotonic())
        while not app.done and source.ending is None:
            app.size = _, keyboard.rows = display.size
            display.use_mouse(app.settings["mouse"] == "on", keyboard.wheel_arrows)
            display.show(app.frame(), app.settings["theme"], app.settings["glyphs"], keyboard.background)
            app.rest()
            while not _wait(app, source, keyboard, display):
                pass
            _obey_signals(source, display, keyboard)
    except EOFError:
        pass
    finally:
        _give_terminal_back(source, display, keyboard)
        app.close()
    return 128 + source.ending if source.ending else 0


def _take_terminal(source: Input, display: Display) -> None:
    source.await_terminal()
    if source.ending is None:
        source.prepare()
        display.open()


def _give_terminal_back(source: Input, display: Display, keyboard: Keyboard) -> None:
    source.release()  # first, since writing to a stalled terminal may never end
    display.close(keyboard.wheel_arrows)


def _wait(app: App, source: Input, keyboard: Keyboard, display: Display) -> bool:
    """Returns False if nothing came but the mouse moving within one target, which needs no frame."""
    deadlines = [
        deadline for deadline in (keyboard.deadline(), app.deadline, app.holding.deadline) if deadline is not None
    ]
    data = source.read(max(0, min(deadlines) - time.monotonic()) if deadlines else None)
    now = time.monotonic()
    presses = keyboard.feed(data, now)
    changed = not presses or any(now >= deadline for deadline in deadlines)
    for press in presses:
        if app.done or source.ending:
            return True
        if isinstance(press, Mouse):
            changed |= app.point(press, now)
            continue
        if press == "redraw":
            display.forget()
        else:
            app.press(press, now)
        changed = True
    if not app.done:  # after the keys, which may show that one is still being held
        app.tick(now)
    return changed


def _obey_signals(source: Input, display: Display, keyboard: Keyboard) -> None:
    if source.suspended or source.resumed:
        _give_terminal_back(source, display, keyboard)
        if source.suspended:
            source.stop()
        _take_terminal(source, display)
    if source.resized:
        source.resized = False
        display.forget()
