"""The review of a run: the moments that mattered, each with its place in the run and its explanation."""

import shlex

from underlock.core.knowledge.review.guesses import guesses
from underlock.core.knowledge.review.moments import moments
from underlock.core.knowledge.review.namings import judge_namings, tally
from underlock.core.knowledge.review.record import Record
from underlock.core.model.commands import parse_command
from underlock.narration.moments import guess_lines, tell
from underlock.narration.techniques import tally_lines
from underlock.play.playback import Playback
from underlock.play.program import program
from underlock.play.second_try import SecondTry
from underlock.text import listed

NOTHING_TO_SAY = "The review finds nothing that you could have known to do better."
NOT_REVIEWED = "This run cannot be reviewed here."


def record_of(playback: Playback) -> Record:
    replay = playback.replay
    commands = list(map(parse_command, replay.commands))
    return Record(playback.views, commands, playback.events[1:], replay.hinted, replay.taught, replay.cleared)


class Review:
    def __init__(self, playback: Playback) -> None:
        self.playback, record = playback, record_of(playback)
        judged = judge_namings(record)
        self.moments, self.techniques = moments(record, judged), tally(record, judged)
        guessed = guess_lines(list(guesses(record, judged)))
        self._has_guesses, self.summary = bool(guessed), guessed + tally_lines(self.techniques)
        self.tellings = [tell(moment, playback.views[moment.turn]) for moment in self.moments]

    def place(self, index: int) -> str:
        view = self.playback.views[self.moments[index].turn]
        return (f"floor {view.hero.level}, " if (view.floor.last or 0) > 1 else "") + f"turn {view.turn}"

    def heading(self, index: int) -> str:
        """What sort of moment it is."""
        moment = self.moments[index]
        if moment.ended:
            return "What ended the run" if self.playback.rules.options.has_fights else "Why it was not solved"
        return "Your best step" if moment.kind == "deduction" else "What went wrong"

    def retries(self) -> list[int]:
        """The moments whose proof was missed, and can be tried again."""
        return [i for i, each in enumerate(self.tellings) if each.proof and self.moments[i].kind != "deduction"]

    def second_try(self, index: int) -> SecondTry:
        proof = self.tellings[index].proof
        assert proof
        return SecondTry(self.playback.state_at(self.moments[index].turn), proof)

    def how_to_retry(self, path: object) -> list[str]:
        """For plain mode, where `path` is the run's replay."""
        numbers = [str(index + 1) for index in self.retries()]
        command = f"{program()} review {shlex.quote(str(path))} --plain --retry"
        return [f"To try the proof of {listed(numbers, 'or')} as a puzzle: {command} {numbers[0]}"] if numbers else []

    def lines(self) -> list[str]:
        lines = ["Review:"] if self.moments or self._has_guesses else [NOTHING_TO_SAY]
        for index, telling in enumerate(self.tellings):
            why = f"{self.heading(index)}. " if self.moments[index].ended else ""
            lines.append(f"{index + 1}. {why}{telling.title} ({self.place(index)})")
            lines += [f"   {line}" for line in telling.lines]
        return lines + self.summary
