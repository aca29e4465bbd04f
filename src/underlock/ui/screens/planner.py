"""Lining up the next moves of a fight, to see where they lead before any is played."""

from collections.abc import Callable, Sequence
from functools import partial

from underlock.core.knowledge.fight_plan import plan_fight
from underlock.core.model.commands import DRINK, Command
from underlock.narration.choices import Choice, fight_choices
from underlock.narration.plans import obstacle
from underlock.play.planning import Planning
from underlock.ui.app import Screen
from underlock.ui.board.overlay import Overlay
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row
from underlock.ui.keys import VERTICAL, action_of
from underlock.ui.layout import draw_footer
from underlock.ui.mouse import MouseKind, Target
from underlock.ui.panels.fight import draw_fight, preview_of
from underlock.ui.panels.timeline import draw_timeline, timeline_width
from underlock.ui.places import lay_out
from underlock.ui.screens.about import explanation
from underlock.ui.screens.actions import Actions
from underlock.ui.screens.lesson_words import on_screen_words
from underlock.ui.screens.menus import confirm

_NARROWEST_FIGHT = 34


class Planner(Screen):
    """The timeline lies over the board, and the fight's panel shows how things would stand at the end of it."""

    def __init__(
        self,
        actions: Actions,
        planning: Planning,
        backdrop: Callable[[Canvas, Overlay, Row], Rect],
        play: Callable[[Command], None],
    ) -> None:
        super().__init__(actions.app)
        self._actions, self._planning, self._backdrop, self._play = actions, planning, backdrop, play
        self._choices: list[Choice] = []
        self._selected, self._asked = 0, Target()
        self._line_up(())

    def _line_up(self, commands: Sequence[Command]) -> None:
        self._planning.line_up(commands)
        plan = self._planning.plan
        assert plan.view.foe
        self._choices = fight_choices(plan.view, plan.view.foe) if plan.end == "open" else []
        self._selected = self._selected if self._selected < len(self._choices) else 0

    def draw(self, canvas: Canvas) -> None:
        planning, keys = self._planning, self.app.bindings
        view, plan, best = planning.view, planning.plan, planning.best
        assert view.foe and plan.view.foe
        chosen = self._choices[self._selected] if self._choices else None
        told = explanation(plan.view, Overlay(), self._asked)[0] if self._asked.kind == "ask" else ()
        # The timeline covers a lesson's words, so they go above the log.
        if not told and (lesson := self._actions.session.coaching(on_screen_words(keys), "while planning")):
            told = [(lesson, "tip bold")]
        scene = self._backdrop(canvas, Overlay(answer=tuple(told)), preview_of(plan.view, chosen) if chosen else ())
        board = lay_out(canvas.width, canvas.height, view).map
        if scene.h == board.h:  # nothing lies under the fight's panel, so it can give up some of its width
            taken = max(0, min(timeline_width(view, view.foe) - board.w, scene.w - _NARROWEST_FIGHT))
            board, scene = board._replace(w=board.w + taken), scene._replace(x=scene.x + taken, w=scene.w - taken)
        onward = plan_fight(view, (*plan.commands, chosen.command)) if chosen else plan
        draw_timeline(canvas, board, view, plan, onward, best, keys)
        draw_fight(canvas, scene, plan.view, plan.view.foe, self._choices, self._selected, keys, len(plan.rounds))
        hints = [
            *([("Enter", "play")] if plan.rounds and plan.end != "dead" else []),
            *([("Bksp", "take back")] if plan.rounds else []),
            ("Esc", "drop"),
            *([("→", "add")] if chosen else []),
            *([(keys.key("loot"), "your best")] if best and best.commands != plan.commands else []),
            *([("↑↓", "choose")] if chosen else []),
        ]
        draw_footer(canvas, hints, keys.always())

    def is_spelling(self, keys: Sequence[str]) -> bool:
        return all(key.isdigit() or self.app.bindings.action(key) in ("sword", "drink", "escape") for key in keys)

    def act(self, action: str, key: str) -> bool:
        commands, best, view = self._planning.plan.commands, self._planning.best, self._planning.view
        assert view.foe
        self._asked, moves = Target(), (*(choice.command for choice in fight_choices(view, view.foe)), DRINK)
        if key == "backspace" or action == "west":
            self._line_up(commands[:-1])
        elif action == "escape":
            self.app.screens.pop()
        elif action == "enter":
            self._commit()
        elif named := next((command for command in moves if action_of(command) == action), None):
            self._add(named)
        elif action == "east" and self._choices:
            self._add(self._choices[self._selected].command)
        elif action in VERTICAL and self._choices:
            self._selected = (self._selected + VERTICAL[action]) % len(self._choices)
        elif action == "loot":
            self._line_up(best.commands if best else commands)
        else:
            return action == "about" and self._actions.open(action)
        return True

    def point(self, kind: MouseKind, target: Target) -> None:
        self._asked, commands = target, self._planning.plan.commands
        if kind == "right":
            self._line_up(commands[:-1])
        elif target.kind == "round" and kind == "click":
            self._line_up(commands[: int(target.value) - 1])
        elif target.kind == "pick" and kind in ("hover", "click"):
            self._selected = int(target.value)
            if kind == "click":
                self._add(self._choices[self._selected].command)

    def _add(self, command: Command) -> None:
        plan = self._planning.plan
        if command in plan.view.commands:
            self._line_up((*plan.commands, command))
        else:
            self.app.remark = obstacle(plan, command)

    def _commit(self) -> None:
        plan = self._planning.plan
        if not plan.rounds:
            self.app.remark = "Nothing is lined up yet. Press a move's key, or → for the one that is selected."
        elif plan.end == "dead":
            question = f"That plan is certain to kill you, in round {len(plan.rounds)}."
            confirm(self.app, question, "Yes, and die", partial(self._play_all, plan.commands), self._actions.backdrop)
        else:
            self._play_all(plan.commands)

    def _play_all(self, commands: Sequence[Command]) -> None:
        self.app.screens.pop()
        for command in commands:
            self._play(command)
