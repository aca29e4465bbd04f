"""A game by a bot, and what is counted of it."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from underlock.bots.roster import make_bot
from underlock.core.engine import new_game, step
from underlock.core.imagining.imagine import imagine
from underlock.core.model.commands import Command, Force, Listen, Use
from underlock.core.model.events import (
    Arrived,
    Attacked,
    Called,
    Captured,
    Chose,
    Entered,
    Events,
    Fired,
    Hinted,
    Refused,
    Slew,
)
from underlock.core.model.facts import Sheet
from underlock.core.model.level import Dealt
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.view import View
from underlock.core.observe import observe
from underlock.narration.briefing import refusal_text
from underlock.play.answers import command_line
from underlock.play.own_bots import Bot, answer_of, for_one_game, wants_to_imagine, what_went_wrong
from underlock.play.shortcuts import Misread, commands_in, refusal_in
from underlock.text import excerpt, storable

# The dungeon has no end but death, and a bot that always runs never dies.
MAX_COMMANDS = 3000


class Result(Struct):
    seed: str
    phase: str
    level: int
    score: int
    hp: int
    turns: int
    commands: list[str]
    rounds: Counter[str]  # what was chosen in fights
    habits: Counter[str]
    usage: Counter[tuple[str, str]]  # for each tool, instrument or relic: "offered", "taken", "held" and "used"
    build: list[str]  # the tools, instruments and relics, at the end
    relics: int
    fights: int
    retraced: int  # steps into visited rooms
    floors: tuple[Dealt, ...] = ()  # for its replay
    sheet: Sheet | None = None  # at the end, in a game that counts guesses

    @property
    def is_clean(self) -> bool:
        """Whether the roll was called, with no slip and no guess."""
        return bool(self.sheet and self.sheet.called and not self.sheet.slips and not self.sheet.guesses)


class BotError(RuntimeError):
    """A bot raised an error, or chose a command that is not legal. `commands` are those that led to that turn."""

    def __init__(self, what: str, seed: str, commands: tuple[str, ...]) -> None:
        super().__init__(what, seed, commands)
        self.seed, self.turn, self.commands = seed, len(commands), commands

    def __str__(self) -> str:
        return f"With seed {self.seed}, at turn {self.turn}, the bot {self.args[0]}"


def seeds_from(first: str, count: int) -> Iterator[str]:
    first = storable(first)
    numbered = re.fullmatch("-?[0-9]{1,99}", first)
    yield first
    for offset in range(1, count):
        yield str(int(first) + offset) if numbered else f"{first}-{offset}"


@contextmanager
def _blamed_on_the_bot(result: Result) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise BotError(f"raised {what_went_wrong(error)}", result.seed, tuple(result.commands)) from error


def not_legal(answer: object, refusal: Refused, view: View) -> str:
    """What the bot did, to follow the words "the bot"."""
    chosen = (
        excerpt(command_line(str(answer)) or str(answer)) if isinstance(answer, Command | str) else repr(answer)[:60]
    )
    legal = ", ".join(map(str, view.commands[:20])) + ", ..." * bool(view.commands[20:])
    why = refusal_text(
        Refused("unknown") if refusal.reason == "unknown" else refusal, view
    )  # the line is quoted already
    return f"chose {chosen}, which is not legal. {why} It could choose: {legal}"


def play_game(rules: Ruleset, player: str | Bot, seed: str) -> Result:
    """The player is a built-in bot's name, or a programmer's bot. Raises `BotError`."""
    state, _ = new_game(rules, seed)
    view = observe(state)
    result = Result(seed, "", 0, 0, 0, 0, [], Counter(), Counter(), Counter(), [], 0, 0, 0)
    result.floors += (state.dealt,) if state.dealt else ()
    with _blamed_on_the_bot(result):
        bot: Bot = make_bot(player, seed) if isinstance(player, str) else for_one_game(player)
    searches = wants_to_imagine(bot)

    def look() -> View:
        return view

    def play(answer: Command | str) -> Refused | None:
        nonlocal state, view
        try:
            for command in commands_in(answer, look):
                state, events = step(state, command)
                if refusal := refusal_in(events):
                    return refusal
                result.floors += (state.dealt,) if state.dealt else ()
                _count(result, view, command, events)
                view = observe(state)
        except Misread as trouble:
            return trouble.refusal
        return None

    while not view.over and len(result.commands) < MAX_COMMANDS:
        with _blamed_on_the_bot(result):
            answer = answer_of(bot, view, partial(imagine, state)) if searches else answer_of(bot, view)
        if refusal := play(answer):
            raise BotError(not_legal(answer, refusal, view), seed, tuple(result.commands))
    _count_instruments(result, view)
    hero = view.hero
    return replace(
        result,
        phase=view.phase,
        level=hero.level,
        score=hero.score,
        hp=hero.hp,
        turns=view.turn,
        build=hero.build,
        relics=len(hero.relics),
        sheet=view.sheet if rules.options.counts_guesses else None,
    )


def _count_instruments(result: Result, view: View) -> None:
    """At the end of each floor."""
    result.usage.update((instrument.name, "held") for instrument in view.hero.instruments)


def _count(result: Result, view: View, command: Command, events: Events) -> None:
    result.commands.append(str(command))
    if view.foe:
        result.rounds[str(command)] += 1
        result.usage.update((thing.name, "held") for things in (view.hero.tools, view.hero.relics) for thing in things)
    elif isinstance(command, Listen):
        result.usage[view.hero.instruments[command.number - 1].name, "used"] += 1
    elif isinstance(command, Force):
        result.habits["doors_forced"] += 1
    elif view.choice and view.choice.kind == "reward":
        result.usage.update((card.name, "offered") for card in view.choice.options if card.item)
    for event in events:
        if isinstance(event, Hinted):
            result.habits["hints_read"] += 1
        elif isinstance(event, Captured):
            result.habits["monsters_caught"] += 1
        elif isinstance(event, Called) and event.perfect:
            result.habits["perfect_calls"] += 1
        elif isinstance(event, Slew):
            result.fights += 1
        elif isinstance(event, Entered):
            result.retraced += not event.first
        elif isinstance(event, Chose) and event.kind in ("tool", "relic", "instrument"):
            result.usage[event.name, "taken"] += 1
        elif isinstance(event, Attacked) and isinstance(command, Use):
            result.usage[event.name, "used"] += 1
        elif isinstance(event, Arrived):
            _count_instruments(result, view)
        elif isinstance(event, Fired) and any(relic.name == event.source for relic in view.hero.relics):
            result.usage[event.source, "used"] += 1
