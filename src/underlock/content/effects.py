"""Effects and tools as a pack writes them."""

from underlock.content.reading.entries import Entry
from underlock.core.effects.shorthand import SHORT_WORDS, spelt_out
from underlock.core.effects.wording import describe, parse_effects
from underlock.core.model.effect import Effect
from underlock.core.model.things import Tool

# A discount of over a half would let armor be sold for more than it cost.
_MOST = {"discount": 50, "ward": 90, "force": 100, "slayer": 3}


def is_shorthand(entry: Entry) -> bool:
    """Whether its effect is a list such as `sword 2, pierce`, and not sentences."""
    text = entry.text("effect")
    return ":" not in text and not text.endswith(".")


def read_shorthand(entry: Entry) -> tuple[Effect, ...]:
    amounts = {}
    for part in entry.parts("effect", None):
        words = part.split()
        amount = words.pop() if words[-1][-1].isdigit() else "1"
        word = entry.among("effect", " ".join(words), SHORT_WORDS)
        amounts[word] = entry.figure("effect", amount, 1, _MOST.get(word, 1000))
    return spelt_out(amounts)


def read_effects(entry: Entry, *, required: bool = True, on_tool: bool = False) -> tuple[Effect, ...]:
    try:
        return parse_effects(entry.text("effect", None if required else ""), on_tool=on_tool)
    except ValueError as error:
        entry.error("effect", str(error))
        return ()


def rules_text(effects: tuple[Effect, ...]) -> str:
    return " ".join(map(describe, effects))


def read_tool(entry: Entry, name: str) -> Tool:
    low, high = entry.span("damage", entry.text("damage"), low=1) if entry.text("damage") else (0, 0)
    effects, cancels = read_effects(entry, required=False, on_tool=True), entry.flag("cancels")
    if not (high or effects or cancels):
        entry.error("", f'[{entry.name}] does nothing. Give it "damage:" or "effect:".')
    deals = f"Deal {low if low == high else f'{low}-{high}'}." if high else ""
    text = " ".join(filter(None, [deals, "Cancel its move." if cancels else "", rules_text(effects)]))
    oil, cooling = entry.number("oil", 0, high=99), entry.number("cooling", 0, high=9)
    entry.finish()
    return Tool(name, low, high, oil=oil, cooling=cooling, cancels=cancels, effects=effects, text=text)
