"""Plain mode: lines that only ever append, for screen readers and scripts. It shares the screen's saves."""

import shutil
import sys
import textwrap

from underlock.cli import prose
from underlock.cli.output import say
from underlock.core.model.commands import Command, Try, Unknown, parse_command
from underlock.narration import describe
from underlock.narration.choices import Choice, all_choices
from underlock.narration.doors import looks_of
from underlock.narration.help import RULES
from underlock.narration.story import narrate
from underlock.play.lobby import Lobby
from underlock.play.session import Entry, Session
from underlock.play.travel import destinations, walk
from underlock.text import excerpt
from underlock.ui.app import App

_SYNONYMS = {
    "run": "flee",
    "attack": "sword",
    "pack": "inventory",
    "go": "travel",
    "magic missile": "missile",
    "back": "leave",
}


class Plain:
    def __init__(self, app: App) -> None:
        self.app, self.keys = app, app.bindings
        self._told: Entry | None = None  # the last entry of the log that has been printed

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

    def run(self, lobby: Lobby) -> int:
        self.app.lobby = lobby
        try:
            session = self.app.session = self._enter(lobby)
            self.say(
                *self.app.notices,
                f"Underlock: the {session.rules.game}, seed {session.seed}. Type help for the commands.",
            )
            self._told = session.log[-5] if len(session.log) > 4 else None
            while self._turn(session):
                session.rest()
        except EOFError:
            pass
        self.app.close()
        return int(self.app.session is None and bool(lobby.trouble))

    def _enter(self, lobby: Lobby) -> Session:
        question = lobby.question
        if question is None:
            return lobby.enter()
        answers = [*([question.resume] if question.resume else []), "Begin a new run"]
        return lobby.begin() if self.pick(question.text, answers) == len(answers) - 1 else lobby.enter()

    def _catch_up(self, session: Session) -> None:
        first = next((index + 1 for index, entry in enumerate(session.log) if entry is self._told), 0)
        for entry in session.log[first:]:
            self.say(" ".join(line.text for line in entry))
            self._told = entry
        if session.warning:
            self.say(f"Warning: {session.warning}")

    def _turn(self, session: Session) -> bool:
        """Tell of one turn and ask until something happens. Returns whether play goes on."""
        self._catch_up(session)
        view = session.view
        if session.epilogue:
            self.say(*prose.ending(view, session.epilogue))
            return False
        choices = all_choices(view)
        self.say(*prose.situation(view), *prose.menu(view, choices, self.keys))
        while session.view is view:
            answer = self.ask()
            word = self.keys.action(answer) if len(answer) == 1 else ""
            word = word or answer.lower()
            word = _SYNONYMS.get(word, word)
            if word == "quit":
                self._goodbye(session)
                return False
            if not word:
                break
            if word == "travel":
                self._travel(session)
            elif lines := self._tell(session, word):
                self.say(*lines)
            else:
                self._play(session, self._command(session, word, choices), choices)
        return True

    def _goodbye(self, session: Session) -> None:
        session.close()  # first, so that what is said of the save is true
        self._catch_up(session)
        command = session.how_to_resume()
        resume = f" To resume this run: {command}" if command else ""
        self.say("Goodbye." if session.warning else f"Saved. Goodbye.{resume}")

    def _tell(self, session: Session, word: str) -> list[str]:
        view = session.view
        match word:
            case "status":
                return [describe.status(view), f"Turn {view.turn}.", *describe.inventory(view)]
            case "inventory":
                return describe.inventory(view)
            case "map":
                return describe.known_map(view)
            case "look" | "shop":
                return list(
                    dict.fromkeys(
                        [
                            f"{view.room.name}. {view.room.text}",
                            *prose.situation(view),
                            *describe.contents(view, view.room),
                        ]
                    )
                )
            case "log":
                return [" ".join(line.text for line in entry) for entry in session.log[-20:]]
            case "help":
                return [*RULES.get(session.rules.game, ()), *prose.commands(self.keys)]
        return []

    def _command(self, session: Session, word: str, choices: list[Choice]) -> Command:
        door = session.view.door
        if word.isascii() and word.isdecimal() and 1 <= int(word[:9]) <= len(choices):
            command = choices[int(word[:9]) - 1].command
            return Unknown(word) if door and isinstance(command, Try) and not looks_of(door.kind).numbered else command
        if door and (option := looks_of(door.kind).read(door, word)):
            return Try(option)
        labelled = (choice.command for choice in choices if choice.label.lower() == word)
        return next(labelled, parse_command(word.removeprefix("go ")))

    def _play(self, session: Session, command: Command, choices: list[Choice]) -> None:
        if isinstance(command, Unknown):
            door = session.view.door
            how = f"{looks.how_to_type(door)}." if door and not (looks := looks_of(door.kind)).numbered else ""
            self.say(f"{excerpt(command.text)} is not a choice here. {how or prose.reminder()}")
            return
        fatal = any(choice.fatal and choice.legal and choice.command == command for choice in choices)
        if fatal and not self.pick("That is certain to kill you. Are you sure?", ["No", "Yes"]):
            return
        view, events = session.view, session.play(command)
        if session.view is view:
            self.say(*(line.text for line in narrate(events)))
            self._told = session.log[-1]

    def _travel(self, session: Session) -> None:
        view = session.view
        places = destinations(view) if view.phase == "explore" else []
        if not places:
            self.say("There is nowhere to travel to now.")
            return
        labels = [f"{name}, {describe.bearing(view.at, at)}: {trip.cost}" for name, at, trip in places]
        index = self.pick("Travel where?", [*labels, "Stay here"])
        if index < len(places):
            walk(session, places[index][2])
