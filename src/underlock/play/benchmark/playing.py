"""One game of the benchmark. The state stays here, and the bot is sent only what it may see."""

from typing import Literal, Protocol

from msgspec import Struct

from underlock.core.engine import new_game, step
from underlock.core.imagining.imagine import imagine
from underlock.core.model.events import Events
from underlock.core.model.state import State
from underlock.core.model.view import View
from underlock.core.observe import observe
from underlock.narration.briefing import describe
from underlock.narration.rules_page import describe_rules
from underlock.play.benchmark.judging import Judge, Step
from underlock.play.benchmark.puzzles import SEED, Puzzle
from underlock.play.shortcuts import Misread, commands_in, follows_the_map, refusal_in
from underlock.play.simulation import not_legal

MOST_ANSWERS = 500
MOST_IDLE = 60  # answers in a row that get nowhere. The longest walk that a floor can need is 35 steps.
MOST_REFUSALS = 5  # in a row, for a bot that is told of them

Ending = Literal["called", "gave up", "too long", "illegal", "error"]


class Game(Struct, frozen=True):
    puzzle: int
    hearing: str
    grade: int
    solved: bool
    ending: Ending
    error: str | None  # what the bot did, if that ended the game
    answers: int
    refusals: int
    steps: tuple[Step, ...]
    commands: tuple[str, ...]
    attempt: int = 1

    @property
    def proved(self) -> int:
        return sum(each.verdict == "proved" for each in self.steps)


class BrokeDown(Exception):
    """Its text says what the bot did, to follow the words "the bot"."""


class Agent(Protocol):
    def begin(self, number: int) -> bool:
        """Start a game. Returns whether the bot wants to imagine. Raises `BrokeDown`."""

    def ask(self, shown: View | str, imagined: State | None) -> str:
        """Raises `BrokeDown`."""


def play_puzzle(puzzle: Puzzle, agent: Agent, as_text: bool) -> Game:
    return _Sitting(puzzle, as_text).play(agent)


def _progress(view: View) -> object:
    return len(view.clues), len(view.shown), len(view.sheet.answers)


class _Sitting:
    def __init__(self, puzzle: Puzzle, as_text: bool) -> None:
        self._puzzle, self._as_text = puzzle, as_text
        self._state = new_game(puzzle.rules(), SEED)[0]
        self._view, self._judge = observe(self._state), Judge(self._state)
        self._commands: list[str] = []
        self._answers = self._refusals = 0
        self._imagined: State | None = None

    def play(self, agent: Agent) -> Game:
        ending: Ending
        try:
            ending, error = self._play(agent)
        except BrokeDown as trouble:
            ending, error = "error", str(trouble)
        puzzle = self._puzzle
        return Game(
            puzzle.number,
            puzzle.hearing,
            puzzle.grade,
            self._judge.is_solved(self._view),
            ending,
            error,
            self._answers,
            self._refusals,
            tuple(self._judge.steps),
            tuple(self._commands),
        )

    def _play(self, agent: Agent) -> tuple[Ending, str | None]:
        searches, page = agent.begin(self._puzzle.number), describe_rules(self._state.rules)
        events: Events = ()
        idle = refused = 0
        while not (shown := self._view).over:
            if self._answers == MOST_ANSWERS or idle == MOST_IDLE:
                return "too long", None
            given = f"{page}\n\nThe position\n{describe(shown, events)}" if self._as_text else shown
            answer = agent.ask(given, self._stand_in() if searches else None)
            self._answers += 1
            events = self._obey(answer)
            idle = idle + 1 if _progress(self._view) == _progress(shown) else 0
            refusal = refusal_in(events)
            refused = refused + 1 if refusal and self._view is shown else 0
            self._refusals += bool(refusal)
            if refusal and (refused == MOST_REFUSALS or not self._as_text):
                return "illegal", not_legal(answer, refusal, self._view)
        return "called" if shown.sheet.called else "gave up", None

    def _obey(self, answer: str) -> Events:
        shown, all_events = self._view, Events()
        try:
            for command in commands_in(answer, lambda: self._view):
                state, events = step(self._state, command)
                all_events += events
                if refusal_in(events):
                    break
                self._judge.note(self._view if follows_the_map(answer) else shown, self._view, command)
                self._commands.append(str(command))
                self._state, self._view = state, observe(state)
                self._imagined = self._imagined and step(self._imagined, command)[0]
        except Misread as trouble:
            all_events += (trouble.refusal,)
        return all_events

    def _stand_in(self) -> State:
        """A state for the bot to imagine from, in place of the real one. It is kept until a clue rules it out."""
        if self._imagined is None or observe(self._imagined) != self._view:
            self._imagined = imagine(self._state, self._view.turn)
        return self._imagined
