"""What each game is, and its rules in a few lines."""

from msgspec import Struct

from underlock.core.model.ruleset import FairRecipe, Recipe, Ruleset
from underlock.core.model.view import View
from underlock.core.puzzle.clue import PLAIN_VOICES, Voices
from underlock.core.puzzle.hearing import Hearing, usual_hearing
from underlock.narration.builds import WORDS, off_guard_damage
from underlock.narration.floor import threats_up_to, what_is_added
from underlock.narration.story import the
from underlock.narration.words import reworded
from underlock.text import plural

BLURBS = {
    "descent": "Work out what is in the dark, name it, and strike first",
    "puzzle": "One floor to work out, in five minutes, with no fights",
    "delve": "Six floors, one lamp, and the only exit at the bottom",
    "dungeon": "Fog, monsters and a shop, for as long as you live",
    "maze": "Rooms to explore, and a story to piece together",
    "escape": "Three puzzle doors in a row",
}


_FIGHTS_AND_OIL = (
    "Fights",
    "  A used tool cools by one for each round and each new room.",
    "  A parry or a barrier blunts your weapon. Your weapon cancels a chant. Cancelling a wind-up cancels its"
    " crush too. A trait or a relic may overrule these.",
    *(f"  {meaning}" for meaning in WORDS.values()),
    "  Running takes the announced blow, and the monster recovers. It cannot be ambushed again.",
    "",
    "Oil and the Turnkey",
    "  Steps, searches and some tools burn oil. In the dark you cannot ambush, and the Turnkey takes a step for"
    " each action of yours. Any oil drives him off.",
    "",
    "Growing stronger",
    "  You choose one of three cards at each stair and vault, and for the first 3 that you slay on a floor. The"
    " stair also heals, and fills the lamp.",
    "  The shop is in the first room of each floor.",
)


class _Floor(Struct, frozen=True):
    """What the help must know of a floor."""

    hears: Hearing | None  # None if no floor is in hand, and the game's floors differ
    voices: Voices
    wards: bool
    catches: int


def _floor_of(rules: Ruleset, view: View | None) -> _Floor:
    if view:
        return _Floor(view.floor.hears, view.floor.voices, bool(view.wards), view.floor.catches)
    recipes = [stage for stage in rules.stages if isinstance(stage, FairRecipe)]
    usual = usual_hearing(rules.options.hearing or "around")
    first, *others = {recipe.hearing or usual for recipe in recipes} or {usual}
    voices = tuple(dict(first.voices).get(threat, threat) for threat in PLAIN_VOICES)
    catches = min((recipe.catches for recipe in recipes), default=0)
    return _Floor(None if others else first, voices, any(recipe.wards for recipe in recipes), catches)


def more_rules(rules: Ruleset, view: View | None = None) -> list[str]:
    """There are none for a game without a pencil. With a view, they are those of its floor."""
    if not rules.options.has_pencil:
        return []
    floor, fights = _floor_of(rules, view), rules.options.has_fights
    lines = [
        "Working out a floor",
        "  A floor has one kind of monster for each threat. Its habit is always true. The"
        f" {'slain' if fights else 'caught'} still count as neighbours, and in the sums.",
        "  One sum: take away the monsters that you know, and see what is left for the other rooms.",
        "  Two sums: where two rooms hear some rooms alike, the difference between them is in the other rooms.",
        *([f"  {floor.hears.trick}"] if floor.hears and floor.hears.trick else []),
        "  A habit or the census can rule a threat out of a room."
        f" The way on{', the vault' * fights} and a landmark hold no monster.",
        *(_ward_rules(fights) if floor.wards else ()),
        *(("", *_FIGHTS_AND_OIL) if fights else ()),
    ]
    return [reworded(line, rules.options) for line in lines]


def _ward_rules(fights: bool) -> list[str]:
    return [
        "",
        "Wards and the roll call",
        "  The stair's lock has a dial for each ward, from 0 for empty to 3. A miss says only no"
        + (", and each try after the first costs oil and HP." if fights else ", and is a slip."),
        "  At the stair your marks name every room that you have not entered. An unmarked room is called clear.",
        "  A call that is all right, on a floor with no wrong ambush, is rewarded."
        if fights
        else "  A wrong name is a slip. A right one that you could not have proved is a guess, and is told at the end.",
    ]


def rules_in_brief(rules: Ruleset, view: View | None = None) -> list[str]:
    """A pack can change any game's numbers, words and boss, so these are read from its rules, and from the floor."""
    if rules.options.has_pencil:
        lines = (_descent if rules.options.has_fights else _puzzle)(_floor_of(rules, view))
    else:
        games = {"delve": _delve, "dungeon": _dungeon, "maze": _maze, "escape": _escape}
        lines = games[rules.game](rules) if rules.game in games else []
    return [reworded(line, rules.options) for line in lines if line]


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
        else "Reach the way on to end the puzzle.",
    ]


def _descent(floor: _Floor) -> list[str]:
    caught = f" ({threats_up_to(floor.catches)} is caught)" if floor.catches else ""
    return [
        _noise(floor),
        "Mark a room with its threat, and the map subtracts it. Walk in to ambush:"
        f" right, and it loses its first move{caught}; wrong, and you lose oil.",
        "Wards are heard but never entered. Their threats open the stair." if floor.wards else "",
        "Fights have no dice. Each choice says exactly what it will do."
        " A floor's first kill of threat 3 gives a relic.",
        "Locks are free within par, and only then does a vault pay. When the oil runs out, the Turnkey comes.",
    ]


def _delve(rules: Ruleset) -> list[str]:
    options, last = rules.options, rules.stages[-1]
    boss = rules.monsters[last.boss].name if isinstance(last, Recipe) and last.boss is not None else "boss"
    fragile = [move.name for monster in rules.monsters for move in monster.pattern if move.fragile]
    answers = [f"the sword breaks a {fragile[0]}"] if fragile else []
    answers += [f"{tool.name} cancels anything" for tool in options.attacks if tool.cancels][:1]
    answer = "; ".join(answers)
    feints = ["drink"] * options.drinking_distracts + ["wound it, run and return"] * options.running_distracts
    times = off_guard_damage(options)
    return [
        f"Go down {plural(len(rules.stages), 'floor')}, past {the(boss)} and three doors, to the exit.",
        "Oil is the clock: steps, searches, tries and some attacks burn it. In the dark, actions cost HP."
        " The stair refills it; little carries over.",
        "Noise is the sum of the threats (1 to 3) in the four rooms around, through walls too."
        " There is always a way round a 3."
        if options.hearing
        else "",
        "Monsters announce their next move; a loss of 0|7 is 0 if it falls, else 7."
        + (f" {answer[0].upper()}{answer[1:]}." if answer else "")
        + (f" {', or '.join(feints).capitalize()}, and your next attack does {times}." if feints else ""),
        "Doors open within par (a bonus) by reasoning, or by force, or with their note.",
    ]


def _dungeon(rules: Ruleset) -> list[str]:
    options = rules.options
    return [
        f"Find the way down on each map. Each gives a level and {options.hp_per_level} max HP, but no healing.",
        "Attack, or run to a random room" + ("." if options.running_draws_blow else " unharmed."),
        f"The pack holds {plural(options.slots or 0, 'thing')}. Armor adds to your HP while you carry it.",
        "Come back to the start to sell things and buy potions.",
    ]


def _maze(rules: Ruleset) -> list[str]:
    barred = any(kind.barriers for kind in rules.kinds)
    return [
        "Explore, and leave by the exit room when you have seen enough.",
        "Looting and interacting each pay once. Some need things from elsewhere, and hint at them when tried.",
        "Some ways are barred until you carry what they need. Try one to learn what that is." if barred else "",
    ]


def _escape(rules: Ruleset) -> list[str]:
    return [
        "Open each door in turn. Tries are unlimited, and the clues are always true.",
        "Par is what reasoning alone can always achieve. Opening within it scores more.",
    ]
