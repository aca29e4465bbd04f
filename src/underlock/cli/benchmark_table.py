"""A benchmark's figures as a table."""

from underlock.play.benchmark.figures import Report, Score, Share
from underlock.text import plural

_ENDINGS = {
    "called": "called the roll",
    "gave up": "gave it up",
    "too long": "went on too long",
    "illegal": "failed by an illegal command",
    "error": "failed by an error",
}


def table(report: Report, set_size: int) -> list[str]:
    overall, grades = report.overall, list(report.by_grade)
    played = f"all {set_size} puzzles" if report.complete else f"only {overall.solved.of} of the {set_size} puzzles"
    endings = ", ".join(f"{count} {_ENDINGS[name]}" for name, count in report.endings.items() if count)
    lines = [
        f"Underlock benchmark {report.benchmark} ({report.fingerprint}), release {report.release}",
        f"{report.bot}, given {'text' if report.text else 'the view'}, on {played}",
        "",
        f"{'':10}{'Puzzles':>7}  {'Solved (95%)':<19}{'Steps':>6}  Proved (95%)",
        _row("All", overall),
        *(_row(f"Grade {grade}", score) for grade, score in report.by_grade.items()),
        f"{'Solved at grade':>63}{''.join(f'{grade:>6}' for grade in grades)}",
    ]
    for name, score in report.by_hearing.items():
        cells = [report.by_hearing_and_grade[name].get(grade) for grade in grades]
        counts = "".join(f"{f'{cell.solved.count}/{cell.solved.of}' if cell else '':>6}" for cell in cells)
        lines.append(f"{_row(name, score):63}{counts}".rstrip())
    return [
        *lines,
        "",
        f"Steps: {overall.proved.count} proved, {overall.guessed} guessed, {overall.wrong} wrong"
        + (f", {overall.aided} after a hint." if overall.aided else "."),
        f"Games: {endings}." + (f" {plural(report.retried, 'game')} had a retry." if report.retried else ""),
    ]


def _row(name: str, score: Score) -> str:
    return f"{name:10}{score.solved.of:>7}  {_share(score.solved):<19}{score.proved.of:>6}  {_share(score.proved)}"


def _share(share: Share) -> str:
    return "     -" if share.share is None else f"{share.share:6.1%} ({share.low * 100:.0f}-{share.high * 100:.0f})"
