"""The tutorial in play. Nothing is saved, a wrong step is explained and taken back, and a lost lesson begins again."""

from collections.abc import Mapping
from typing import Literal

from underlock.content.descent.lessons import PARTS, Lesson, read_lessons
from underlock.content.discover import DESCENT
from underlock.content.games import read_rules
from underlock.content.pack import Pack
from underlock.content.reading.report import PackError, in_order
from underlock.core.engine import new_game, step
from underlock.core.model.commands import Command
from underlock.core.model.events import AnyEvent, Entered, Events, Fled, Hunted, Took
from underlock.core.observe import observe
from underlock.narration.floor import WAYS_ON
from underlock.narration.plans import command_name
from underlock.narration.story import Line
from underlock.narration.tips import TAUGHT_BY_LESSONS
from underlock.narration.words import reworded
from underlock.play import coach
from underlock.play.played_game import PlayedGame
from underlock.play.request import Request
from underlock.play.techniques import note_introduced
from underlock.storage.settings import mark_told, tips_told
from underlock.storage.slot import saved_games
from underlock.storage.snapshot import Notes

GO_DOWN = "go down to floor 1"
_FINISHED = "That is the last of the lessons. The descent is waiting."
_KEPT = "Your other run stays saved."
# These keys are shown from when a lesson first tells of them.
_KEYS = {"pencil": "{mark", "hint": "{hint}"}


def _is_for_a_beginner(event: AnyEvent) -> bool:
    """Gold is not taught, rooms go by their places, and the lesson has its own words for the Turnkey's coming."""
    is_gold = isinstance(event, Took) and event.item.kind == "gold"
    return not (is_gold or isinstance(event, Entered) or (isinstance(event, Hunted) and event.begun))


class Lessons(PlayedGame):
    is_lesson = True

    def __init__(self, pack: str | None = None) -> None:
        """Raises `PackError`."""
        content = Pack(pack)
        # The built-in lessons are true only of the built-in monsters and tools.
        self._are_own, self._pack, self._skipped = bool(content.own_entries("descent lessons")), pack, False
        if pack and not self._are_own:
            read_rules(DESCENT, pack)  # a fault in it is told now, and not at the last door
            content = Pack(None)
        self._lessons = read_lessons(content)
        if content.report.errors:
            raise PackError(in_order(content.report.errors))
        super().__init__(new_game(self._lessons[0].rules, "lesson")[0], Notes())
        self.begin(0)

    @property
    def _lesson(self) -> Lesson:
        return self._lessons[self.number]

    def begin(self, number: int) -> Events:
        self.number, self._notes, self._undo, self.log = number, Notes(), [], []
        # While there is an outcome, nothing can be played until the player goes on.
        self.outcome: Literal["won", "lost"] | None = None
        self._verdict = ""
        self._state, events = new_game(self._lesson.rules, "lesson")
        self._fight_began = self._state
        self.view = observe(self._state)
        self.tell(events)
        return events

    def skip(self) -> Events:
        self._skipped = True
        return self._next()

    def _next(self) -> Events:
        if self._lessons[self.number + 1 :]:
            return self.begin(self.number + 1)
        said = self._lesson.words.get("if won", "") if self.view.room.place in WAYS_ON else ""
        self.outcome, self.view = "won", observe(self._state)
        self._verdict = f"{said or _FINISHED} {_KEPT * (DESCENT in saved_games())}".rstrip()
        if not self._are_own and not self._skipped:
            for tip in sorted(TAUGHT_BY_LESSONS - tips_told()):
                mark_told(tip)
        return ()

    def first_run(self) -> Request:
        """The run that the last door opens onto. It has a save of its own, beside any that is in progress."""
        return Request(DESCENT, pack=self._pack, beside=True)

    def try_again(self) -> Events:
        """A lost fight goes back to its first round, and anything else to the start of the lesson."""
        if not (self.view.foe and observe(self._fight_began).foe):
            return self.begin(self.number)
        self._state, self.outcome, self._verdict = self._fight_began, None, ""
        self.view = observe(self._state)
        return ()

    def play(self, command: Command) -> Events:
        if self.outcome:
            return ()
        after, events = step(self._state, command)
        if amiss := coach.objection(self._lesson, self.view, self.marks, events, hints="hint" not in self.hidden):
            self._append((Line(self._reworded(amiss[0]), "bad"), Line(self._reworded(amiss[1]), "tip")))
            self.view = observe(self._state)  # a new view tells plain mode that the command has been answered
            return ()
        if after.world.phase == "dead":
            self._lose("That would kill you." if self.view.foe else "The Turnkey would be the death of you.")
            return ()
        if self._lesson.shows and any(isinstance(event, Fled) for event in events):
            self._lose("You may run in the descent, but this fight can be won.")
            return ()
        was_fighting, events = self.view.foe, super().play(command)
        if self.view.foe and not was_fighting:
            self._fight_began = self._state
        if self.view.room.place in WAYS_ON:
            note_introduced(" ".join(self._lesson.words.values()))
            return self._next() or events
        if self.view.foe and self._lesson.shows and not coach.winning_line(self.view):
            self._lose("From here, every line ends in your death.")
        elif not self.view.foe and coach.is_benighted(self._state):
            self._lose("The oil is gone, and you can catch nothing in the dark.")
        return events

    def _lose(self, what: str) -> None:
        began, advice = observe(self._fight_began), self._lesson.words.get("if lost", "")
        line = coach.winning_line(began) if self.view.foe and began.foe else ()
        if line:
            moves = ", ".join(command_name(began, command) for command in line)
            self._append((Line(f"From the first round, one line that wins is: {moves}.", "note"),))
        else:
            # It was lost on the way there, so the advice on the fight is of no use.
            self._fight_began = new_game(self._lesson.rules, "lesson")[0]
            is_apt = advice and "in a fight" not in self._lesson.words
            advice = advice if is_apt else "Each step burns oil, so work out where to go before you set off."
        self.outcome, self._verdict, self.view = "lost", self._reworded(f"{what} {advice}"), observe(self._state)

    def _reworded(self, text: str) -> str:
        return reworded(text, self.rules.options)

    def tell(self, events: Events, command: str = "") -> None:
        super().tell(tuple(filter(_is_for_a_beginner, events)) if self._lesson.shows else events, command)

    @property
    def hidden(self) -> frozenset[str]:
        if (shows := self._lesson.shows) is None:
            return frozenset()
        said = [text for lesson in self._lessons[: self.number] for text in lesson.words.values()]
        told = "".join([*said, coach.words_for(self._lesson, self.view, self.marks)])
        keys = [name for name, sign in _KEYS.items() if sign not in told and not (name == "pencil" and self.marks)]
        return frozenset({"rest", *keys, *PARTS} - shows)

    def coaching(self, words: Mapping[str, str], when: str = "") -> str:
        view, lesson = self.view, self._lesson
        if when:
            return coach.spelt(lesson.words.get(when, ""), words)
        text = self._verdict or coach.words_for(lesson, view, self.marks)
        if lesson.shows and not self.outcome and not view.turnkey and (at := coach.wrong_mark(view, self.marks)):
            text = coach.correction(view, self.marks, at)
        return coach.spelt(text, words)
