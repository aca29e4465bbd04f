"""Plain mode's `plan` and `play`: see where some moves of a fight would lead, and then make them."""

from collections.abc import Callable, Container

from underlock.cli import prose
from underlock.cli.console import Console
from underlock.core.knowledge.fight_plan import can_plan
from underlock.core.model.commands import Command
from underlock.core.model.view import View
from underlock.narration.builds import coming_moves
from underlock.narration.choices import fight_choices
from underlock.narration.plans import NO_PLAN, command_name, cost, obstacle, timeline
from underlock.play.planning import Planning
from underlock.text import excerpt, listed
from underlock.ui.keys import action_of

_LONGEST_NAME = 4  # words
_HOW = "Name each move by its name, number or letter in the menu, as in: plan 1 3 2 2. Then type play."


def answer_plan(console: Console, planning: Planning, text: str, confirm: Callable[[str], bool]) -> tuple[Command, ...]:
    """Answer a line that begins with `plan` or `play`. Returns the commands that are to be played."""
    view, (verb, *words) = planning.view, text.replace(",", " ").split()
    if not can_plan(view):
        console.say(NO_PLAN)
        return ()
    moves = _moves(console, view)
    words = _joined([word for word in words if word not in ("then", "and") or word in moves], moves)
    # With fewer than ten rows in the menu, 1322 can only be four moves.
    if len(words) == 1 and words[0] not in moves and "10" not in moves and set(words[0]) <= set(moves):
        words = list(words[0])
    if unknown := next((word for word in words if word not in moves), None):
        console.say(f"{excerpt(unknown)} is not a move here. {_HOW}")
        return ()
    commands = [moves[word] for word in words] or list(planning.plan.commands)
    planning.line_up(commands)
    plan, best = planning.plan, planning.best
    trouble = [obstacle(plan, command) for command in commands[len(plan.rounds) :][:1]]
    if verb == "play" and plan.rounds and not trouble:
        return () if plan.end == "dead" and not confirm("That is certain to kill you. Are you sure?") else plan.commands
    if not plan.rounds:
        console.say(*trouble or [f"There is no plan yet. {_HOW}"])
        return ()
    console.say(*timeline(view, plan), *trouble)
    if plan.end == "open" and (foe := plan.view.foe):
        ready = [choice.label for choice in fight_choices(plan.view, foe) if choice.legal]
        console.say(f"Its next moves would be {', '.join(coming_moves(foe))}. You could choose from {listed(ready)}.")
    if best and best.commands != plan.commands:
        names = ", ".join(command_name(view, command) for command in best.commands)
        console.say(f"Your best so far: {names}, for {cost(view, best)}.")
    then = "Plan another order." if plan.end == "dead" else "Type play to make these moves."
    console.say(f"Nothing has been played. {then}")
    return ()


def _joined(words: list[str], moves: Container[str]) -> list[str]:
    """The words of a name such as magic missile are one move."""
    names, at = [], 0
    while at < len(words):
        size = next((size for size in range(_LONGEST_NAME, 1, -1) if " ".join(words[at : at + size]) in moves), 1)
        names.append(" ".join(words[at : at + size]))
        at += size
    return names


def _moves(console: Console, view: View) -> dict[str, Command]:
    """Each row of the menu, by its number, its key, its name, any word that only its name has, and its command."""
    moves: dict[str, Command] = {}
    choices = prose.numbered_choices(view)
    for choice in choices:
        for word in choice.label.lower().split():
            if word.isalpha() and sum(word in each.label.lower().split() for each in choices) == 1:
                moves[word] = choice.command
    for choice in choices:
        action = action_of(choice.command)
        names = (console.keys.key(action).lower(), action, str(choice.command), choice.label.lower())
        moves |= dict.fromkeys(filter(None, names), choice.command)
    return moves | {str(number): choice.command for number, choice in enumerate(choices, 1)}
