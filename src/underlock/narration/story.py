"""Events as lines of the log."""

import re
from collections.abc import Iterable
from typing import Literal, assert_never

from msgspec import Struct
from msgspec.structs import replace

from underlock.core.effects.actions import ACTIONS
from underlock.core.model import events as e
from underlock.core.model.ruleset import Options
from underlock.core.model.things import FALTER
from underlock.core.puzzle.clue import Heard, in_terms
from underlock.core.puzzle.grid import room_name
from underlock.narration.doors import looks_of
from underlock.narration.things import UNITS, item_label
from underlock.narration.words import reworded
from underlock.text import listed, plural

Tone = Literal["text", "good", "bad", "note", "tip", "quiet"]


class Line(Struct, frozen=True, array_like=True):
    text: str
    tone: Tone = "text"


REFUSALS: dict[e.Reason, str] = {
    "unknown": "That is not a command. {}",
    "over": "The game is over.",
    "in_fight": "Not in the middle of a fight.",
    "at_door": "The door is in front of you: deal with that first.",
    "no_way": "There is no way {}.",
    "no_foe": "There is no monster here.",
    "no_door": "You are not at a door. {}",
    "no_shop": "There is no shop open here.",
    "no_such": "There is no such choice.",
    "no_loot": "There is nothing to loot here.",
    "no_interaction": "There is nothing to interact with here.",
    "no_exit": "This is not the exit.",
    "used": "There is nothing more to be had from that.",
    "needs": "{}",
    "shortcut": "{}",
    "no_oil": "You have too little oil for that.",
    "no_gold": "You have too little gold for that.",
    "too_weak": "You have too few hit points for that.",
    "no_potion": "You have no potion.",
    "unhurt": "You are at full health.",
    "pack_full": "Your pack is full.",
    "cornered": "There is nowhere to run to.",
    "not_allowed": "You cannot do that here.",
    "cooling": "That has not cooled yet.",
    "choosing": "There is a choice to make first.",
    "visited": "You have been there, so there is nothing to surprise.",
    "held": "You have that already.",
    "too_strong": "That is too strong to catch. Mark it, and go round.",
    "no_instrument": "You have no such instrument.",
    "aim": "Give a direction for an instrument that is aimed, and none for any other.",
    "nothing_new": "That would tell you nothing new.",
    "boss": "Nobody leaves while the boss lives. It is the 4 in the census.",
}

# A lock's gold pin and its pipes of oil keep their names, whatever a pack calls the hero's gold and oil.
_OF_LOCKS = (e.Faced, e.Tried, e.Hinted, e.Opened)


def narrate(events: e.Events, options: Options) -> list[Line]:
    if any(isinstance(event, e.Captured) for event in events):  # its line tells of the naming too
        events = tuple([event for event in events if not isinstance(event, e.Ambushed)])
    if options.has_pencil and any(isinstance(event, e.Arrived) for event in events):  # the whole map is new
        events = tuple([event for event in events if not isinstance(event, e.Charted)])
    # An effect that asks for a clue is told of by the clue.
    answered = {event.source for event in events if isinstance(event, e.Listened)}
    events = (
        tuple(
            [
                event
                for event in events
                if not (isinstance(event, e.Fired) and _asks(event) and event.source in answered)
            ]
        )
        if answered
        else events
    )
    if options.walks_freely:  # a puzzle is not ranked by points, and par is worth only points
        scored = [event for event in events if not isinstance(event, e.Won)]
        events = tuple([replace(each, within_par=False) if isinstance(each, e.Opened) else each for each in scored])
    lines: Iterable[Line] = [_line(event, options) for event in events]
    if options.words:
        lines = [
            line if isinstance(event, _OF_LOCKS) else Line(reworded(line.text, options), line.tone)
            for event, line in zip(events, lines, strict=True)
        ]
    return [line for line in lines if line.text]


def the(name: str, *, first: bool = False) -> str:
    if name.lower().startswith("the ") or re.match("(Mother|Father|Sir|Lady) [A-Z]", name):
        return name
    return f"{'The' if first else 'the'} {name}"


def killer(event: e.Died) -> str:
    return f"{the(event.foe)}'s {event.move}" if event.foe else f"your own {event.move}"


def unwary(options: Options) -> str:
    """The word for a monster that will take extra from the next hit. Where a boss can have guards, it is not theirs."""
    return "distracted" if options.has_pencil else "off guard"


def _asks(event: e.Fired) -> bool:
    return event.action.startswith(("hear_", "count_"))


def effect_text(event: e.Fired, options: Options) -> str:
    """What an effect did, as a person would say it."""
    said = {
        "deal": f"it takes {event.amount}",
        "mark": f"it is bruised by {event.amount}",
        "burn": f"its burn rises by {event.amount}",
        "off_guard": f"it is {unwary(options)}",
        "hear_way_on": "you hear the rooms around the stair",
    }
    return f"{event.source}: {said.get(event.action, event.text)}."


def _line(event: e.AnyEvent, options: Options) -> Line:
    match event:
        case e.Entered():
            verb = "climb" if event.direction in ("up", "down") else "go"
            return Line(f"You {verb} {event.direction}: {event.name}.", "quiet")
        case e.Refused():
            return Line(REFUSALS[event.reason].format(event.detail).rstrip(), "note")
        case e.Arrived():
            depth = f"{'Floor' if options.has_pencil else 'Level'} {event.level}"
            intro = (f"{depth}. " if event.level > 1 else "") + event.intro
            return Line(intro if event.intro else f"{depth} begins. Find the way down.", "note")
        case e.Met():
            says = f' says: "{event.quip}"' if event.quip else " bars the way."
            return Line(
                the(event.foe, first=True) + says + (f" It is {unwary(options)}." if event.off_guard else ""), "note"
            )
        case e.Attacked():
            return _attacked(event, options)
        case e.Interrupted():
            return Line(f"Its {event.move} {'is put off' if event.delayed else 'comes to nothing'}.", "good")
        case e.Fired():
            # One that only changed a number has been counted in the line of the hit or the blow.
            counted = ACTIONS[event.action].needs == "value" and event.source != "First round"
            return Line("" if counted else effect_text(event, options), "note")
        case e.Struck():
            return _struck(event)
        case e.Pricked():
            return Line(f"It takes {event.damage} for touching you.", "good")
        case e.Slew():
            return Line(f"{the(event.foe, first=True)} is slain.", "good")
        case e.Fled():
            return Line(f"You run from {the(event.foe)}.")
        case e.Drank():
            return Line(
                f"You drink, and heal {event.healed}." + (f" It is {unwary(options)} now." if event.emboldened else ""),
                "good",
            )
        case e.Took():
            item = event.item
            more = (
                f": {item.value} gold."
                if item.kind == "gold"
                else f". {item.text}"
                if item.effects or item.instrument
                else "."
            )
            return Line(f"You take {the(item_label(item))}{more}", "good")
        case e.Left():
            return Line(f"Your pack is full, so {the(item_label(event.item))} stays here.", "note")
        case e.Dropped():
            return Line(f"You drop {the(event.item.name)}.")
        case e.Bought():
            return Line(f"You buy {the(item_label(event.item))} for {event.price} gold.")
        case e.Sold():
            return Line(f"You sell {the(event.item.name)} for {event.price} gold.")
        case e.Used():
            return Line(event.text or "Done.")
        case e.Gained():
            return Line(f"+{event.amount} {UNITS[event.resource]}.", "good")
        case e.Paid():
            return Line(f"-{event.amount} {UNITS[event.resource]}.", "bad")
        case e.Charted():
            rooms = plural(event.rooms, "room")
            return Line(
                f"Your map gains the walls of {rooms}." if options.has_pencil else f"{rooms} added to your map.", "good"
            )
        case e.Hinted():
            hint = looks_of(event.kind).hint(event.size, event.hint)
            return Line(f"Of the {looks_of(event.kind).name.lower()} it says: {hint}.", "good")
        case e.Faced():
            return Line(looks_of(event.kind).examine(event.size) if event.first else "You return to the door.", "note")
        case e.Tried():
            answer = "" if event.clue is None else f": {looks_of(event.kind).clue(event.clue)}"
            return Line(f"You {looks_of(event.kind).action(event.label)}{answer}.")
        case e.Opened():
            opened = "You put your shoulder through the door." if event.forced else looks_of(event.kind).success
            if event.more:
                opened = f"That lock gives way, with {event.more} still to go."
            return Line(opened + (" Within par!" if event.within_par else ""), "good")
        case e.Spoiled():
            return Line("Behind the door, something valuable rattles down a long shaft.", "bad")
        case e.SteppedBack():
            return Line("You step back from the door.", "quiet")
        case e.Poured():
            return Line(f"The lamp gutters, and you pour in a flask: +{event.oil} oil.", "note")
        case e.Darkened():
            return Line("Your lamp goes out.", "bad")
        case e.Stumbled():
            return Line(f"The dark costs you {event.damage} HP.", "bad")
        case e.Revived():
            return Line(f"{the(event.item.name, first=True)} crumbles, and you rise with {event.hp} HP.", "good")
        case e.Ambushed():
            return _ambushed(event)
        case e.Captured():
            return Line(f"A {event.threat}, sure enough. {the(event.foe, first=True)} comes quietly.", "good")
        case e.Listened():
            return _listened(event)
        case e.Proved():
            return Line("")  # the effect that waited for it has a line
        case e.Weakened():
            return _weakened(event)
        case e.Slipped():
            said = f"not a {event.named}" if event.named else "not clear"
            return Line(f"A slip: {room_name(event.at)} is {said}, but a {event.threat}.", "bad")
        case e.Called():
            score = f"{event.right} of {event.of} right"
            return Line(
                f"Roll call: {score}."
                + (" Perfect!" if options.has_fights and event.perfect else " Not a slip!" if event.perfect else ""),
                "good" if event.right == event.of else "bad",
            )
        case e.Hunted():
            text = "The Turnkey comes in at the start. Only oil will drive him off, and in the dark you cannot ambush."
            return Line(text, "bad") if event.begun else Line("The light drives the Turnkey off.", "good")
        case e.Caught():
            return Line(f"The Turnkey grabs you for {event.damage}, and goes back to begin again.", "bad")
        case e.Chose():
            verb = "give up" if event.kind == "swap" else "choose"
            declined = {
                "floor": "You stay on this floor.",
                "roll call": "You leave the roll uncalled.",
                "purchase": "You hand it back, and the price is refunded.",
            }.get(event.name, "You decline.")
            return (
                Line(declined, "quiet") if event.kind == "decline" else Line(f"You {verb} {the(event.name)}.", "good")
            )
        case e.Turned():
            says = f': "{event.says}"' if event.says else "."
            return Line(f"{the(event.foe, first=True)} changes its ways{says}", "note")
        case e.Tumbled():
            return Line(f"You try tumbler {event.option}: {event.up} of {event.of} are up.")
        case e.Advised():
            return Line("You take a hint, and give up par.", "note")
        case e.Died():
            return Line(f"You die. It was {killer(event)}.", "bad")
        case e.Won():
            return Line(f"{event.text} Final score: {event.score}.".lstrip(), "good")
        case _:
            assert_never(event)


def _listened(event: e.Listened) -> Line:
    if set(event.weights) - {1}:
        terms = in_terms(list(map(Heard, event.rooms, event.weights)))
        return Line(f"{event.source}: a {'count' if event.counts else 'total'} of {event.total} from {terms}.", "good")
    rooms = listed([room_name(at) for at in event.rooms]) if len(event.rooms) < 9 else plural(len(event.rooms), "room")
    found = plural(event.total, "monster") if event.counts else f"a total of {event.total}"
    return Line(f"{event.source}: {found} {'in' if event.counts else 'from'} {rooms}.", "good")


def _weakened(event: e.Weakened) -> Line:
    if not event.moves:
        return Line(
            "No guard has been dealt with, so it keeps every move." if not event.guards else "It keeps every move.",
            "note",
        )
    return Line(f"With {plural(event.guards, 'guard')} dealt with, it has lost its {listed(event.moves)}.", "good")


def _ambushed(event: e.Ambushed) -> Line:
    if event.guessed:
        return Line(f"It is a {event.threat}, but you had no proof, so it counts as wrong: -{event.oil} oil.", "bad")
    if event.named == event.threat:
        return Line(f"A {event.threat}, sure enough. It will lose its first move.", "good")
    found = f"a {event.threat}" if event.threat else "empty"
    return Line(
        f"You named a {event.named}, but the room is {found}" + (f": -{event.oil} oil." if event.oil else "."), "bad"
    )


def _attacked(event: e.Attacked, options: Options) -> Line:
    name = event.name.lower() if event.weapon == "sword" else event.name
    if not event.damage:
        return Line(f"You use your {name}.")
    notes = [
        note for note, holds in (("blunted", event.guarded), (f"it was {unwary(options)}", event.off_guard)) if holds
    ]
    how = f" ({listed(notes)})" if notes else ""
    return Line(f"Your {name} hits {the(event.foe)} for {event.damage}{how}.")


def _struck(event: e.Struck) -> Line:
    name = the(event.foe, first=True)
    if event.blocked:
        return Line(f"You block its {event.move}." + (f" -{event.snuffed} oil." if event.snuffed else ""), "good")
    if event.move == FALTER:
        return Line(f"{name} falters, for want of a guard{f', and does only {event.damage}' * bool(event.damage)}.")
    if not event.damage:
        return Line(f"{name} spends the round on its {event.move}.")
    verbs = {"strike": "strikes you", "spell": "casts a spell at you"}
    text = f"{name} {verbs[event.move]}" if event.move in verbs else f"{name}'s {event.move} hits you"
    more = (f" It heals {event.healed}." if event.healed else "") + (f" -{event.snuffed} oil." if event.snuffed else "")
    return Line(f"{text} for {event.damage}.{more}", "bad")
