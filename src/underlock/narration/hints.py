"""A hint on a floor, in steps: where to look, which clues, the reasoning, and only then the answer."""

from msgspec import Struct

from underlock.core.doors.wards import wards_of
from underlock.core.knowledge.hints import Hint
from underlock.core.knowledge.routes import route, safe_steps
from underlock.core.model.view import View
from underlock.core.puzzle.clue import Clue
from underlock.core.puzzle.explain import in_words
from underlock.core.puzzle.grid import BOSS, room_name
from underlock.core.space import Pos
from underlock.narration.doors import door_title
from underlock.narration.floor import WAYS_ON, way_out
from underlock.narration.story import the
from underlock.narration.techniques import NAMED, called_in_full, step_line
from underlock.narration.words import reworded
from underlock.text import listed, plural, sentence

_NOTHING_MORE = "No more rooms can be settled until you listen from a new one."


class HintStep(Struct, frozen=True):
    lines: tuple[str, ...]
    at: Pos | None = None  # the room to point at
    clues: tuple[Clue, ...] = ()  # those to light
    answers: bool = False  # it gives the room's threats


def hint_steps(view: View, hint: Hint) -> list[HintStep]:
    proof, unproved = hint.proof, listed([room_name(at) for at in hint.unproved])
    aside = (f"Nothing proves your {'marks' if hint.unproved[1:] else 'mark'} on {unproved} yet.",) if unproved else ()
    offer = _offer(view, hint)
    if proof is None:
        return [HintStep((_leaving(view) if hint.kind == "leave" else _NOTHING_MORE, *offer, *aside))]
    name = room_name(proof.at)
    door = f" The only sure way on is through the {door_title(hint.door)}." if hint.door else ""
    if not proof.technique:
        way = "Or walk: " * bool(offer) + _way_in(view, hint) + door + _walk(view, hint)
        return [HintStep((*offer, way, *aside), proof.at)]
    looks = {
        "mistake": f"Your mark on {name} cannot be right.",
        "no 3": f"{_NOTHING_MORE} But {name} can be shown to hold no 3.{door}{_walk(view, hint)}",
    }
    names = listed([clue.name for clue in proof.clues])
    uses = f"It follows from what {names} {'hear' if proof.clues[1:] else 'hears'}" if names else "It needs no noise"
    uses += ", and from the census." if proof.uses_census and names else ": read the census." if not names else "."
    # The reasoning stops short of its last conclusion, which is the answer.
    *earlier, last = map(step_line, proof.steps)
    technique = f"The technique is {called_in_full(proof)}. {NAMED[proof.technique].how}"
    reasoning = (*earlier, f"{last.rpartition(', so ')[0]}. What does that leave for {name}?")
    return [
        HintStep((looks.get(hint.kind, f"{name} can be worked out."), *offer, *aside), proof.at),
        HintStep((uses, technique), proof.at, proof.clues),
        HintStep(reasoning, proof.at, proof.clues),
        HintStep((sentence(f"{name} {in_words(proof.threats)}"),), proof.at, proof.clues, answers=True),
    ]


def _offer(view: View, hint: Hint) -> list[str]:
    if not hint.listen:
        return []
    instrument = view.hero.instruments[hint.listen.number - 1]
    aim = f", aimed {hint.listen.direction}" if hint.listen.direction else ""
    text = f"Use the {instrument.name} here{aim}, for {instrument.oil} oil. Whatever it hears will settle a room."
    return [reworded(text, view.stats.options)]


def _walk(view: View, hint: Hint) -> str:
    if not hint.walk:
        return ""
    oil = (view.hero.oil or 0) + view.stats.spare_oil
    if not oil:
        return " It is a long walk in the dark."
    has = f" of your {oil} oil" if hint.walk < oil else f" oil, and you have {oil}, so the lamp would go out"
    return reworded(f" The walk there burns {hint.walk}{has}.", view.stats.options)


def _way_in(view: View, hint: Hint) -> str:
    assert hint.proof
    name, threats = room_name(hint.proof.at), hint.proof.threats
    if threats == (BOSS,):
        return _at_the_boss(view, hint.proof.at)
    then = ", and go on from there." if hint.passes else ", and listen from there."
    if not threats[0]:
        return f"{name} is known to be clear. Go in{then}"
    if view.hero.oil == 0:
        return reworded(
            f"{name} is known to be a {threats[0]}, but you cannot name it with no oil.", view.stats.options
        )
    verb = "Catch" if threats[-1] <= view.floor.catches else "Ambush"
    return f"{name} is known to be a {threats[0]}. {verb} it{then}"


def _at_the_boss(view: View, at: Pos) -> str:
    boss = next(line for line in view.census if line.is_boss)
    lead = sentence(f"{the(boss.name)} is at {room_name(at)}")
    if any(room.at == at and room.visited for room in view.rooms):
        return f"{lead} It must be beaten, so go back in when you are ready."
    if view.hero.oil == 0:
        return reworded(f"{lead} It must be beaten, but you cannot name it with no oil.", view.stats.options)
    guards = "the monsters in the eight rooms around it, and the wards' lock"
    return f"{lead} Ambush it as a {BOSS}. It loses a move for each guard that you deal with first: {guards}."


def _leaving(view: View) -> str:
    lead = "The lamp is out, so make no detour." if view.hero.oil == 0 else ""
    if any(way.door and wards_of(way.door) for room in view.rooms for way in room.ways):
        then = "The wards are known, so set the dials to them."
    else:
        lead = lead or "Nothing more can be proved from what you have heard."
        then = "Call the roll there." if view.wards and not view.sheet.called else ""
    return " ".join(filter(None, [reworded(lead, view.stats.options), _way_on(view), then]))


def _way_on(view: View) -> str:
    """Where it is, and how to get there."""
    goal = next((room.at for room in view.rooms if room.place in WAYS_ON), None)
    if goal is None:
        return "The way on is open to you."
    if goal == view.at:
        return f"Take the {way_out(view)}: you are standing at it."
    steps, lead = safe_steps(view), f"Go to the {way_out(view)} at {room_name(goal)}"
    ways = [
        (*route(steps, room.at), way.direction)
        for room in view.rooms
        for way in room.ways
        if way.to == goal and room.visited and (room.at in steps or room.at == view.at)
    ]
    if not ways:
        return f"{lead}."
    first, *rest = min(ways, key=len)
    return f"{lead}, {plural(len(rest) + 1, 'step')} away: {first}{' first' * bool(rest)}."
