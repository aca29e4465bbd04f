"""A pack's own words for oil, gold, the lamp, the Turnkey and the attacks, put in place of the game's."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from underlock.core.model.ruleset import Options

_PROPER = {"turnkey": "Turnkey", "missile": "Magic Missile", "fireball": "Fireball", "thunderclap": "Thunderclap"}


def reworded(text: str, options: Options) -> str:
    return _rewording(options.words)(text) if options.words else text


@lru_cache(maxsize=8)
def _rewording(words: tuple[tuple[str, str], ...]) -> Callable[[str], str]:
    # Each new word stands for itself too, so that "whale oil" does not become "whale whale oil".
    table = {_PROPER.get(word, word): own.lower() if word == "sword" else own for word, own in words}
    table |= {own: own for own in table.values()}
    opening = {old[0].upper() + old[1:]: new[0].upper() + new[1:] for old, new in table.items() if old[0].islower()}

    def any_of(choices: Iterable[str]) -> str:
        return "|".join(map(re.escape, sorted(choices, key=len, reverse=True))) or "(?!)"

    # With a capital, the word is the game's own only where it opens a sentence. Elsewhere it is part of a name.
    pattern = re.compile(rf"\b(?:{any_of(table)})\b|(?:^|(?<=[.:] ))(?:{any_of(opening)})\b(?! [A-Z])")
    return partial(pattern.sub, lambda found: table.get(found[0]) or opening[found[0]])
