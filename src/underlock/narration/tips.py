"""What a newcomer is told, once, when it first matters."""

from collections.abc import Callable, Container

from underlock.core.knowledge.fight_plan import can_plan
from underlock.core.model.view import View
from underlock.narration.floor import threats_up_to, what_is_added
from underlock.narration.story import the
from underlock.narration.words import reworded

_TIPS: dict[str, tuple[Callable[[View], object], str]] = {
    "oil": (
        lambda view: view.hero.oil,
        "Steps, searches, door tries and spells burn oil, and it will not cover every room."
        " A draught tells you on which side the stair is.",
    ),
    "announcement": (
        lambda view: view.foe and view.hero.oil is not None,
        "A monster announces its next move and exact damage. Slay it first, cancel it or"
        " take it. A loss of 0|7 is 0 if it falls, and 7 if not.",
    ),
    "noise": (
        lambda view: view.room.noise and not view.foe,
        "Noise adds up the threat of the monsters in the four rooms around you, through walls too."
        " Threats 1 and 2 pay well; go round a 3.",
    ),
    "vault": (
        lambda view: view.door and view.door.fuse,
        "A vault holds a relic and oil, but drops them if you miss too often. Its note, which is on your map, makes it"
        " a sure thing. So does force.",
    ),
    "dark": (
        lambda view: view.hero.oil == 0,
        "In the dark there are no spells and no searching, and actions cost HP, though never the last."
        " The stair refills the lamp.",
    ),
    "off guard": (
        lambda view: (
            view.foe and view.foe.threat > 1 and view.stats.options.running_distracts and view.foe.hp < view.foe.max_hp
        ),
        "Drink in a fight, or run from a wounded monster and come back, and it is off guard:"
        " your next attack does double.",
    ),
}


def _has_sums_to_do(view: View) -> bool:
    return not view.foe and any(clue.totals != (0,) for clue in view.room.clues)


def _has_sums_to_compare(view: View) -> bool:
    return not view.foe and sum(clue.totals != (0,) for clue in view.clues) > 1


_PENCIL_TIPS: dict[str, tuple[Callable[[View], object], str]] = {
    "sums": (
        lambda view: _has_sums_to_do(view) and view.floor.hears and not view.floor.hears.trick,
        "{heard} {added} The census says what lives here, and where.",
    ),
    "pencil": (
        lambda view: _has_sums_to_compare(view) and view.stats.options.has_fights,
        "Sure of a room? Mark its threat and walk in to ambush it. If you are stuck, ask for a hint.",
    ),
    "catch": (
        lambda view: _has_sums_to_compare(view) and view.floor.catches,
        "Name {caught} rightly as you enter its room, and it is caught. Then you can listen from there.",
    ),
    "wards": (
        lambda view: not view.foe and any(room.at in view.wards for clue in view.room.clues for room in clue.rooms),
        "A ward can be heard, but never entered. Work out what lives in each: that is the stair's combination.",
    ),
    "plan": (
        lambda view: view.foe,
        "There are no dice. A tool cools by one for each round and each new room, so plan the order.",
    ),
    "line up": (
        lambda view: view.foe and can_plan(view) and view.foe.status.rounds,
        "You need not add it all up. Line up a plan, and see where your next moves lead before you play them.",
    ),
    "par": (
        lambda view: view.door and view.hero.oil is not None,
        "Tries within par are free, and each one after costs oil and HP. A vault pays only within par.",
    ),
    "turnkey": (
        lambda view: view.hero.oil is not None and view.hero.oil + view.stats.spare_oil <= 5,
        "The lamp is low. When it goes out, the Turnkey comes for you. The stair refills it.",
    ),
}


def next_tip(view: View, told: Container[str]) -> tuple[str, str] | None:
    """At most one at a time, by name and text."""
    options, hero = view.stats.options, f"hero {view.hero.name}"
    if view.hero.name and options.traits and hero not in told and not view.turn:
        return hero, reworded(f"You are {the(view.hero.name)}. {options.traits[0].text}", options)
    floor, hears = view.floor, view.floor.hears
    if hears and hears.trick and f"hearing {hears.name}" not in told and not view.over and _has_sums_to_do(view):
        return f"hearing {hears.name}", f"Tip: {hears.trick}"
    for name, (matters, text) in (_PENCIL_TIPS if options.has_pencil else _TIPS).items():
        if name not in told and not view.over and matters(view):
            added = what_is_added(hears, floor.voices) if hears else ""
            text = text.format(heard=floor.hearing_text, added=added, caught=threats_up_to(floor.catches))
            return name, reworded(f"Tip: {text}", options)
    return None
