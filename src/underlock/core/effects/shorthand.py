"""The short words, such as `sword 2`, in which a relic's effect can be written. Format 1 stored these too."""

from collections.abc import Mapping

from underlock.core.model.effect import Action, Condition, Effect

_ATTACKS = ("sword", "missile", "fireball", "thunderclap")

# A trigger, an action, and any conditions.
_MEANINGS: dict[str, tuple[str, str, tuple[Condition, ...]]] = {
    **{word: ("roll", "add", (Condition("attack_is", word=word),)) for word in _ATTACKS},
    **{f"cheap {word}": ("attack_oil", "subtract", (Condition("attack_is", word=word),)) for word in _ATTACKS[1:]},
    "pierce": ("guard", "zero", ()),
    "slayer": ("meet", "off_guard", ()),
    "thorns": ("hurt", "deal", (Condition("physical"),)),
    "ward": ("felt_percent", "subtract", (Condition("magical"),)),
    "slip": ("parting_blow", "zero", ()),
    "revive": ("death", "rise", ()),
    "kill hp": ("kill", "heal", ()),
    "kill oil": ("kill", "gain_oil", ()),
    "potion": ("healing", "add", ()),
    "retrace": ("retrace_oil", "zero", ()),
    "night": ("dark_toll", "zero", ()),
    "carry": ("oil_kept", "add", ()),
    "listen": ("hears_apart", "add", ()),
    "survey": ("surveys", "add", ()),
    "tries": ("free_tries", "add", ()),
    "force": ("force_percent", "subtract", ()),
    "discount": ("price_percent", "subtract", ()),
}
SHORT_WORDS = tuple(_MEANINGS)


def spelt_out(amounts: Mapping[str, int]) -> tuple[Effect, ...]:
    """The effects for these words and their numbers. An unknown word raises ValueError."""
    return tuple(_effect(word, amounts[word]) for word in sorted(amounts, key=SHORT_WORDS.index) if amounts[word])


def _effect(word: str, amount: int) -> Effect:
    when, verb, conditions = _MEANINGS[word]
    if word == "slayer":
        return Effect(when, (Action(verb),), (Condition("threat", amount),), word)
    action = Action(verb, amount, "level" if word == "thorns" else "")
    # Each relic that revives is used up in its turn, so those do add up.
    return Effect(when, (action,), conditions, "" if word == "revive" else word)
