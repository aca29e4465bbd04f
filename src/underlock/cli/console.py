"""Plain mode's input and output: printing lines, reading one, and asking a question with numbered answers."""

import shutil
import sys
import textwrap

from underlock.cli.output import say
from underlock.text import excerpt
from underlock.ui.app import App


class Console:
    def __init__(self, app: App) -> None:
        self.app, self.keys = app, app.bindings

    def say(self, *lines: str) -> None:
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
                if answer in (str(index + 1), label.lower(), label.lower().split()[0].strip(",:")):
                    return index
            self.say(f"{excerpt(answer)} is not one of these. Type a number from 1 to {len(labels)}.")
