"""What is in front of the hero, in sentences. Plain mode and the text for programs both begin a turn with it."""

from underlock.core.model.view import View
from underlock.core.puzzle.grid import room_name
from underlock.narration import describe
from underlock.narration.builds import glossary
from underlock.narration.cards import choice_title
from underlock.narration.doors import door_title
from underlock.narration.floor import turnkey_sentence
from underlock.narration.things import item_label, item_text
from underlock.text import listed


def card_words(view: View) -> list[str]:
    """What the special words on the cards mean. A floor's text is no rule."""
    cards = view.choice.options if view.choice else ()
    return glossary((card.text for card in cards if card.item), view.stats.options)


def situation(view: View, hidden: frozenset[str] = frozenset(), *, words: bool = True) -> list[str]:
    room = view.room
    if view.choice:
        gained = [f"It is: {item_text(view.choice.gained, view.stats)}"] if view.choice.gained else []
        return [choice_title(view, view.choice), *gained, *(card_words(view) if words else ())]
    if view.stats.options.has_pencil and view.phase == "explore":
        return room_on_a_fair_floor(view, hidden)
    if view.foe:
        return [*describe.foe_lines(view, view.foe), describe.status(view, hidden)]
    if view.door:
        lobby = [f"{room.name}. {room.text}"] if room.faces_door and not view.door.tries else []
        return [*lobby, *describe.door_lines(view, view.door), describe.status(view, hidden)]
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


def room_on_a_fair_floor(view: View, hidden: frozenset[str] = frozenset(), *, described: bool = True) -> list[str]:
    """Its ways out are in the menu, and its clue is told with the floor's."""
    room = view.room
    lines = [
        f"{room_name(room.at)}: {room.name}. {room.text}" if described else f"You are at {room_name(room.at)}.",
        *(f"Lying here: {item_label(item)}." for item in room.items),
        "You can take only one of this room's two offers." if room.either and room.loot and room.interact else "",
        turnkey_sentence(view),
        describe.status(view, hidden) if view.stats.options.has_fights else "",
    ]
    return list(filter(None, lines))
