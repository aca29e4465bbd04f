import gc
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

from underlock.content import games

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The tests keep many games to share, and the collector would otherwise go through them again and again."""
    gc.freeze()
    gc.set_threshold(100_000, 20, 100)


@pytest.fixture(autouse=True, scope="session")
def built_in_rules_are_read_once():
    """Most tests begin by reading the same tables. A ruleset cannot be changed, so they share it."""
    assemble, kept = games.assemble, {}

    def shared(game, pack, *choices):
        if pack.own or pack.report.errors or pack.report.warnings:
            return assemble(game, pack, *choices)
        key = game, repr(choices)
        if key not in kept:
            kept[key] = assemble(game, pack, *choices)
            assert not pack.report.errors and not pack.report.warnings, pack.report
        return kept[key]

    with mock.patch.object(games, "assemble", shared):
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own saves, and a terminal that does not depend on the machine's."""
    monkeypatch.setenv("UNDERLOCK_HOME", str(tmp_path / "home"))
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
        "AMBIGUOUS_WIDE",
    ):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"
