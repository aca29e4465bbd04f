"""Plain mode's input and output: printing lines, reading one, and asking a question with numbered answers."""

import re
import shutil
import sys
import textwrap

from underlock.cli.output import say
from underlock.text import excerpt
from underlock.ui.app import App

# A screen reader may pass over the signs of a sum, and the signs of the map mean nothing where there is no map.
_SIGNS = {
    r"(?<=[A-Z][0-9]) \+ ": " plus ",
    r"(?<=[A-Z][0-9]) - ": " minus ",
    r"(?<=[0-9])×(?=[A-Z][0-9])": " times ",
    r" \(([~>]|a dot on the map)\)": "",
    r"\bthe >": "the way on",
}


def _spelt_out(line: str) -> str:
    for sign, words in _SIGNS.items():
        line = re.sub(sign, words, line)
    return line


class Console:
    def __init__(self, app: App) -> None:
        self.app, self.keys = app, app.bindings

    @property
    def is_attended(self) -> bool:
        """Whether a person is typing and reading. A script must never be asked a question that it does not expect."""
        return sys.stdin.isatty() and sys.stdout.isatty()

    def say(self, *lines: str) -> None:
        if not lines:
            return
        lines = tuple(map(_spelt_out, lines))
        if sys.stdout.isatty():  # where a long line would be broken in the middle of a word
            most = max(20, shutil.get_terminal_size().columns - 1)
            lines = tuple(
                part
                for line in lines
                for part in textwrap.wrap(line, most, break_long_words=False, break_on_hyphens=False)
            )
        say(*lines, ascii_only=self.app.settings["glyphs"] == "ascii")

    def ask(self) -> str:
        """Raises EOFError at the end of input."""
        print("> ", end="", flush=True)
        line = sys.stdin.readline()
        if not (sys.stdin.isatty() and line.endswith("\n")):
            print()
        if not line:
            raise EOFError
        return " ".join(line.split())

    def pick(self, question: str, labels: list[str]) -> int:
        self.say(question, *(f"{number}. {label}" for number, label in enumerate(labels, 1)))
        while True:
            answer = self.ask().lower()
            if answer in (self.keys.key("quit"), "quit"):
                raise EOFError
            for index, label in enumerate(labels):
                names = re.split("[,:] ", label.lower())
                if answer in (str(index + 1), label.lower(), names[0].split()[0], *names[:2]):
                    return index
            self.say(f"{excerpt(answer)} is not one of these. Type a number from 1 to {len(labels)}.")
