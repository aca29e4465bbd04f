"""What each technique is called, and how it is done."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec import Struct

from underlock.core.knowledge.position import Proof, ProofStep
from underlock.core.puzzle.technique import TECHNIQUES, Technique
from underlock.text import listed

if TYPE_CHECKING:
    from underlock.core.knowledge.review.namings import Tally


class Named(Struct, frozen=True):
    name: str  # as it stands inside a sentence
    how: str

    @property
    def title(self) -> str:
        return self.name.capitalize()


NAMED: dict[Technique, Named] = {
    "silence": Named("a silence", "When a clue has nothing left, the rest of its rooms are clear."),
    "last room": Named("the last room", "When a clue has one unknown room, that room makes all that is left."),
    "too loud": Named("too loud", "A room cannot hold a monster that is louder than what a clue has left."),
    "exact change": Named("exact change", "See what a clue's other rooms can make. This one must make up the rest."),
    "odd or even": Named(
        "odd or even", "When the other rooms must make an even number, or an odd one, the total says which this makes."
    ),
    "habit": Named("a habit", "The census says where each kind lives. Rule it out of the rooms where it cannot."),
    "last of its kind": Named(
        "the last of its kind", "Count one kind. When the last is placed, or is needed somewhere, it is nowhere else."
    ),
    "difference": Named("the difference", "Set one clue against another, so that the rooms which both hear drop out."),
    "heads and totals": Named(
        "heads and totals", "One clue says how many monsters there are, and another how loud. Few sets suit both."
    ),
    "what if": Named("what if", "Suppose a room's threat, and follow it through two clues until one of them breaks."),
    "stocktaking": Named(
        "stocktaking", "A clue must be made from the monsters that the census has left, and no others."
    ),
    "three clues": Named("three clues", "No two of the clues are enough. Take two together, and bring in a third."),
}


def called(technique: Technique) -> str:
    """In quotation marks, since some names do not read as names inside a sentence."""
    return f'"{NAMED[technique].name}"'


def called_in_full(proof: Proof) -> str:
    """A proof goes by its hardest step, but its other steps have names too, which the player is about to read."""
    assert proof.technique
    others = dict.fromkeys(called(step.technique) for step in proof.steps if step.technique != proof.technique)
    return called(proof.technique) + (f", along with {listed(list(others))}" if others else "")


def step_line(step: ProofStep) -> str:
    return f"{NAMED[step.technique].title}: {step.text}"


def tally_lines(tallies: Mapping[Technique, "Tally"]) -> list[str]:
    """How a run went for each technique, with the hardest first."""
    lines = []
    for verdict, lead in ("found", "Techniques found"), ("missed", "Missed"), ("hinted", "Given by hints"):
        counts = [(each, getattr(tallies[each], verdict)) for each in reversed(TECHNIQUES) if each in tallies]
        parts = [f"{NAMED[each].name} ({count})" for each, count in counts if count]
        lines += [f"{lead}: {', '.join(parts)}."] if parts else []
    return lines
