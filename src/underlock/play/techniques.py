"""How well the player knows each technique, and its worked example."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

from msgspec import Struct

from underlock.content.drawn_puzzle import example_puzzle
from underlock.core.engine import new_game
from underlock.core.knowledge.hints import whole_proof
from underlock.core.knowledge.position import Position, Proof
from underlock.core.knowledge.review.namings import Tally
from underlock.core.puzzle.technique import TECHNIQUES, Technique
from underlock.narration.techniques import called
from underlock.play.played_game import PlayedGame
from underlock.play.second_try import SecondTry
from underlock.play.travel import open_clear_rooms
from underlock.storage.settings import mark_told, tips_told
from underlock.storage.snapshot import Notes

Level = Literal["not met yet", "introduced", "learning", "often missed", "mastered"]
_LATELY = 10  # a level goes by the latest runs that hold this many steps, so old slips are forgiven
_LEAST_TO_MASTER = 5


class Mastery(Struct, frozen=True):
    level: Level
    total: Tally

    @property
    def counts(self) -> str:
        total = self.total
        return f"Found {total.found}, missed {total.missed}, given by hints {total.hinted}."


def note_introduced(text: str) -> None:
    """Remember each technique that a lesson's words have named."""
    for technique in {each for each in TECHNIQUES if called(each) in text} - introduced():
        mark_told(f"technique {technique}")


def introduced() -> set[Technique]:
    told = tips_told()
    return {each for each in TECHNIQUES if f"technique {each}" in told}


def mastery(runs: Iterable[Tally], *, is_introduced: bool = False) -> Mastery:
    """From one technique's tally in each run, with the latest first."""
    total = lately = Tally()
    for run in runs:
        total += run
        lately = total if lately.steps < _LATELY else lately
    if not lately.steps:
        return Mastery("introduced" if is_introduced else "not met yet", total)
    if lately.found >= _LEAST_TO_MASTER and 10 * lately.found >= 9 * lately.steps:
        return Mastery("mastered", total)
    failed = lately.steps - lately.found
    return Mastery("often missed" if failed > 1 and 3 * failed >= lately.steps else "learning", total)


def shortest_ending_in(position: Position, technique: Technique) -> Proof:
    """Of all the position's proofs, each cut short at any step of this technique."""
    cuts = [
        Proof(step.rooms[-1], step.threats, proof.steps[:count], proof.uses_census)
        for proof in (whole_proof(position, position.marked, at) for at in position.shape.at)
        for count, step in enumerate(proof.steps, 1)
        if step.technique == technique
    ]
    return min(cuts, key=lambda cut: (len(cut.steps) + len(cut.threats), cut.uses_census, -cut.threats[0]))


class Example(PlayedGame):
    """A technique's tiny puzzle, with its clear rooms opened."""

    def __init__(self, technique: Technique) -> None:
        super().__init__(new_game(example_puzzle(technique), "example")[0], Notes())
        open_clear_rooms(self)
        self.proof = shortest_ending_in(Position(self.view), technique)

    def second_try(self) -> SecondTry:
        return SecondTry(self._state, self.proof)


@cache
def example_of(technique: Technique) -> Example:
    return Example(technique)
