"""Instruments in plain mode. They go by words, so that no stray number spends oil."""

from underlock.cli.marking import Misread
from underlock.core.knowledge.pencil import reckon
from underlock.core.model.commands import Listen
from underlock.core.model.things import Instrument
from underlock.core.model.view import View
from underlock.core.puzzle.hearing import turned
from underlock.core.space import COMPASS, Direction, toward
from underlock.narration.builds import instrument_text
from underlock.narration.floor import room_named, room_names
from underlock.narration.words import reworded
from underlock.play.played_game import PlayedGame
from underlock.text import excerpt, listed


def _uses(view: View, number: int) -> list[Listen]:
    return [command for command in view.commands if isinstance(command, Listen) and command.number == number]


def menu_line(view: View) -> str:
    """It is empty if no instrument can be used here."""
    offers = [
        f"listen {number}{' and a direction' * each.aimed} ({each.name}, {each.oil} oil): {each.text}"
        for number, each in enumerate(view.hero.instruments, 1)
        if _uses(view, number)
    ]
    return reworded(" ".join(f"Or {offer}" for offer in offers), view.stats.options) if offers else ""


def instrument_lines(session: PlayedGame) -> list[str]:
    """Each instrument, and the unmarked rooms that each use of it would hear from here."""
    view, lines = session.view, []
    for number, each in enumerate(view.hero.instruments, 1):
        uses = [f"{use}: {_would_hear(session, each, use.direction)}." for use in _uses(view, number)]
        lines += [f"{each.name}: {instrument_text(each, view.stats.options)}", *(uses or ["It is of no use just now."])]
    return lines or ["You have no instrument."]


def _would_hear(session: PlayedGame, instrument: Instrument, direction: Direction | None) -> str:
    view = session.view
    if direction and instrument.hears_next_room:
        return f"all that {room_names([toward(view.at, direction)])} hears"
    reckoning, (x, y, z) = reckon(view, session.marks), view.at
    heard = [(x + east, y + south, z) for east, south, _ in turned(instrument.hearing, direction)]
    on_floor = [at for at in heard if 0 <= at[0] < view.floor.width and 0 <= at[1] < view.floor.height]
    unsettled = [at for at in on_floor if at not in reckoning.known and at not in reckoning.marks]
    return room_names(unsettled) or "only rooms that are known or marked"


def read_listen(view: View, text: str) -> Listen:
    """An instrument goes by its number or its name, and is aimed by a direction or at the next room."""
    held, words = view.hero.instruments, [word for word in text.split() if word not in ("with", "the", "to", "at")]
    ways: dict[str, Direction] = {word: way for way in COMPASS for word in (way, way[0])}
    last = words[-1] if words else ""
    aim = ways.get(last) or next((way for way in COMPASS if toward(view.at, way) == room_named(view, last)), None)
    name = words[:-1] if aim else words
    numbers = [
        number
        for number, each in enumerate(held, 1)
        if name == [str(number)] or (set(name) <= set(each.name.lower().split()) if name else aim and each.aimed)
    ]
    if len(numbers) != 1:
        if not held:
            raise Misread("You have no instrument.")
        names = listed([f"{number} ({each.name})" for number, each in enumerate(held, 1)], "or")
        raise Misread(
            f"{excerpt(text)} does not say which instrument: {names}. Type listen to see what each would hear."
        )
    instrument = held[numbers[0] - 1]
    if instrument.aimed != bool(aim):
        how = (
            f"must be aimed, as in: listen {numbers[0]} east" if not aim else f"is not aimed. Type: listen {numbers[0]}"
        )
        raise Misread(f"The {instrument.name} {how}.")
    return Listen(numbers[0], aim)
