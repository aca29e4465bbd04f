"""Finished runs. Each has a file of its own, named for the run, so none is lost to a race or counted twice."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from underlock.storage import name_notes
from underlock.storage.files import data_home, keep
from underlock.storage.snapshot import FAULTS, Origin


class PuzzleResult(Struct, frozen=True):
    hearing: str
    grade: int
    seconds: int
    slips: int
    guesses: int
    call: Literal["right", "wrong", "none"]  # the roll call: every room right, some wrong, or not handed in


class Score(Struct, frozen=True):
    format: int
    game: str
    seed: str
    origin: Origin
    pack: str | None
    outcome: Literal["won", "dead", "abandoned"]
    cause: str
    score: int
    level: int
    turns: int
    ended: str  # ISO 8601, UTC
    hero: str | None = None
    sentence: int = 0
    hints: int = 0
    puzzle: PuzzleResult | None = None

    @property
    def faults(self) -> int:
        """A puzzle's slips, guesses and hints together."""
        return self.puzzle.slips + self.puzzle.guesses + self.hints if self.puzzle else 0


FORMAT = 1
BOARDS = {
    "random": "Random seeds",
    "daily": "Daily seeds",
    "chosen": "Chosen seeds",
    "retry": "Retries",
    "pack": "Other packs",
}
_UNRANKED = ("review", "first")


def _path(run: str) -> Path:
    return data_home() / "scores" / f"{run}.json"


def score_of(run: str) -> Score | None:
    try:
        return msgspec.json.decode(_path(run).read_bytes(), type=Score)
    except (OSError, *FAULTS):
        return _noted(run)


def was_abandoned(run: str) -> bool:
    score = score_of(run)
    return score is not None and score.outcome == "abandoned"


def is_scored(run: str) -> bool:
    """Whether a win or a death has its file."""
    return os.path.exists(_path(run)) and not was_abandoned(run)


def has_ended(run: str) -> bool:
    return is_scored(run) or _noted(run) is not None


def record(run: str, score: Score) -> None:
    keep(_path(run), msgspec.json.encode(score))
    name_notes.erase(_path(run))


def note(run: str, score: Score) -> bool:
    """Keep a score for which no file can be written, until one can. Returns whether it is kept."""
    if _noted(run) is None:
        with suppress(OSError):
            name_notes.write(_path(run), msgspec.json.encode(score))
    return _noted(run) is not None


def _noted(run: str) -> Score | None:
    try:
        return msgspec.json.decode(name_notes.read(_path(run)), type=Score)
    except FAULTS:
        return None


def take_back(run: str) -> None:
    """Forget that a run was abandoned."""
    if was_abandoned(run):
        with suppress(OSError):
            _path(run).unlink()


def by_run() -> tuple[dict[str, Score], list[Path]]:
    """Every run on record, the oldest first, and the files that could not be read, which are left as they are."""
    folder, decoder = data_home() / "scores", msgspec.json.Decoder(Score)
    scores, unreadable = {}, []
    with suppress(OSError):
        names = sorted(os.listdir(folder))
        for name in (name for name in names if name.endswith(".json")):
            try:
                # There may be many thousands, and making a Path for each would take longer than reading it.
                with open(f"{folder}{os.sep}{name}", "rb", buffering=0) as file:
                    scores[name.removesuffix(".json")] = decoder.decode(file.read())
            except (OSError, *FAULTS):
                unreadable.append(folder / name)
        for run in name_notes.stems(names):
            if not is_scored(run) and (score := _noted(run)):
                scores[run] = score
                with suppress(OSError):
                    record(run, score)
    return scores, unreadable


def history() -> tuple[list[Score], list[Path]]:
    scores, unreadable = by_run()
    return list(scores.values()), unreadable


def board_of(score: Score) -> str:
    if score.origin == "daily" and score.sentence and not score.pack:  # release 2 stored such scores
        return "chosen"
    return "pack" if score.pack and score.origin not in _UNRANKED else score.origin


def is_fair(score: Score) -> bool:
    """Whether it was a whole run with the built-in content."""
    return not score.pack and score.origin not in _UNRANKED


def sentences_open(game: str) -> int:
    """The hardest sentence that the menu offers, which is one more than the hardest that has been won."""
    wins = [score for score in history()[0] if score.game == game and score.outcome == "won" and is_fair(score)]
    return max((score.sentence + 1 for score in wins), default=0)


def merit(score: Score) -> tuple[object, ...]:
    """A key that sorts the best first. Puzzles go by being solved, then by grade, by faults and by time."""
    if puzzle := score.puzzle:
        return 0, ("right", "wrong", "none").index(puzzle.call), -puzzle.grade, score.faults, puzzle.seconds
    return 1, -score.score, score.turns


def ranked(scores: list[Score], game: str) -> dict[str, list[Score]]:
    """A game's boards that have any entry, each with the best first."""
    finished = [score for score in scores if score.game == game and score.outcome != "abandoned"]
    finished.sort(key=lambda score: (merit(score), score.ended))
    boards = {board: [score for score in finished if board_of(score) == board] for board in BOARDS}
    return {board: entries for board, entries in boards.items() if entries}
