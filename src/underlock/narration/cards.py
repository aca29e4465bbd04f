"""The cards of a choice in words: tools, instruments, relics and floors."""

from underlock.core.combat.trials import proven_partners
from underlock.core.effects.standing import as_carried
from underlock.core.model.view import Card, ChoiceView, View
from underlock.core.puzzle.grid import BOSS, room_name
from underlock.narration.builds import instrument_text, tool_text
from underlock.narration.floor import WAYS_ON, census_sentence, foe_summary
from underlock.narration.story import the
from underlock.narration.things import crowding, is_upgrade
from underlock.narration.words import reworded
from underlock.text import listed

HARDER = "Its monsters are stronger, but opening its wards at the first try earns a relic, and room to wear it."
_BETWEEN_FLOORS = {"arrive", "floor_oil", "stair_healing"}


def card_kind(view: View, card: Card) -> str:
    """What sort of thing it offers. It is empty for a card that offers no thing."""
    if not (item := card.item):
        return ""
    if is_upgrade(item, view.stats):
        return f"Upgrade of {item.replaces}"
    return {"bargain": "Bargain", "rare": "Rare relic"}.get(item.deck or "", card.kind.capitalize())


def card_text(view: View, card: Card) -> str:
    options, item = view.stats.options, card.item and as_carried(card.item, view.stats)
    if item and item.tool:
        return tool_text(item.tool, options)
    if item and item.instrument:
        return instrument_text(item.instrument, options)
    return reworded(card.text, options) if item else card.text


def card_crowding(view: View, card: Card) -> str:
    """The cards of a swap are the hero's own things, which push nothing out."""
    if not card.item or (view.choice and view.choice.gained):
        return ""
    waits = {effect.when for effect in card.item.effects}
    if waits and waits <= _BETWEEN_FLOORS and view.hero.level == view.floor.last:
        return "No floor is left for it to act on."
    return crowding(card.item, view.stats)


def card_synergy(view: View, card: Card) -> str:
    names = proven_partners(card.item, view.stats) if card.item else []
    return f"Works with {listed(names)}." if names else ""


def floor_terms(card: Card) -> list[str]:
    """How a floor on offer is heard, how hard it is, and what the harder one costs and pays."""
    grade = f"Grade {card.grade}, the harder floor. {HARDER}" if card.pays else f"Grade {card.grade}."
    return [*([card.hearing.text] if card.hearing else []), *([grade] if card.grade else [])]


def card_lines(view: View, card: Card) -> list[str]:
    """All that a card says. A floor's has a line for each of its monsters."""
    options, kind = view.stats.options, card_kind(view, card)
    head = [f"{kind}." if kind else "", card_text(view, card), *floor_terms(card)]
    head += [card_crowding(view, card), card_synergy(view, card)]
    lines = [
        " ".join(filter(None, head)),
        *(f"{census_sentence(line)} {foe_summary(line.foe)}" for line in card.census),
        f"Its vault holds {card.prize}." if card.prize else "",
    ]
    return [reworded(line, options) for line in lines if line]


def floor_in_brief(view: View, card: Card) -> str:
    """How it is heard, and then what it holds. A boss is left for the whole choice to tell of."""
    grade = f"Grade {card.grade}" if card.grade else "A floor"
    grade += ", with stronger monsters and a relic for opening its wards at the first try" * card.pays
    holds = f"{grade}{f'; its vault holds {card.prize}' if card.prize else ''}."
    return reworded(f"{card.hearing.text if card.hearing else card.text} {holds}", view.stats.options)


def bosses_in_brief(view: View, choice: ChoiceView) -> list[str]:
    """Each boss of the floors on offer, once."""
    floors, lines = [card for card in choice.options if card.kind == "floor"], []
    for name, boss in {line.name: line for card in floors for line in card.census if line.is_boss}.items():
        homes = [the(card.name) for card in floors if any(line.name == name for line in card.census)]
        where = "On either floor" if len(homes) == len(floors) > 1 else f"In {listed(homes, 'or')}"
        lines.append(reworded(f"{where} the boss is {the(name)}, with {boss.foe.max_hp} HP.", view.stats.options))
    return lines


def _earned_by(view: View) -> str:
    """Each reward is offered in a place of its own, so the room says what it is for."""
    room = view.room
    if room.place in WAYS_ON:
        return "a perfect roll call" if view.sheet.called else "opening the wards"
    if room.place in ("start", "vault"):
        return "taking the stair" if room.place == "start" else "opening the vault"
    if room.place == "lair" or room.slain == BOSS:
        return "slaying the boss"
    return "this floor's first 3" if room.slain == 3 else ""


def choice_title(view: View, choice: ChoiceView) -> str:
    if choice.gained:
        return f"Give up which {choice.gained.kind} for {the(choice.gained.name)}?"
    if choice.at:
        return f"Roll call: what is at {room_name(choice.at)}?"
    if choice.kind == "floor":
        return "Which floor next?"
    return f"Choose one, for {reason}" if (reason := _earned_by(view)) else "Choose one"
