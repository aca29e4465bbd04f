"""The games, each from its files."""

from collections.abc import Callable
from os import PathLike

from underlock.content import classics
from underlock.content.delve import delve
from underlock.content.descent.ruleset import NoSuchChoice, descent
from underlock.content.discover import DESCENT
from underlock.content.pack import Pack
from underlock.content.puzzle import PUZZLE, puzzle
from underlock.content.reading.report import PackError, Problem, in_order
from underlock.core.model.ruleset import Ruleset
from underlock.text import listed

HEROES = ("Lamplighter", "Locksmith", "Bellringer", "Poacher")  # the built-in ones, known without reading a file
GAMES: dict[str, Callable[[Pack], Ruleset]] = {
    "descent": descent,
    "puzzle": puzzle,
    "delve": delve,
    "dungeon": classics.dungeon,
    "maze": classics.maze,
    "escape": classics.escape,
}


def assemble(
    game: str,
    pack: Pack,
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
        return descent(pack, hero, sentence)
    if game == PUZZLE:
        return puzzle(pack, grade, hearing)
    rules = GAMES[game](pack)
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
    if game not in GAMES:
        raise ValueError(f"There is no game called {game!r}. The games are {listed(list(GAMES))}.")
    pack = Pack(path)
    rules = assemble(game, pack, hero, sentence, grade, hearing)
    if pack.report.errors:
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
