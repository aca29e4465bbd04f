"""The pencil in plain mode: reading a line of marks, and undoing, supposing, keeping and dropping them."""

import re

from underlock.core.knowledge.pencil import reckon
from underlock.core.model.view import View
from underlock.core.puzzle.grid import BOSS, room_name
from underlock.core.space import COMPASS, Pos, toward
from underlock.narration.floor import mark_words, room_named, standing
from underlock.narration.hunt import prospect
from underlock.narration.steps import step_kind
from underlock.play.pencil import THREATS, Mark, threats_at
from underlock.play.played_game import PlayedGame
from underlock.text import excerpt, listed

THREAT_WORDS = {"clear": 0} | {str(threat): threat for threat in (*THREATS, BOSS)}
_EXAMPLES = "as in: mark c3 2, mark c3 2 d4 0, mark c3 1 or 2, mark c3 not 3."


class Misread(Exception):
    """Its text is the message for the player."""


def words_in(text: str) -> list[str]:
    return [word for word in re.split(r"[\s,;=]+", text.replace("/", " or ")) if word not in ("", "a", "and", "is")]


def no_such_room(view: View, word: str) -> str:
    last = room_name((view.floor.width - 1, view.floor.height - 1, 0))
    return f"{excerpt(word)} is not a room of this floor, which runs from A1 to {last}."


def no_boss_at(view: View, at: Pos) -> str:
    """Why a room cannot be marked with the boss's threat."""
    if view.floor.hunts:
        return f"{room_name(at)} is a ward, and the boss is never in one."
    return f"Threats on this floor run from 0 to {THREATS[-1]}."


def pencil_answer(session: PlayedGame, verb: str, rest: str) -> list[str]:
    """No lines if this is not a word of the pencil. `drop` with a number is a command of the game."""
    supposing = session.notes.supposed is not None
    before = _pencilled(session)
    match verb, rest:
        case "mark" | "unmark", _:
            return _mark(session, words_in(rest), rubbing=verb == "unmark")
        case "suppose", _:
            try:
                _read(session, words_in(rest)) if rest else None
            except Misread as trouble:
                return [str(trouble)]
            session.suppose()
            begun = [] if supposing and rest else ["Marks are now suppositions, until you type keep or drop."]
            return [*begun, *(_mark(session, words_in(rest)) if rest else [])]
        case "keep" | "drop", "" if not supposing:
            return ["Nothing is supposed. Type suppose to begin."]
        case "keep", "":
            session.stop_supposing(keep=True)
            return ["Kept: what you supposed is now marked."]
        case "drop", "":
            session.stop_supposing(keep=False)
            return [" ".join(["Dropped.", *_differences(session, before)])]
        case "undo", "":
            if not session.undo():
                return ["There is no mark to undo."]
            now = session.notes.supposed is not None
            mode = [] if now == supposing else [f"You are {'supposing again' if now else 'no longer supposing'}."]
            return [" ".join(["Undone.", *_differences(session, before), *mode])]
    return []


def _pencilled(session: PlayedGame) -> dict[Pos, Mark]:
    return {at: (mark,) for at, mark in session.marks.items()} | session.doubts


def _differences(session: PlayedGame, before: dict[Pos, Mark]) -> list[str]:
    now, known = _pencilled(session), session.view.known
    return [_state(session, at) for at in sorted(before | now) if before.get(at) != now.get(at) and at not in known]


def _state(session: PlayedGame, at: Pos) -> str:
    mark, supposed = _pencilled(session).get(at), at in dict(session.notes.supposed or ())
    how = (
        f"{'supposed' if supposed else 'marked'} {mark_words(mark, session.view.floor.threats)}" if mark else "unmarked"
    )
    return f"{room_name(at)} is {how}."


def _mark(session: PlayedGame, words: list[str], *, rubbing: bool = False) -> list[str]:
    view = session.view
    try:
        marks = _read(session, words)
    except Misread as trouble:
        return [str(trouble)]
    if rubbing and any(marks.values()):
        return ["To rub marks out, name only their rooms, as in: unmark c3 d4."]
    bare = reckon(view, {})
    lines = [
        f"The map already shows what is at {room_name(at)}: {standing(view, bare, at)}."
        for at in marks
        if at in bare.known
    ]
    marks = {at: mark for at, mark in marks.items() if at not in bare.known}
    session.pencil_all(marks)
    said = [_state(session, at) for at in marks]
    if view.phase == "explore" and session.notes.supposed is None:
        ways, fights = [way for way in COMPASS if toward(view.at, way) in marks], "fights" not in session.hidden
        kinds = {way: step_kind(view, session.marks, way, fights=fights) for way in ways}
        said += [f"Going {way} is now {kind}." for way, kind in kinds.items() if kind]
    said += filter(None, (prospect(view, at) for at, mark in marks.items() if mark == (BOSS,)))
    return [*lines, *([" ".join(said)] if said else [])]


def _read(session: PlayedGame, words: list[str]) -> dict[Pos, Mark]:
    """A mark is for all the rooms named since the last one. Rooms with no mark on the whole line are rubbed out."""
    view = session.view
    groups: list[tuple[list[Pos], list[str]]] = []
    for word in words:
        if at := room_named(view, word):
            if not groups or groups[-1][1]:
                groups.append(([], []))
            groups[-1][0].append(at)
        elif groups and (word in THREAT_WORDS or word in ("or", "not")):
            groups[-1][1].append(word)
        elif re.fullmatch("[a-z][0-9]+", word):
            raise Misread(f"{no_such_room(view, word)} Nothing was marked.")
        else:
            groups.clear()
            break
    if not groups:
        raise Misread(f"Name a room of this floor and a threat from 0 to {view.floor.threats[-1]}, {_EXAMPLES}")
    if groups[1:] and not groups[-1][1]:
        raise Misread(f"{listed(list(map(room_name, groups[-1][0])))} needs a threat too. Nothing was marked.")
    return {at: _threats(session, said, at) for rooms, said in groups for at in rooms}


def _threats(session: PlayedGame, said: list[str], at: Pos) -> Mark:
    """`not` narrows the doubt that a room already has."""
    named = {THREAT_WORDS[word] for word in said if word in THREAT_WORDS}
    threats = threats_at(session.view, at)
    allowed = session.doubts.get(at, threats)
    if named - set(threats) and said[0] != "not":
        raise Misread(f"{no_boss_at(session.view, at)} Nothing was marked.")
    shape = " ".join("N" if word in THREAT_WORDS else word for word in said)
    if re.fullmatch("(N( or N)*|N( N)+ or N)?", shape):
        return tuple(sorted(named)) if len(named) < len(threats) else ()
    if not re.fullmatch("not N( (or |not |or not )?N)*", shape):
        raise Misread(f"Give {room_name(at)} one threat, or a doubt, {_EXAMPLES}")
    if set(allowed) <= named:
        raise Misread(f"That would leave nothing for {room_name(at)}. Nothing was marked.")
    return tuple(sorted(set(allowed) - named))
