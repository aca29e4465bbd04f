"""The terminal, through blessed. No other file imports it."""

import os
import select
import sys
from contextlib import AbstractContextManager, suppress

from blessed import Terminal
from blessed._capabilities import TermcapResponse
from blessed.keyboard import get_keyboard_codes, get_keyboard_sequences

from underlock.glyphs import is_dec_terminal, needs_ascii
from underlock.ui.canvas import Canvas
from underlock.ui.terminal.painter import Codes, Painter
from underlock.ui.terminal.theme import Background, Colour, Theme

_PASTE_ON, _PASTE_OFF = "\x1b[?2004h", "\x1b[?2004l"
# Clicks and movement, reported in the form that has no limit on columns. blessed's own switch would wait for an answer.
_MOUSE_ON, _MOUSE_OFF = "\x1b[?1000h\x1b[?1003h\x1b[?1006h", "\x1b[?1006l\x1b[?1003l\x1b[?1000l"
# Unless the mouse is taken, many terminals send the wheel as arrows, which would walk the hero. Fewer can save and
# restore that mode than can say whether it is on, so they are asked.
_ASK_WHEEL_ARROWS = "\x1b[?1007$p"
_WHEEL_ARROWS_OFF, _WHEEL_ARROWS_ON = "\x1b[?1007l", "\x1b[?1007h"
_CHOSEN: dict[str, Background] = {"dark": "dark", "light": "light"}
_ASK_BACKGROUND = "\x1b]11;?\x1b\\"


class _Unasking(Terminal):
    """blessed would wait up to ten seconds for answers to its queries, so it is not allowed to ask any."""

    def detect_term_program(self, *args: object, **kwargs: object) -> str:
        return ""

    def _Terminal__init__capabilities(self) -> None:
        """These are patterns for measuring text that holds sequences. We have none, and they are slow to compile."""


class Display:
    def __init__(self) -> None:
        # blessed takes NO_COLOR to forbid cursor movement too.
        no_colour = os.environ.pop("NO_COLOR", "")
        self._term = term = _Unasking(_xtgettcap_data=TermcapResponse(supported=False))
        kind = os.environ.get("TERM", "")
        self._old = is_dec_terminal() or kind.startswith(("linux", "ansi"))
        self._colours = 0 if no_colour or is_dec_terminal() else term.number_of_colors
        if "STY" in os.environ:  # GNU screen passes on COLORTERM, but garbles true colour
            self._colours = min(self._colours, 256)
        if self._old or kind.endswith("-16color"):  # whatever COLORTERM says, or blessed guesses of a kind it lacks
            self._colours = min(self._colours, 8 if self._old else 16)
        # Underline and the other character set are never used, so the short reset is enough.
        self._normal = "\x1b[m"
        self._presumed: Background = "dark" if self._old else _background_from_environment()
        # Where box and block signs take two cells, the panels would not line up.
        self._unicode = not needs_ascii() and os.environ.get("AMBIGUOUS_WIDE") != "2"
        self._open = self._asked = self._asked_of_wheel = False
        self._mouse: bool | None = None  # whether it is taken, or None while its modes are as they were found
        self._look: tuple[Theme, bool] | None = None
        self._painter = Painter(lambda style: Codes(), self._normal, "", True, False)

    @property
    def size(self) -> tuple[int, int]:
        try:
            columns, rows = os.get_terminal_size(sys.stdout.fileno())
        except OSError as error:  # the terminal has gone
            raise EOFError from error
        # A pseudo-terminal that was never given a size reports 0 by 0.
        return (columns, rows) if columns and rows else (80, 24)

    def key_names(self) -> dict[str, str]:
        codes = get_keyboard_codes()
        sequences = get_keyboard_sequences(self._term)
        return {
            sequence: codes[code].removeprefix("KEY_").lower() for sequence, code in sequences.items() if code in codes
        }

    def read_console(self, timeout: float) -> bytes:
        """For a system with no `select` on its console. It takes all that is waiting, so that a paste shows as one."""
        text = str(self._term.inkey(timeout, esc_delay=0.03))
        while text and (more := self._term.inkey(0, esc_delay=0.03)):
            text += more
        return text.encode(errors="replace")

    def single_keys(self) -> AbstractContextManager[None]:
        """The mode that `read_console` needs."""
        return self._term.cbreak()

    def open(self) -> None:
        self._open, term = True, self._term
        _allow_sequences()
        # The answer is not waited for. It is used if and when it comes.
        ask = "" if self._asked or self._old or not self._colours else _ASK_BACKGROUND
        self._asked = True
        self._write(term.enter_fullscreen + term.hide_cursor + _PASTE_ON + ask)
        self._painter.forget()

    def use_mouse(self, wanted: bool, wheel_arrows: bool | None) -> None:
        """`wheel_arrows` is the terminal's answer, if it has given one."""
        if wanted == self._mouse or self._old:
            return
        undo, self._mouse = self._mouse_as_found(wheel_arrows), wanted
        if wanted:
            self._write(undo + _MOUSE_ON)
        else:
            self._write(undo + ("" if self._asked_of_wheel else _ASK_WHEEL_ARROWS) + _WHEEL_ARROWS_OFF)
            self._asked_of_wheel = True
            self._painter.forget()  # a terminal that does not know the question may print some of it

    def _mouse_as_found(self, wheel_arrows: bool | None) -> str:
        if self._mouse is None:
            return ""
        # xterm begins with the wheel's arrows off, and says so. Those that do not answer mostly begin with them on.
        return _MOUSE_OFF if self._mouse else "" if wheel_arrows is False else _WHEEL_ARROWS_ON

    def close(self, wheel_arrows: bool | None) -> None:
        if not self._open:
            return
        term, undo = self._term, self._mouse_as_found(wheel_arrows)
        self._open, self._mouse = False, None
        # With no second screen, the game's last frame would be left under the shell's prompt.
        leave = term.exit_fullscreen or term.clear
        with suppress(EOFError, OSError):  # the terminal has gone, and there is nothing left to restore
            self._write(undo + self._normal + _PASTE_OFF + term.normal_cursor + leave)

    def forget(self) -> None:
        self._painter.forget()

    def show(self, frame: Canvas, theme: str, glyphs: str, heard: Background | None) -> None:
        background = _CHOSEN.get(theme, heard or self._presumed)
        look = (
            Theme(0 if theme == "mono" else self._colours, background),
            not self._unicode if glyphs == "auto" else glyphs == "ascii",
        )
        if look != self._look:
            self._look = look
            self._painter = Painter(
                lambda style: self._codes(look[0], style), self._normal, self._term.clear, look[1], not self._old
            )
        self._write(self._painter.paint(frame))

    def _codes(self, theme: Theme, style: str) -> Codes:
        pen, term = theme.pen(style), self._term
        colours = self._colour(pen.colour, ""), self._colour(pen.ground, "on_")
        return Codes(*colours, str(term.bold) * pen.bold, str(term.reverse) * pen.reverse)

    def _colour(self, colour: Colour, on: str) -> str:
        if colour is None:
            return ""
        if isinstance(colour, int) and colour < 16:
            # Plain ANSI, since blessed gives bold for each of the first eight colours of xterm-16color.
            return f"\x1b[{30 + colour % 8 + 60 * (colour > 7) + 10 * bool(on)}m"
        if isinstance(colour, int):
            # Plain ANSI too, since blessed takes a third of a millisecond for each colour.
            return f"\x1b[{48 if on else 38};5;{colour}m"
        return str(getattr(self._term, f"{on}color_rgb")(*colour))

    def _write(self, text: str) -> None:
        data = memoryview(text.encode(errors="replace"))
        if sys.platform == "win32":
            sys.stdout.write(text)
            sys.stdout.flush()
            return
        # Not through Python's buffer, which would complain at exit of a terminal that has gone.
        while data:
            try:
                data = data[os.write(sys.stdout.fileno(), data) :]
            except BlockingIOError:  # another program has left the terminal non-blocking
                select.select([], [sys.stdout.fileno()], [])
            except OSError as error:
                raise EOFError from error


def _background_from_environment() -> Background:
    number = os.environ.get("COLORFGBG", "").rpartition(";")[2]
    return "light" if number in ("7", "15") else "dark" if number in ("0", "8") else "unknown"


def _allow_sequences() -> None:
    """Switch on escape sequences in the old Windows console. jinxed does that only when TERM is not set."""
    if sys.platform == "win32":
        from jinxed import win32

        with suppress(OSError):
            win32.enable_vt_mode()
