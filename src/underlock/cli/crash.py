"""What happens when the fault is ours: a file that says enough to reproduce it, and a sentence."""

import os
import platform
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

from underlock.cli.output import complain
from underlock.play.session import Session
from underlock.storage.files import data_home, keep, reason
from underlock.storage.replays import encode_replay, with_rules_kept
from underlock.version import __version__


class CrashedInPlay(Exception):
    """Raised from the real error, to bring the run along to the report."""

    def __init__(self, session: Session | None) -> None:
        self.session = session


def report_crash(error: BaseException) -> None:
    session = None
    if isinstance(error, CrashedInPlay):
        session, error = error.session, error.__cause__ or error
    if isinstance(error, OSError):  # such as a full disk under standard output
        with suppress(OSError):
            where = f": {error.filename}" if error.filename else ""
            complain(f"{reason(error).capitalize()}{where}.")
        return
    name = f"crash-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}"
    safe = " Your game is saved." if session and not session.warning else ""
    for folder in (data_home() / "crashes", Path(tempfile.gettempdir())):
        with suppress(OSError):
            path = _write(folder / f"{name}.txt", error, session)
            what = "The details" + (" and a replay" if session else "")
            complain(f"Underlock has a bug, and had to stop.{safe} {what} are in {path}")
            return
    complain(f"Underlock has a bug, and had to stop: {error!r}.{safe} No report could be written.")


def _write(path: Path, error: BaseException, session: Session | None) -> Path:
    lines = [f"Underlock {__version__}, Python {platform.python_version()}, {sys.platform}", ""]
    lines.append("".join(traceback.format_exception(error)))
    if session:
        replay = encode_replay(with_rules_kept(session.replay(), session.rules))
        keep(path.with_suffix(".json"), replay)
        lines += [
            f"Last command given: {session.last_command}",
            f"Replay (also in {path.with_suffix('.json')}):",
            replay.decode(),
        ]
    keep(path, "\n".join(lines).encode(errors="backslashreplace"))
    return path
