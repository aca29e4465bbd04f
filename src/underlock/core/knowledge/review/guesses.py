"""Every room of a descent that was entered with no proof of what it held, whether or not any harm came of it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from underlock.core.knowledge.position import Position
from underlock.core.knowledge.review.namings import Judged
from underlock.core.knowledge.review.record import Record
from underlock.core.model.commands import Ambush, Go
from underlock.core.space import Pos


class Guess(Struct, frozen=True):
    depth: int
    at: Pos
    named: int  # 0 is a blind step
    held: int


def guesses(record: Record, judged: Sequence[Judged]) -> Iterator[Guess]:
    """A puzzle has none here, since its review gives each guess a moment."""
    # A step in the dark names nothing, so it has not been judged.
    provable = {each.naming.turn for each in judged if each.verdict != "hinted" and not each.proof.threats[1:]}
    for turn, command in enumerate(record.commands):
        view, after = record.views[turn], record.views[turn + 1]
        options, at = view.stats.options, after.at
        if not (isinstance(command, Go | Ambush) and view.floor.hears and options.has_pencil and options.has_fights):
            continue
        if turn in provable or after.hero.level != view.hero.level or at[2] != view.at[2] or at in view.known:
            continue
        position = Position(view)
        if at in position.shape.cells and not position.is_certain(at, after.shown[at]):
            yield Guess(view.hero.level, at, command.threat if isinstance(command, Ambush) else 0, after.shown[at])
