"""`open c3` and `go c3` in plain mode: walking to a room that is named, and entering it as it is marked."""

from collections.abc import Callable

from underlock.cli.marking import THREAT_WORDS, no_boss_at, no_such_room, words_in
from underlock.core.knowledge.routes import safe_steps
from underlock.core.model.commands import LEAVE
from underlock.core.puzzle.grid import room_name
from underlock.core.space import Pos
from underlock.narration.floor import WAYS_ON, mark_words, room_named
from underlock.play.played_game import PlayedGame
from underlock.play.travel import plan_trip, walk

Confirm = Callable[[str], bool]


def objection(session: PlayedGame, at: Pos) -> str:
    """Why the player's own notes say that this room should not be entered as things stand."""
    view, name = session.view, room_name(at)
    if any(room.at == at and room.visited for room in view.rooms):
        return ""
    if at not in view.known and at in dict(session.notes.supposed or ()):
        return f"{name} is only supposed. Type keep or drop first."
    if view.stats.options.has_fights:
        return ""
    if (threat := view.known.get(at, session.marks.get(at, 0))) > view.floor.catches:
        return f"{name} is {'a' if at in view.known else 'marked'} {threat}, which is too strong to catch. Go round."
    if at not in view.known and (doubt := session.doubts.get(at)):
        marked = mark_words(doubt, view.floor.threats)
        return f"{name} is marked {marked}. Say which it is, as in: open {name.lower()} {doubt[0]}."
    return ""


def open_rooms(session: PlayedGame, text: str, confirm: Confirm) -> list[str]:
    """Open each room in turn, and stop at the first surprise. Returns what must be said besides the log."""
    if text == "clear":
        return _open_clear(session)
    wanted: dict[Pos, int | None] = {}
    last = None
    for word in words_in(text):
        if at := room_named(session.view, word):
            wanted[last := at] = None
        elif last and word in THREAT_WORDS and wanted[last] is None:
            wanted[last] = THREAT_WORDS[word]
        elif word[0].isalpha() and word not in ("or", "not"):
            return [no_such_room(session.view, word)]
        else:
            wanted.clear()
            break
    if not wanted:
        return ["Name a room, and its threat if you like, as in: open c3, or open c3 2."]
    while wanted:
        # A room may come within reach when one that was named after it has been opened.
        at = next((at for at in wanted if plan_trip(session.view, at)), next(iter(wanted)))
        slips = session.view.sheet.slips
        trouble = _open(session, at, wanted.pop(at), confirm)
        if trouble or session.view.at != at or session.view.sheet.slips != slips or session.view.phase != "explore":
            rest = [f"Not opened: {', '.join(map(room_name, wanted))}."] if wanted else []
            return [*filter(None, [trouble]), *rest]
    return []


def _open(session: PlayedGame, at: Pos, named: int | None, confirm: Confirm) -> str:
    name, known = room_name(at), session.view.known
    if at in session.view.wards:
        return f"{name} is a ward: it can be heard and marked, but never entered."
    if named is not None and named not in session.view.floor.threats:
        return no_boss_at(session.view, at)
    if at == session.view.at and not session.view.door:
        return f"You are at {name}."
    if session.view.door and LEAVE in session.view.commands:
        session.play(LEAVE)
    view = session.view
    if view.phase != "explore":
        return "You cannot walk away just now."
    if view.turnkey:
        return "While the Turnkey is about, you must choose each step."
    if named is not None and at in known and named != known[at]:
        return f"The map shows that {name} is {f'a {known[at]}' if known[at] else 'clear'}."
    if named is not None and at not in known:
        session.pencil(at, named)
    if trouble := objection(session, at):
        return trouble
    if not (trip := plan_trip(view, at)) and (via := _clear_room_towards(session, at)):
        trouble = _open(session, via, None, confirm)
        has_come = session.view.at == via and session.view.phase == "explore"
        return trouble or (_open(session, at, None, confirm) if has_come else "")
    if not trip:
        return "" if at == view.at else f"There is no way to {name} through rooms that you have cleared."
    is_new = not any(room.at == at and room.visited for room in view.rooms)
    threat = known.get(at, session.marks.get(at, 0))
    if is_new and threat >= 3 and not confirm(f"{name} is held to be a {threat}. Go in?"):
        return "You stay where you are."
    walk(session, trip)
    return ""


def _clear_room_towards(session: PlayedGame, to: Pos) -> Pos | None:
    """The first new room on a way to a known or marked one, through rooms that the map shows to be clear."""
    view = session.view
    if to not in view.known and to not in session.marks:
        return None
    rooms = {room.at: room for room in view.rooms}
    firsts: dict[Pos, Pos | None] = {view.at: None}
    queue = [view.at]
    for here in queue:
        for way in rooms[here].ways:
            if way.door or way.barred or way.to in firsts:
                continue
            if way.to == to:
                return firsts[here]
            room = rooms.get(way.to)
            if room and not room.foe and room.place not in WAYS_ON and (room.visited or view.known.get(room.at) == 0):
                firsts[room.at] = firsts[here] or (None if room.visited else room.at)
                queue.append(room.at)
    return None


def _open_clear(session: PlayedGame) -> list[str]:
    """Only where walking is free. It opens what the map or the pencil holds to be clear, until there is no more."""
    start = session.view
    if start.hero.oil is not None:
        return ["Steps are not free here, so name each room, as in: go c3."]
    while (view := session.view).phase == "explore" and view.sheet.slips == start.sheet.slips:
        both, visited = session.marks | view.known, {room.at for room in view.rooms if room.visited}
        clear = (
            at for at in safe_steps(view) if both.get(at) == 0 and at not in visited and not objection(session, at)
        )
        if not (trip := next(filter(None, (plan_trip(view, at) for at in clear)), None)):
            break
        walk(session, trip)
    return ["No room within reach is known or marked to be clear."] if session.view is start else []
