"""What a run is offered: its floors, their monsters, its bosses and its cards. All depend on the seed alone."""

from collections.abc import Container, Sequence

from underlock.core.dice import stream
from underlock.core.model.ruleset import CardSource, FairRecipe, Ruleset
from underlock.core.model.state import Dweller, Foretold
from underlock.core.model.things import Item, ItemKind


def fair_stages(rules: Ruleset) -> dict[int, FairRecipe]:
    return {index: stage for index, stage in enumerate(rules.stages) if isinstance(stage, FairRecipe)}


def last_depth(rules: Ruleset) -> int:
    return max(depth for stage in fair_stages(rules).values() for depth in stage.depths)


def floors_offered(rules: Ruleset, seed: str, depth: int, route: tuple[int, ...]) -> tuple[int, ...]:
    """Up to two stages for this depth, and none that has been walked unless there is no other."""
    suited = [index for index, stage in fair_stages(rules).items() if depth in stage.depths]
    shuffled = stream(seed, "floors", depth).shuffled(suited)
    return tuple([index for index in shuffled if index not in route][:2] or shuffled[:2])


def boss_at(rules: Ruleset, seed: str, depth: int) -> int | None:
    bosses = [boss for stage in fair_stages(rules).values() for boss in dict(stage.bosses).get(depth, ())]
    return stream(seed, "boss", depth).pick(sorted(set(bosses))) if bosses else None


def dweller_of(rules: Ruleset, recipe: FairRecipe, index: int) -> Dweller:
    monster = rules.monsters[index]
    count = recipe.threats.count(monster.threat)
    return Dweller(index, count + count % 2 if monster.habit and monster.habit.in_pairs else count)


def cast_of(rules: Ruleset, seed: str, depth: int, stage: int) -> tuple[Dweller, ...]:
    """A kind for each threat that the floor has. It is drawn before the floor is built, so the stair can show it."""
    recipe, dice = fair_stages(rules)[stage], stream(seed, f"cast {stage}", depth)
    ranks = [rank for threat, rank in enumerate(recipe.ranks, 1) if threat in recipe.threats]
    return tuple(dweller_of(rules, recipe, dice.pick(rank.monsters)) for rank in ranks)


def cards(rules: Ruleset, seed: str, depth: int, source: CardSource, held: Container[str] = ()) -> tuple[Item, ...]:
    """Each source on each floor is dealt its own part of two decks, so a run seldom sees a card twice."""
    offers = dict(rules.options.builds.cards) if rules.options.builds else {}
    kit = [tool.name for tool in rules.hero.tools] if rules.hero else []
    decks: dict[ItemKind, Sequence[Item]] = {
        "relic": rules.relics,
        "tool": [tool for tool in rules.tools if tool.name not in kit],
    }
    sources = list(offers)
    dealt: list[Item] = []
    for kind in offers.get(source, ()):
        deck = stream(seed, f"{kind}s").shuffled(decks[kind])
        each = [offers[other].count(kind) for other in sources]
        first = (depth - 1) * sum(each) + sum(each[: sources.index(source)])
        onward = (deck[(first + step) % len(deck)] for step in range(len(deck)))
        dealt += [item for item in onward if item.name not in held and item not in dealt][:1]
    return tuple(dealt)


def dwellers_ahead(
    rules: Ruleset, seed: str, depth: int, stage: int, foretold: Foretold
) -> tuple[tuple[Dweller, ...], int | None]:
    """The cast and the boss of a floor that is about to be entered."""
    cast = dict(foretold.casts).get(stage) or cast_of(rules, seed, depth, stage)
    return cast, boss_at(rules, seed, depth) if foretold.boss is None else foretold.boss
