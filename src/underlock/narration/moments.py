"""A moment of a review, in words."""

from msgspec import Struct
from msgspec.structs import replace

from underlock.core.knowledge.hints import advice_for, proof_of
from underlock.core.knowledge.moments import Moment, Spent
from underlock.core.model.commands import Ambush, Command, Force, Hint, Try
from underlock.core.model.view import View
from underlock.core.puzzle.grid import room_name
from underlock.core.space import Pos
from underlock.narration.choices import fight_choices
from underlock.narration.doors import door_title
from underlock.narration.story import the
from underlock.narration.words import reworded
from underlock.text import listed, plural

_NEEDS = {"two sums": "two sums", "habit": "a habit", "census": "the census", "three sums": "three sums"}


class Telling(Struct, frozen=True):
    title: str
    lines: tuple[str, ...]
    evidence: tuple[Pos, ...] = ()  # the rooms whose noise proves it
    threats: tuple[int, ...] = ()  # that the room could hold


def tell(moment: Moment, view: View) -> Telling:
    """`view` is the one in which the moment began."""
    telling, options = _telling(moment, view), view.stats.options
    own = 1 if moment.kind == "lock" else len(telling.lines)  # a lock's advice keeps the names of its parts
    lines = (*(reworded(line, options) for line in telling.lines[:own]), *telling.lines[own:])
    return replace(telling, title=reworded(telling.title, options), lines=lines)


def _telling(moment: Moment, view: View) -> Telling:
    if moment.kind == "fight":
        return _fight(moment, view)
    if moment.kind == "lock":
        return _lock(moment, view)
    if moment.kind == "turnkey":
        lines = (
            f"He caught you for {moment.spent.hp} HP.",
            f"A step {moment.better[0]} would have kept you out of his reach.",
        )
        return Telling("The Turnkey could be dodged", lines)
    return _room(moment, view)


def _room(moment: Moment, view: View) -> Telling:
    assert moment.at
    proof, name, (played,) = proof_of(view, moment.at), room_name(moment.at), moment.played
    named = played.threat if isinstance(played, Ambush) else 0
    was = listed([f"a {threat}" if threat else "clear" for threat in proof.threats], "or")
    if moment.kind == "deduction":
        title, lead = (
            f"Well reasoned: {name} is {was}",
            f"You named it, and proving it took {_NEEDS[moment.needs or '']}.",
        )
    elif named:
        title, lead = (
            f"{name} could not be a {named}",
            f"You named a {named} and lost {moment.spent.oil} oil, but it had to be {was}.",
        )
    else:
        title, lead = f"{name} could be proved {was}", "You walked in without naming it, so it kept its first move."
    return Telling(
        title, (lead, *(proof.why or ["The map showed it."])), tuple(clue.at for clue in proof.clues), proof.threats
    )


def _spent(spent: Spent) -> str:
    parts = [f"{spent.hp} HP" if spent.hp > 0 else "", f"{spent.oil} oil" if spent.oil > 0 else ""]
    return (
        listed([*filter(None, parts), *([plural(spent.potions, "potion")] if spent.potions > 0 else [])]) or "nothing"
    )


def _line(view: View, commands: tuple[Command, ...]) -> str:
    assert view.foe
    names = {choice.command: choice.label for choice in fight_choices(view, view.foe)}
    return ", ".join(names.get(command, str(command)) for command in commands)


def _fight(moment: Moment, view: View) -> Telling:
    assert view.foe
    foe, outcome = the(view.foe.name), "killed you" if moment.fatal else f"cost {_spent(moment.spent)}"
    title = f"You could have survived {foe}" if moment.fatal else f"A cheaper line against {foe}"
    better = f"This costs {_spent(moment.instead)}: {_line(view, moment.better)}."
    return Telling(title, (f"Your line {outcome}: {_line(view, moment.played)}.", better))


def _lock(moment: Moment, view: View) -> Telling:
    door = view.door
    assert door
    tries = sum(isinstance(command, Try) for command in moment.played)
    did = [f"made {plural(tries, 'try', 'tries')}"] if tries else []
    did += [text for command, text in ((Hint(), "took a hint"), (Force(), "forced it")) if command in moment.played]
    losses = [
        *([_spent(moment.spent)] if moment.spent != Spent() else []),
        *(["the vault's prize"] if moment.fatal else []),
    ]
    lead = f"You {listed(did)}, and par is {door.par}." + (f" That cost {listed(losses)}." if losses else "")
    return Telling(f"The {door_title(door)} missed par", (lead, *advice_for(view, door)))
