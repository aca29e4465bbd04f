"""The delve's loot and relics."""

from msgspec import Struct
from msgspec.structs import replace

from underlock.content.effects import is_shorthand, read_effects, read_shorthand, rules_text
from underlock.content.reading.entries import Entry
from underlock.core.effects.actions import ACTIONS
from underlock.core.effects.triggers import TRIGGERS
from underlock.core.model.things import Item, ItemKind
from underlock.text import listed

LOOT_KINDS: tuple[ItemKind, ...] = ("armor", "treasure", "flask")
_OF_THE_DESCENT = (
    "ambush", "wrong_ambush", "catch", "overrun", "unlock", "listen_oil", "more_caught", "more_guards", "first_round",
    "proved", "proved_together", "capture", "misname", "listen", "open_wards", "call", "perfect_call",
)  # fmt: skip
_ASKING = ("hear_", "count_")  # how the names of the actions that give a clue begin


class Gear(Struct, frozen=True):
    item: Item
    floors: frozenset[int]


def read_loot(entries: list[Entry]) -> list[Gear]:
    loot = []
    for entry in entries:
        item = Item(
            entry.name,
            entry.choice("kind", LOOT_KINDS, "treasure"),
            entry.number("value"),
            entry.text("text"),
        )
        loot.append(Gear(item, entry.floors()))
        entry.finish()
    return loot


def read_relics(entries: list[Entry], value: int) -> tuple[Item, ...]:
    relics = []
    for entry in entries:
        if is_shorthand(entry):
            effects, text = read_shorthand(entry), entry.text("text", None)
        else:
            effects = read_effects(entry)
            text = f"{rules_text(effects)} {entry.text('text')}".strip()
        for effect in effects:
            if effect.when in _OF_THE_DESCENT:
                entry.error("effect", f'Only in the descent is there a time "when {TRIGGERS[effect.when].phrase}".')
            for verb in [ACTIONS[action.verb] for action in effect.actions if action.verb.startswith(_ASKING)][:1]:
                entry.error("effect", f'Only in the descent can it be that "{verb.phrase}".')
        relics.append(Item(entry.name, "relic", entry.number("value", value), text, effects))
        entry.finish()
    by_group: dict[str, list[str]] = {}
    for relic in relics:
        for effect in relic.effects:
            by_group.setdefault(effect.group, []).append(relic.name)
    return tuple(_naming_rivals(relic, by_group) for relic in relics)


def _naming_rivals(relic: Item, by_group: dict[str, list[str]]) -> Item:
    """Say which other relics it does not add up with."""
    shared = [name for effect in relic.effects if effect.group for name in by_group[effect.group][:4]]
    rivals = [name for name in dict.fromkeys(shared) if name != relic.name]
    if not rivals:
        return relic
    return replace(relic, text=f"{relic.text} It does not add up with {listed(rivals, 'or')}: the larger counts.")
