"""The games, each from its files. A launch that reads no table loads none of the readers, so they are imported late."""

from os import PathLike
from typing import TYPE_CHECKING

from underlock.content.choices import GAMES, PUZZLE, NoSuchChoice
from underlock.content.discover import DESCENT
from underlock.content.reading.report import PackError, Problem, in_order
from underlock.core.model.ruleset import Ruleset
from underlock.text import listed

if TYPE_CHECKING:
    from underlock.content.pack import Pack


def assemble(
    game: str,
    pack: "Pack",
    hero: str | None = None,
    sentence: int = 0,
    grade: int | None = None,
    hearing: str | None = None,
) -> Ruleset:
    """Build the game's ruleset. It can be played only if the pack's report holds no errors."""
    if game != DESCENT and (hero is not None or sentence):
        raise NoSuchChoice("Only the descent has heroes and sentences.")
    if game != PUZZLE and (grade is not None or hearing is not None):
        raise NoSuchChoice("Only the puzzle takes a grade and a hearing.")
    if game == DESCENT:
        from underlock.content.descent.ruleset import descent

        return descent(pack, hero, sentence)
    if game == PUZZLE:
        from underlock.content.puzzle import puzzle

        return puzzle(pack, grade, hearing)
    from underlock.content.classics import dungeon, escape, maze
    from underlock.content.delve import delve

    rules = {"delve": delve, "dungeon": dungeon, "maze": maze, "escape": escape}[game](pack)
    numbers, options = pack.numbers.game(game), rules.options
    if rules.monsters and not any(tool.weapon for tool in options.attacks):
        numbers.error("", "The hero needs a sword.")
    if options.lamp and game != "delve":
        numbers.error("step oil", "Only the delve has a lamp.")
    if options.slots and not options.has_fights:
        numbers.error("slots", "Only a game with fights has a limit on its pack.")
    if options.hearing and game != "delve":
        numbers.error("noise", "Only the delve has noise.")
    numbers.finish()
    return rules


def read_rules(
    game: str,
    path: str | PathLike[str] | None,
    hero: str | None = None,
    sentence: int = 0,
    grade: int | None = None,
    hearing: str | None = None,
) -> tuple[Ruleset, tuple[Problem, ...]]:
    """A game's ruleset, and the warnings that reading it gave."""
    from underlock.content.pack import Pack

    if game not in GAMES:
        raise ValueError(f"There is no game called {game!r}. The games are {listed(list(GAMES))}.")
    pack = Pack(path)
    rules = assemble(game, pack, hero, sentence, grade, hearing)
    if pack.report.errors:
        if path is not None and game in (DESCENT, PUZZLE):
            from underlock.content.misplaced import blame_misplaced_files  # only a mistake needs it

            blame_misplaced_files(path, pack.report)
        raise PackError(in_order(pack.report.errors))
    return rules, in_order(pack.report.warnings)


def load_rules(
    game: str,
    pack: str | PathLike[str] | None = None,
    *,
    hero: str | None = None,
    sentence: int = 0,
    grade: int | None = None,
    hearing: str | None = None,
) -> Ruleset:
    """Read a game's content, from a pack if one is given. Raises `PackError` if that cannot be played."""
    return read_rules(game, pack, hero, sentence, grade, hearing)[0]
