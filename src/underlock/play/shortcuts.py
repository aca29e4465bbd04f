"""A program's answer, as commands. A shortcut such as `open C3 2` stands for a walk and the naming at its end.

Everything here reads the view alone, so a refusal can give nothing away.
"""

import re
from collections.abc import Callable, Container, Generator, Iterator

from underlock.core.doors.wards import WARDS, option_for
from underlock.core.engine import step
from underlock.core.knowledge.routes import route, safe_steps
from underlock.core.model.commands import EXIT, GO, LEAVE, Ambush, Choose, Command, Hint, Try, Unknown, parse_command
from underlock.core.model.events import Events, Reason, Refused
from underlock.core.model.state import State
from underlock.core.model.view import View
from underlock.core.observe import observe
from underlock.core.puzzle.grid import room_name, shape_of
from underlock.core.space import Pos
from underlock.narration.doors import looks_of
from underlock.narration.floor import WAYS_ON, room_named, room_names
from underlock.play.answers import command_line, lines_of
from underlock.text import excerpt, listed

Look = Callable[[], View]  # gives the view as it is now
Walk = Generator[Command, None, bool]  # returns whether it got there with no surprise

_OPEN_CLEAR = "open clear"
_THREATS = {"clear": 0} | {str(threat): threat for threat in range(5)}


class Misread(Exception):
    """Its text is the reason why an answer cannot be played."""

    def __init__(self, text: str, reason: Reason = "shortcut") -> None:
        super().__init__(text)
        self.refusal = Refused(reason, text)


def follows_the_map(answer: Command | str) -> bool:
    """Whether an answer names no room itself, and only enters those that the map marks."""
    return isinstance(answer, str) and command_line(answer) == _OPEN_CLEAR


def commands_in(answer: Command | str, look: Look) -> Iterator[Command]:
    """Each command must be played before the next is asked for, and none after one is refused. Raises `Misread`."""
    if not isinstance(answer, str):
        yield answer
        return
    if not isinstance(command := parse_command(answer), Unknown | Try | Hint):
        yield command
        return
    view, last = look(), "".join(lines_of(answer)[-1:])
    text = last if _option_in(view, last) else command_line(answer)
    verb, _, rest = text.partition(" ")
    has_rooms = view.stats.options.has_pencil and not view.over
    if has_rooms and text == _OPEN_CLEAR:
        yield from _open_clear(look)
    elif has_rooms and verb == "open":
        yield from _open(look, _namings(view, rest))
    elif has_rooms and verb == "call":
        yield from _call(look, _namings(view, rest))
    # `try 023` must not be taken for the twenty-third option.
    elif has_rooms and (verb == "dials" or (verb == "try" and _are_dials(view, rest))):
        yield from _dial(look, rest)
    else:
        yield _plain_command(view, text)


def _plain_command(view: View, text: str) -> Command:
    command = parse_command(text.partition(":")[0])  # a line that is copied from the list has its gloss
    if isinstance(command, Unknown):
        if option := _option_in(view, text):
            return Try(option)
        raise Misread(f"The line that was read is {excerpt(text, 60)}." if text else "The answer is empty.", "unknown")
    if isinstance(command, Hint) and view.phase == "explore":
        raise Misread('"hint" gives help only at a lock.', "no_door")
    return command


def _option_in(view: View, text: str) -> int | None:
    """The option that these words stand for, at the lock that is faced."""
    return looks_of(view.door.kind).read(view.door, text.removeprefix("try ")) if view.door else None


def play_text(state: State, answer: str) -> tuple[State, Events]:
    """Like `step`, but the text may be a shortcut. If it cannot be played to its end, the last event is `Refused`."""

    def look() -> View:
        return observe(state)

    events: Events = ()
    try:
        for command in commands_in(answer, look):
            state, happened = step(state, command)
            events += happened
            if refusal_in(happened):
                break
    except Misread as trouble:
        events += (trouble.refusal,)
    return state, events


def refusal_in(events: Events) -> Refused | None:
    return events[-1] if events and isinstance(events[-1], Refused) else None


def _namings(view: View, text: str) -> dict[Pos, int]:
    """Rooms with their threats. One that the map shows needs none."""
    named: dict[Pos, int | None] = {}
    last, known = None, view.known
    for word in re.findall(r"[^\s,;:=()]+", text):
        if at := room_named(view, word):
            if at in named:
                raise Misread(f"{room_name(at)} is named twice.")
            named[last := at] = None
        elif last and word in _THREATS and named[last] is None:
            named[last] = _THREATS[word]
        elif word != "and":
            end = room_name((view.floor.width - 1, view.floor.height - 1, 0))
            raise Misread(f"{excerpt(word)} is not understood. Give rooms from A1 to {end}, as in: C3 0, D4 2.")
    if bare := [at for at, threat in named.items() if threat is None and at not in known]:
        raise Misread(f"Give a threat for {room_names(bare)}, as in: {room_name(bare[0])} 0.")
    for at, threat in named.items():
        if at in known and threat not in (None, known[at]):
            raise Misread(f"The map shows that {room_name(at)} is {f'a {known[at]}' if known[at] else 'clear'}.")
    return {at: known[at] if threat is None else threat for at, threat in named.items()}


def _set_out(look: Look) -> Iterator[Command]:
    view = look()
    if view.door and LEAVE in view.commands:
        yield LEAVE
    elif view.phase != "explore":
        raise Misread("You cannot walk away just now. Give one of the commands that are listed.")


def _walk(look: Look, to: Pos, threat: int = 0) -> Walk:
    """The room must be within reach. The walk stops if anything happens that the player should see first."""
    start = look()
    directions = route(safe_steps(start), to)
    if start.turnkey and directions[1:]:
        raise Misread("While you are hunted, you must choose each step.")
    is_new = not _is_visited(start, to)
    for number, direction in enumerate(directions, 1):
        yield Ambush(direction, threat) if threat and is_new and number == len(directions) else GO[direction]
        view = look()
        if view.phase != "explore" or view.sheet.slips != start.sheet.slips or view.turnkey:
            return False
    return True


def _is_visited(view: View, at: Pos) -> bool:
    return any(room.at == at and room.visited for room in view.rooms)


def _within_reach(view: View) -> list[Pos]:
    """Nearest first."""
    return [view.at, *safe_steps(view)]


def _open(look: Look, wanted: dict[Pos, int]) -> Iterator[Command]:
    view = look()
    if not wanted:
        raise Misread("Name rooms and their threats, as in: open C3 0, D4 2.")
    for at, threat in wanted.items():
        if at in view.wards:
            raise Misread(f"{room_name(at)} is a ward, which can never be entered.")
        if threat > view.floor.catches and not view.stats.options.has_fights:
            raise Misread(f"A {threat} is too strong to catch. Leave {room_name(at)} for the roll call.")
    if list(wanted) == [view.at] and not view.door:
        raise Misread(f"You are at {room_name(view.at)}.")
    yield from _set_out(look)
    while wanted:
        # A room may come within reach when one that was named after it has been opened.
        reach = _within_reach(look())
        if (near := next((at for at in wanted if at in reach), None)) is None:
            no_way = f"There is no way to {room_names(wanted)} through rooms that you have entered."
            raise Misread(no_way + _about_the_lock(look(), wanted))
        if not (yield from _walk(look, near, wanted.pop(near))):
            return


def _about_the_lock(view: View, wanted: Container[Pos]) -> str:
    """A sentence to follow a refusal, if one of these rooms is the stair and it is locked."""
    stairs = [room for room in view.rooms if room.at in wanted and room.place in WAYS_ON]
    if not (door := next((way.door for room in stairs for way in room.ways if way.door), None)):
        return ""
    how = f" {_how_to_dial(view)}" if door.kind == WARDS else ""
    return f" The {stairs[0].place} is opened by its lock.{how}"


def _how_to_dial(view: View) -> str:
    wards, example = listed(list(map(room_name, view.wards))), " ".join("0231"[: len(view.wards)])
    return f"Give a threat from 0 to 3 for each of {wards}, in that order, as in: dials {example}."


def _open_clear(look: Look) -> Iterator[Command]:
    def nearest() -> Pos | None:
        known = (view := look()).known
        return next((at for at in safe_steps(view) if known.get(at) == 0 and not _is_visited(view, at)), None)

    if not nearest():
        ahead = {way.to for room in look().rooms if room.visited for way in room.ways}
        raise Misread("No new room that you can walk into is known to be clear." + _about_the_lock(look(), ahead))
    yield from _set_out(look)
    while (at := nearest()) and (yield from _walk(look, at)):
        pass


def _are_dials(view: View, text: str) -> bool:
    """Whether these digits can only be threats for the wards, and not the number of an option."""
    at_other_lock = view.foe or (view.door and view.door.kind != WARDS)
    several = re.fullmatch("[0-9]([ ,]+[0-9])+", text) or (
        re.fullmatch("[0-3]{3,}", text) and len(view.wards) <= len(text)
    )
    return bool(view.wards and several and not at_other_lock)


def _dial(look: Look, text: str) -> Iterator[Command]:
    view, digits = look(), re.sub("[ ,]", "", text)
    lock = next(
        (
            (room, way)
            for room in view.rooms
            for way in room.ways
            if room.place not in WAYS_ON and way.door and way.door.kind == WARDS
        ),
        None,
    )
    if lock is None:
        raise Misread("There is no ward lock to open.")
    before, way = lock
    if not re.fullmatch("[0-3]" * len(view.wards), digits):
        raise Misread(_how_to_dial(view))
    if not (view.door and view.door.kind == WARDS):
        if not (before.visited and before.at in _within_reach(view)):
            raise Misread(f"The lock is reached from {room_name(before.at)}. Enter that first.")
        yield from _set_out(look)
        if not (yield from _walk(look, before.at)):
            return
        yield GO[way.direction]
    yield Try(option_for(list(map(int, digits))))


def _call(look: Look, named: dict[Pos, int]) -> Iterator[Command]:
    view = look()
    stair = next((room for room in view.rooms if room.place in WAYS_ON and room.visited), None)
    if not view.wards or view.sheet.called:
        raise Misread("There is no roll to call.")
    if stair is None or stair.at not in _within_reach(view):
        raise Misread("The roll is called at the stair, once its lock is open.")
    answers = view.known | dict(view.sheet.answers) | named
    if unnamed := [at for at in shape_of(view.floor.width, view.floor.height).at if at not in answers]:
        raise Misread(f"Nothing was called. Give a threat for {room_names(unnamed)} too.")
    if strong := [at for at, threat in named.items() if threat >= len(view.floor.voices)]:
        raise Misread(f"Nothing was called. This floor has no {named[strong[0]]}.")
    if not (view.choice and view.choice.at):
        yield from _set_out(look)
        if not (yield from _walk(look, stair.at)):
            return
        yield EXIT if EXIT in look().commands else GO["down"]
    while (choice := look().choice) and choice.at:
        yield Choose(1 + answers[choice.at])
