import gc
import signal
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import HealthCheck, settings
from support import sharing

from underlock.core import floors

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The tests keep many games to share, and the collector would otherwise go through them again and again."""
    gc.freeze()
    gc.set_threshold(100_000, 20, 100)


def pytest_configure():
    """Some test files read the rules as they are imported, which is before any fixture."""
    sharing.share_rules()
    # A shell ignores Ctrl-C in a job that it puts in the background, and the programs under test would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def shared_floors(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "floors"
    folder.mkdir(exist_ok=True)
    sharing.share_floors(folder)


@pytest.fixture
def tmp_path(tmp_path_factory):
    """Pytest's own lists every earlier test's folder to number the next, which is slow with so many."""
    return Path(mkdtemp(dir=tmp_path_factory.getbasetemp()))


@pytest.fixture
def fresh_floors(monkeypatch):
    monkeypatch.setattr(floors, "build_fair_floor", sharing.deal_afresh)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own saves, and a terminal that does not depend on the machine's."""
    monkeypatch.setenv("UNDERLOCK_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("UNDERLOCK_COMMAND", raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("LANG", "C.UTF-8")
    for name in (
        "NO_COLOR",
        "FORCE_COLOR",
        "COLORTERM",
        "COLORFGBG",
        "LC_ALL",
        "LC_CTYPE",
        "PYTHONIOENCODING",
        "STY",
        "COLUMNS",
        "LINES",
        "AMBIGUOUS_WIDE",
    ):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"
