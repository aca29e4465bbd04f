"""Which puzzle to deal: the one that follows from the player's results, or the day's."""

from collections.abc import Sequence
from datetime import date

from underlock.content.descent.hearings import read_hearings
from underlock.content.descent.library import Library
from underlock.content.pack import Pack
from underlock.content.reading.entries import folded
from underlock.content.reading.report import PackError, in_order
from underlock.core.puzzle.hearing import Hearing
from underlock.play.results import is_bad, is_clean
from underlock.play.seeds import DAILY
from underlock.storage import scores
from underlock.storage.scores import Score

_DAILY_GRADES = (1, 2, 3, 3, 4, 5, 5)  # from Monday
_PRACTICE = 2  # this many puzzles pass from one new hearing to the next


def hearings_of(pack: str | None = None) -> list[Hearing]:
    """Plainest first. Raises `PackError`."""
    source = Pack(pack)
    hearings = [each.hearing for each in read_hearings(Library(source)).values()]
    if source.report.errors:
        raise PackError(in_order(source.report.errors))
    return hearings


def daily_puzzle(seed: str) -> tuple[str, int]:
    """The hearing and grade of the day that this seed names."""
    day, hearings = date.fromisoformat(seed.removeprefix(DAILY)), hearings_of()
    grade = _nearest(_grades(hearings), _DAILY_GRADES[day.weekday()])
    offering = [each for each in hearings if grade in each.grades]
    # Counting weeks as well as days keeps a weekday from having one hearing for ever.
    weeks = (day.toordinal() - 1) // 7
    return offering[(weeks + day.weekday()) % len(offering)].name, grade


def next_puzzle(pack: str | None = None, hearing: str | None = None, grade: int | None = None) -> tuple[str, int]:
    """The hearing and grade that come next, apart from whichever is given. `pack` is a full path.

    A hearing or grade that does not exist is passed on, for the loading of the rules to refuse.
    """
    hearings, results = hearings_of(pack), results_to_follow(pack)
    wanted = _nearest(_grades(hearings), _grade_after(results)) if grade is None else grade
    if hearing is not None:
        offered = next((each.grades for each in hearings if each.name == folded(hearing)), (wanted,))
        return hearing, _nearest(offered, wanted) if grade is None else grade
    played = [score.puzzle.hearing for score in results if score.puzzle]
    offering = [each.name for each in hearings if wanted in each.grades]
    if not offering or not results:
        return (offering or [hearings[0].name])[0], wanted
    new, met = [each for each in hearings if each.name not in played], [name for name in offering if name in played]
    newest = list(dict.fromkeys(played))[-1]
    is_ready = not is_bad(results[-1]) and len(played) - played.index(newest) >= _PRACTICE
    if (is_ready or not met) and (fitting := [each.name for each in new if each.name in offering]):
        return fitting[0], wanted
    # At the top there is no higher to go, so the hearings that stop short of it have their turn.
    if is_ready and new and grade is None and _grade_after(results) > wanted == max(_grades(hearings)):
        return new[0].name, _nearest(new[0].grades, wanted)
    if not is_ready and played[-1] in met:
        return played[-1], wanted
    return max(met, key=played[::-1].index), wanted  # the one that has waited longest


def results_to_follow(pack: str | None) -> list[Score]:
    """The oldest first. The daily is left out, since the calendar chose its grade, and so is any second try."""
    finished = [
        score
        for score in scores.history()[0]
        if score.puzzle and score.outcome == "won" and score.pack == pack and score.origin in ("random", "chosen")
    ]
    return sorted(finished, key=lambda score: score.ended)


def _grade_after(results: Sequence[Score]) -> int:
    if not results or not (last := results[-1]).puzzle:
        return 1
    return last.puzzle.grade + is_clean(last) - is_bad(last)


def _grades(hearings: Sequence[Hearing]) -> list[int]:
    return [grade for each in hearings for grade in each.grades]


def _nearest(grades: Sequence[int], wanted: int) -> int:
    """Of two that are as near, the easier."""
    return min(grades, key=lambda grade: (abs(grade - wanted), grade))
