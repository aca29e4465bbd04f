"""A turn of plain mode, as lines: what is here, and a numbered menu."""

from collections.abc import Mapping

from underlock.core.knowledge.pencil import reckon
from underlock.core.model.commands import Ambush, Buy, Choose, Numbered, Try
from underlock.core.model.ruleset import Options
from underlock.core.model.view import View
from underlock.core.puzzle.grid import room_name
from underlock.core.space import Pos
from underlock.narration import describe
from underlock.narration.builds import choice_title, glossary
from underlock.narration.choices import Choice, terms
from underlock.narration.doors import door_title, looks_of
from underlock.narration.floor import floor_lines, noise_sentence, standing, turnkey_sentence
from underlock.narration.obituary import itemised
from underlock.narration.things import item_label, item_text
from underlock.narration.words import reworded
from underlock.play.epilogue import Epilogue, PuzzleEpilogue
from underlock.text import listed
from underlock.ui.keys import Bindings, action_of, attack_keys

# How a lesson says to do each thing.
LESSON_WORDS = {
    "walk": "by typing north, south, east or west",
    "mark": "type mark, then the room's name, then its threat, on one line",
    "attack": "Type a number from the menu",
    "pins": "Type the pins' first letters in order",
}
_WORDS = "status, map, look, go, log, help, quit"


def situation(view: View, marks: Mapping[Pos, int]) -> list[str]:
    room = view.room
    if view.choice:
        gained = [f"It is: {item_text(view.choice.gained, view.stats)}"] if view.choice.gained else []
        return [choice_title(view.choice), *gained, *glossary(card.text for card in view.choice.options)]
    if view.census and view.phase == "explore":
        return _on_a_fair_floor(view, marks)
    if view.foe:
        return [*describe.foe_lines(view, view.foe), describe.status(view)]
    if view.door:
        lobby = [f"{room.name}. {room.text}"] if room.faces_door and not view.door.tries else []
        return [*lobby, *describe.door_lines(view, view.door), describe.status(view)]
    lines = [
        f"{room.name}. {room.text}",
        describe.ways_out(room),
        *(f"{way.direction.capitalize()}: {door_title(way.door)}." for way in room.ways if way.door),
        describe.noise(view, room),
        f"The way on is on the {view.floor.draught} side." if view.floor.draught and room.place == "start" else "",
        f"Lying here: {listed([item_label(item) for item in room.items])}." if room.items else "",
        "You can take only one of this room's two offers." if room.either and room.loot and room.interact else "",
        describe.status(view),
    ]
    return list(filter(None, lines))


def _on_a_fair_floor(view: View, marks: Mapping[Pos, int]) -> list[str]:
    room, reckoning = view.room, reckon(view, marks)
    beyond = {way: door_title(way.door) if way.door else standing(view, reckoning, way.to) for way in room.ways}
    ways = [f"{way.direction} to {room_name(way.to)} ({what})" for way, what in beyond.items()]
    arriving = sum(other.visited for other in view.rooms) == 1
    lines = [
        *(floor_lines(view, marks) if arriving else []),
        f"{room_name(room.at)}: {room.name}. {room.text}",
        noise_sentence(view, reckoning, room),
        f"Ways out: {', '.join(ways)}.",
        *(f"Lying here: {item_label(item)}." for item in room.items),
        "You can take only one of this room's two offers." if room.either and room.loot and room.interact else "",
        turnkey_sentence(view),
        describe.status(view),
    ]
    return list(filter(None, lines))


def menu(view: View, choices: list[Choice], keys: Bindings) -> list[str]:
    lines = []
    door = view.door
    folded = door is not None and not looks_of(door.kind).listed
    if door and folded:
        cost = f" ({choices[0].cost})" if choices[0].cost else ""
        numbers = f"1 to {len(door.options)}. " if looks_of(door.kind).numbered else ""
        lines.append(f"{numbers}{looks_of(door.kind).how_to_type(door)}{cost}")
    for number, choice in enumerate(choices, 1):
        if not (folded and isinstance(choice.command, Try)) and not isinstance(choice.command, Ambush):
            # Here a digit is a row of the menu, so it cannot be a shortcut too.
            key = "" if isinstance(choice.command, Numbered) else keys.key(action_of(choice.command))
            about = choice.about if isinstance(choice.command, Buy | Choose) else ""
            detail = ". ".join(filter(None, (terms(choice), about)))
            label = choice.label + (f" [{key}]" if key else "") + (" (not now)" if not choice.legal else "")
            lines.append(f"{number}. {label}" + (f": {detail}" if detail else ""))
    ambushes = [choice.command for choice in choices if isinstance(choice.command, Ambush)]
    if ambushes and view.room.noise:
        wrong = reworded(f"{view.stats.wrong_ambush_oil} oil", view.stats.options)
        lines.append(f"To ambush, name the threat, as in: {ambushes[1]}. Being wrong costs {wrong}.")
    return lines


def commands(keys: Bindings, options: Options) -> list[str]:
    def named(*actions: str) -> str:
        return ", ".join(f"{keys.key(action)} {action}" for action in actions)

    attacks = "".join(f"{key} {name}, " for key, name in attack_keys(keys, options))
    lines = [
        "Type a number from the menu, a letter or a word, then Enter.",
        f"Moving: {named('north', 'south', 'east', 'west', 'up', 'down')}.",
        f"Rooms: {named('loot', 'interact', 'exit', 'inventory')}.",
        f"Fights: {attacks}{named('drink', 'run')}." if options.has_fights else "",
        "Also: mark c3 2 pencils a room (0 is clear, and no number rubs it out), ambush east 2, use 1, census, rules,"
        " hint, and finish, which ends a fight that is sure to cost nothing."
        if options.builds
        else "",
        f"At any time: {_WORDS}. An empty line repeats the turn. The game is saved after every command.",
    ]
    return list(filter(None, lines))


def reminder() -> str:
    return f"Type a number from the menu, its letter, or one of: {_WORDS}."


def ending(view: View, epilogue: Epilogue) -> list[str]:
    if isinstance(epilogue, PuzzleEpilogue):
        return [*epilogue.result_lines(), *([f"Replay: {epilogue.replay}"] if epilogue.replay else [])]
    sources = ", ".join(f"{source.lower()} {points}" for source, points in itemised(view))
    lines = [
        f"{epilogue.cause}.",
        f"Final score: {view.hero.score}" + (f" ({sources})." if sources else "."),
        f"{epilogue.rank}." if epilogue.rank else "",
        epilogue.share,
        *(epilogue.review.lines() if epilogue.review and epilogue.review.moments else []),
        f"An account of this run (its morgue file): {epilogue.morgue}" if epilogue.morgue else "",
        f"Replay: {epilogue.replay}" if epilogue.replay else "",
    ]
    return list(filter(None, lines))
