"""The moments of a puzzle: each slip and each guess in turn, and then the hardest room that the player worked out."""

from collections.abc import Collection, Iterator, Sequence

from underlock.core.doors.wards import wards_of
from underlock.core.knowledge.deduce import NEEDS, deduce
from underlock.core.knowledge.moments import Moment, follows_from_hints
from underlock.core.model.commands import Ambush, Command
from underlock.core.model.view import View
from underlock.core.space import Pos


def sheet_moments(views: Sequence[View], commands: Sequence[Command], hinted: Collection[Pos]) -> list[Moment]:
    """Each command has the view in which it was chosen, and the last view is the outcome."""
    guesses = views[-1].sheet.guesses
    faults: list[Moment] = []
    reasoned: list[Moment] = []
    for turn in range(len(commands)):
        after = views[turn + 1]
        # The whole roll call is one choice, which was made on taking the stair.
        if not views[turn].choice:
            before, command = views[turn], commands[turn]
        slips = after.sheet.slips[len(before.sheet.slips) :]
        faults += _slips(before, after, command, slips)
        named = [at for at in after.shown.keys() - before.shown.keys() if at not in slips]
        for at in sorted(at for at in named if at in guesses):
            faults.append(
                Moment("guess", before.turn, 1, (command,), at=at, named=after.shown[at], held=after.shown[at])
            )
        if (proved := [at for at in named if at not in guesses]) and not (before.door and before.door.advised):
            reasoned += _deductions(before, command, proved, hinted)
    return faults + sorted(reasoned, key=lambda each: (NEEDS.index(each.needs or "quiet"), each.turn, each.at))[-1:]


def _slips(before: View, after: View, command: Command, slips: Sequence[Pos]) -> Iterator[Moment]:
    if slips and before.door and wards_of(before.door):
        yield Moment("dials", before.turn, 1, (command,))
        return
    for at in slips:
        walked = command.threat if isinstance(command, Ambush) else 0
        named = dict(after.sheet.answers).get(at, walked)
        yield Moment("slip", before.turn, 1, (command,), at=at, named=named, held=after.shown[at])


def _deductions(view: View, command: Command, rooms: Collection[Pos], hinted: Collection[Pos]) -> Iterator[Moment]:
    for each in deduce(view):
        is_hard = each.at in rooms and not each.threats[1:] and each.needs not in ("quiet", "one sum")
        if is_hard and not follows_from_hints(view, each.at, hinted):
            yield Moment("deduction", view.turn, 0, (command,), at=each.at, needs=each.needs)
