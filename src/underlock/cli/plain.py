"""Plain mode: lines that only ever append, for screen readers and scripts. It shares the screen's saves."""

from contextlib import suppress

from underlock.cli import plain_runs, prose
from underlock.cli.console import Console
from underlock.cli.inquiries import answer_to, pencil
from underlock.core.knowledge.forecast import forecast
from underlock.core.knowledge.hints import next_hint
from underlock.core.model.commands import HINT, Command, Go, Try, Unknown, parse_command
from underlock.core.puzzle.grid import room_name
from underlock.core.space import COMPASS, Pos
from underlock.narration import describe
from underlock.narration.advice import NO_HINT, NO_SURE_LINE, Adviser
from underlock.narration.choices import Choice, all_choices, step_for
from underlock.narration.doors import looks_of
from underlock.narration.floor import room_named
from underlock.narration.hints import hint_steps
from underlock.narration.story import narrate
from underlock.play.lessons import FINISHED, Lessons
from underlock.play.lobby import Lobby
from underlock.play.played_game import Entry, PlayedGame
from underlock.play.repeating import Repeater
from underlock.play.session import Session
from underlock.play.travel import destinations, plan_trip, walk
from underlock.storage.settings import LESSONS_OFFERED, mark_told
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


class Plain(Console):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._repeater, self._adviser = Repeater(), Adviser()
        self._told: Entry | None = None  # the last entry of the log that has been printed

    def run(self, lobby: Lobby) -> int:
        self.app.lobby = lobby
        with suppress(EOFError):
            session: Session | None = plain_runs.enter(self, lobby)
            while session:
                self._sit(session, lobby.greetings)
                session = plain_runs.after(self, lobby, session)
        self.app.close()
        return int(self.app.session is None and bool(lobby.trouble))

    def learn(self, pack: str | None) -> int:
        mark_told(LESSONS_OFFERED)
        lessons = self.app.session = Lessons(pack)
        self.say("Underlock: the lessons. Type help for the commands, skip for the next lesson, or quit.")
        with suppress(EOFError):
            while self._turn(lessons):
                pass
        return 0

    def _sit(self, session: Session, greetings: int) -> None:
        self.app.session = session
        self.say(
            *self.app.notices,
            f"Underlock: the {session.rules.game}, seed {session.seed}. Type help for the commands.",
        )
        shown = 4 + greetings
        self._told = session.log[-shown - 1] if len(session.log) > shown else None
        while self._turn(session):
            session.rest()

    def _catch_up(self, session: PlayedGame) -> None:
        first = next((index + 1 for index, entry in enumerate(session.log) if entry is self._told), 0)
        for entry in session.log[first:]:
            self.say(" ".join(line.text for line in entry))
            self._told = entry
        if session.warning:
            self.say(f"Warning: {session.warning}")

    def _turn(self, session: PlayedGame) -> bool:
        """Tell of one turn and ask until something happens. Returns whether play goes on."""
        self._catch_up(session)
        view = session.view
        if view.over:
            session.rest()
            self.say(
                *(
                    prose.ending(view, session.epilogue)
                    if isinstance(session, Session) and session.epilogue
                    else [FINISHED]
                )
            )
            return False
        choices = all_choices(view)
        self.say(*prose.situation(view, session.marks), *prose.menu(view, choices, self.keys))
        self._coach(session)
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
            elif (
                word.startswith("go ")
                and view.census
                and (at := room_named(view, word[3:]))
                and word[3:] not in COMPASS
            ):
                self._travel_to(session, at)
            elif word == "skip" and isinstance(session, Lessons):
                session.skip()
            elif word == "finish":
                self._finish(session)
            elif word == "hint" or self._command(session, word, choices) == HINT:
                self._hint(session)
            elif view.census and word.split()[0] in ("mark", "unmark"):
                self.say(pencil(session, word.split()[1:]))
                self._coach(session)
            elif lines := answer_to(session, word, self.keys):
                self.say(*lines)
            else:
                self._play(session, self._command(session, word, choices))
        return True

    def _coach(self, session: PlayedGame) -> None:
        if text := session.coaching(prose.LESSON_WORDS):
            self.say(f"Lesson: {text}")

    def _goodbye(self, session: PlayedGame) -> None:
        if not isinstance(session, Session):
            self.say("Goodbye.")
            return
        session.close()  # first, so that what is said of the save is true
        self._catch_up(session)
        command = session.how_to_resume()
        resume = f" To resume this run: {command}" if command else ""
        self.say("Goodbye." if session.warning else f"Saved. Goodbye.{resume}")

    def _command(self, session: PlayedGame, word: str, choices: list[Choice]) -> Command:
        door = session.view.door
        if word.isascii() and word.isdecimal() and 1 <= int(word[:9]) <= len(choices):
            command = choices[int(word[:9]) - 1].command
            return Unknown(word) if door and isinstance(command, Try) and not looks_of(door.kind).numbered else command
        if door and (option := looks_of(door.kind).read(door, word)):
            return Try(option)
        labelled = (choice.command for choice in choices if choice.label.lower() == word)
        return next(labelled, parse_command(word.removeprefix("go ")))

    def _play(self, session: PlayedGame, command: Command) -> None:
        if isinstance(command, Unknown):
            door = session.view.door
            how = f"{looks.how_to_type(door)}." if door and not (looks := looks_of(door.kind)).numbered else ""
            self.say(f"{excerpt(command.text)} is not a choice here. {how or prose.reminder()}")
            return
        if isinstance(command, Go):
            command = step_for(session.view, session.marks, command.direction)
        if forecast(session.view, command).fatal and not self.pick(
            "That is certain to kill you. Are you sure?", ["No", "Yes"]
        ):
            return
        view, events = session.view, session.play(command)
        self._repeater.note(view, command, events)
        if session.view is view:
            self.say(*(line.text for line in narrate(events, view.stats.options)))
            self._told = session.log[-1]

    def _finish(self, session: PlayedGame) -> None:
        line = self._repeater.sure_line(session.view)
        for command in line:
            self._play(session, command)
        if not line:
            self.say(NO_SURE_LINE)

    def _hint(self, session: PlayedGame) -> None:
        view = session.view
        if view.door and (HINT in view.commands or view.door.advised):
            if HINT in view.commands:
                session.play(HINT)
            session.notify(self._adviser.advice(view, view.door))
            session.count_hint()
            self._catch_up(session)
        elif view.census and view.phase == "explore":
            hint = next_hint(view, session.marks, session.doubts)
            if hint.proof and hint.counts:
                session.count_hint(hint.proof.at)
            self.say(*(line for step in hint_steps(view, hint) for line in step.lines))
        else:
            self.say(NO_HINT)

    def _travel_to(self, session: PlayedGame, at: Pos) -> None:
        if trip := plan_trip(session.view, at):
            walk(session, trip)
        else:
            self.say(f"There is no way to {room_name(at)} through rooms that you have cleared.")

    def _travel(self, session: PlayedGame) -> None:
        view = session.view
        places = destinations(view) if view.phase == "explore" else []
        if not places:
            self.say("There is nowhere to travel to now.")
            return
        labels = [
            f"{name}, {room_name(at) if view.census else describe.bearing(view.at, at)}: {trip.cost}"
            for name, at, trip in places
        ]
        index = self.pick("Travel where? A * has something to take.", [*labels, "Stay here"])
        if index < len(places):
            walk(session, places[index][2])
