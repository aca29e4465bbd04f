"""`underlock journal`: the whole journal, or the worked example of one technique."""

from argparse import Namespace

from underlock.cli.output import say
from underlock.content.choices import NoSuchChoice
from underlock.core.puzzle.technique import TECHNIQUES
from underlock.narration.techniques import NAMED
from underlock.play.journal import Journal
from underlock.text import excerpt, listed


def journal(options: Namespace) -> int:
    say(*journal_lines(" ".join(options.technique)))
    return 0


def journal_answer(wanted: str) -> list[str]:
    """For `journal`, typed in plain mode."""
    try:
        return journal_lines(wanted, "journal")
    except NoSuchChoice as error:
        return [str(error)]


def journal_lines(wanted: str, command: str = "") -> list[str]:
    """Raises `NoSuchChoice`."""
    if not wanted:
        return Journal().lines(command)
    from underlock.cli.plain_proofs import example_lines

    wanted = wanted.lower()
    for technique in TECHNIQUES:
        if wanted in (technique, NAMED[technique].name):
            return example_lines(technique)
    raise NoSuchChoice(f"There is no technique called {excerpt(wanted)}. They are {listed(TECHNIQUES)}.")
