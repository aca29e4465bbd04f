"""The words of plain mode that take no turn and change nothing, such as `map`, `look` and `compare`."""

from underlock.cli import prose
from underlock.cli.marking import no_such_room, words_in
from underlock.cli.plain_about import about
from underlock.core.knowledge.pencil import homes, reckon
from underlock.core.model.view import CensusLine
from underlock.core.puzzle.clue import Clue
from underlock.core.puzzle.grid import BOSS, room_name
from underlock.narration import describe
from underlock.narration.clues import comparison, look_lines
from underlock.narration.floor import (
    boss_ahead_sentence,
    census_sentence,
    clue_sentence,
    floor_lines,
    foe_summary,
    hearing_lines,
    live_clues,
    marked_as,
    noise_sentence,
    pencil_line,
    room_named,
    room_names,
)
from underlock.narration.floor_rules import headed, of_the_moment
from underlock.narration.help import more_rules, rules_in_brief
from underlock.narration.hunt import GUARDS, found_at, goal, prospect, quarry
from underlock.narration.situation import situation
from underlock.narration.words import reworded
from underlock.play.lessons import Lessons
from underlock.play.played_game import PlayedGame
from underlock.text import excerpt, plural
from underlock.ui.keys import Bindings


def answer_to(session: PlayedGame, word: str, keys: Bindings) -> list[str]:
    """No lines if the word is not one of these."""
    view = session.view
    if view.stats.options.has_pencil and (lines := _of_the_floor(session, word)):
        return lines
    match word:
        case "status":
            return [describe.status(view), f"Turn {view.turn}.", *describe.inventory(view)]
        case "inventory":
            return describe.inventory(view) + describe.build(view)
        case "about":
            return describe.build(view)
        case "map":
            return describe.known_map(view)
        case "look" | "shop":
            pencilled = view.stats.options.has_pencil and view.phase == "explore"
            lines = [
                *([] if pencilled else [f"{view.room.name}. {view.room.text}"]),
                *situation(view, session.hidden),
                noise_sentence(view, reckon(view, session.marks), view.room) if pencilled else "",
                *describe.contents(view, view.room),
            ]
            return list(dict.fromkeys(filter(None, lines)))
        case "rules":
            return more_rules(session.rules, view) or rules_in_brief(session.rules, view)
        case "log":
            return [" ".join(line.text for line in entry) for entry in session.log[-20:]]
        case "help" if view.stats.options.has_pencil:
            now = [reworded(line, view.stats.options) for line in headed(of_the_moment(view))]
            now = now if view.foe else [*hearing_lines(view), *now]
            return [*now, *prose.chief_commands(view, session.hidden)]
        case "help" | "help commands":
            moment = headed(of_the_moment(view)) if view.stats.options.has_pencil else []
            now = [reworded(line, view.stats.options) for line in moment]
            return [
                *rules_in_brief(session.rules, view),
                *now,
                *prose.commands(keys, view, is_saved=not isinstance(session, Lessons)),
            ]
    verb, _, name = word.partition(" ")
    if verb in ("help", "about") and (name := name.removeprefix("about ").strip()):
        own = answer_to(session, name, keys) if name in ("boss", "the boss", "census", "rules") else []
        return own or about(session, name, keys)
    return []


def _of_the_floor(session: PlayedGame, text: str) -> list[str]:
    view, (verb, _, rest) = session.view, text.partition(" ")
    match verb, rest:
        case "map", "":
            return floor_lines(view, session.marks, session.doubts, census="census" not in session.hidden)
        case "clues", "":
            reckoning = reckon(view, session.marks)
            lines = [clue_sentence(view, reckoning, clue) for clue in live_clues(view, reckoning)]
            return lines or ["Every clue is explained."]
        case "marks", "":
            return [pencil_line(view, reckon(view, session.marks), session.doubts) or "You have no marks."]
        case "census", "":
            return _census(session)
        case ("boss", "") | ("the", "boss") if view.stats.options.has_fights:
            return _boss(session)
        case "status", "" if not view.stats.options.has_fights:
            return [f"{describe.status(view)} {plural(session.notes.hints, 'hint')}. You are at {room_name(view.at)}."]
        case "compare", _:
            return _compare(session, words_in(rest))
        case "look", _ if rest:
            return _look(session, words_in(rest.removeprefix("at ")))
    return []


def _census(session: PlayedGame) -> list[str]:
    return [_kind(session, line) for line in session.view.census]


def _kind(session: PlayedGame, line: CensusLine) -> str:
    view = session.view
    reckoning, options = reckon(view, session.marks), view.stats.options
    places = [at for at in homes(view, line) if at not in reckoning.known and at not in reckoning.marks]
    allowed = f"Unmarked rooms that its habit allows: {room_names(places) or 'none'}."
    parts = [
        census_sentence(line, marked_as(view, reckoning, line)),
        allowed if line.rule and line.left != 0 else "",
        foe_summary(line.foe) if options.has_fights else "",
    ]
    return reworded(" ".join(filter(None, parts)), options)


def _boss(session: PlayedGame) -> list[str]:
    view = session.view
    offered = {line.name: line for card in (view.choice.options if view.choice else ()) for line in card.census}
    if ahead := [f"{census_sentence(line)} {foe_summary(line.foe)}" for line in offered.values() if line.is_boss]:
        return [reworded(line, view.stats.options) for line in ahead]
    lines = [_kind(session, line) for line in view.census if line.is_boss and line.left]
    if quarry(view):
        marked = [at for at, mark in session.marks.items() if mark == BOSS and at not in view.known]
        lines += [goal(view), *([] if found_at(view) else [GUARDS, *(prospect(view, at) for at in marked)])]
    return lines or [boss_ahead_sentence(view) or "There is no boss on this floor or the next."]


def _look(session: PlayedGame, words: list[str]) -> list[str]:
    view, lines = session.view, []
    reckoning = reckon(view, session.marks)
    for word in words:
        at = room_named(view, word)
        lines += look_lines(view, reckoning, at, session.doubts) if at else [no_such_room(view, word)]
    return lines


def _compare(session: PlayedGame, words: list[str]) -> list[str]:
    """With one room, it is compared with the room that the hero is in.

    A room stands for its own noise, unless it is followed by a word from the name of another clue that was had there.
    """
    view = session.view
    clues: list[Clue] = []
    for word in [word for word in words if word not in ("with", "to", "the")]:
        if at := room_named(view, word):
            if not (clue := next((clue for clue in view.clues if clue.at == at), None)):
                return [f"You have not listened from {room_name(at)}."]
            clues.append(clue)
        elif clues and not word[-1].isdigit():
            named = [clue for clue in view.clues if clue.at == clues[-1].at and word in clue.source.lower().split()]
            if not named:
                return [f"{excerpt(word)} is not a room, or a clue that you had at {room_name(clues[-1].at)}."]
            clues[-1] = named[-1]
        else:
            return [no_such_room(view, word)]
    clues = [*view.room.clues[:1], *clues] if len(clues) == 1 else clues
    if len(clues) != 2 or clues[0] == clues[1]:
        return ["Name two rooms that you have listened from, as in: compare b2 c2."]
    return comparison(view, reckon(view, session.marks), *clues)
