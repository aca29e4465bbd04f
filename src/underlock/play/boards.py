"""The high scores as lines of text."""

import json

import msgspec

from underlock.content.choices import GAMES, PUZZLE
from underlock.play.results import brief, puzzle_name
from underlock.storage import scores
from underlock.text import excerpt, harmless, plural

_SHOWN = 10


def best_scores() -> dict[str, int]:
    """For each game that goes by points, the best from a seed that was not known beforehand."""
    history, _ = scores.history()
    boards = {game: scores.ranked(history, game) for game in GAMES if game != PUZZLE}
    fair = {game: board.get("random", []) + board.get("daily", []) for game, board in boards.items()}
    return {game: max(score.score for score in entries) for game, entries in fair.items() if entries}


def score_lines() -> list[str]:
    history, unreadable = scores.history()
    lines = []
    for game in GAMES:
        for board, entries in scores.ranked(history, game).items():
            lines.append(f"{game.title()}: {scores.BOARDS[board].lower()}")
            for rank, entry in enumerate(entries[:_SHOWN], 1):
                when = f"{harmless(entry.ended[:10])}  seed {excerpt(entry.seed, 44)}"
                if puzzle := entry.puzzle:
                    lines += [
                        f"{rank:>3}. {puzzle_name(puzzle.hearing, puzzle.grade):<19} {brief(entry)}",
                        f"{'':25}{when}",
                    ]
                    continue
                how = "escaped" if entry.outcome == "won" else f"died on level {entry.level}"
                lines.append(f"{rank:>3}. {entry.score:>6}  {how:<16} {entry.turns:>4} turns  {when}")
                if entry.hero:
                    hints = plural(entry.hints, "hint")
                    lines.append(f"{'':13}{harmless(entry.hero)}, sentence {entry.sentence}, {hints}")
            lines.append("")
    lines = lines[:-1] or ["No game has been finished yet."]
    return lines + [harmless(f"A score could not be read, and is left as it is: {path}") for path in unreadable]


def scores_json() -> str:
    history, unreadable = scores.history()
    boards = {game: ranked for game in GAMES if (ranked := scores.ranked(history, game))}
    return json.dumps({"boards": msgspec.to_builtins(boards), "unreadable": list(map(str, unreadable))})
