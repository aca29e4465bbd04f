"""The result of a puzzle: how it is judged, compared and put in words."""

from collections.abc import Iterable

from underlock.core.model.view import View
from underlock.core.puzzle.grid import room_name
from underlock.play.seeds import DAILY
from underlock.storage import scores
from underlock.storage.scores import PuzzleResult, Score
from underlock.text import harmless, listed, plural

_BAD = 3  # slips, guesses and hints together


def result_of(view: View, seconds: float) -> PuzzleResult:
    floor, sheet, truth = view.floor, view.sheet, view.shown
    called = view.over and sheet.answers  # giving up the call takes its answers back
    right = called and all(truth[at] == named for at, named in sheet.answers)
    counts = round(seconds), len(sheet.slips), len(sheet.guesses)
    return PuzzleResult(floor.hearing or "", floor.grade, *counts, "right" if right else "wrong" if called else "none")


def is_solved(score: Score) -> bool:
    return score.puzzle is not None and score.puzzle.call == "right"


def is_clean(score: Score) -> bool:
    return is_solved(score) and not score.faults


def is_bad(score: Score) -> bool:
    return score.puzzle is not None and (score.puzzle.call == "none" or score.faults >= _BAD)


def bests(history: Iterable[Score]) -> dict[tuple[str, int], Score]:
    """For each hearing and grade, the best solve of a puzzle that was not known beforehand."""
    solves = [score for score in history if is_solved(score) and scores.board_of(score) in ("random", "daily")]
    worst_first = sorted(solves, key=scores.merit, reverse=True)
    return {(score.puzzle.hearing, score.puzzle.grade): score for score in worst_first if score.puzzle}


def clock(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def puzzle_name(hearing: str, grade: int) -> str:
    return harmless(f"{hearing}, grade {grade}" if grade else hearing)


def verdict(score: Score) -> str:
    assert score.puzzle
    if score.outcome == "abandoned":
        return "Abandoned"
    words = {"right": "Solved", "wrong": "Not solved", "none": "Given up"}
    return "Clean solve" if is_clean(score) else words[score.puzzle.call]


def counts(score: Score) -> list[str]:
    assert score.puzzle
    slips, guesses = score.puzzle.slips, score.puzzle.guesses
    return [plural(slips, "slip"), plural(guesses, "guess", "guesses"), plural(score.hints, "hint")]


def brief(score: Score) -> str:
    """Such as: 4:07, 1 slip."""
    assert score.puzzle
    faults = [count for count in counts(score) if not count.startswith("0")]
    how = [] if is_solved(score) else [verdict(score).lower()]
    return ", ".join([clock(score.puzzle.seconds), *([*how, *faults] or ["clean"])])


def summary(score: Score) -> str:
    assert score.puzzle
    name, time = puzzle_name(score.puzzle.hearing, score.puzzle.grade), clock(score.puzzle.seconds)
    return f"{verdict(score)}: {name}, in {time}, with {listed(counts(score))}."


def remarks(view: View) -> list[str]:
    """What the counts leave unsaid of a finished puzzle."""
    sheet, truth = view.sheet, view.shown
    wrong = [room_name(at) for at, named in sheet.answers if truth[at] != named]
    guesses = [room_name(at) for at in sheet.guesses]
    lines = [
        "" if sheet.answers else "The roll call was given up, so this is no solve.",
        f"Guessed, with no proof yet: {listed(guesses)}." if guesses else "",
        f"Wrong in the roll call: {listed(wrong)}." if wrong else "",
    ]
    return list(filter(None, lines))


def standing(score: Score, earlier: Iterable[Score]) -> str:
    """How a result compares with the player's others."""
    assert score.puzzle
    unranked = {
        "first": "A first puzzle is not ranked",
        "review": "Played on from a review: unranked",
        "chosen": "A chosen seed: ranked apart",
        "retry": "A retry: ranked apart",
        "pack": "Your own content: ranked apart",
    }
    if reason := unranked.get(scores.board_of(score)):
        return reason
    best = bests(earlier).get((score.puzzle.hearing, score.puzzle.grade))
    if best and scores.merit(best) <= scores.merit(score):
        return f"Your best: {brief(best)}"
    if not is_solved(score):
        return "No solve of this kind yet"
    return "A new best" if best else "Your first solve of this kind"


def share_line(score: Score) -> str:
    """It names no room, and nothing that the calendar does not give."""
    assert score.puzzle
    return f"Underlock puzzle {score.seed.removeprefix(DAILY)}, grade {score.puzzle.grade}: {brief(score)}"
