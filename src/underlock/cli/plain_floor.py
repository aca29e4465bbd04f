"""A floor that is reasoned out, in plain mode. It remembers what the player has been told, to say only what changes."""

from underlock.cli import stair
from underlock.core.knowledge.hints import Hint, next_hint
from underlock.core.knowledge.pencil import Reckoning, reckon
from underlock.core.model.commands import EXIT, GO, Ambush
from underlock.core.model.view import View
from underlock.core.puzzle.grid import BOSS
from underlock.narration.advice import NO_HINT
from underlock.narration.clues import census_changes, changes
from underlock.narration.floor import WAYS_ON, boss_ahead_sentence, floor_lines, marked_as, threats_up_to
from underlock.narration.hints import hint_steps
from underlock.narration.hunt import prospect, quarry
from underlock.narration.roll_call import roll_lines, uncovered
from underlock.narration.steps import reach_line
from underlock.narration.words import reworded
from underlock.play.played_game import PlayedGame
from underlock.storage.settings import tips_told


def in_roll_call(view: View) -> bool:
    return bool(view.choice and view.choice.kind == "roll call")


def can_call(view: View) -> bool:
    """Whether the roll call has begun, or would on taking the stair from here."""
    at_stair = view.room.place in WAYS_ON and (EXIT in view.commands or GO["down"] in view.commands)
    return in_roll_call(view) or (at_stair and bool(view.wards) and not view.sheet.called)


def walks_free(view: View) -> bool:
    return view.stats.options.has_pencil and view.hero.oil is None


class FloorTeller:
    def __init__(self, session: PlayedGame) -> None:
        self.session = session
        self._told: tuple[View, Reckoning] | None = None
        self._uncovered = self._calling = False
        self._hint: Hint | None = None
        self._steps_given = 0

    @property
    def is_new(self) -> bool:
        """Whether the player has yet to be told of this floor. A lesson that begins again has fewer clues."""
        view = self.session.view
        if self._told is None:
            return True
        told = self._told[0]
        return (told.hero.level, told.floor) != (view.hero.level, view.floor) or not {*told.clues} <= {*view.clues}

    def news(self) -> list[str]:
        """The whole floor the first time, and after that what has changed on it."""
        session, view = self.session, self.session.view
        told, now = None if self.is_new else self._told, reckon(view, session.marks)
        self._told = view, now
        census = "census" not in session.hidden
        if told is None:
            walls = bool(session.hidden)  # the menu has the ways from here, and `map` has the rest
            lines = floor_lines(view, session.marks, session.doubts, walls=walls, census=census)
            if view.boss_ahead:
                lines[-1] = f"{boss_ahead_sentence(view, brief=True)} Type boss for its moves."
            return [*lines, *(() if session.hidden else self._how_to_name())]
        counts = [
            {(line.threat, line.left, marked_as(v, r, line)) for line in v.census} for v, r in (told, (view, now))
        ]
        suspects = [at for at, mark in now.marks.items() if mark == BOSS == told[1].marks.get(at)]
        return [
            *changes(view, told[1], now),
            *census_changes(view, now, {threat for threat, _, _ in counts[1] - counts[0] if census}),
            *(words for at in suspects if (words := prospect(view, at)) and words != prospect(told[0], at)),
        ]

    def _how_to_name(self) -> list[str]:
        view = self.session.view
        if walks_free(view):
            return ["Type open c3 to enter a clear room, open c3 2 to catch a 2, mark c3 3 to pencil, or look c3."]
        ambush = next(
            (each for each in view.commands if isinstance(each, Ambush) and each.threat == 2), "ambush east 2"
        )
        wrong = reworded(f"{view.stats.wrong_ambush_oil} oil", view.stats.options)
        caught = f" If it is {threats_up_to(view.floor.catches)}, it is caught." if view.floor.catches else ""
        how = f"To ambush, mark a room and walk in, or name the threat, as in: {ambush}."
        naming = (
            f"A wrong ambush costs {wrong}." if "pencil" in tips_told() else f"{how}{caught} Being wrong costs {wrong}."
        )
        return [f"{naming} Type map for the walls, or about and the name of anything."]

    def reach(self) -> list[str]:
        session, view = self.session, self.session.view
        return [reach_line(view, reckon(view, session.marks), session.doubts)] if walks_free(view) else []

    def after_marking(self) -> list[str]:
        session, view = self.session, self.session.view
        if door := stair.ward_lock(view):
            return [*self.news(), stair.dials_line(session, door)]
        return [*self.news(), *(self._roll() if can_call(view) else [])]

    def _roll(self) -> list[str]:
        session = self.session
        lines = roll_lines(session.view, reckon(session.view, session.marks), session.doubts)
        return lines + ["What you have supposed counts as marked."] * bool(session.notes.supposed)

    def roll_call(self, *, again: bool = False) -> list[str]:
        """What a call would answer, and how to make it. A call that goes room by room is not told of each time."""
        view = self.session.view
        begun, self._calling = self._calling, in_roll_call(view)
        if not can_call(view) or (begun and view.sheet.answers and not again):
            return []
        if in_roll_call(view):
            return [*self._roll(), "Roll call. Type call to hand that in, or mark more rooms first, or give up."]
        does = "hand that in: if it is perfect, you heal fully" if quarry(view) else "leave the floor and hand that in"
        return [*self._roll(), f"Type call to {does}. You can still mark, or go back and listen."]

    def uncovered(self) -> list[str]:
        """Once, when the roll has been called."""
        view = self.session.view
        was, self._uncovered = self._uncovered, view.sheet.called
        return uncovered(view) if view.sheet.called and not was else []

    def hint(self) -> list[str]:
        """One more step for each time that the same hint is asked for."""
        session, view = self.session, self.session.view
        hint = next_hint(view, session.marks, session.doubts)
        if view.phase != "explore" and hint.kind not in ("proof", "mistake"):
            return [NO_HINT]
        steps = hint_steps(view, hint)
        is_same = self._hint and (self._hint.kind, self._hint.proof) == (hint.kind, hint.proof)
        self._hint, self._steps_given = hint, min(len(steps), self._steps_given + 1) if is_same else 1
        if hint.proof and hint.counts:
            session.count_hint(hint.proof.at, hint.proof.technique)
        first, *rest = steps[self._steps_given - 1].lines
        return [f"Hint{f' {self._steps_given} of {len(steps)}' if steps[1:] else ''}: {first}", *rest]
