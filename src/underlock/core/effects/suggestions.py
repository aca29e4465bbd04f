"""The known phrase that an author most likely meant."""

import re

from underlock.text import excerpt

# Each pattern is replaced in turn, so that a phrase is compared in the tables' own words.
_SYNONYMS = (
    (r"\b(i|we|the hero|the player)\b", "you"),
    (r"\b(enemy|foe|creature|beast)\b", "monster"),
    (r"^you (kill|slay|defeat|destroy|beat)\b.*", "it falls"),
    (r"^you (die|are killed|are slain|fall)$", "you would die"),
    (r"^(an?|the) monster (?=dies|falls|attacks|hits|strikes|is (killed|slain|defeated|dead|on fire))", "it "),
    (r"^it (dies|perishes|is (killed|slain|defeated|destroyed|dead))$", "it falls"),
    (r"^it (attacks|hits)( you)?$", "it strikes"),
    (r"^you (are|get) (hit|hurt|wounded|damaged)$|^you take damage$", "its blow hurts you"),
    (r"\b(captures?|traps?|nabs?|arrests?)\b", "catch"),
    (r"\b(flee|escape|retreat|run away)\b", "run"),
    (r"\b(walk|step|go|move|come) into\b|\bvisit\b", "enter"),
    (r"\benter an? room$", "enter a new room"),
    (r"^(?!.*perfect).*\broll call\b.*", "you call the roll"),
    (r".*\bperfect\b.*\broll\b.*", "your roll call is perfect"),
    (r"^(an?|the) (fight|battle|combat) (starts|begins)$", "you first meet a monster"),
    (r"\bturn\b", "round"),
    (r"\blevel (?=starts|begins)", "floor "),
    (r"\bstarts$", "begins"),
    (r"\b(on fire|ablaze|alight|aflame)\b", "burning"),
    (r"^(restore|recover|regain|gain) ([0-9]+) (hp|health|life|hit ?points?)$", r"heal \2"),
    (r"^(inflict|do|deal) ([0-9]+) damage$", r"deal \2"),
    (r"^(ignite|burn) it\b", "it burns"),
    (r"^stun( it)?$", "it loses its next move"),
    (r"\b(coins?|money)\b", "gold"),
    (r"\bfuel\b", "oil"),
    (r"^(get|earn|receive|find)\b", "gain"),
)


def unknown_phrase(what: str, text: str, phrases: list[str]) -> str:
    from difflib import get_close_matches  # only a mistake needs it

    meant = text[:80].lower()
    for pattern, usual in _SYNONYMS:
        meant = re.sub(pattern, usual, meant)
    meant = re.sub("[0-9]+", "n", meant)
    shown = (phrase.replace("{n}", "N").replace("{word}", "NAME") for phrase in phrases)
    options = {phrase.lower(): phrase for phrase in shown}
    alike = [option for option in options if meant.split()[-1:] == option.split()[-1:]]  # the last word says the most
    close = get_close_matches(meant, alike or options, 1, 0)
    return f'Unknown {what} {excerpt(text)}. The nearest is "{options[close[0]]}".'
