"""A hint on a floor, in steps: where to look, which clues, the reasoning, and only then the answer."""

from msgspec import Struct

from underlock.core.doors.wards import wards_of
from underlock.core.knowledge.hints import Hint
from underlock.core.model.view import View
from underlock.core.puzzle.clue import Clue
from underlock.core.puzzle.explain import in_words
from underlock.core.puzzle.grid import BOSS, room_name
from underlock.core.space import Pos
from underlock.narration.doors import door_title
from underlock.narration.story import the
from underlock.narration.techniques import NAMED, called, step_line
from underlock.narration.words import reworded
from underlock.text import listed, sentence

_NOTHING_MORE = "No more rooms can be settled until you listen from a new one."


class HintStep(Struct, frozen=True):
    lines: tuple[str, ...]
    at: Pos | None = None  # the room to point at
    clues: tuple[Clue, ...] = ()  # those to light
    answers: bool = False  # it gives the room's threats


def hint_steps(view: View, hint: Hint) -> list[HintStep]:
    proof, unproved = hint.proof, listed([room_name(at) for at in hint.unproved])
    aside = (f"Nothing proves your {'marks' if hint.unproved[1:] else 'mark'} on {unproved} yet.",) if unproved else ()
    if proof is None:
        return [HintStep((_leaving(view) if hint.kind == "leave" else _NOTHING_MORE, *aside))]
    name = room_name(proof.at)
    door = f" The only sure way on is through the {door_title(hint.door)}." if hint.door else ""
    if not proof.technique:
        return [HintStep((_way_in(view, hint) + door, *aside), proof.at)]
    looks = {
        "mistake": f"Your mark on {name} cannot be right.",
        "no 3": f"{_NOTHING_MORE} But {name} can be shown to hold no 3.{door}",
    }
    names = listed([clue.name for clue in proof.clues])
    uses = f"It follows from what {names} {'hear' if proof.clues[1:] else 'hears'}" if names else "It needs no noise"
    uses += ", and from the census." if proof.uses_census and names else ": read the census." if not names else "."
    # The reasoning stops short of its last conclusion, which is the answer.
    *earlier, last = map(step_line, proof.steps)
    technique = f"The technique is {called(proof.technique)}. {NAMED[proof.technique].how}"
    reasoning = (*earlier, f"{last.rpartition(', so ')[0]}. What does that leave for {name}?")
    return [
        HintStep((looks.get(hint.kind, f"{name} can be worked out."), *aside), proof.at),
        HintStep((uses, technique), proof.at, proof.clues),
        HintStep(reasoning, proof.at, proof.clues),
        HintStep((sentence(f"{name} {in_words(proof.threats)}"),), proof.at, proof.clues, answers=True),
    ]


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
    guards = "the monsters in the eight rooms around it, and the wards' lock"
    return f"{lead} Ambush it as a {BOSS}. It loses a move for each guard that you deal with first: {guards}."


def _leaving(view: View) -> str:
    if any(way.door and wards_of(way.door) for room in view.rooms for way in room.ways):
        return "The way on is open to you: the wards are known, so set the dials to them."
    if view.wards and not view.sheet.called:
        return "Nothing more can be proved from what you have heard. The way on is open to you: call the roll."
    return "Nothing more can be proved. The way on is open to you."
