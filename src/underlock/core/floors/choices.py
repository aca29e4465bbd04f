"""What a run is offered: its floors, their monsters, their grades and its bosses. All depend on the seed alone."""

from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from underlock.core.dice import stream
from underlock.core.floors.pairing import share_out
from underlock.core.model.level import Dweller, Foe
from underlock.core.model.ruleset import FairRecipe, Ruleset
from underlock.core.model.state import Foretold
from underlock.core.model.things import Item, Monster
from underlock.core.puzzle.clue import PLAIN_VOICES, Voices
from underlock.core.puzzle.grid import BOSS


def fair_stages(rules: Ruleset) -> dict[int, FairRecipe]:
    return {index: stage for index, stage in enumerate(rules.stages) if isinstance(stage, FairRecipe)}


def last_depth(rules: Ruleset) -> int:
    return max(depth for stage in fair_stages(rules).values() for depth in stage.depths)


def usual_grade(rules: Ruleset, depth: int) -> int:
    return rules.grades[min(depth, len(rules.grades)) - 1] if rules.grades else 0


def is_harder(rules: Ruleset, depth: int, grade: int) -> bool:
    return depth > 1 and 0 < usual_grade(rules, depth) < grade


def _suited(rules: Ruleset, seed: str, depth: int) -> list[int]:
    suited = [index for index, stage in fair_stages(rules).items() if depth in stage.depths]
    stages = fair_stages(rules)
    return sorted(stream(seed, "floors", depth).shuffled(suited), key=lambda index: not stages[index].favoured)


def _can_be(recipe: FairRecipe, usual: int, more: int) -> bool:
    """Whether it can be a stair's usual floor or, with `more`, its harder one. A drawn floor is always one of them."""
    if recipe.sketch:
        return (recipe.grade > usual) == bool(more)
    return usual + more in (recipe.grades or (recipe.grade,))


def _pair_at(rules: Ruleset, seed: str, depth: int) -> tuple[int, ...]:
    """The usual floor and the harder one that are set aside for this stair, and for no other.

    It is empty where grades do not go by depth, or a pack has too few floors for that.
    """
    if not rules.grades or depth == 1:
        return ()
    stages, (opener, *_) = fair_stages(rules), _suited(rules, seed, 1)
    wishes = {}
    for each in stream(seed, "stairs").shuffled(range(2, last_depth(rules) + 1)):
        # A floor that is heard as the first one was comes last.
        suited = sorted(
            _suited(rules, seed, each),
            key=lambda i: not stages[i].favoured and stages[i].hearing == stages[opener].hearing,
        )
        for more in (1, 0):
            usual = usual_grade(rules, each)
            wishes[each, more] = [i for i in suited if i != opener and _can_be(stages[i], usual, more)]
    shared = share_out(wishes)
    pair = tuple([shared[depth, more] for more in (0, 1) if (depth, more) in shared])
    favoured = len(pair) == 2 and any(stages[index].favoured for index in pair)
    return pair if favoured or len({stages[index].hearing for index in pair}) == 2 else ()


def grades_at(rules: Ruleset, seed: str, depth: int) -> dict[int, int]:
    """The floors of a depth, shuffled, each with its grade there.

    If no pair is set aside, a floor that could have the usual grade or the next joins whichever side has fewer. That is
    settled before any floor is left out for having been walked, so that a floor does not depend on the route to it.
    """
    stages, usual, suited = fair_stages(rules), usual_grade(rules, depth), _suited(rules, seed, depth)
    grades = {i: min(stages[i].grades or (stages[i].grade,), key=lambda grade: abs(grade - usual)) for i in suited}
    if pair := _pair_at(rules, seed, depth):
        return grades | {index: usual + more for more, index in enumerate(pair) if not stages[index].sketch}
    either = [index for index in suited if depth > 1 and {usual, usual + 1} <= set(stages[index].grades)]
    harder = sum(grade > usual for grade in grades.values())
    return grades | dict.fromkeys(either[: max(0, len(suited) // 2 - harder)], usual + 1)


def floors_offered(rules: Ruleset, seed: str, depth: int, route: tuple[int, ...]) -> tuple[int, ...]:
    """Up to two stages for this depth, and none that has been walked unless there is no other.

    Where grades go by depth, the first has the usual grade and the second is harder, and the two are heard differently.
    """
    if (pair := _pair_at(rules, seed, depth)) and not set(pair) & set(route):
        return pair
    stages, grades = fair_stages(rules), grades_at(rules, seed, depth)
    fresh = [index for index in grades if index not in route] or list(grades)
    if not rules.grades or depth == 1:
        return tuple(fresh[:2])
    heard = [stages[index].hearing for index in route]
    first = min(fresh, key=lambda i: (abs(grades[i] - usual_grade(rules, depth)), stages[i].hearing in heard))

    def likeness(index: int) -> tuple[bool, ...]:
        hearing = stages[index].hearing
        return (
            not stages[index].favoured,
            hearing == stages[first].hearing,
            grades[index] != grades[first] + 1,
            hearing in heard,
        )

    return (first, *sorted([index for index in fresh if index != first], key=likeness)[:1])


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
    hunted = [BOSS] if any(monster.threat == BOSS for monster in monsters) else []
    return tuple([voices.get(threat, threat) for threat in (*PLAIN_VOICES, *hunted)])


def cast_of(rules: Ruleset, seed: str, depth: int, stage: int) -> tuple[Dweller, ...]:
    """A kind for each threat that the floor has. It is drawn before the floor is built, so the stair can show it."""
    recipe, dice = fair_stages(rules)[stage], stream(seed, f"cast {stage}", depth)
    ranks = [rank for threat, rank in enumerate(recipe.ranks, 1) if threat in recipe.threats]
    kinds = [dice.pick(rank.monsters) for rank in ranks]
    if sketch := recipe.sketch:
        threats = sorted(set(recipe.threats))
        return tuple(
            Dweller(kind, recipe.threats.count(threat), roams=threat not in sketch.keeping)
            for threat, kind in zip(threats, kinds, strict=True)
        )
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


def grade_ahead(rules: Ruleset, seed: str, depth: int, stage: int, foretold: Foretold) -> int:
    return dict(foretold.grades).get(stage) or grades_at(rules, seed, depth).get(stage, fair_stages(rules)[stage].grade)


def dwellers_ahead(
    rules: Ruleset, seed: str, depth: int, stage: int, foretold: Foretold
) -> tuple[tuple[Dweller, ...], int | None]:
    """The cast of a floor that is about to be entered, and the boss of its lair. A hunted boss is in the cast."""
    boss = boss_at(rules, seed, depth) if foretold.boss is None else foretold.boss
    hunted = boss is not None and rules.monsters[boss].threat == BOSS
    if not (cast := dict(foretold.casts).get(stage)):
        recipe = fair_stages(rules)[stage]
        steps = depth - recipe.depths[0] + is_harder(rules, depth, grade_ahead(rules, seed, depth, stage, foretold))
        bosses = sum(boss_at(rules, seed, above) is not None for above in range(1, depth)) if recipe.boss_growth else 0
        cast = tuple(
            replace(
                each,
                strength=100 + recipe.growth * steps + recipe.boss_growth * bosses,
                withheld=rules.monsters[each.monster].threat == recipe.withheld,
            )
            for each in cast_of(rules, seed, depth, stage)
        )
        if boss is not None and hunted:
            cast += (Dweller(boss, 1, is_boss=True),)
    return cast, None if hunted else boss


def foe_of(rules: Ruleset, dweller: Dweller, purse: Item) -> Foe:
    hp = (rules.monsters[dweller.monster].hp * dweller.strength + 50) // 100
    return Foe(dweller.monster, hp, hp, dweller.strength, purse)
