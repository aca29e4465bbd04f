"""The wards' lock in plain mode. It has no numbered menu, so that a number is never taken for a try."""

import re

from underlock.cli.marking import Misread
from underlock.core.doors.wards import option_for, wards_of
from underlock.core.model.commands import FORCE, HINT, Try
from underlock.core.model.view import DoorView, View
from underlock.core.puzzle.grid import room_name
from underlock.narration import describe
from underlock.narration.choices import other_door_choices, try_choice
from underlock.narration.doors import door_title, looks_of
from underlock.play.played_game import PlayedGame
from underlock.text import listed


def ward_lock(view: View) -> DoorView | None:
    return view.door if view.door and wards_of(view.door) else None


def _dials(session: PlayedGame, door: DoorView) -> list[int | None]:
    both = session.marks | session.view.known
    return [both.get(at) for at in wards_of(door)]


def dials_line(session: PlayedGame, door: DoorView) -> str:
    dials = _dials(session, door)
    faces = [
        f"{room_name(at)} {'not set' if face is None else face}" for at, face in zip(wards_of(door), dials, strict=True)
    ]
    return f"The dials follow your marks: {', '.join(faces)}." + ("" if None in dials else " Type try to try them.")


def _how_to_type(door: DoorView) -> str:
    example = "0231"[: door.size] if door.size > 1 else "2"
    return f"dials {example}" if door.size == 1 else f"{' '.join(example)} or {example}"


def lock_lines(session: PlayedGame, door: DoorView) -> list[str]:
    view = session.view
    missed = [door.options[tried.option - 1] for tried in door.tries]
    cost = try_choice(view, door, 1).cost
    stakes = (
        f"This try costs {cost}." if cost else "This try is free." if view.hero.oil is not None else "A miss is a slip."
    )
    if view.floor.pays and not door.tries and not door.advised:
        stakes += " Open it at the first try, and this harder floor earns a relic."
    others = [f"force ({each.cost})" for each in other_door_choices(view, door) if each.command == FORCE and each.legal]
    others += ["hint (gives up par)"] * (HINT in view.commands) + ["back"]
    return [
        f"{door_title(door).capitalize()}. {describe.tries_line(door)}. {stakes}"
        + (f" It is not {listed(missed, 'or')}." if missed else ""),
        dials_line(session, door),
        f"To try other threats, type them in that order, as in {_how_to_type(door)}. Or type {listed(others, 'or')}.",
    ]


def read_try(session: PlayedGame, door: DoorView, text: str) -> Try | None:
    """The try that some words mean, if they are about the dials. Raises `Misread` if it is not a sure or a new one."""
    found = re.fullmatch("(try|dials?|set|)([0-9, ]*)", text)
    if not found:
        return None
    verb, rest = found[1], found[2].strip()
    option = looks_of(door.kind).read(door, rest)
    # `try 12` is also a command of the game, for the twelfth option.
    if verb == "try" and re.fullmatch("[1-9][0-9]{0,2}", rest) and int(rest) <= len(door.options):
        if option:
            raise Misread(f"That could be the dials or the number of an option. Type: dials {' '.join(rest)}.")
        return Try(int(rest))
    if verb == "try" and not rest:
        dials = _dials(session, door)
        if unset := [room_name(at) for at, face in zip(wards_of(door), dials, strict=True) if face is None]:
            raise Misread(
                f"Nothing was tried. Mark {listed(unset)} first, or type the threats, as in {_how_to_type(door)}."
            )
        option = option_for([face or 0 for face in dials])
    if option is None or (not verb and len(rest) == 1):
        raise Misread(f"Nothing was tried. Give each dial a threat from 0 to 3, as in {_how_to_type(door)}.")
    if any(tried.option == option for tried in door.tries):
        raise Misread(f"{door.options[option - 1]} has missed already.")
    return Try(option)
