"""What a run is offered: its floors, their monsters, its bosses and its cards. All depend on the seed alone."""

from collections.abc import Container, Sequence
from itertools import product

from underlock.core.dice import stream
from underlock.core.model.level import Dweller
from underlock.core.model.ruleset import CardSource, FairRecipe, Ruleset
from underlock.core.model.state import Foretold
from underlock.core.model.things import Item, ItemKind, Monster
from underlock.core.puzzle.clue import PLAIN_VOICES, Voices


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


def dweller_of(rules: Ruleset, recipe: FairRecipe, index: int, roams: bool = False) -> Dweller:
    monster = rules.monsters[index]
    count = recipe.threats.count(monster.threat)
    paired = monster.habit and monster.habit.in_pairs and not roams
    return Dweller(index, count + count % 2 if paired else count, roams=roams)


def voices_of(rules: Ruleset, recipe: FairRecipe, cast: Sequence[Dweller]) -> Voices:
    """By threat. A hearing that gives a voice says so in its sentence, so it overrules the monster's own."""
    monsters = [rules.monsters[each.monster] for each in cast]
    voices = {monster.threat: monster.voice for monster in monsters if monster.voice is not None}
    voices |= dict(recipe.hearing.voices if recipe.hearing else ())
    return tuple([voices.get(threat, threat) for threat in PLAIN_VOICES])


def cast_of(rules: Ruleset, seed: str, depth: int, stage: int) -> tuple[Dweller, ...]:
    """A kind for each threat that the floor has. It is drawn before the floor is built, so the stair can show it."""
    recipe, dice = fair_stages(rules)[stage], stream(seed, f"cast {stage}", depth)
    ranks = [rank for threat, rank in enumerate(recipe.ranks, 1) if threat in recipe.threats]
    kinds = [dice.pick(rank.monsters) for rank in ranks]
    # Two kinds with one voice can be told apart only by their habits, and by the census where those overlap.
    voices = voices_of(rules, recipe, [Dweller(kind, 0) for kind in kinds])
    alike = [i for i, kind in enumerate(kinds) if voices.count(voices[rules.monsters[kind].threat]) > 1]
    if len(alike) == 2 and (pairs := _unlike(rules, recipe, *(ranks[i].monsters for i in alike))):
        kinds[alike[0]], kinds[alike[1]] = dice.pick(pairs)
    others = dice.shuffled(i for i in range(len(kinds)) if i not in alike)
    if recipe.grade:  # a habit that leaves many monsters few rooms gives too much away, so it is kept last
        others.sort(key=lambda i: _is_cramped(rules.monsters[kinds[i]], recipe))
    # A grade cannot allow for all that a habit about other monsters tells, so a graded floor keeps none.
    blurs = [i for i, kind in enumerate(kinds) if (habit := rules.monsters[kind].habit) and habit.is_social]
    blurs = blurs if recipe.grade else []
    roaming = blurs + [i for i in others if i not in blurs][max(0, recipe.habits - len(alike)) :]
    return tuple(dweller_of(rules, recipe, kind, i in roaming) for i, kind in enumerate(kinds))


def _is_cramped(monster: Monster, recipe: FairRecipe) -> bool:
    habit = monster.habit
    return bool(habit and habit.always and habit.target != "outer wall" and recipe.threats.count(monster.threat) > 3)


def _unlike(rules: Ruleset, recipe: FairRecipe, ours: Sequence[int], theirs: Sequence[int]) -> list[tuple[int, int]]:
    """Pairs of kinds with different habits of place.

    Opposite habits name every monster that is found, which leaves nothing to work out, so a graded floor prefers
    habits that overlap. A floor with no grade is not repaired until it can be proved, and needs opposites.
    """
    habits = {kind: habit for kind in (*ours, *theirs) if (habit := rules.monsters[kind].habit) and not habit.is_social}
    places = {kind: (habit.relation, habit.target) for kind, habit in habits.items()}
    pairs = [(a, b) for a, b in product(ours, theirs) if a in habits and b in habits]
    opposite = [(a, b) for a, b in pairs if places[a] == places[b] and habits[a].always != habits[b].always]
    roomy = [pair for pair in pairs if not any(_is_cramped(rules.monsters[kind], recipe) for kind in pair)]
    return [(a, b) for a, b in roomy if recipe.grade and places[a] != places[b]] or opposite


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


def roll_call_cards(rules: Ruleset, seed: str, depth: int, held: Container[str]) -> tuple[Item, ...]:
    deck = stream(seed, "roll call", depth).shuffled(rules.relics)
    return tuple([item for item in deck if item.name not in held][:3])


def dwellers_ahead(
    rules: Ruleset, seed: str, depth: int, stage: int, foretold: Foretold
) -> tuple[tuple[Dweller, ...], int | None]:
    """The cast and the boss of a floor that is about to be entered."""
    cast = dict(foretold.casts).get(stage) or cast_of(rules, seed, depth, stage)
    return cast, boss_at(rules, seed, depth) if foretold.boss is None else foretold.boss
