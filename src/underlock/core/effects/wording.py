"""An effect as a sentence, and a sentence as an effect. A pack writes the very words that the player reads.

When you hit, if it is burning and you use your weapon: deal 2, and gain 1 oil. Once a fight.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from underlock.core.effects.actions import ACTIONS
from underlock.core.effects.conditions import CONDITIONS, QUANTITIES
from underlock.core.effects.suggestions import unknown_phrase
from underlock.core.effects.triggers import TRIGGERS
from underlock.core.model.effect import Action, Condition, Effect
from underlock.text import as_typed, excerpt

_ONCE = "Once a fight"
_ANY_ATTACK = "you use your weapon or a tool"  # what "you use it" means on anything but a tool
# Other ways in which people write the words of a condition or an action, each with the tables' own.
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELLINGS = (
    *((rf"\b{word}\b", str(number)) for number, word in enumerate(_NUMBERS, 1)),
    (r"\ba (?=hidden)", "1 "),
    (r"([-+]) (?=[0-9])", r"\1"),
    (r"(?<=[0-9])(?=[a-z])", " "),
    (r" ?%| percent\b", " per cent"),
    (r"\bhit ?points?\b", "HP"),
    (r"\b(hidden monster|per cooling tool|per point|per level)s\b", r"\1"),
    (r"\bfree tries\b", "free try"),
    (r"\bguards dealt\b", "guard dealt"),
    (r"\bmark it\b", "bruise it"),
    (r"\bit's\b", "it is"),
    (r"\byou're\b", "you are"),
)


def describe(effect: Effect, *, on_tool: bool = False) -> str:
    trigger = TRIGGERS[effect.when]
    tests = " and ".join(CONDITIONS[c.test].phrase.format(n=c.number, word=c.word) for c in effect.conditions)
    when = trigger.phrase
    if effect.when == "use":  # on a tool, that goes without saying
        when = "" if on_tool else _ANY_ATTACK
    lead = ", ".join(filter(None, [when and f"when {when}", tests and f"if {tests}"]))
    does = ", and ".join(_action_text(action, trigger.unit) for action in effect.actions)
    text = f"{lead}: {does}." if lead else f"{does}."
    return text[0].upper() + text[1:] + (f" {_ONCE}." if effect.once else "")


def _action_text(action: Action, unit: str) -> str:
    per = f" per {QUANTITIES[action.per].phrase}" if action.per else ""
    return ACTIONS[action.verb].text(action.amount, unit) + per


def parse_effects(text: str, *, on_tool: bool = False) -> tuple[Effect, ...]:
    """Raises ValueError with a sentence for the author."""
    text = as_typed(text)
    if fraction := re.search(r"[0-9]+[.,][0-9]+", text):
        raise ValueError(f'An effect takes whole numbers up to 999, and "{fraction[0]}" is not one.')
    effects: list[Effect] = []
    for sentence in filter(None, (" ".join(part.split()) for part in text.strip('"').rstrip("!").split("."))):
        if sentence.lower() in (_ONCE.lower(), "once per fight") and effects:
            effects[-1] = replace(effects[-1], once=True)
        else:
            effects.append(_parse(sentence, on_tool))
    for effect in effects:
        check_effect(effect)
    return tuple(effects)


def _parse(sentence: str, on_tool: bool) -> Effect:
    lead, _, does = sentence.rpartition(":")
    if not lead and re.match("when |if ", does, re.IGNORECASE):
        raise ValueError(f'Put a colon before what it does in {excerpt(sentence)}, as in "When you hit: deal 2."')
    if re.search(f", (and )?{_ONCE}", does, re.IGNORECASE):
        raise ValueError(f'Write "{_ONCE}." as a sentence of its own, after the full stop.')
    parts = re.fullmatch(r"(?:when (.*?))?(?:,? ?\bif (.*))?", lead.strip(), re.IGNORECASE)
    if not parts:
        raise ValueError(f'Write {excerpt(sentence)} as "when this happens, if that holds: do this".')
    phrase = (
        ((parts[1] or "").rstrip(", ") or ("you use it" if on_tool else "")).lower().replace(_ANY_ATTACK, "you use it")
    ).replace("turnkey catches", "turnkey grabs")
    when = next((name for name, trigger in TRIGGERS.items() if trigger.phrase.lower() == phrase), None)
    if when is None:
        raise ValueError(unknown_phrase("trigger", phrase, [trigger.phrase for trigger in TRIGGERS.values()]))
    conditions = tuple(map(_condition, re.split("(?i),? and ", parts[2]))) if parts[2] else ()
    actions = tuple(_action(part.strip(), TRIGGERS[when].unit) for part in re.split("(?i), ?and |,", does))
    farmable = "round" in TRIGGERS[when].context and when != "kill" and any(ACTIONS[a.verb].gain for a in actions)
    limits = [Condition(test) for test in _limits(when, actions) if Condition(test) not in conditions]
    return Effect(when, actions, (*conditions, *limits), once=farmable)


def _limits(when: str, actions: tuple[Action, ...]) -> list[str]:
    """A blow can be stored, and a fire lit, outside a round. An effect that needs one says so, and waits for one."""
    needs = {ACTIONS[action.verb].needs for action in actions}
    if when in ("store", "ignite") and "round" in needs:
        return ["in_round"]
    return ["fighting"] if when == "store" and needs == {"foe"} else []


def _match(phrase: str, text: str, unit: str = "") -> dict[str, str] | None:
    # Compiling a pattern for every phrase would slow the launch, so most are turned away by their plain words.
    if not all(words in text.lower() for words in re.split(r"\{\w+\}", phrase.lower())):
        return None
    if "{" not in phrase:
        return {} if phrase.lower() == text.lower() else None
    pattern = re.escape(phrase).replace(r"\{n\}", "(?P<n>[0-9]{1,3})").replace(r"\{word\}", "(?P<word>.+)")
    found = re.fullmatch(pattern.replace(r"\{unit\}", re.escape(unit)), text, re.IGNORECASE)
    return found.groupdict() if found else None


def _spellings(text: str) -> Iterator[str]:
    """The text, and then the same in the tables' own words. Built-in content never needs the second."""
    yield text
    for pattern, usual in _SPELLINGS:
        text = re.sub(pattern, usual, text, flags=re.IGNORECASE)
    yield text


def _condition(text: str) -> Condition:
    for spelling in _spellings(text):
        for name, test in CONDITIONS.items():
            if "{word}" not in test.phrase and (found := _match(test.phrase, spelling)) is not None:
                return Condition(name, int(found.get("n", 0)))
    # A phrase that takes any word would match others too, so it is tried last.
    for name, test in CONDITIONS.items():
        if found := _match(test.phrase, text):
            return Condition(name, word=found["word"])
    raise ValueError(unknown_phrase("condition", text, [test.phrase for test in CONDITIONS.values()]))


def _action(text: str, unit: str) -> Action:
    for spelling in _spellings(text):
        per = next((name for name, each in QUANTITIES.items() if spelling.lower().endswith(f" per {each.phrase}")), "")
        bare = spelling[: -len(f" per {QUANTITIES[per].phrase}")] if per else spelling
        for name, verb in ACTIONS.items():
            if (found := _match(verb.phrase, bare, unit)) is not None:
                return Action(name, int(found.get("n", 0)), per)
    if " and " in text:
        raise ValueError(f'Put a comma before "and" in {excerpt(text)}, to part its two actions.')
    usable = [verb.phrase.replace("{unit}", unit) for verb in ACTIONS.values() if unit or verb.needs != "value"]
    raise ValueError(unknown_phrase("action", text, usable))


def check_effect(effect: Effect) -> None:
    """Raises ValueError or LookupError unless the trigger has all that the rest of the effect needs."""
    trigger = TRIGGERS[effect.when]
    has = {*trigger.context, "value"} if trigger.unit else trigger.context
    needs: list[tuple[str, str]] = [(CONDITIONS[c.test].phrase, CONDITIONS[c.test].needs) for c in effect.conditions]
    needs += [(ACTIONS[action.verb].phrase, ACTIONS[action.verb].needs) for action in effect.actions]
    needs += [(f"per {QUANTITIES[a.per].phrase}", QUANTITIES[a.per].needs) for a in effect.actions if a.per]
    for phrase, need in needs:
        if need not in has:
            when = f'after "when {trigger.phrase}"' if trigger.phrase else 'without a "when"'
            raise ValueError(f'"{phrase.format(n="N", word="NAME", unit="")}" has no meaning {when}.')
    if not effect.actions or any(action.amount < 0 for action in effect.actions):
        raise ValueError("An effect needs an action, and no amount below 0.")
