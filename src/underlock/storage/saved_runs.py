"""Every run that can be gone back to: in a slot, abandoned, or set aside."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from underlock.core.model.state import State
from underlock.storage import scores
from underlock.storage.files import keep
from underlock.storage.slot import newest_first, saved_games, saves_folder, slot_files, slots_in_use
from underlock.storage.snapshot import Run, Unreadable, salvage


class SavedRun(Struct, frozen=True):
    state: State
    run: Run
    slot: str | None  # None for a run that is no longer in progress


def _abandoned(run: str) -> Path:
    return saves_folder() / "abandoned" / f"{run}.json"


def keep_abandoned(run: str, snapshot: bytes) -> None:
    """Raises OSError."""
    keep(_abandoned(run), snapshot)


def drop_abandoned(run: str) -> None:
    with suppress(OSError):
        _abandoned(run).unlink()


def _put_away() -> list[Path]:
    paths: list[Path] = []
    for folder in ("abandoned", "set-aside"):
        with suppress(OSError):
            paths += [path for path in (saves_folder() / folder).iterdir() if path.suffix in (".json", ".good")]
    return paths


def has_more_than_the_latest() -> bool:
    """Whether there may be a run that opening its game would not lead to. No file is read."""
    return len(slots_in_use()) > len(saved_games()) or bool(_put_away())


def saved_runs(holding: bytes = b"") -> list[SavedRun]:
    """Each run at its furthest: first those in progress and then the rest, each with the latest first.

    Files without the bytes `holding` are passed over, which is far quicker than opening them.
    """
    files = [*((path, path.stem) for path in slot_files()), *((path, None) for path in newest_first(_put_away()))]
    found: dict[str, SavedRun] = {}
    for path, slot in files:
        with suppress(OSError, Unreadable):
            if holding in (data := path.read_bytes()):
                state, run, _ = salvage(data)
                saved = SavedRun(state, run, slot)
                found[run.ticket.id] = max(found.get(run.ticket.id, saved), saved, key=_precedence)
    return [saved for name, saved in found.items() if not scores.has_ended(name)]


def _precedence(saved: SavedRun) -> tuple[bool, int]:
    # A save of an abandoned run is in a slot only if a backup has brought it back, and it may be an early one.
    return saved.slot is not None and not scores.was_abandoned(saved.run.ticket.id), saved.run.world.turn


def runs_with_seed(game: str, seed: str) -> list[SavedRun]:
    return [
        saved
        for saved in saved_runs(b'"seed":' + msgspec.json.encode(seed))
        if (saved.state.rules.game, saved.run.world.seed) == (game, seed)
    ]
