"""A proof offered as a small puzzle: mark the room, and pick the clues that prove it.

The run has often shown what the room held, so the mark alone would be no test.
"""

from underlock.core.knowledge.position import Position, Proof
from underlock.core.model.state import State
from underlock.core.puzzle.explain import in_words
from underlock.core.puzzle.grid import room_name
from underlock.core.puzzle.solver import EVERY_METHOD
from underlock.core.space import Pos
from underlock.narration.moments import threat_words
from underlock.narration.techniques import called_in_full
from underlock.play import pencil
from underlock.play.played_game import PlayedGame
from underlock.storage.snapshot import Notes
from underlock.text import listed, plural


class SecondTry(PlayedGame):
    """No command is played in it, and nothing is saved."""

    def __init__(self, state: State, proof: Proof) -> None:
        super().__init__(state, Notes(state.world.depth))
        self.proof, self.name = proof, room_name(proof.at)
        self.most = len({clue.at for clue in proof.clues})  # how many rooms may be picked
        self.picked: list[Pos] = []
        self.solved = False

    @property
    def question(self) -> str:
        task = f"Mark all that {self.name} can still hold" if self.proof.threats[1:] else f"Mark {self.name}"
        if not self.most:
            return f"{task}. The census is enough to prove it."
        rooms = "the one room" if self.most == 1 else f"up to {self.most} rooms"
        return f"{task}, and pick {rooms} whose clues prove it. The census comes free."

    def has_clue(self, at: Pos) -> bool:
        return any(clue.at == at for clue in self.view.clues)

    def toggle(self, at: Pos) -> None:
        self.picked = [each for each in self.picked if each != at] if at in self.picked else [*self.picked, at]

    def check(self) -> str:
        """What to say of the answer. Any clues that prove it will do, and not only those of the review."""
        mark, name = pencil.mark_at(self.notes, self.proof.at), self.name
        if not mark:
            return f"Mark {name} first."
        if len(self.picked) > self.most:
            return f"It can be done with {plural(self.most, 'room')}, and you have picked {len(self.picked)}."
        position = Position(self.view)
        sums = [each for each, clue in position.clues.items() if clue.at in self.picked]
        board = position.solver.settle(position.marked, sums, EVERY_METHOD) or position.marked
        allowed = position.threats(board, self.proof.at)
        lead = f"From {listed([*map(room_name, self.picked), 'the census'])}"
        if not set(allowed) <= set(self.proof.threats):
            if not self.picked:
                return "Not yet: a mark needs its proof. Pick its clues, or take a hint."
            return f"Not yet: those clues still let {name} be {threat_words(*allowed)}. Pick others."
        if not set(allowed) <= set(mark) <= set(self.proof.threats):
            return f"Those clues are enough, but they do not lead to your mark on {name}."
        self.solved = True
        how = f" The technique is {called_in_full(self.proof)}." if self.proof.technique else ""
        return f"Proved. {lead}, {name} {in_words(mark)}.{how}"
