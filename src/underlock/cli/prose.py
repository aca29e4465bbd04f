"""A turn of plain mode, as lines: what is here, and a numbered menu."""

from underlock.core.commands import Buy, Try
from underlock.core.doors import runes
from underlock.core.view import View
from underlock.narration import describe, doors
from underlock.narration.choices import Choice, terms
from underlock.narration.obituary import itemised
from underlock.narration.things import item_label
from underlock.play.epilogue import Epilogue
from underlock.text import listed
from underlock.ui.keys import Bindings, action_of

_WORDS = "status, map, look, go, log, help, quit"


def situation(view: View) -> list[str]:
    room = view.room
    if view.foe:
        return [*describe.foe_lines(view, view.foe), describe.status(view)]
    if view.door:
        lobby = [f"{room.name}. {room.text}"] * (room.place == "lobby" and not view.door.tries)
        return [*lobby, *describe.door_lines(view, view.door), describe.status(view)]
    lines = [
        f"{room.name}. {room.text}",
        describe.ways_out(room),
        *(f"{way.direction.capitalize()}: {doors.title(way.door)}." for way in room.ways if way.door),
        describe.noise(view, room),
        f"The way on is on the {view.floor.draught} side." * bool(view.floor.draught and room.place == "start"),
        f"Lying here: {listed([item_label(item) for item in room.items])}." * bool(room.items),
        "You can take only one of this room's two offers." * bool(room.either and room.loot and room.interact),
        describe.status(view),
    ]
    return list(filter(None, lines))


def menu(view: View, choices: list[Choice], keys: Bindings) -> list[str]:
    lines = []
    door = view.door
    folded = door is not None and door.kind in ("combo", "runes")
    if door and folded:
        cost = f" ({choices[0].cost})" * bool(choices[0].cost)
        how = (
            f"Type three of {listed(runes.NAMES[: door.size])}, in order"
            if door.kind == "runes"
            else "Turn the dial to that number"
        )
        lines.append(f"1 to {len(door.options)}. {how}{cost}")
    for number, choice in enumerate(choices, 1):
        if not (folded and isinstance(choice.command, Try)):
            key = keys.key(action_of(choice.command))
            about = choice.about if isinstance(choice.command, Buy) else ""
            detail = ". ".join(filter(None, (terms(choice), about)))
            label = choice.label + f" [{key}]" * bool(key) + " (not now)" * (not choice.legal)
            lines.append(f"{number}. {label}" + f": {detail}" * bool(detail))
    return lines


def commands(keys: Bindings) -> list[str]:
    def named(*actions: str) -> str:
        return ", ".join(f"{keys.key(action)} {action}" for action in actions)

    return [
        "Type a number from the menu, a letter or a word, then Enter.",
        f"Moving: {named('north', 'south', 'east', 'west', 'up', 'down')}.",
        f"Rooms: {named('loot', 'interact', 'exit', 'inventory')}.",
        f"Fights: {named('sword', 'missile', 'fireball', 'thunderclap', 'drink', 'run')}.",
        f"At any time: {_WORDS}. An empty line repeats the turn. The game is saved after every command.",
    ]


def reminder() -> str:
    return f"Type a number from the menu, its letter, or one of: {_WORDS}."


def ending(view: View, epilogue: Epilogue) -> list[str]:
    sources = ", ".join(f"{source.lower()} {points}" for source, points in itemised(view))
    lines = [
        f"{epilogue.cause}.",
        f"Final score: {view.hero.score}{f' ({sources})' * bool(sources)}.",
        f"{epilogue.rank}." * bool(epilogue.rank),
        epilogue.share,
        f"An account of this run (its morgue file): {epilogue.morgue}" * bool(epilogue.morgue),
        f"Replay: {epilogue.replay}" * bool(epilogue.replay),
    ]
    return list(filter(None, lines))
