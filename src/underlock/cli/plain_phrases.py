"""Other ways to say a move in plain mode, such as `walk in` and `catch c1`."""

from underlock.cli.marking import Misread
from underlock.core.puzzle.grid import room_name
from underlock.core.space import DIRECTIONS, Pos
from underlock.narration.floor import room_named, room_names
from underlock.play.played_game import PlayedGame

_GOING = ("walk", "go", "move", "step", "enter")
_NAMING = ("catch", "ambush", "name")
_FILLERS = ("to", "in", "into", "the", "it", "room")


def in_usual_words(session: PlayedGame, text: str) -> str:
    """Any other text comes back as it is. Raises `Misread` if the room or the threat would be a guess."""
    view, (verb, _, rest) = session.view, text.partition(" ")
    if not view.stats.options.has_pencil or view.phase != "explore" or verb not in (*_GOING, *_NAMING):
        return text
    where, *more = [word for word in rest.split() if word not in _FILLERS] or [""]
    if where in DIRECTIONS and (verb in _GOING or more):
        return text if more else where
    if not where and verb in _GOING and verb != "enter" and not rest.startswith("in"):
        return text
    if not (at := room_named(view, where) if where else _marked_next_door(session)):
        return text
    name = room_name(at)
    if verb in _NAMING and not more:
        threat = (session.marks | view.known).get(at)
        if threat is None and verb == "catch" and view.floor.catches == 1:
            more = ["1"]
        elif threat is None:
            raise Misread(f"Say what is in {name} first, as in: mark {name.lower()} 2.")
        elif not threat or (verb == "catch" and threat > view.floor.catches):
            why = f"a {threat}, which is too strong to catch" if threat else f"clear, with nothing to {verb}"
            raise Misread(f"{name} is {'known to be' if at in view.known else 'marked'} {why}.")
    # A step is still possible while the Turnkey is about, and a journey is not.
    step = next((way.direction for way in view.room.ways if way.to == at), None)
    return step if step and view.turnkey and not more else " ".join(["open", name.lower(), *more])


def _marked_next_door(session: PlayedGame) -> Pos:
    view = session.view
    threats, visited = session.marks | view.known, {room.at for room in view.rooms if room.visited}
    rooms = [way.to for way in view.room.ways if way.to not in visited and threats.get(way.to)]
    if len(rooms) != 1:
        why = f"That could be any of {room_names(rooms)}" if rooms else "No room next to you is marked with a monster"
        raise Misread(f"{why}. Say which room, as in: go c3.")
    return rooms[0]
