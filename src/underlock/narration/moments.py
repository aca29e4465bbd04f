"""A moment of a review, in words."""

from msgspec import Struct
from msgspec.structs import replace

from underlock.core.doors.wards import wards_of
from underlock.core.knowledge.deduce import NEEDS, deduce
from underlock.core.knowledge.hints import advice_for, proof_of
from underlock.core.knowledge.moments import Moment, Spent
from underlock.core.knowledge.position import Position, Proof
from underlock.core.model.commands import Ambush, Command, Force, Hint, Try
from underlock.core.model.view import View
from underlock.core.puzzle.grid import room_name
from underlock.core.space import Pos
from underlock.narration.choices import fight_choices
from underlock.narration.doors import door_title
from underlock.narration.story import the
from underlock.narration.words import reworded
from underlock.text import listed, plural

_NEEDS = {
    "two sums": "two sums",
    "habit": "a habit",
    "census": "a count of the monsters left",
    "three sums": "three sums",
}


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
    if moment.kind == "slip":
        return _slip(moment, view)
    if moment.kind == "guess":
        return _guess(moment, view)
    if moment.kind == "dials":
        return _dials(moment, view)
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
    was = _words(*proof.threats)
    if moment.kind == "deduction":
        title, lead = (
            f"Well reasoned: {name} is {was}",
            f"It took {_NEEDS[moment.needs or '']}.",
        )
    elif named:
        title, lead = (
            f"{name} could not be a {named}",
            f"You named a {named} and lost {moment.spent.oil} oil, but it had to be {was}.",
        )
    else:
        title, lead = f"{name} could be proved {was}", "You walked in without naming it, so it kept its first move."
    return Telling(title, (lead, *_why(proof)), _evidence(proof), proof.threats)


def _words(*threats: int) -> str:
    return listed([f"a {threat}" if threat else "clear" for threat in threats], "or")


def _why(proof: Proof) -> tuple[str, ...]:
    return proof.why or ("The map showed it.",)


def _evidence(*proofs: Proof) -> tuple[Pos, ...]:
    return tuple(clue.at for proof in proofs for clue in proof.clues)


def _slip(moment: Moment, view: View) -> Telling:
    assert moment.at
    proof, name = proof_of(view, moment.at), room_name(moment.at)
    title, lead = f"Slip: {name} is {_words(moment.held)}", f"You named it {_words(moment.named)}."
    if moment.named not in proof.threats:
        lines = (f"{lead} It could be proved {_words(*proof.threats)}.", *_why(proof))
        return Telling(title, lines, _evidence(proof), proof.threats)
    if Position(view).is_certain(moment.at, moment.held):
        return _unproved(title, f"{lead} Only trying every case could have proved it yet.", view, proof)
    return _unproved(title, f"{lead} There was no proof yet of what it held.", view, proof)


def _guess(moment: Moment, view: View) -> Telling:
    assert moment.at
    title = f"Guess: {room_name(moment.at)} is {_words(moment.held)}"
    return _unproved(title, "You were right, but there was no proof yet.", view, proof_of(view, moment.at))


def _unproved(title: str, lead: str, view: View, proof: Proof) -> Telling:
    """Tell of a room that was named too soon, with the easiest one that could have been opened instead."""
    visited = {room.at for room in view.rooms if room.visited}
    ahead = {way.to for room in view.rooms if room.visited for way in room.ways if not way.door} - visited
    safe = [
        each
        for each in deduce(view)
        if each.at in ahead and not each.threats[1:] and each.threats[0] <= view.floor.catches
    ]
    if not safe:
        return Telling(title, (lead,), (), proof.threats)
    other = proof_of(view, min(safe, key=lambda each: NEEDS.index(each.needs)).at)
    known = "could be proved" if other.why else "was known to be"
    instead = f"{room_name(other.at)} {known} {_words(*other.threats)}, and opening it would have told you more."
    return Telling(title, (lead, instead, *other.why), _evidence(other), proof.threats)


def _dials(moment: Moment, view: View) -> Telling:
    (played,), door = moment.played, view.door
    assert door and isinstance(played, Try)
    setting = door.options[played.number - 1]
    title, lead = "Slip: the dials were wrong", f"You set them to {setting}."
    proofs = [proof_of(view, at) for at in wards_of(door)]
    for proof, dial in zip(proofs, map(int, setting.split()), strict=True):
        if dial not in proof.threats:
            lines = (f"{lead} {room_name(proof.at)} could be proved {_words(*proof.threats)}.", *_why(proof))
            return Telling(title, lines, _evidence(proof), proof.threats)
    position = Position(view)
    unsettled = [proof for proof in proofs if proof.threats[1:]]
    unknown = [room_name(p.at) for p in unsettled if not any(position.is_certain(p.at, each) for each in p.threats)]
    why = f"There was no proof yet of {listed(unknown)}." if unknown else "Only trying every case could prove them yet."
    return _unproved(title, f"{lead} {why}", view, unsettled[0])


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
