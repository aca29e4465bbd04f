"""A proof on the board, a step at a time."""

from collections.abc import Sequence

from underlock.core.knowledge.position import Proof
from underlock.core.puzzle.clue import Clue
from underlock.core.puzzle.explain import in_words
from underlock.core.puzzle.grid import room_name
from underlock.core.space import Pos
from underlock.narration.techniques import NAMED
from underlock.ui.board.overlay import Overlay
from underlock.ui.cells import Row, paragraph


def lighting(at: Pos | None, clues: Sequence[Clue]) -> Overlay:
    """The board can light the rooms of two clues. Of any others it picks out only the listener."""
    return Overlay(cursor=at, clues=tuple(clues[-2:]), lit=tuple([clue.at for clue in clues[:-2]]))


def last_frame(proof: Proof) -> int:
    """Frame 0 comes before any step. Each step has one, and the last shows the result."""
    return len(proof.steps) + 1


def proof_overlay(proof: Proof, frame: int, given: Sequence[tuple[Pos, int]] = ()) -> Overlay:
    """A step is pencilled in only on the next frame, so the board shows what the step says is left of its clues."""
    pencil: dict[Pos, tuple[int, ...]] = {at: (threat,) for at, threat in given}
    pencil |= {at: step.threats for step in proof.steps[: max(0, frame - 1)] for at in step.rooms}
    step = proof.steps[frame - 1] if 0 < frame < last_frame(proof) else None
    at = step.rooms[0] if step and proof.at not in step.rooms else proof.at
    return lighting(at, step.clues if step else ())._replace(
        marks=tuple([(at, threats[0]) for at, threats in pencil.items() if not threats[1:]]),
        doubts=tuple([(at, threats) for at, threats in pencil.items() if threats[1:]]),
    )


def proof_rows(proof: Proof, frame: int, most: int) -> list[Row]:
    if frame == last_frame(proof):
        return paragraph(f"So {room_name(proof.at)} {in_words(proof.threats)}.", "good bold", most)
    step = proof.steps[frame - 1]
    named = NAMED[step.technique]
    return [
        [(f"Step {frame} of {len(proof.steps)}: ", "quiet"), (named.name, "tip bold")],
        *paragraph(step.text, "", most),
    ]
