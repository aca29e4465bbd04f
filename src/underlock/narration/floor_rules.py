"""The rules of a game whose floors are reasoned out. With a view, they are only those that its floor has."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from underlock.core.model.ruleset import FairRecipe, Ruleset
from underlock.core.model.things import Move
from underlock.core.model.view import View
from underlock.core.puzzle.clue import PLAIN_VOICES, Voices
from underlock.core.puzzle.grid import BOSS
from underlock.core.puzzle.hearing import Hearing, usual_hearing
from underlock.narration.builds import capital, foe_rules, instrument_text, statuses, word_meanings
from underlock.narration.cards import HARDER
from underlock.narration.floor import (
    boss_ahead_sentence,
    foe_summary,
    room_names,
    threats_up_to,
    way_out,
    what_is_added,
)
from underlock.narration.hunt import GUARDS, found_at, goal, losses_sentence, quarry, trick_here
from underlock.narration.story import the
from underlock.narration.techniques import NAMED
from underlock.text import listed


class _Floor(Struct, frozen=True):
    """What the help must know of a floor, or of all the game's floors if none is in hand."""

    hears: Hearing | None  # None if the game's floors differ
    voices: Voices
    wards: bool
    catches: int
    first_round: int
    moves: tuple[Move, ...]
    way_out: str = "stair"
    is_last: bool = False
    learns: bool = False


def _floor_of(rules: Ruleset, view: View | None) -> _Floor:
    if view:
        floor, foes = view.floor, [line.foe for line in view.census]
        patterns = [pattern for foe in foes for pattern in (foe.moves, *(phase.pattern for phase in foe.phases))]
        return _Floor(
            floor.hears,
            floor.voices,
            bool(view.wards),
            floor.catches,
            floor.first_round * view.stats.limits_first_round,
            tuple(move for pattern in patterns for move in pattern),
            way_out(view),
            view.hero.level == floor.last,
            floor.learns,
        )
    recipes = [stage for stage in rules.stages if isinstance(stage, FairRecipe)]
    usual = usual_hearing(rules.options.hearing or "around")
    first, *others = {recipe.hearing or usual for recipe in recipes} or {usual}
    return _Floor(
        None if others else first,
        tuple(dict(first.voices).get(threat, threat) for threat in PLAIN_VOICES),
        any(recipe.wards for recipe in recipes),
        min((recipe.catches for recipe in recipes), default=0),
        max((recipe.first_round for recipe in recipes), default=0),
        tuple(move for monster in rules.monsters for move in monster.pattern),
        learns=any(recipe.learns for recipe in recipes),
    )


def in_brief(rules: Ruleset, view: View | None) -> list[str]:
    floor = _floor_of(rules, view)
    return _descent(floor, view) if rules.options.has_fights else _puzzle(floor)


def _noise(floor: _Floor) -> str:
    heard = f"{floor.hears.text} {what_is_added(floor.hears, floor.voices)}" if floor.hears else ""
    return (
        f"Noise: {heard or 'Each floor says which rooms are heard, and what each monster adds.'}"
        " The census says how many there are and where each kind lives. No guess is ever needed."
    )


def _puzzle(floor: _Floor) -> list[str]:
    return [
        _noise(floor),
        "Mark a room with its threat, and the map subtracts it. Walking is free."
        f" Enter {threats_up_to(floor.catches) or 'a room'} that is rightly marked to catch it, and listen from there."
        " Anything stronger is only marked. A wrong room is a slip.",
        "Wards are heard but never entered, and their threats open the stair. There your marks answer the roll call,"
        " which ends the puzzle."
        if floor.wards
        else f"Reach the {floor.way_out} to end the puzzle.",
    ]


def _descent(floor: _Floor, view: View | None) -> list[str]:
    caught = f" ({threats_up_to(floor.catches)} is caught)" if floor.catches else ""
    hardships = len(view.hero.hardships) if view else 0
    return [
        _noise(floor),
        "Mark a room with its threat, and the map subtracts it. Walk in to ambush:"
        f" right, and it loses its first move{caught}; wrong, and you lose oil.",
        f"Wards are heard but never entered. Their threats open the {floor.way_out}, where your marks"
        " answer a roll call."
        if floor.wards
        else "",
        goal(view) if view and not view.foe else "",
        "Fights have no dice. When the oil runs out, the Turnkey comes."
        if floor.wards
        else "Fights have no dice. Each choice says exactly what it will do."
        " A floor's first kill of threat 3 gives a relic.",
        ""
        if floor.wards
        else "Locks are free within par, and only then does a vault pay. When the oil runs out, the Turnkey comes.",
        f"Sentence {view.hero.sentence} changes some of this: see the rules in full." if view and hardships else "",
    ]


def in_full(rules: Ruleset, view: View | None) -> list[str]:
    """Sections with a heading each. What holds only just now comes first."""
    floor, fights = _floor_of(rules, view), rules.options.has_fights
    sections = [
        *(of_the_moment(view) if view else ()),
        ("Working out a floor", _reasoning(floor, view, fights)),
        ("Wards and the roll call", _wards(rules, floor, view) if floor.wards else []),
    ]
    if fights:
        sections += [
            ("Fights", _fights(rules, floor)),
            ("Instruments", _instruments(rules, view)),
            ("The boss", _boss(rules, view)),
            ("Oil and the Turnkey", _oil(floor)),
            ("Growing stronger", _growing(rules)),
        ]
    return headed(sections)


def headed(sections: Iterable[tuple[str, list[str]]]) -> list[str]:
    """A section with nothing in it is left out."""
    said = [(head, list(filter(None, lines))) for head, lines in sections]
    return [line for head, lines in said if lines for line in ("", head, *(f"  {each}" for each in lines))][1:]


def against(view: View) -> list[str]:
    """The rules of the monster that is being fought, to stand in place of the floor's."""
    (head, facts), *_ = of_the_moment(view)
    return [f"{head}: its moves come round in order, with no dice.", *facts]


def of_the_moment(view: View) -> list[tuple[str, list[str]]]:
    """The rules of the monster that is being fought, and of the run's sentence."""
    sections = []
    if foe := view.foe:
        facts = [f"{capital(name)}: {text}" for name, text in (*foe_rules(view, foe), *statuses(view))]
        sections.append((f"Against {the(foe.name)}", facts or ["It has no rule but its blows."]))
    hardships = [f"{trait.name}: {trait.text}" for trait in view.hero.hardships]
    return [*sections, (f"Sentence {view.hero.sentence}", hardships)]


def _reasoning(floor: _Floor, view: View | None, fights: bool) -> list[str]:
    census = view.census if view else ()
    gone = "slain and the caught" if fights and floor.catches else "slain" if fights else "caught"
    return [
        f"A floor has one kind of monster for each threat. Its habit is always true. The {gone} still count as"
        " neighbours, and in the sums.",
        "Take away the monsters that you know, and see what a clue has left for its other rooms.",
        *(f"{NAMED[each].title}: {NAMED[each].how}" for each in ("last room", "difference")),
        trick_here(view) if view else floor.hears.trick if floor.hears else "",
        "A habit or the census can rule a threat out of a room."
        f" The {floor.way_out}{', the vault' * fights} and a landmark hold no monster.",
        f"In a habit, the way on is the {floor.way_out}." if any("way on" in line.habit for line in census) else "",
        *(f"The census does not count the {line.threat}s here." for line in census if line.left is None),
    ]


def _offers(rules: Ruleset, source: str) -> bool:
    builds = rules.options.builds
    return bool(builds and any(decks for name, decks in builds.cards if name == source))


def _wards(rules: Ruleset, floor: _Floor, view: View | None) -> list[str]:
    fights, perfect = rules.options.has_fights, "A roll call with no mistake, on a floor with no wrong ambush,"
    if not fights:
        reward = (
            "A wrong name is a slip. A right one that you could not have proved is a guess, and is told at the end."
        )
    elif floor.is_last:
        reward = f"{perfect} {'heals you fully' if view and quarry(view) else 'adds to your score'}."
    else:
        reward = f"{perfect} heals half of your wounds{', and earns a rare relic' * _offers(rules, 'roll call')}."
    return [
        f"The {floor.way_out}'s lock has a dial for each ward, from 0 for empty to 3. A miss says only no"
        + (", and each try after the first costs oil and HP." if fights else ", and is a slip."),
        f"This is the harder floor. {HARDER}" if view and view.floor.pays else "",
        f"At the {floor.way_out} your marks name every room that you have not entered."
        " An unmarked room is called clear.",
        reward,
    ]


def wards_in_brief(view: View) -> str:
    return (
        f"The threats of {room_names(view.wards)} open the {way_out(view)}. There your marks name every room that you"
        " have not entered, and an unmarked one is called clear."
    )


_MOVES: tuple[tuple[Callable[[Move], object], str], ...] = (
    (lambda move: move.guards, "Your weapon is blunted by {}."),
    (lambda move: move.fragile, "Your weapon cancels {}."),
    (lambda move: move.readies, "A tool that cancels {} cancels the next move too, but an ambush does not."),
    (lambda move: move.exposed, "Your hit does double against {}, unless it is doubled already."),
    (lambda move: move.counters, "If you use a tool, you take double from {}."),
)


LEARNING = (
    "Monsters learn. Each opens one move later in its round than the last of its kind did, and one whose move you have"
    " just cancelled or put off is wary: its next cannot be."
)


def _fights(rules: Ruleset, floor: _Floor) -> list[str]:
    named = [(dict.fromkeys(f"its {move.name}" for move in floor.moves if has(move)), text) for has, text in _MOVES]
    moves = [text.format(listed(list(names), "or")) for names, text in named if names]
    return [
        "There are no dice. A used tool cools by one for each round and each new room.",
        f"A first round takes at most {floor.first_round}% of a monster's HP." if floor.first_round else "",
        LEARNING if floor.learns else "",
        " ".join([*moves, "A trait or a relic may overrule this."]) if moves else "",
        *word_meanings(rules.options).values(),
        f"Running takes the announced blow{', even after an ambush' * floor.learns}, and the monster recovers."
        " It cannot be ambushed again.",
    ]


def _instruments(rules: Ruleset, view: View | None) -> list[str]:
    held = view.hero.instruments if view else ()
    if not held and not rules.instruments:
        return []
    return [
        "An instrument is used where you stand. It costs oil, and adds one exact clue. No floor needs one.",
        "It ignores the floor's hearing, such as marble's doubling, but each monster keeps its voice. Only one that"
        " hears what the next room hears goes by the hearing, and even it is exact.",
        *(f"{each.name}: {instrument_text(each, rules.options)}" for each in held),
    ]


def _boss(rules: Ruleset, view: View | None) -> list[str]:
    if not view:
        hunted = any(monster.threat == BOSS for monster in rules.monsters)
        general = (
            f"Some floors have a boss, of threat {BOSS}, which can be in any room but a ward. Work out its room, and"
            " name it. Nobody leaves while it lives, and the last one's death wins the run.",
            f"{GUARDS} Each that is dealt with before you name it takes away one of its moves.",
        )
        return list(general) if hunted else []
    if (boss := quarry(view)) and found_at(view):
        return [goal(view)]
    if boss:
        return [
            f"{goal(view)} It is never in a ward.",
            f"{GUARDS} {losses_sentence(boss.foe)}".rstrip(),
            "Walk in without naming it, and it keeps every move.",
        ]
    lairs = [line for line in view.census if line.is_boss and line.left and not view.floor.hunts]
    waiting = [f"{the(line.name, first=True)} waits in its lair. {foe_summary(line.foe)}" for line in lairs]
    return [*waiting, boss_ahead_sentence(view)]


def _oil(floor: _Floor) -> list[str]:
    return [
        "Steps, searches and some tools cost oil. In the dark you cannot name a monster, and the Turnkey takes a step"
        " for each action of yours. If he reaches you, he grabs you. Any oil drives him off.",
        "Working a vault's lock costs oil, and it pays only within par." if floor.wards else "",
    ]


def _growing(rules: Ruleset) -> list[str]:
    return [
        "You choose one of three cards at each stair and vault, and for a floor's first monster of threat 3 that you"
        " deal with. The stair also heals, and fills the lamp.",
        f"You can wear {builds.relic_slots} relics at first. With no room, a new one takes the place of an old one."
        if (builds := rules.options.builds) and builds.relic_slots
        else "",
        f"One of the floors at a stair is a grade harder. {HARDER}"
        if rules.grades and _offers(rules, "harder floor")
        else "",
        "The shop is in the first room of each floor.",
    ]
