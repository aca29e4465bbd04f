"""What a finished run leaves: its score, its morgue file, its replay, its review and a line to share."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from underlock.core.model.state import State
from underlock.core.observe import observe, post_mortem
from underlock.narration import obituary
from underlock.narration.story import Line
from underlock.play import results, sharing
from underlock.play.journal import entry_for
from underlock.play.playback import Playback
from underlock.play.review import Review
from underlock.play.seeds import DAILY
from underlock.storage import journal, scores
from underlock.storage.files import data_home, keep, reason
from underlock.storage.floors import with_floors
from underlock.storage.replays import Replay, encode_replay
from underlock.storage.snapshot import Unreadable
from underlock.text import plural

_LONGEST_REVIEWED = 5000  # longer runs, in commands, are not reviewed, so that the end screen is not held up


class Epilogue:
    """Every write here can be repeated, so it is safe to conclude a run again after a kill."""

    def __init__(self, run: str, score: scores.Score, replay: Replay, state: State, log: Sequence[Line]) -> None:
        self._run, self.score, self._replay, self._log = run, score, replay, log
        self._rules, self._view = with_floors(state.rules, replay.floors), observe(state)
        self.cause, self.rooms = score.cause, post_mortem(state)
        self.review: Review | None = None
        shares_slips = state.rules.options.has_pencil and state.rules.options.has_fights
        self.share = "" if shares_slips else self._share_line()  # otherwise `look_back` fills this in
        self.rank = ""  # none until the score is saved
        self.morgue: Path | None = None
        self.replay: Path | None = None
        self.warning = ""
        self._looked = False
        try:
            if not scores.is_scored(run):
                scores.record(run, score)
        except OSError as error:
            later = " It is noted, and will be entered when there is room." if scores.note(run, score) else ""
            self.warning = f"The score is not saved: {reason(error)}.{later}"
            return
        self._write_morgue()
        self.replay = self._kept(data_home() / "replays" / f"{run}.json", encode_replay(replay))
        self.rank = self._rank()

    def look_back(self) -> bool:
        """Play the run through again, for its review and the journal. It is slow, so the end screen is shown first.

        Returns whether this call did it.
        """
        if self._looked or len(self._replay.commands) > _LONGEST_REVIEWED:
            return False
        self._looked = True
        with suppress(Unreadable):
            playback = Playback(self._replay, rules=self._rules)
            self.review = Review(playback)
            if self._rules.options.has_pencil:
                entry = entry_for(playback, self.review.techniques)
                self.share = self._share_line(entry.slips)
                with suppress(OSError):  # it can be worked out again from the replay
                    journal.record(self._run, entry)
            if self.rank:
                self._write_morgue()
        return True

    def _share_line(self, slips: Sequence[int] = ()) -> str:
        score = self.score
        if scores.board_of(score) != "daily":
            return ""
        return obituary.share_line(score.game, score.seed.removeprefix(DAILY), self._view, slips, score.hints)

    def _write_morgue(self) -> None:
        self.morgue = self._kept(data_home() / "morgue" / f"{self._run}.txt", self._account().encode())

    def _review_lines(self) -> list[str]:
        return self.review.lines() if self.review and self.review.moments else []

    def _account(self) -> str:
        score = self.score
        hero = f"The {score.hero}, sentence {score.sentence}, {plural(score.hints, 'hint')}." if score.hero else ""
        heading = [f"Underlock: {score.game}, seed {score.seed}", hero, f"{score.cause}.", self.share]
        log = [line for line in self._log if line.tone != "tip"]
        return obituary.morgue(list(filter(None, heading)), self._view, self.rooms, log, self._review_lines())

    def _kept(self, path: Path, data: bytes) -> Path | None:
        try:
            keep(path, data)
        except OSError as error:
            self.warning = f"The score is saved, but not the file in {path.parent.name}: {reason(error)}."
            return None
        return path

    def _rank(self) -> str:
        score, name = self.score, scores.board_of(self.score)
        if name not in scores.BOARDS:
            return "Played on from a review: unranked"
        board = scores.ranked(scores.history()[0], score.game).get(name, [])
        place = 1 + sum(other.score > score.score for other in board)
        return f"Rank {place} of {len(board)}, {scores.BOARDS[name].lower()}"


class PuzzleEpilogue(Epilogue):
    """A puzzle goes by its grade, its time and its faults, and not by points."""

    @property
    def command(self) -> str:
        """What to send to somebody else, for the same puzzle."""
        return sharing.command_for(self._rules, self.score.seed, self.score.pack)

    def write_puzzle(self) -> str:
        """Returns what to tell the player."""
        return sharing.write_puzzle_here(self._rules, self.score.seed)

    def result_lines(self) -> list[str]:
        send = self.command and f"To send this puzzle: {self.command}"
        lines = [
            results.summary(self.score),
            *results.remarks(self._view),
            self.rank and f"{self.rank}.",
            self.share,
            send,
        ]
        return list(filter(None, lines))

    def _share_line(self, slips: Sequence[int] = ()) -> str:
        return results.share_line(self.score) if scores.board_of(self.score) == "daily" else ""

    def _rank(self) -> str:
        return results.standing(self.score, [score for run, score in scores.by_run()[0].items() if run != self._run])

    def _account(self) -> str:
        heading = [f"Underlock: puzzle, seed {self.score.seed}", *self.result_lines()]
        return obituary.puzzle_morgue(heading, self._view, self.rooms, self._review_lines())
