"""What a finished run leaves: its score, its morgue file, its replay and a line to share."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from underlock.core.model.view import RoomView, View
from underlock.narration import obituary
from underlock.narration.story import Line
from underlock.play.seeds import DAILY
from underlock.storage import scores
from underlock.storage.files import data_home, keep, reason
from underlock.storage.replays import Replay, encode_replay
from underlock.text import plural


class Epilogue(Struct):
    cause: str
    rooms: tuple[RoomView, ...]
    share: str = ""
    rank: str = ""  # none until the score is saved
    morgue: Path | None = None
    replay: Path | None = None
    warning: str = ""


def conclude(
    run: str, score: scores.Score, replay: Replay, view: View, rooms: tuple[RoomView, ...], log: Sequence[Line]
) -> Epilogue:
    """Every write here can be repeated, so it is safe to conclude a run again after a kill."""
    daily = scores.board_of(score) == "daily"
    share = obituary.share_line(score.game, score.seed.removeprefix(DAILY), view) if daily else ""
    epilogue = Epilogue(score.cause, rooms, share)
    try:
        if not scores.is_scored(run):
            scores.record(run, score)
    except OSError as error:
        scores.mark_ended(run)
        epilogue.warning = f"The score is not saved: {reason(error)}."
        return epilogue

    def kept(path: Path, data: bytes) -> Path | None:
        try:
            keep(path, data)
        except OSError as error:
            epilogue.warning = f"The score is saved, but not the file in {path.parent.name}: {reason(error)}."
            return None
        return path

    heading = [f"Underlock: {score.game}, seed {score.seed}", f"{score.cause}.", *([share] if daily else [])]
    if score.hero:
        heading.insert(1, f"The {score.hero}, sentence {score.sentence}, {plural(score.hints, 'hint')}.")
    account = obituary.morgue(heading, view, rooms, [line for line in log if line.tone != "tip"])
    epilogue.morgue = kept(data_home() / "morgue" / f"{run}.txt", account.encode())
    epilogue.replay = kept(data_home() / "replays" / f"{run}.json", encode_replay(replay))
    board = scores.ranked(scores.history()[0], score.game).get(scores.board_of(score), [])
    place = 1 + sum(other.score > score.score for other in board)
    epilogue.rank = f"Rank {place} of {len(board)}, {scores.BOARDS[scores.board_of(score)].lower()}"
    return epilogue
