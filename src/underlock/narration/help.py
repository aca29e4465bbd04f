"""What each game is, and its rules in a few lines."""

from underlock.core.model.ruleset import Recipe, Ruleset
from underlock.core.model.view import View
from underlock.narration.builds import off_guard_damage
from underlock.narration.floor_rules import against, in_brief, in_full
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


def more_rules(rules: Ruleset, view: View | None = None) -> list[str]:
    """There are none for a game without a pencil. With a view, they are those of its floor."""
    return [reworded(line, rules.options) for line in in_full(rules, view)] if rules.options.has_pencil else []


def rules_at_hand(rules: Ruleset, view: View | None) -> list[str]:
    """For a help of one screen: the rules in brief or, in a planned fight, those of its monster."""
    if view and view.foe and rules.options.has_pencil:
        return [reworded(line, rules.options) for line in against(view)]
    return rules_in_brief(rules, view)


def rules_in_brief(rules: Ruleset, view: View | None = None) -> list[str]:
    """A pack can change any game's numbers, words and boss, so these are read from its rules, and from the floor."""
    if rules.options.has_pencil:
        lines = in_brief(rules, view)
    else:
        games = {"delve": _delve, "dungeon": _dungeon, "maze": _maze, "escape": _escape}
        lines = games[rules.game](rules) if rules.game in games else []
    return [reworded(line, rules.options) for line in lines if line]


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
