"""Asking for one more clue: with an instrument, or through an effect."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from underlock.core.model.commands import Listen
from underlock.core.model.events import Listened, Reason
from underlock.core.model.level import Question, Room
from underlock.core.model.things import Instrument
from underlock.core.puzzle.grid import RELATED, Relation
from underlock.core.puzzle.hearing import turned
from underlock.core.rules import lamp
from underlock.core.rules.listening import answer_to
from underlock.core.rules.turn import Turn
from underlock.core.space import COMPASS, Direction, Pos, toward


def _cell(turn: Turn, x: int, y: int) -> int | None:
    """A dealt floor numbers its rooms along its rows. One that has been drawn may have gaps, and must be searched."""
    width, rooms = turn.floor.width, turn.rooms
    if not (0 <= x < width and 0 <= y < turn.floor.height):
        return None
    if (cell := y * width + x) < len(rooms) and rooms[cell].at == (x, y, 0):
        return cell
    return next((cell for cell, room in enumerate(rooms) if room.at == (x, y, 0)), None)


def _question(turn: Turn, instrument: Instrument, direction: Direction | None) -> Question:
    """It hears no room if it is aimed off the floor."""
    x, y, _ = at = turn.room.at
    if instrument.hears_next_room:
        assert direction and turn.floor.hears
        if (cell := _cell(turn, *toward(at, direction)[:2])) is None or turn.rooms[cell].visited:
            return Question(instrument.name, ())
        room = turn.rooms[cell]
        counts = turn.floor.hears.counts_from(room.at in turn.floor.tiles)
        return Question(instrument.name, room.near, room.weights, counts)
    question, places = _on_full_floor(instrument, direction, x, y, turn.floor.width, turn.floor.height)
    rooms = turn.rooms
    if len(rooms) >= turn.floor.width * turn.floor.height and [rooms[cell].at for cell in question.near] == places:
        return question
    cells = [(_cell(turn, x + dx, y + dy), weight) for dx, dy, weight in turned(instrument.hearing, direction)]
    return _question_of(instrument, [(cell, weight) for cell, weight in cells if cell is not None])


@lru_cache(maxsize=256)
def _on_full_floor(
    instrument: Instrument, direction: Direction | None, x: int, y: int, width: int, height: int
) -> tuple[Question, list[Pos]]:
    """The question where the rooms are numbered along the rows, and their places. Each step asks for several."""
    places = [(x + dx, y + dy, weight) for dx, dy, weight in turned(instrument.hearing, direction)]
    terms = [(y * width + x, weight) for x, y, weight in places if 0 <= x < width and 0 <= y < height]
    question = _question_of(instrument, terms)
    return question, [(cell % width, cell // width, 0) for cell in question.near]


def _question_of(instrument: Instrument, terms: list[tuple[int, int]]) -> Question:
    near, weights = zip(*sorted(terms), strict=True) if terms else ((), ())
    return Question(instrument.name, near, weights if set(weights) - {1} else (), instrument.counts)


def _is_new(turn: Turn, question: Question) -> bool:
    """Whether it hears a room that the map does not show, and has not been asked before."""
    rooms = turn.rooms
    for index in question.near:
        if not (rooms[index].visited or rooms[index].told):
            return question not in rooms[turn.here].asked
    return False


def listen_obstacle(turn: Turn, command: Listen) -> Reason | None:
    if not 0 < command.number <= len(turn.stats.instruments) or not turn.cast:
        return "no_instrument"
    instrument = turn.stats.instruments[command.number - 1]
    if command.direction not in (COMPASS if instrument.aimed else (None,)):
        return "aim"
    if instrument.oil > turn.hero.oil + turn.stats.spare_oil:
        return "no_oil"
    return None if _is_new(turn, _question(turn, instrument, command.direction)) else "nothing_new"


def listenings(turn: Turn) -> Iterator[Listen]:
    """Those that are legal."""
    for number, instrument in enumerate(turn.stats.instruments, 1):
        for direction in COMPASS if instrument.aimed else (None,):
            if listen_obstacle(turn, command := Listen(number, direction)) is None:
                yield command


def listen(turn: Turn, command: Listen) -> None:
    instrument = turn.stats.instruments[command.number - 1]
    _ask(turn, _question(turn, instrument, command.direction), instrument=True)
    lamp.burn(turn, instrument.oil)


def _ask(turn: Turn, question: Question, instrument: bool = False) -> None:
    turn.put_room(turn.here, replace(turn.room, asked=(*turn.room.asked, question)))
    clue = answer_to(turn, turn.room, question)
    places = tuple([each.at for each in clue.rooms])
    turn.events.append(Listened(question.source, places, clue.totals[0], question.counts, instrument, question.weights))


def ask_for_effects(turn: Turn, asks: Iterable[tuple[str, str]]) -> None:
    """Each is the name of what has the effect, and the question of its action."""
    for source, name in asks if turn.cast else ():
        for near in _groups(turn, name):
            if _is_new(turn, question := Question(source, near, counts=name.endswith("heads"))):
                _ask(turn, question)


def _groups(turn: Turn, question: str) -> list[tuple[int, ...]]:
    """The rooms of each clue that an effect's question gives."""
    here = turn.room

    def related(room: Room, relation: Relation) -> tuple[int, ...]:
        cells = (_cell(turn, room.at[0] + dx, room.at[1] + dy) for dx, dy in RELATED[relation])
        return tuple(sorted([cell for cell in cells if cell is not None]))

    def placed(*places: str) -> list[int]:
        return [index for index, room in enumerate(turn.rooms) if turn.rules.kinds[room.kind].place in places]

    match question:
        case "row" | "column":
            axis = int(question == "row")
            return [tuple([cell for cell in related(here, "in line") if turn.rooms[cell].at[axis] == here.at[axis]])]
        case "sides" | "heads":
            return [related(here, "beside" if question == "sides" else "around")]
        case "wards" | "ward heads":
            return [tuple(placed("ward"))]
    centres = placed("landmark") if question == "landmarks" else placed("stair", "exit")
    return [related(turn.rooms[cell], "around") for cell in centres]
