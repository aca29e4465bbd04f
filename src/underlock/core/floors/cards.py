"""The cards that a run is offered. They depend on the seed, and on what the hero has or has been offered."""

from collections.abc import Collection

from underlock.core.dice import stream
from underlock.core.model.ruleset import CardSource, Ruleset
from underlock.core.model.things import Deck, Item

# What is dealt in place of a deck that has run out, or that a pack does not have
_STAND_INS: dict[Deck, Deck] = {"upgrade": "tool", "instrument": "tool", "bargain": "relic", "rare": "relic"}


def decks_of(rules: Ruleset, source: CardSource) -> tuple[Deck, ...]:
    """The deck of each card that a source offers."""
    return dict(rules.options.builds.cards).get(source, ()) if rules.options.builds else ()


def deck_of(rules: Ruleset, deck: Deck) -> list[Item]:
    """Without what the hero began with."""
    kit = [each.name for things in (rules.hero.tools, rules.hero.instruments) for each in things] if rules.hero else []
    things = (*rules.tools, *rules.instruments, *rules.relics)
    worn = rules.hero.relics if rules.hero else ()
    return [
        item
        for item in things
        if (item.deck or item.kind) == deck and (item not in worn if item.kind == "relic" else item.name not in kit)
    ]


def cards(
    rules: Ruleset, seed: str, depth: int, source: CardSource, held: Collection[str] = (), offered: Collection[str] = ()
) -> tuple[Item, ...]:
    """Each source on each floor is dealt its own part of each deck, so a run seldom sees a card twice."""
    if (builds := rules.options.builds) is None:
        return ()
    offers = dict(builds.cards)
    sources, dealt = list(offers), list[Item]()
    outgrown = [item.replaces for item in rules.tools if item.name in held]

    def draw(deck: Deck) -> list[Item]:
        items = stream(seed, f"{deck}s").shuffled(deck_of(rules, deck))
        each = [offers[other].count(deck) for other in sources]
        first = (depth - 1) * sum(each) + sum(each[: sources.index(source)])
        onward = (items[(first + step) % len(items)] for step in range(len(items)))
        barred = {*held, *offered, *outgrown, *[item.name for item in dealt if (item.deck or item.kind) == deck]}
        return [item for item in onward if item.name not in barred and (not item.replaces or item.replaces in held)][:1]

    for deck in offers.get(source, ()):
        dealt += draw(deck) or (draw(_STAND_INS[deck]) if deck in _STAND_INS else [])
    if 0 < builds.upgraded_from <= depth:
        # A plain tool could not compete with those that the hero has had upgraded by now.
        finer = {item.replaces: item for item in rules.tools if item.replaces and item.name not in offered}
        dealt = [finer.get(item.name, item) if item.tool else item for item in dealt]
    return tuple(dealt)
