"""A moment of a review, in words."""

from collections.abc import Callable, Sequence
from itertools import groupby

from msgspec import Struct

from underlock.core.knowledge.hints import advice_for
from underlock.core.knowledge.position import Position, Proof
from underlock.core.knowledge.review.ending import OIL_FOR_A_FIGHT, is_spent
from underlock.core.knowledge.review.fights import is_boss
from underlock.core.knowledge.review.guesses import Guess
from underlock.core.knowledge.review.record import Kind, Moment, Spent, oil_of
from underlock.core.model.commands import FLEE, Command, Force, Hint, Try
from underlock.core.model.view import View
from underlock.core.puzzle.grid import BOSS, room_name
from underlock.core.space import Pos
from underlock.narration.choices import fight_choices
from underlock.narration.doors import door_title
from underlock.narration.story import the
from underlock.narration.techniques import called_in_full, step_line
from underlock.narration.words import reworded
from underlock.text import listed, plural, sentence

_MOST_LISTED = 8  # more guesses than this are only counted
_WASTES = {
    "wrong name": "Here a wrong name spilt {} oil.",
    "detour": "From here you took a long way round, which burnt {} oil more than the shortest.",
    "idle question": "Here you spent {} oil to listen to rooms that could all be proved already.",
    "vault": "From here the vault's lock burnt {} oil, and a vault can be left shut.",
    "lingering": "Here the wards could be proved and the way on was found. You could have left with {} oil to spare.",
}


class Telling(Struct, frozen=True):
    title: str
    lead: tuple[str, ...]  # all that is said before the steps of any proof
    proof: Proof | None = None

    @property
    def lines(self) -> tuple[str, ...]:
        return (*self.lead, *map(step_line, self.proof.steps if self.proof else ()))


Words = tuple[str, list[str]]  # a title, and sentences of which some may be empty


def tell(moment: Moment, view: View) -> Telling:
    """`view` is the one in which the moment began."""
    (title, lines), options = _TELLERS[moment.kind](moment, view), view.stats.options
    saved = moment.spent.hp - moment.instead.hp
    if moment.drained:
        is_misread = moment.kind in ("room", "boss") and moment.named != moment.held
        left = f"You were down to {moment.last_hp} HP when you met {the(moment.killer)}, which killed you."
        lines.insert(1, f"The fight cost {moment.spent.hp} HP. " * is_misread + left)
    elif moment.turns_it and moment.kind in ("fight", "lock", "dials", "guess", "turnkey"):
        lines.insert(1, f"With those {saved} HP, you could have beaten {the(moment.killer)}, which killed you.")
    elif moment.killer and moment.kind != "end" and is_spent(moment.last_hp, view):
        lines.insert(1, f"You had only {moment.last_hp} HP when you met {the(moment.killer)}.")
    lead = [reworded(line, options) for line in lines if line]
    if moment.kind == "lock" and view.door:  # a lock's advice keeps the names of its parts
        lead += advice_for(view, view.door)
    return Telling(reworded(title, options), tuple(lead), moment.proof if moment.proof and moment.proof.steps else None)


def threat_words(*threats: int) -> str:
    return listed(["the boss" if each == BOSS else f"a {each}" if each else "clear" for each in threats], "or")


def _rooms(places: tuple[Pos, ...]) -> str:
    return listed([room_name(at) for at in places])


def _spent(spent: Spent) -> str:
    parts = [f"{spent.hp} HP" if spent.hp > 0 else "", f"{spent.oil} oil" if spent.oil > 0 else ""]
    return listed([*filter(None, parts), *([plural(spent.potions, "potion")] * (spent.potions > 0))]) or "nothing"


def _that_cost(spent: Spent, *more: str) -> str:
    losses = [*([_spent(spent)] if _spent(spent) != "nothing" else []), *filter(None, more)]
    return f"That cost {listed(losses)}." if losses else ""


def _provable(proof: Proof, subject: str = "") -> str:
    name, what = subject or room_name(proof.at), threat_words(*proof.threats)
    if not proof.technique:
        return f"The map showed that {name.replace('It', 'it')} was {what}."
    return f"{name} could be proved {what}, by {called_in_full(proof)}."


def _instead(moment: Moment) -> str:
    """For a room that was named too soon."""
    return f"{_provable(moment.proof)} You could have opened that first." if moment.proof else ""


def _deduction(moment: Moment, view: View) -> Words:
    assert moment.at and moment.proof and moment.proof.technique
    by_threat = groupby(sorted(moment.given, key=lambda pair: -pair[1]), lambda pair: pair[1])
    given = [f"{_rooms(tuple(at for at, _ in rooms))} ({threat or 'clear'})" for threat, rooms in by_threat]
    return f"Well reasoned: {room_name(moment.at)} is {threat_words(moment.held)}", [
        f"It took {called_in_full(moment.proof)}.",
        f"Already worked out: {'; '.join(given)}." if given else "",
    ]


def _room(moment: Moment, view: View) -> Words:
    assert moment.at and moment.proof
    name, held = room_name(moment.at), moment.held
    did = f"You named it {threat_words(moment.named)}" if moment.named else "You walked in without naming it"
    did += f", and lost {moment.spent.oil} oil." if moment.spent.oil else "."
    if not held or moment.threats[1:]:
        then = ""
    elif not moment.better:
        then = "No line that the review finds would have won, even with an ambush. The proof was a reason to stay out."
    elif held <= view.floor.catches:
        then = "Rightly named, it would have been caught with no fight."
    else:
        then = "Rightly named, it would have lost its first move"
        then += ", and another for each guard that you had dealt with." if held == BOSS else "."
        then += f" There was then a line that wins, for {_spent(moment.instead)}." if moment.turns_it else ""
    if held == BOSS and moment.kind == "boss":
        title = f"You met {_boss(view)} unnamed"
    else:
        title = (
            f"{name} could not be {threat_words(moment.named)}"
            if moment.named
            else f"You walked into a {held} at {name}"
        )
    return title, [did, _provable(moment.proof), then]


def _boss(view: View) -> str:
    return the(next(line.name for line in view.census if line.is_boss))


def _guards(moment: Moment, view: View) -> Words:
    if moment.named != BOSS:
        return _room(moment, view)
    deeds = [f"caught the {'guards' if moment.rooms[1:] else 'guard'} at {_rooms(moment.rooms)}"] * bool(moment.rooms)
    deeds += ["opened the wards' lock"] * moment.lock_too
    was = "As it was, the review finds none." if moment.turns_it else ""
    return f"You met {_boss(view)} with guards still standing", [
        f"You could first have {listed(deeds)}: all of that could be proved, and needs no fight.",
        f"Each guard takes away one of its moves. There was then a line that wins for {_spent(moment.instead)}.",
        was or ("" if moment.spent.hp >= view.hero.hp else f"Your fight cost {_spent(moment.spent)}."),
    ]


def _slip(moment: Moment, view: View) -> Words:
    assert moment.at
    name, calling = room_name(moment.at), moment.ended or view.stats.options.has_fights
    title = f"{'Wrong in the roll call' if calling else 'Slip'}: {name} is {threat_words(moment.held)}"
    did = f"You named it {threat_words(moment.named)}."
    also = f"The call was wrong at {_rooms(moment.rooms)} too." if moment.rooms else ""
    if moment.proof and moment.proof.at == moment.at:
        lost = "That cost the prize of a perfect call." if view.stats.options.has_fights and not also else ""
        return title, [f"{did} {_provable(moment.proof, 'It')}", also, lost]
    if Position(view).is_certain(moment.at, moment.held):
        return title, [f"{did} Only trying every case could have proved it yet.", _instead(moment)]
    return title, [f"{did} There was no proof yet of what it held.", _instead(moment)]


def _guess(moment: Moment, view: View) -> Words:
    assert moment.at
    name, held = room_name(moment.at), threat_words(moment.held)
    title = f"A wrong guess: {name} was {held}" if moment.named else f"You walked blind into {held} at {name}"
    if moment.named == moment.held:
        title = f"A lucky guess: {name} was {held}"
        did = "You were right, but there was no proof yet."
        did += " Your sentence counts that as a miss." if view.stats.options.guesses_miss else ""
    else:
        did = f"You {f'named it {threat_words(moment.named)}' if moment.named else 'went in without naming it,'}"
        did += f" while the clues still allowed it to be {threat_words(*moment.threats)}."
    fell = f"You had {view.hero.hp} HP, and the fight killed you."
    cost = _that_cost(moment.spent) if not moment.fatal else "The fight killed you." if moment.ended else fell
    return title, [f"{did} {cost}".strip(), _instead(moment)]


def guess_lines(guesses: Sequence[Guess]) -> list[str]:
    """All of a run's, since only the dearest have a moment."""
    sorts = {
        "Blind steps, with no proof and no name": [each for each in guesses if not each.named],
        "Lucky guesses, right with no proof": [each for each in guesses if 0 < each.named == each.held],
        "Wrong guesses": [each for each in guesses if 0 < each.named != each.held],
    }
    return [f"{lead}: {_where(some)}." for lead, some in sorts.items() if some]


def _where(guesses: Sequence[Guess]) -> str:
    floors = [(depth, tuple([each.at for each in same])) for depth, same in groupby(guesses, lambda each: each.depth)]
    if len(guesses) > _MOST_LISTED:
        return listed([f"{len(rooms)} on floor {depth}" for depth, rooms in floors])
    return "; ".join(f"{_rooms(rooms)} on floor {depth}" for depth, rooms in floors)


def _dials(moment: Moment, view: View) -> Words:
    assert view.door
    tries = [view.door.options[each.number - 1] for each in moment.played if isinstance(each, Try)]
    did = [f"set them to {tries[0]}"] if tries else []
    did += [f"made {plural(len(tries) - 1, 'more try', 'more tries')}"] if tries[1:] else []
    did += ["forced the lock"] * (Force() in moment.played)
    lead = f"You {listed(did)}. {_that_cost(moment.spent, 'the relic that a harder floor pays' * moment.fatal)}".strip()
    title = "You missed the dials" if tries else "You forced the wards' lock"
    title = title if view.stats.options.has_fights else "Slip: the dials were wrong"
    if moment.at and moment.proof:
        return title, [lead, "" if tries else "Every ward could be proved.", _provable(moment.proof)]
    position = Position(view)
    unknown = [at for at in moment.rooms if not any(position.is_certain(at, threat) for threat in range(BOSS))]
    why = (
        f"There was no proof yet of {_rooms(tuple(unknown))}."
        if unknown
        else "Only trying every case could prove them."
    )
    return title, [lead, why, _instead(moment)]


def _call(moment: Moment, view: View) -> Words:
    position, proof = Position(view), moment.proof
    if position.shape.open(position.solved):
        return "You gave up the roll call", ["Not every room could be proved yet.", _instead(moment)]
    prize = " A perfect call would have healed you, and won a rare relic." if view.stats.options.has_fights else ""
    start = f"To begin with, {_provable(proof)}" if proof else ""
    return "You gave up the roll call", [f"Every room could be proved from what you had heard.{prize}", start]


def _line(view: View, commands: tuple[Command, ...]) -> str:
    assert view.foe
    names = {choice.command: choice.label for choice in fight_choices(view, view.foe)}
    runs = [(names.get(command, str(command)), len(list(same))) for command, same in groupby(commands)]
    return ", ".join(
        name if count == 1 else f"{name} twice" if count == 2 else f"{name} {count} times" for name, count in runs
    )


def _fight(moment: Moment, view: View) -> Words:
    assert view.foe
    foe, outcome = the(view.foe.name), "killed you" if moment.fatal else f"cost {_spent(moment.spent)}"
    played = f"Your line {outcome}: {_line(view, moment.played)}."
    if moment.ended and not (moment.fatal or moment.turns_it):
        wins = f"This line wins, and costs {_spent(moment.instead)}: {_line(view, moment.better)}."
        return f"You could have beaten {foe}", ["You ran from it here, and it killed you when you came back.", wins]
    if moment.better == (FLEE,):
        left = view.hero.hp - moment.instead.hp
        advice = (
            f"The review finds no line that wins, but it did not have to be beaten. Running at once leaves {left} HP."
        )
        return f"You could have run from {foe}", [played, advice]
    title = f"You could have beaten {foe}" if moment.fatal else f"A cheaper line against {foe}"
    return title, [
        f"{played} This one {'wins, and ' * moment.fatal}costs {_spent(moment.instead)}: {_line(view, moment.better)}."
    ]


def _lock(moment: Moment, view: View) -> Words:
    assert view.door
    tries = sum(isinstance(command, Try) for command in moment.played)
    in_vain = " without opening it" * (moment.fatal and tries == view.door.par)
    did = [f"made {plural(tries, 'try', 'tries')}{in_vain}"] if tries else []
    did += [text for command, text in ((Hint(), "took a hint"), (Force(), "forced it")) if command in moment.played]
    cost = _that_cost(moment.spent, "the vault's prize" * moment.fatal)
    return f"The {door_title(view.door)} missed par", [f"You {listed(did)}, and par is {view.door.par}. {cost}".strip()]


def _turnkey(moment: Moment, view: View) -> Words:
    step = f"A step {moment.better[0]} would have kept you out of his reach for that turn."
    return "The Turnkey could be dodged", [f"He caught you for {moment.spent.hp} HP.", step]


def _oil(moment: Moment, view: View) -> Words:
    burning, harm = moment.burning, moment.spent.hp
    assert burning
    lead = "You came to your last fight short of oil."
    if burning.dry is not None:
        then = "the Turnkey came, and killed you" if moment.fatal else f"the dark took {harm} HP" if harm else ""
        lead = f"The lamp went out on turn {burning.dry}{then and ', and '}{then}."
    back = f" and those {harm} HP" if harm else ""
    uses = listed([f"{oil} on {use}" for use, oil in burning.uses])
    return "You ran out of oil" if burning.dry is not None else "You ran short of oil", [
        lead,
        f"With {OIL_FOR_A_FIGHT} oil{back}, you could have beaten {the(moment.killer)}, which killed you."
        if moment.turns_it
        else "",
        f"You had burnt {sum(oil for _, oil in burning.uses)} oil on this floor: {uses}." if uses else "",
        _WASTES[burning.waste].format(burning.wasted) if burning.waste else "",
        _provable(moment.proof) if moment.proof else "",
    ]


def _end(moment: Moment, view: View) -> Words:
    losses = [f"{hp} to {cause if cause[0].islower() else the(cause)}" for cause, hp in moment.losses]
    lost = f"On this floor you had already lost HP: {listed(losses)}." if losses else ""
    if moment.came_with < view.hero.max_hp and view.hero.level > 1:
        lost = f"You had come down to this floor with {moment.came_with} HP. {lost}".strip()
    if not view.foe:
        return "You were worn down", [f"You had {view.hero.hp} HP left.", lost]
    had = f"You met it with {view.hero.hp} of {view.hero.max_hp} HP and {oil_of(view)} oil"
    barred = ", and it had to be beaten" if is_boss(view) else ""
    dry = moment.burning.dry if moment.burning and not oil_of(view) else None
    standing = dict.fromkeys(move.name for move in view.foe.moves if move.guard)
    return sentence(f"{the(view.foe.name)} was too strong by then").rstrip("."), [
        f"{had}{barred}. The review finds no line that wins from there.",
        f"The lamp had been out since turn {dry}, but there is none with {OIL_FOR_A_FIGHT} oil either." if dry else "",
        f"It still had these moves from its guards: {listed(list(standing))}." if standing else "",
        lost,
    ]


_TELLERS: dict[Kind, Callable[[Moment, View], Words]] = {
    "room": _room, "fight": _fight, "lock": _lock, "turnkey": _turnkey, "deduction": _deduction, "slip": _slip,
    "guess": _guess, "dials": _dials, "call": _call, "boss": _guards, "oil": _oil, "end": _end,
}  # fmt: skip
