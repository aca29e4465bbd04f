"""A series of games by one bot: `simulate`, with its replays."""

import re
from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path

from msgspec.structs import replace

from underlock.bots.roster import bots_for
from underlock.content.choices import NoSuchChoice
from underlock.content.games import load_rules
from underlock.core.engine import new_game, step
from underlock.core.model.commands import parse_command
from underlock.core.model.level import Dealt
from underlock.core.model.ruleset import Ruleset
from underlock.core.observe import observe
from underlock.play.own_bots import Bot
from underlock.play.simulation import BotError, Result, play_game, seeds_from
from underlock.play.summary import Summary, summarise
from underlock.storage.files import write_whole
from underlock.storage.floors import Floors, floors_of, with_floors
from underlock.storage.replays import Ending, encode_replay, replay_of, with_rules_embedded, with_rules_kept
from underlock.text import excerpt, listed


class Recorder:
    """Writes a replay of each game into a folder. Raises OSError."""

    def __init__(self, folder: Path, rules: Ruleset, bot: str, pack: str | None = None) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._bot, self._rules = folder, bot, rules
        self._blank = with_rules_kept(replay_of(rules, "", [], pack), rules)

    def write(self, seed: str, commands: Sequence[str], ending: Ending | None = None, floors: Floors = ()) -> Path:
        """Without `floors`, the game is played again to find them."""
        floors = floors_of(with_floors(self._rules, floors or _dealt(self._rules, seed, commands)), seed)
        path = self._folder / file_name(self._blank.game, self._bot, seed)
        replay = replace(self._blank, seed=seed, commands=list(commands), ending=ending, floors=floors)
        write_whole(path, encode_replay(replay))
        return path


def file_name(*parts: str) -> str:
    return "-".join(re.sub("[^0-9A-Za-z-]", "_", part)[-60:] for part in parts) + ".json"


def write_replay(path: Path, rules: Ruleset, seed: str, commands: Sequence[str]) -> None:
    """A replay that holds its own rules, so that it opens anywhere. Raises OSError."""
    state = new_game(rules, seed)[0]
    floors = [state.dealt]
    for command in commands:
        state = step(state, command)[0]
        floors.append(state.dealt)
    replay = replay_of(with_floors(rules, floors), seed, commands, ending=Ending.of(observe(state)))
    write_whole(path, encode_replay(with_rules_embedded(replay, rules)))


def _dealt(rules: Ruleset, seed: str, commands: Sequence[str]) -> Iterator[Dealt | None]:
    state = new_game(rules, seed)[0]
    yield state.dealt
    for command in commands if state.dealt else ():
        state = step(state, parse_command(command))[0]
        yield state.dealt


def recorded(results: Iterator[Result], recorder: Recorder | None) -> Iterator[Result]:
    """Each result without its commands, which go to the recorder. A game in which the bot failed is recorded too."""
    try:
        for result in results:
            if recorder:
                ending = Ending(result.phase, result.level, result.hp, result.score)
                recorder.write(result.seed, result.commands, ending, result.floors)
            yield replace(result, commands=[], floors=())
    except BotError as error:
        if recorder:
            error.add_note(f"The game up to that turn is in {recorder.write(error.seed, error.commands)}")
        raise


def check_bot(rules: Ruleset, name: str) -> None:
    if name not in bots_for(rules):
        names = listed(bots_for(rules), "or")
        raise NoSuchChoice(
            f"The {rules.game} has no bot {excerpt(name)}. Use {names}. Or name your own as module:function."
        )


def simulate(
    rules: Ruleset | str,
    bot: str | Bot,
    *,
    games: int,
    seed: str | int = 1,
    record: str | PathLike[str] | None = None,
    grade: int | None = None,
    hearing: str | None = None,
) -> Summary:
    """Play games with consecutive seeds, in this process. `record` is a folder for their replays.

    The rules may be a built-in game's name, with a `grade` and a `hearing` for the puzzle.
    The bot is a built-in one's name, a function from a view to a command, or a class of such. Raises `BotError` if it
    fails.
    """
    if isinstance(rules, str):
        rules = load_rules(rules, grade=grade, hearing=hearing)
    elif grade is not None or hearing is not None:
        raise ValueError('A ruleset has its grade and hearing already. Give them to load_rules, or simulate "puzzle".')
    if games < 1:
        raise ValueError("There must be at least one game.")
    if isinstance(bot, str):
        check_bot(rules, bot)
    name = bot if isinstance(bot, str) else f"{getattr(bot, '__module__', '')}:{getattr(bot, '__name__', 'bot')}"
    results = (play_game(rules, bot, each) for each in seeds_from(str(seed), games))
    recorder = None if record is None else Recorder(Path(record), rules, name)
    return summarise(rules.game, name, list(recorded(results, recorder)))
