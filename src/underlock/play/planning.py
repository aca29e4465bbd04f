"""The plan that a player is drawing up in a fight, and the best that they have finished. It never finds one itself."""

from collections.abc import Sequence

from underlock.core.knowledge.fight_plan import FightPlan, plan_fight
from underlock.core.model.commands import Command
from underlock.core.model.view import View
from underlock.narration.plans import expense


class Planning:
    def __init__(self, view: View) -> None:
        self.view, self.plan = view, plan_fight(view, ())
        self.best: FightPlan | None = None

    def line_up(self, commands: Sequence[Command]) -> None:
        """The plan becomes as many of these commands as can be played."""
        view, plan = self.view, plan_fight(self.view, commands)
        self.plan = plan
        if plan.end == "slain" and (self.best is None or expense(view, plan) < expense(view, self.best)):
            self.best = plan

    def follow(self, view: View, command: Command | None) -> None:
        """Move on to the view that a command has led to. If the best plan began with it, the rest is still good."""
        if view is not self.view:
            rest = self.best.commands[1:] if self.best and self.best.commands[0] == command else ()
            self.view, self.best = view, None
            self.line_up(rest)
            self.line_up(())
