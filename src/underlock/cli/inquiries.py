"""The words of plain mode that take no turn, such as `map`, `look` and `mark`."""

from underlock.cli import prose
from underlock.core.knowledge.pencil import reckon
from underlock.core.puzzle.grid import room_name
from underlock.narration import describe
from underlock.narration.floor import census_sentence, floor_lines, foe_summary, room_named, standing
from underlock.narration.help import more_rules, rules_in_brief
from underlock.narration.words import reworded
from underlock.play.played_game import PlayedGame
from underlock.ui.keys import Bindings


def answer_to(session: PlayedGame, word: str, keys: Bindings) -> list[str]:
    """No lines if the word is not one of these."""
    view = session.view
    match word:
        case "status":
            return [describe.status(view), f"Turn {view.turn}.", *describe.inventory(view)]
        case "inventory":
            return describe.inventory(view) + describe.build(view)
        case "about":
            return describe.build(view)
        case "census":
            return [
                reworded(f"{census_sentence(line)} {foe_summary(line.foe)}", view.stats.options) for line in view.census
            ]
        case "map":
            return floor_lines(view, session.marks) if view.census else describe.known_map(view)
        case "look" | "shop":
            return list(
                dict.fromkeys(
                    [
                        f"{view.room.name}. {view.room.text}",
                        *prose.situation(view, session.marks),
                        *describe.contents(view, view.room),
                    ]
                )
            )
        case "rules" if view.census:
            return more_rules(session.rules)
        case "log":
            return [" ".join(line.text for line in entry) for entry in session.log[-20:]]
        case "help":
            return [*rules_in_brief(session.rules), *prose.commands(keys, session.rules.options)]
    return []


def pencil(session: PlayedGame, words: list[str]) -> str:
    view, threats = session.view, {"0": 0, "clear": 0, "1": 1, "2": 2, "3": 3}
    at = room_named(view, words[0]) if words else None
    if at is None or len(words) > 2 or (words[1:] and words[1] not in threats):
        return "Name a room of this floor and a threat from 0 to 3, as in: mark c3 2."
    if at in reckon(view, {}).known:
        return f"The map already shows what is at {room_name(at)}."
    session.pencil(at, threats[words[1]] if words[1:] else None)
    reckoning = reckon(view, session.marks)
    done = f"{room_name(at)} is {standing(view, reckoning, at)}."
    return " ".join([done, *dict.fromkeys(reckoning.faults.values())])
