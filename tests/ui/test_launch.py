"""Most of a launch is spent importing, so the first frame loads only what it needs."""

import sys

import pytest
from support.terminal import Terminal

LISTING = """
import sys
from pathlib import Path
from underlock.cli.main import main
from underlock.ui.app import App

def rest(app):  # it is called once a frame has been sent
    Path(sys.argv[1]).write_text(" ".join(sys.modules))
    sys.exit()

App.rest = rest
main(sys.argv[2:])
"""
NEVER = (
    "bs4",
    "tomlkit",
    "numpy",
    "underlock.bots",
    "underlock.content.pack",
    "underlock.core.knowledge.review",
    "underlock.play.epilogue",
    "underlock.play.lessons",
    "underlock.ui.screens.ending",
)


def loaded(tmp_path, *arguments):
    listing = tmp_path / "modules"
    listing.unlink(missing_ok=True)
    with Terminal(listing, *arguments, program=[sys.executable, "-c", LISTING]) as terminal:
        terminal.until(lambda: not terminal.child.isalive())
    return set(listing.read_text().split())


@pytest.mark.parametrize("arguments", ["descent --new", "puzzle --seed 1", "delve"])
def test_a_game_s_first_frame_loads_no_reader_of_tables_once_the_rules_are_cached(tmp_path, arguments):
    assert "underlock.content.pack" in loaded(tmp_path, *arguments.split())
    assert loaded(tmp_path, *arguments.split()).isdisjoint(NEVER)


def test_the_title_loads_no_game(tmp_path):
    modules = loaded(tmp_path)
    assert "underlock.ui.screens.title" in modules
    assert modules.isdisjoint([*NEVER, "underlock.ui.screens.play"])
