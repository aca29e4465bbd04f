"""What each game is, and its rules in a few lines."""

from underlock.core.knowledge.grid import HEARD
from underlock.core.model.ruleset import Options
from underlock.narration.builds import WORDS

BLURBS = {
    "descent": "Work out what is in the dark, name it, and strike first",
    "delve": "Six floors, one lamp, and the only exit at the bottom",
    "dungeon": "Fog, monsters and a shop, for as long as you live",
    "maze": "Rooms to explore, and a story to piece together",
    "escape": "Three puzzle doors in a row",
}

RULES = {
    "descent": (
        "Noise is the sum of the threats (1 to 3) in {heard}. The census under the map says"
        " how many there are and where each kind lives. The way on can always be worked out, with no guess.",
        "Mark a room with its threat, and the map subtracts it. Walk in to ambush:"
        " right, and it loses its first move; wrong, and you lose oil.",
        "Fights have no dice. The line under the panels is exactly what a choice will do."
        " A floor's first kill of threat 3 gives a relic.",
        "Locks are free within par, and only then does a vault pay. When the oil runs out, the Turnkey comes.",
    ),
    "delve": (
        "Go down six floors, past the Warden and three doors, to the exit.",
        "Oil is the clock: steps, searches, tries and spells burn it. In the dark, actions cost HP."
        " The stair refills it; little carries over.",
        "Noise is the sum of the threats (1 to 3) in the four rooms around, through walls too."
        " There is always a way round a 3.",
        "Monsters announce their next move; a loss of 0|7 is 0 if it falls, else 7."
        " The sword breaks a chant; Thunderclap cancels anything."
        " Drink, or wound it, run and return, and your next attack does double.",
        "Doors open within par (a bonus) by reasoning, or by force, or with their note.",
    ),
    "dungeon": (
        "Find the way down on each map. Each gives a level and 10 max HP, but no healing.",
        "Attack with the sword or a spell, or run to a random room unharmed.",
        "The pack holds five things. Armor adds to your HP while you carry it.",
        "Come back to the start to sell things and buy potions.",
    ),
    "maze": (
        "Explore, and leave by the exit room when you have seen enough.",
        "Looting and interacting each pay once. Some interactions need a thing from elsewhere,"
        " and hint at it when tried.",
    ),
    "escape": (
        "Open each door in turn. Tries are unlimited, and the clues are always true.",
        "Par is what reasoning alone can always achieve. Opening within it scores more.",
    ),
}


MORE_RULES = (
    "Working out a floor",
    "  A floor has one kind of monster for each threat. Its habit is always true, and the slain still count as"
    " neighbours.",
    "  One sum: take away the monsters that you know, and see what is left for the other rooms.",
    "  Two sums: where one room hears all that another does and more, the difference is in the extra rooms.",
    "  A habit or the census can rule a threat out of a room. The way on, the vault and a landmark hold no monster.",
    "",
    "Fights",
    "  A used tool cools by one for each round and each new room.",
    "  A parry or a barrier blunts your weapon. Your weapon cancels a chant. Cancelling a wind-up cancels its"
    " crush too.",
    *(f"  {meaning}" for meaning in WORDS.values()),
    "  Running takes the announced blow, and the monster recovers.",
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


def rules_in_brief(game: str, options: Options | None) -> list[str]:
    hearing = options.hearing if options else None
    return [rule.format(heard=HEARD[hearing or "around"]) for rule in RULES.get(game, ())]
