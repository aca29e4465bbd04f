"""`underlock journal`: the whole journal, or the worked example of one technique."""

from argparse import Namespace

from underlock.cli.output import complain, say
from underlock.core.puzzle.technique import TECHNIQUES
from underlock.narration.techniques import NAMED
from underlock.play.journal import Journal
from underlock.text import excerpt, listed


def journal(options: Namespace) -> int:
    if not options.technique:
        say(*Journal().lines())
        return 0
    from underlock.cli.plain_proofs import example_lines

    wanted = " ".join(options.technique).lower()
    for technique in TECHNIQUES:
        if wanted in (technique, NAMED[technique].name):
            say(*example_lines(technique))
            return 0
    complain(f"There is no technique called {excerpt(wanted)}. They are {listed(TECHNIQUES)}.")
    return 2
