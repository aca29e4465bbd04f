"""The figures of a benchmark. Puzzles are independent of each other, but the steps within one are not."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar, get_args

from msgspec import Struct

from underlock.play.benchmark.ledger import Heading
from underlock.play.benchmark.playing import Ending, Game
from underlock.play.summary import win_interval

_Z = 1.96
_ENOUGH = 20  # puzzles. With fewer, their variance is too often underrated.
Key = TypeVar("Key")


class Share(Struct, frozen=True):
    count: int
    of: int
    share: float | None  # None out of nothing
    low: float  # the ends of its 95% interval
    high: float


class Score(Struct, frozen=True):
    solved: Share  # of the puzzles
    proved: Share  # of the steps
    guessed: int
    wrong: int
    aided: int


class Report(Struct, frozen=True):
    benchmark: int
    fingerprint: str
    release: str
    bot: str
    text: bool
    complete: bool  # whether every puzzle of the set was played
    overall: Score
    by_grade: dict[int, Score]
    by_hearing: dict[str, Score]
    by_hearing_and_grade: dict[str, dict[int, Score]]
    endings: dict[str, int]
    retried: int
    games: list[Game]


def share_of(clusters: Sequence[tuple[int, int]]) -> Share:
    """Each cluster is one puzzle's count and total.

    The interval is Wilson's, for as many independent trials as would vary as much as these puzzles do. That is the
    effective sample size of Korn and Graubard. It is held between the size that the steps would have if all those of a
    puzzle went alike, and their number.
    """
    clusters = [(count, total) for count, total in clusters if total]
    count, total = sum(each[0] for each in clusters), sum(each[1] for each in clusters)
    if not total:
        return Share(0, 0, None, 0, 1)
    share, number = count / total, len(clusters)
    size = total**2 / sum(each**2 for _, each in clusters)
    if number >= _ENOUGH and (scatter := sum((part * total - count * whole) ** 2 for part, whole in clusters)):
        variance = number / (number - 1) * scatter / total**4
        estimate = share * (1 - share) / variance * (_Z / _student(number - 1)) ** 2
        size = max(size, min(estimate, total))
    low, high = win_interval(share * size, size)
    return Share(count, total, round(share, 4), round(low, 4), round(high, 4))


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by its series. A variance that is judged from few puzzles is less sure."""
    return _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)


def score_of(games: Sequence[Game]) -> Score:
    verdicts = Counter(step.verdict for game in games for step in game.steps)
    solved = share_of([(game.solved, 1) for game in games])
    proved = share_of([(game.proved, len(game.steps)) for game in games])
    return Score(solved, proved, verdicts["guessed"], verdicts["wrong"], verdicts["aided"])


def _grouped(games: Sequence[Game], key: Callable[[Game], Key]) -> dict[Key, list[Game]]:
    groups: dict[Key, list[Game]] = {}
    for game in games:
        groups.setdefault(key(game), []).append(game)
    return groups


def _by_grade(games: Sequence[Game]) -> dict[int, Score]:
    return {grade: score_of(group) for grade, group in sorted(_grouped(games, lambda game: game.grade).items())}


def report_of(heading: Heading, games: Sequence[Game], set_size: int) -> Report:
    games = sorted(games, key=lambda game: game.puzzle)
    hearings = dict(sorted(_grouped(games, lambda game: game.hearing).items()))
    return Report(
        heading.benchmark,
        heading.fingerprint,
        heading.release,
        heading.bot,
        heading.text,
        len(games) == set_size,
        score_of(games),
        _by_grade(games),
        {name: score_of(group) for name, group in hearings.items()},
        {name: _by_grade(group) for name, group in hearings.items()},
        {ending: sum(game.ending == ending for game in games) for ending in get_args(Ending)},
        sum(game.attempt > 1 for game in games),
        games,
    )
