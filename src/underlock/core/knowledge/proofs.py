"""A step of the solver as a sentence."""

from collections.abc import Iterable, Mapping, Sequence

from underlock.core.knowledge.grid import cells_in, room_name
from underlock.core.knowledge.solver import Board, Step
from underlock.core.knowledge.sums import ANY, THREATS_IN, left_by, sums_of
from underlock.text import listed, plural

_VERDICTS = {0b0001: "is clear", 0b0111: "is not a 3", 0b1110: "holds a monster"}


def _verdict(domain: int) -> str:
    threats = [f"a {threat}" if threat else "clear" for threat in THREATS_IN[domain]]
    if len(threats) == 3 and domain not in _VERDICTS:
        return f"is not a {THREATS_IN[ANY ^ domain][0]}"
    return _VERDICTS.get(domain) or f"is {listed(threats, 'or')}"


def _amounts(sums: int) -> str:
    each = cells_in(sums)
    if len(each) > 2 and each[-1] - each[0] == len(each) - 1:
        return f"{each[0]} to {each[-1]}"
    return listed([str(amount) for amount in each], "or")


class Prover:
    """`start` is the board as the view gives it, and `names` are those of the kinds, by threat."""

    def __init__(self, start: Board, names: Mapping[int, str]) -> None:
        self.start, self.names, self.facts = start, names, start.facts
        self._boards: dict[int, Board] = {}

    def sentence(self, step: Step, before: list[int], cells: Sequence[int], domain: int) -> str:
        """Why this step leaves these cells, which it treats alike, with this domain."""
        board, cell = self._board(before), cells[0]
        verdict = _verdict(domain)
        struck = THREATS_IN[before[cell] & ~domain]
        if step.rule in ("habit", "shunned", "all found", "needed") and len(struck) == 1:
            rest = f", and {verdict}" if len(THREATS_IN[domain]) == 1 else ""
            verdict = f"is not a {struck[0]}{rest}"
        if len(cells) > 1:
            verdict = verdict.replace("is ", "are each " if "is a" in verdict[:4] else "are ").replace(
                "holds", "each hold"
            )
        return f"{self._reason(step, board, cells, domain)}, so {self._rooms(cells)} {verdict}."

    def evidence(self, step: Step) -> list[int]:
        """The rooms whose noise the step uses."""
        return {"one sum": [step.a], "needed": [step.a], "two sums": [step.a, step.b]}.get(step.rule, [])

    def _board(self, domains: list[int]) -> Board:
        if id(domains) not in self._boards:
            board = self._boards[id(domains)] = self.start.copy()
            for cell, (domain, given) in enumerate(zip(domains, self.start.domains, strict=True)):
                if domain != given:
                    board.limit(cell, domain)
        return self._boards[id(domains)]

    def _rooms(self, cells: Iterable[int]) -> str:
        return listed([room_name(self.facts.shape.at[cell]) for cell in cells])

    def _left(self, board: Board, cell: int) -> str:
        """A room's noise, less the monsters that have been proved but not met."""
        proved = self.start.left(cell)[0] & ~board.open & ~board.may[0]
        after = f" after {self._rooms(cells_in(proved))}" if proved else ""
        return f"{self._rooms([cell])} has {board.left(cell)[1] or 'no'} noise left{after}"

    def _reason(self, step: Step, board: Board, cells: Sequence[int], domain: int) -> str:
        if step.rule == "one sum":
            return self._one_sum(board, step.a, cells, domain)
        if step.rule == "two sums":
            return self._two_sums(board, step.a, step.b, cells[0])
        threat = step.b if step.rule == "needed" else step.a
        name = self.names.get(threat, f"threat {threat}")
        if step.rule == "all found":
            return f"Every {name} has been placed" if self.facts.totals[threat] else f"This floor has no {name}"
        if step.rule == "no room":
            count = board.unplaced(threat)
            return f"The census has {count} {name} still to place, and just {plural(count, 'room')} where one can be"
        if step.rule == "needed":
            return f"{self._left(board, step.a)}, which cannot be made without the last {name}"
        return f"The {name} is {self.facts.habits[threat].text}{self._habit(step, board, cells)}"

    def _one_sum(self, board: Board, room: int, cells: Sequence[int], domain: int) -> str:
        mask, left = board.left(room)
        lead = self._left(board, room)
        if not left or min(THREATS_IN[board.domains[cells[0]] & ~domain]) > left:
            return lead
        others = mask & ~(1 << cells[0])
        if not others:
            return f"{lead}, and only one room to make it"
        made = _amounts(sums_of(board.domains_of(others)))
        lead += f", for {self._rooms(cells_in(mask))}"
        if len(cells) > 1:
            return f"{lead}. Without any one of {self._rooms(cells)}, the rest can make only {made}"
        rest = self._rooms(cells_in(others)) if others.bit_count() == 1 else f"Without {self._rooms(cells)} they"
        return f"{lead}. {rest} can make only {made}"

    def _two_sums(self, board: Board, a: int, b: int, cell: int) -> str:
        shared, own, made = board.overlap(a, b)
        first, second, left = self._rooms([a]), self._rooms([b]), board.left(a)[1]
        lead = f"{second} ({board.left(b)[1]} left) and {first} ({left} left) both hear {self._rooms(cells_in(shared))}"
        lead += f", where there must be {_amounts(made)}"
        if not own >> cell & 1:
            return lead
        return f"{lead}. That leaves {_amounts(left_by(left, made))} for {self._rooms(cells_in(own))}"

    def _habit(self, step: Step, board: Board, cells: Sequence[int]) -> str:
        """The extra clause that a proof needs when the habit is about other monsters. It is empty for other habits."""
        habit, cell = self.facts.habits[step.a], cells[0]
        if self.facts.region(habit.target) is not None:
            return ""
        near, own = self.facts.shape.reach[habit.relation][cell], board.sure(step.a) & ~self.facts.boss
        may, sure = board.targets(step.a)
        if step.rule == "habit" and habit.always:
            return f", and no neighbour of {self._rooms(cells)} can be {'one' if habit.in_pairs else 'that'}"
        if step.rule == "habit":
            return f", and {self._rooms(cells_in(near & sure)[:1])} would spoil that"
        if step.rule == "shunned":
            return f", and there is one at {self._rooms(cells_in(near & own)[:1])}"
        reach = self.facts.shape.reach[habit.relation]
        lonely = [other for other in cells_in(near & own) if reach[other] & may == 1 << cell]
        return f", and the one at {self._rooms(lonely[:1])} has no other room for that"
