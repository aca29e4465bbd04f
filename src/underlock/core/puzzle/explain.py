"""A step of the solver as a sentence. The words come from the clue's record, so they are true under any hearing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

from underlock.core.puzzle.clue import Clue, Heard, bounds, in_terms, spoken
from underlock.core.puzzle.grid import BOSS, EVERY, bit, cells_in, mask_of, only, room_name, values_at
from underlock.core.puzzle.proof import Move
from underlock.core.puzzle.solver import Solver, Step
from underlock.core.puzzle.sums import Sum, impossible
from underlock.text import listed, plural, sentence

_MOST_LISTED = 5  # totals


def in_words(threats: Sequence[int], *, many: bool = False, most: int = 3) -> str:
    """What a room is, or several rooms are, if these are the threats that they may hold, of those up to `most`."""
    missing = [threat for threat in range(max(most, *threats) + 1) if threat not in threats]
    if missing in ([0], [0, BOSS]):
        return "each hold a monster" if many else "holds a monster"
    if 0 < len(missing) < len(threats) and missing[0]:
        if many:
            return f"cannot be {listed([f'{threat}s' for threat in missing], 'or')}"
        return f"is not {listed([f'a {threat}' for threat in missing], 'or')}"
    kinds = listed([f"a {threat}" if threat else "clear" for threat in threats], "or")
    return f"{('are each' if any(threats) else 'are') if many else 'is'} {kinds}"


def _awkwardness(each: Sum) -> tuple[int, bool, int, int]:
    """The easiest sum to read is short, does not only take rooms away, and comes to as much as it can."""
    weights = each.weights.values()
    return len(weights), max(weights) < 0, -sum(each.totals), -sum(weights)


class Explainer:
    """`start` is the board as the map shows it, and `clues` gives the record behind each sum."""

    def __init__(self, solver: Solver, start: int, clues: Mapping[Sum, Clue]) -> None:
        self.solver, self.facts, self.shape, self.start, self.clues = solver, solver.facts, solver.shape, start, clues

    def parts(self, move: Move) -> Iterator[tuple[int, int, list[int]]]:
        """Each group of cells that a step treats alike, after the boards from which and to which it takes them."""
        step, before, after = move.step, move.before, move.before ^ move.struck
        apart = step.rule in ("partner", "shunned") or (step.rule == "habit" and step.value in self.facts.targets)
        groups: dict[object, list[int]] = {}
        for cell in cells_in(self.shape.touched(move.struck)):
            weights = tuple(each.weights.get(cell) for each in step.sums if step.rule != "needed")
            key = cell if apart else (values_at(before, cell), values_at(after, cell), weights)
            groups.setdefault(key, []).append(cell)
        for cells in groups.values():
            yield before, after, cells
            if step.rule == "sums" and len(step.sums) == 1:  # a person goes on from what the clue has just given
                before ^= move.struck & mask_of(cells) * EVERY

    def sentence(self, step: Step, before: int, after: int, cells: Sequence[int]) -> str:
        """Why this step leaves these cells, which it treats alike, as they are on the board `after`."""
        threats = [self.facts.threats[value] for value in values_at(after, cells[0])]
        gone, many = values_at(before & ~after, cells[0]), len(cells) > 1
        verdict = in_words(threats, many=many, most=max(self.facts.threats))
        if step.rule in ("habit", "shunned", "all found", "needed") and len(gone) == 1 and gone[0]:
            kept = f", and {verdict}" if len(threats) == 1 else ""
            verdict = (f"cannot be {gone[0]}s" if many else f"is not a {gone[0]}") + kept
        return sentence(f"{self._reason(step, before, cells, gone)}, so {self._rooms(cells)} {verdict}")

    def _verdict(self, board: int, cell: int) -> str:
        return in_words([self.facts.threats[value] for value in values_at(board, cell)], most=max(self.facts.threats))

    def _rooms(self, cells: Iterable[int]) -> str:
        return listed([room_name(self.shape.at[cell]) for cell in cells])

    def _name(self, value: int) -> str:
        return self.facts.kinds[value].name.removeprefix("The ") or f"monster of threat {value}"

    def _reason(self, step: Step, board: int, cells: Sequence[int], gone: Sequence[int]) -> str:
        if step.rule == "sums":
            if len(step.sums) == 1:
                return self._one_sum(step.sums[0], board, cells, gone)
            return self._combined(step.sums, board, cells, gone) or self._by_trial(step.sums, board, cells, gone)
        if step.rule == "counted":
            counts = [(self.solver.unplaced(board, value), value) for value in self.facts.totals]
            left = listed([f"{count} of threat {value}" for count, value in counts if count])
            return (
                f"The census has just {left} still to place. With that, {self._by_trial(step.sums, board, cells, gone)}"
            )
        name = self._name(step.value)
        if step.rule == "all found":
            return f"Every {name} has been placed" if self.facts.totals[step.value] else f"This floor has no {name}"
        if step.rule == "no room":
            count = self.solver.unplaced(board, step.value)
            return f"The census has {count} {name} still to place, and just {plural(count, 'room')} where one can be"
        if step.rule == "needed":
            return f"{self._left(step.sums[0], board)}, which cannot be made without the last {name}"
        return f"The {name} is {self.facts.habits[step.value].text}{self._habit(step, board, cells)}"

    def _open(self, each: Sum, board: int) -> int:
        return each.mask & self.shape.open(board)

    def _amount(self, each: Sum, board: int) -> str:
        """What is left of a clue for its open cells, without any total that such rooms could never make."""
        rooms = self._open(each, board)
        low, high = bounds([each.weights[cell] for cell in cells_in(rooms)], each.adds)
        return spoken([total for total in each.left(board, rooms) if low <= total <= high], high)

    def _left(self, each: Sum, board: int) -> str:
        """A clue less the monsters that have been proved and that the map does not show."""
        clue, amount = self.clues[each], self._amount(each, board)
        proved = self._open(each, self.start) & ~self.shape.open(board) & ~board
        after = f" after {self._rooms(cells_in(proved))}" if proved else ""
        if clue.counts:
            return f"{clue.name} has {amount} {'head' if amount == '1' else 'heads'} left to count{after}"
        return f"{clue.name} has {amount} left{after}"

    def _terms(self, each: Sum, rooms: int) -> str:
        return in_terms([Heard(self.shape.at[cell], each.weights[cell]) for cell in cells_in(rooms)])

    def _one_sum(self, each: Sum, board: int, cells: Sequence[int], gone: Sequence[int]) -> str:
        lead, rooms = self._left(each, board), self._open(each, board)
        if max(each.weights[cell] for cell in cells_in(rooms)) < 0:
            turned = self._added([each], [-1], board)
            lead += f". With the signs turned, that is {self._amount(turned, board)}"
            return lead + self._made_by(turned, board, cells, gone)
        if not rooms & ~bit(cells[0]):
            return f"{lead}, and only {self._terms(each, rooms)} to make it"
        if self._is_too_loud(each, board, cells[0], gone):
            return lead
        return f"{lead}, for {self._terms(each, rooms)}{self._without(each, board, cells, gone)}"

    def _is_too_loud(self, each: Sum, board: int, cell: int, gone: Sequence[int]) -> bool:
        """Whether what was struck out is more than all that is left, which needs no more words."""
        rooms = self._open(each, board)
        low, _ = bounds([each.weights[other] for other in cells_in(rooms)], each.adds)
        return not low and min(each.weights[cell] * each.adds[value] for value in gone) > max(each.left(board, rooms))

    def _without(self, each: Sum, board: int, cells: Sequence[int], gone: Sequence[int]) -> str:
        """What the other rooms of a sum can make, which is why these cells cannot have the values that are gone."""
        others = self._open(each, board) & ~bit(cells[0])
        made = each.makes(board, others)
        if len(made) > _MOST_LISTED and made[-1] - made[0] >= len(made):
            return f". With {self._such(gone)} at {self._any(cells)}, the rest cannot make up the difference"
        amounts = spoken(made) if made[-1] - made[0] < len(made) else listed(list(map(str, made)), "or")
        if others.bit_count() == 1 and len(cells) == 1 and each.weights[cells_in(others)[0]] > 0:
            return f". {self._rooms(cells_in(others))} can make only {amounts}"
        return f". Without {self._any(cells)}, the rest can make only {amounts}"

    def _any(self, cells: Sequence[int]) -> str:
        return f"{'either of ' if len(cells) == 2 else 'any one of ' if cells[1:] else ''}{self._rooms(cells)}"

    def _such(self, values: Sequence[int]) -> str:
        if tuple(values) == tuple(range(1, max(self.facts.threats) + 1)):
            return "a monster"
        return listed([f"a {self.facts.threats[value]}" if value else "no monster" for value in values], "or")

    def combinations(
        self, sums: Sequence[Sum], board: int, cells: Sequence[int], gone: Sequence[int]
    ) -> list[tuple[Sum, tuple[int, ...]]]:
        """Each way of adding some clues and taking away others that rules these values out, with its signs."""
        goal = sum(bit(cell, value) for cell in cells for value in gone)
        return [
            (derived, signs)
            for signs in product((1, -1), repeat=len(sums))
            if all(each.adds == sums[0].adds for each in sums)
            and (derived := self._added(sums, signs, board)).mask & bit(cells[0])
            and not goal & ~impossible([derived], board)
        ]

    def _combined(self, sums: Sequence[Sum], board: int, cells: Sequence[int], gone: Sequence[int]) -> str:
        """Add some clues and take away others, so that the rooms which they share drop out.

        This is how a person does it. It is empty if no such sum is enough.
        """
        options = self.combinations(sums, board, cells, gone)
        if not options:
            return ""
        derived, signs = min(options, key=lambda option: _awkwardness(option[0]))
        named = [
            (sign, f"{self.clues[s].name} ({self._amount(s, board)} left)") for s, sign in zip(sums, signs, strict=True)
        ]
        added, taken = (listed([name for sign, name in named if sign == wanted]) for wanted in (1, -1))
        low, high = bounds(derived.weights.values(), derived.adds)
        totals = [total for total in derived.totals if low <= total <= high]
        shared = self._open(sums[0], board) & sums[1].mask
        if len(sums) == 2 and added and taken and not shared & derived.mask:
            lead = f"{added} and {taken} both hear {self._rooms(cells_in(shared))}. The difference"
        elif added and taken:
            lead = f"Take {taken} from {added}. What is left"
        else:
            lead = f"Add {added or taken}. Their sum" + ("" if added else ", with its sign changed,")
        verb = "is" if len(totals) == len(derived.totals) else "can only be"
        return f"{lead} {verb} {spoken(totals, high)}{self._made_by(derived, board, cells, gone)}"

    def _made_by(self, derived: Sum, board: int, cells: Sequence[int], gone: Sequence[int]) -> str:
        """The rooms of a sum that has been worked out from clues, and what follows if that is not plain."""
        terms = f", for {self._terms(derived, derived.mask)}"
        if len(derived.weights) == 1 or self._is_too_loud(derived, board, cells[0], gone):
            return terms
        return terms + self._without(derived, board, cells, gone)

    def _added(self, sums: Sequence[Sum], signs: Sequence[int], board: int) -> Sum:
        weights: dict[int, int] = {}
        totals = {0}
        for each, sign in zip(sums, signs, strict=True):
            rooms = self._open(each, board)
            for cell in cells_in(rooms):
                weights[cell] = weights.get(cell, 0) + sign * each.weights[cell]
            low, high = bounds([each.weights[cell] for cell in cells_in(rooms)], each.adds)
            totals = {
                total + sign * left for total in totals for left in each.left(board, rooms) if low <= left <= high
            }
        return Sum({cell: weight for cell, weight in weights.items() if weight}, sums[0].adds, tuple(sorted(totals)))

    def _by_trial(self, sums: Sequence[Sum], board: int, cells: Sequence[int], gone: Sequence[int]) -> str:
        """Suppose the one value that is struck out, and follow it. With more than one, say only that none fits."""
        names = listed([f"{self.clues[each].name} ({self._amount(each, board)} left)" for each in sums])
        if len(gone) == len(cells) == 1 and (chain := self._followed(sums, only(board, cells[0], gone[0]))):
            return f"suppose that there were {self._such(gone)} at {self._rooms(cells)}. {chain}"
        at_once = " at once" if sums[1:] else ""
        return f"no way of making {names}{at_once} has {self._such(gone)} at {self._any(cells)}"

    def _followed(self, sums: Sequence[Sum], board: int) -> str:
        """How one clue after another leads from a board to one that cannot be made, if they do."""
        told: list[str] = []
        for each in [*sums, *sums]:
            struck = impossible([each], board)
            if struck == board:
                return f"Then {', '.join([*told, ''])}{'and ' if told else ''}{self.clues[each].name} could not be made"
            changed = cells_in(self.shape.touched(struck))
            board ^= struck
            shared = [cell for cell in changed if any(cell in other.weights for other in sums if other is not each)]
            facts = [f"{self._rooms([c])} {self._verdict(board, c)}" for c in shared]
            told += [f"{self.clues[each].name} would say that {listed(facts)}"] if facts else []
        return ""

    def _habit(self, step: Step, board: int, cells: Sequence[int]) -> str:
        """The extra clause that a proof needs when the habit is about other monsters. It is empty for other habits."""
        habit, cell = self.facts.habits[step.value], cells[0]
        if not habit.is_social:
            return ""
        reach, own = self.shape.reach[habit.relation], self.solver.sure(board, step.value)
        may, sure = self.facts.target_cells(board, step.value)
        if step.rule == "habit" and habit.always:
            return f", and no room in reach of {self._rooms(cells)} can be {'one' if habit.in_pairs else 'that'}"
        if step.rule == "habit":
            return f", and {self._rooms(cells_in(reach[cell] & sure)[:1])} would spoil that"
        if step.rule == "shunned":
            return f", and there is one at {self._rooms(cells_in(reach[cell] & own)[:1])}"
        lonely = [other for other in cells_in(reach[cell] & own) if reach[other] & may == bit(cell)]
        return f", and the one at {self._rooms(lonely[:1])} has no other room for that"
