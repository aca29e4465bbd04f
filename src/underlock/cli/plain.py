"""Plain mode: lines that only ever append, for screen readers and scripts. It shares the screen's saves."""

import re
from contextlib import suppress

from underlock.cli import plain_runs, prose, stair
from underlock.cli.console import Console
from underlock.cli.inquiries import answer_to
from underlock.cli.journal import journal_answer
from underlock.cli.marking import Misread, pencil_answer
from underlock.cli.opening import objection, open_rooms
from underlock.cli.plain_floor import FloorTeller, can_call, in_roll_call, walks_free
from underlock.cli.plain_listening import instrument_lines, read_listen
from underlock.cli.plain_phrases import in_usual_words
from underlock.cli.plain_plans import answer_plan
from underlock.core.doors.wards import wards_of
from underlock.core.knowledge.forecast import forecast
from underlock.core.knowledge.hints import combination
from underlock.core.model.commands import EXIT, GO, HINT, Choose, Command, Go, Try, Unknown, parse_command
from underlock.core.model.view import FoeView, View
from underlock.core.puzzle.grid import room_name
from underlock.core.space import DIRECTIONS, Pos
from underlock.narration import describe
from underlock.narration.advice import NO_HINT, NO_SURE_LINE, Adviser
from underlock.narration.builds import capital, foe_rules, tool_text
from underlock.narration.choices import all_choices, step_for
from underlock.narration.doors import looks_of
from underlock.narration.floor import WAYS_ON, room_named, way_out
from underlock.narration.hunt import goal
from underlock.narration.situation import room_on_a_fair_floor, situation
from underlock.narration.story import narrate
from underlock.narration.tips import OF_THE_SCREEN
from underlock.play.lessons import GO_DOWN, Lessons
from underlock.play.lobby import Lobby
from underlock.play.planning import Planning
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
    "step back": "leave",
    "roll call": "call",
}


class Plain(Console):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._repeater, self._adviser = Repeater(), Adviser()
        self._told: Entry | None = None  # the last entry of the log that has been printed
        self._floor: FloorTeller | None = None
        self._planning: Planning | None = None
        self._fight_rules: set[str] = set()  # those that have been read in this fight
        self._tools: set[str] = set()  # those whose rules have been read in a fight
        self._described: set[Pos] = set()  # the rooms of this floor whose words have been read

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
            while lessons.outcome != "won":
                if not self._turn(lessons):
                    return 0
                if lessons.outcome:
                    self._catch_up(lessons)
                    self._coach(lessons)
                if lessons.outcome == "lost":
                    self.say("Here it does not matter. Try again.")
                    lessons.try_again()
            if not self.pick("What now?", [GO_DOWN.capitalize(), "Quit"]):
                return self.run(Lobby(lessons.first_run()))
        return 0

    def welcome(self) -> bool:
        """Whether a newcomer would have the lessons first. Raises EOFError."""
        mark_told(LESSONS_OFFERED)
        return not self.pick("New here?", ["Learn to play, in five minutes", "Go straight down"])

    def _sit(self, session: Session, greetings: int) -> None:
        self.app.session = session
        session.hold_back(OF_THE_SCREEN)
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
        view, entries = session.view, session.log[first:]
        for told, entry in enumerate(entries, 1):
            self._told, lines = entry, entry
            if view.stats.options.has_pencil:
                # The steps of a journey are left out, and the hearing is about to be told with the floor.
                hushed = walks_free(view) or any(later[0].tone == "quiet" for later in entries[told:])
                lines = tuple(
                    line
                    for line in entry
                    if not (hushed and line.text.startswith("You go ")) and line.text != view.floor.hearing_text
                )
            self.say(*filter(None, [" ".join(line.text for line in lines)]))
        if session.warning:
            self.say(f"Warning: {session.warning}")

    def _turn(self, session: PlayedGame) -> bool:
        """Tell of one turn and ask until something happens. Returns whether play goes on."""
        self._catch_up(session)
        view = session.view
        self.say(*self._teller(session).uncovered())
        if view.over:
            session.rest()
            if isinstance(session, Session) and session.epilogue:
                self.say(*prose.ending(view, session.epilogue, stays=self.is_attended))
            return False
        self._tell(session)
        while session.view is view:
            answer = self.ask()
            word = self.keys.action(answer) if len(answer) == 1 else ""
            word = word or answer.lower()
            word = _SYNONYMS.get(word, word)
            if word == "quit":
                self._goodbye(session)
                return False
            try:
                word = in_usual_words(session, word)
            except Misread as trouble:
                self.say(str(trouble))
                continue
            if not word:
                self._tell(session, again=True)
            elif word.split()[0] == "journal":
                self.say(*journal_answer(word.partition(" ")[2]))
            elif not (view.stats.options.has_pencil and self._on_the_floor(session, word)):
                self._obey(session, word)
        return True

    def _teller(self, session: PlayedGame) -> FloorTeller:
        if self._floor is None or self._floor.session is not session:
            self._floor = FloorTeller(session)
        return self._floor

    def _tell(self, session: PlayedGame, *, again: bool = False) -> None:
        view, floor, hidden = session.view, self._teller(session), session.hidden
        brief = view.stats.options.has_pencil and floor.is_new and not again
        self._fight_rules = self._fight_rules if view.foe and not again else set()
        if not view.stats.options.has_pencil:
            self.say(*situation(view, words=False))
        elif view.phase == "explore":
            self._described = set() if floor.is_new else self._described
            room = room_on_a_fair_floor(view, hidden, described=again or not (hidden or view.at in self._described))
            self._described.add(view.at)
            news = [*floor.news(), *room] if floor.is_new else [room[0], *floor.news(), *room[1:]]
            self.say(*news, *(answer_to(session, "clues", self.keys) if again else ()), *floor.reach())
        elif door := stair.ward_lock(view):
            status = [describe.status(view, hidden)] if view.stats.options.has_fights else []
            self.say(*floor.news(), *stair.lock_lines(session, door), *status)
        elif view.foe:
            self.say(*self._fight_lines(view, view.foe, hidden))
        elif not in_roll_call(view):
            self.say(*situation(view, hidden, words=False))
        menu = prose.menu(view, self.keys, session.marks, session.doubts, fights="fights" not in hidden, brief=brief)
        self.say(*floor.roll_call(again=again), *menu)
        self._coach(session)

    def _fight_lines(self, view: View, foe: FoeView, hidden: frozenset[str]) -> list[str]:
        """A monster's rules are read once a fight, and a tool's once a sitting."""
        tools = [f"{tool.name}: {tool_text(tool, view.stats.options)}" for tool in view.hero.tools]
        lines = [line for line in situation(view, hidden) if line not in self._fight_rules]
        lines += [line for line in tools if line not in self._tools]
        self._fight_rules |= {f"{capital(name)}: {text}" for name, text in foe_rules(view, foe)}
        self._tools |= set(tools)
        return lines

    def _on_the_floor(self, session: PlayedGame, text: str) -> bool:
        """Obey the words that only a game with a pencil has. Returns whether this was one."""
        view, floor = session.view, self._teller(session)
        verb, _, rest = text.partition(" ")
        if view.phase == "explore" and re.fullmatch("[a-z][0-9]+", verb):
            verb, rest = "mark" if rest else "look", text
        if lines := pencil_answer(session, verb, rest):
            self.say(*lines, *floor.after_marking())
            self._coach(session)
        elif verb == "look" and rest:
            self.say(*answer_to(session, f"look {rest}", self.keys) or [prose.reminder(view)])
        elif verb == "open" or (verb in ("go", "travel") and rest and rest not in DIRECTIONS):
            lines = open_rooms(session, rest.removeprefix("to "), self._confirm)
            self._catch_up(session)
            self.say(*lines, *(floor.news() if session.view is view else ()))
        elif verb == "listen":
            self._listen(session, rest)
        elif text == "call" and can_call(view):
            if not in_roll_call(view):
                session.play(EXIT if EXIT in view.commands else GO["down"])
            session.call_roll()
        elif text == "call" and view.wards and not view.sheet.called:
            barred = goal(view) if view.room.place in WAYS_ON else ""
            self.say(barred or f"The roll is called at the {way_out(view)}, once its lock is open.")
        elif text == "give up" and view.choice and in_roll_call(view):
            session.play(Choose(len(view.choice.options)))
        elif door := stair.ward_lock(view):
            try:
                if not (attempt := stair.read_try(session, door, text)):
                    return False
                self._play(session, attempt)
            except Misread as trouble:
                self.say(str(trouble))
        else:
            return False
        return True

    def _listen(self, session: PlayedGame, text: str) -> None:
        if not text:
            self.say(*instrument_lines(session))
            return
        try:
            self._play(session, read_listen(session.view, text))
        except Misread as trouble:
            self.say(str(trouble))

    def _obey(self, session: PlayedGame, word: str) -> None:
        view = session.view
        if word == "travel":
            self._travel(session)
        elif (
            view.floor.hears
            and word[3:] not in DIRECTIONS
            and word.startswith("go ")
            and (at := room_named(view, word[3:]))
        ):
            self._travel_to(session, at)
        elif word == "skip" and isinstance(session, Lessons):
            session.skip()
        elif word == "finish" and view.stats.options.has_fights:
            self._finish(session)
        elif word.split()[0] in ("plan", "play"):
            self._plan(session, word)
        elif word == "hint" or self._command(session, word) == HINT:
            self._hint(session)
        elif lines := answer_to(session, word, self.keys):
            self.say(*lines)
        else:
            self._play(session, self._command(session, word))

    def _confirm(self, question: str) -> bool:
        return bool(self.pick(question, ["No", "Yes"]))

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

    def _command(self, session: PlayedGame, word: str) -> Command:
        door, choices = session.view.door, prose.numbered_choices(session.view)
        if word.isascii() and word.isdecimal() and 1 <= int(word[:9]) <= len(choices):
            command = choices[int(word[:9]) - 1].command
            return Unknown(word) if door and isinstance(command, Try) and not looks_of(door.kind).numbered else command
        if door and (option := looks_of(door.kind).read(door, word)):
            return Try(option)
        labelled = (choice.command for choice in all_choices(session.view) if choice.label.lower() == word)
        return next(labelled, parse_command(word.removeprefix("go ")))

    def _play(self, session: PlayedGame, command: Command) -> None:
        if isinstance(command, Unknown):
            door = None if stair.ward_lock(session.view) else session.view.door
            how = f"{looks.how_to_type(door)}." if door and not (looks := looks_of(door.kind)).numbered else ""
            self.say(f"{excerpt(command.text)} is not a choice here. {how or prose.reminder(session.view)}")
            return
        if isinstance(command, Go):
            way = session.view.room.way(command.direction)
            if way and session.view.phase == "explore" and (trouble := objection(session, way.to)):
                self.say(trouble)
                return
            command = step_for(session.view, session.marks, command.direction)
        if forecast(session.view, command).fatal and not self._confirm("That is certain to kill you. Are you sure?"):
            return
        self._play_unasked(session, command)

    def _play_unasked(self, session: PlayedGame, command: Command) -> None:
        view, events = session.view, session.play(command)
        self._repeater.note(view, command, events)
        if self._planning:
            self._planning.follow(session.view, command)
        if session.view is view:
            self.say(*(line.text for line in narrate(events, view.stats.options)))
            self._told = session.log[-1]

    def _plan(self, session: PlayedGame, text: str) -> None:
        if self._planning is None or self._planning.view is not session.view:
            self._planning = Planning(session.view)
        if session.view.foe:
            session.has_done("line up")
        for command in answer_plan(self, self._planning, text, self._confirm):
            self._play_unasked(session, command)

    def _finish(self, session: PlayedGame) -> None:
        line = self._repeater.sure_line(session.view)
        for command in line:
            self._play(session, command)
        if not line:
            self.say(NO_SURE_LINE)

    def _hint(self, session: PlayedGame) -> None:
        view = session.view
        if view.door and wards_of(view.door) and combination(view, view.door) is None:
            self.say(self._adviser.advice(view, view.door))  # it proves nothing, so it costs nothing
        elif view.door and (HINT in view.commands or view.door.advised):
            if HINT in view.commands:
                session.play(HINT)
                session.count_hint()
            session.notify(self._adviser.advice(view, view.door))
            self._catch_up(session)
        elif view.stats.options.has_pencil and (view.phase == "explore" or in_roll_call(view)):
            self.say(*self._teller(session).hint())
        else:
            self.say(NO_HINT)

    def _travel_to(self, session: PlayedGame, at: Pos) -> None:
        if trip := plan_trip(session.view, at):
            walk(session, trip)
        else:
            self.say(f"There is no way to {room_name(at)} through rooms that you have cleared.")

    def _travel(self, session: PlayedGame) -> None:
        view = session.view
        if walks_free(view) and view.phase == "explore":
            self.say(*self._teller(session).reach(), "Name a room, as in: go c3.")
            return
        places = destinations(view) if view.phase == "explore" else []
        if not places:
            self.say("There is nowhere to travel to now.")
            return
        labels = [f"{describe.destination(view, name, at)}: {trip.cost}" for name, at, trip in places]
        index = self.pick("Travel where? A * has something to take.", [*labels, "Stay here"])
        if index < len(places):
            walk(session, places[index][2])
