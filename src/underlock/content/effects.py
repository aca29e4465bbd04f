"""Effects and tools as a pack writes them."""

from underlock.content.reading.entries import Entry
from underlock.core.effects.owners import Owner, why_idle
from underlock.core.effects.shorthand import SHORT_WORDS, spelt_out
from underlock.core.effects.wording import describe, parse_effects
from underlock.core.model.effect import Effect
from underlock.core.model.things import Tool
from underlock.text import as_typed

# A discount of over a half would let armor be sold for more than it cost.
_MOST = {"discount": 50, "ward": 90, "force": 100, "slayer": 3}


def is_shorthand(entry: Entry) -> bool:
    """Whether its effect is a list such as `sword 2, pierce`, and not sentences."""
    text = entry.text("effect")
    return ":" not in text and not text.endswith(".") and not as_typed(text).startswith(("+", "-"))


def read_shorthand(entry: Entry) -> tuple[Effect, ...]:
    amounts = {}
    for part in entry.parts("effect", None):
        words = part.split()
        amount = words.pop() if words[1:] and words[-1][-1].isdigit() else "1"
        word = entry.among("effect", " ".join(words), SHORT_WORDS)
        amounts[word] = entry.figure("effect", amount, 1, _MOST.get(word, 1000))
    return spelt_out(amounts)


def read_effects(entry: Entry, owner: Owner = "relic", *, required: bool = True) -> tuple[Effect, ...]:
    try:
        effects = parse_effects(entry.text("effect", None if required else ""), on_tool=owner == "tool")
    except ValueError as error:
        entry.error("effect", str(error))
        return ()
    for effect in effects:
        if fault := why_idle(effect, owner):
            entry.error("effect", fault)
    return effects


def rules_text(effects: tuple[Effect, ...], *, on_tool: bool = False) -> str:
    return " ".join(describe(effect, on_tool=on_tool) for effect in effects)


def read_tool(entry: Entry, name: str) -> Tool:
    low, high = entry.span("damage", entry.text("damage"), low=1) if entry.text("damage") else (0, 0)
    effects, cancels = read_effects(entry, "tool", required=False), entry.flag("cancels")
    if not high and any(effect.when in ("damage", "hit") for effect in effects):
        entry.error("effect", f'[{entry.name}] never attacks or hits, since it has no "damage:".')
    if not (high or cancels or entry.text("effect")):
        entry.error("", f'[{entry.name}] does nothing. Give it "damage:" or "effect:".')
    deals = f"Deal {low if low == high else f'{low}-{high}'}." if high else ""
    text = " ".join(filter(None, [deals, "Cancel its move." if cancels else "", rules_text(effects, on_tool=True)]))
    oil, cooling = entry.number("oil", 0, high=99), entry.number("cooling", 0, high=9)
    entry.finish()
    return Tool(name, low, high, oil=oil, cooling=cooling, cancels=cancels, effects=effects, text=text)
