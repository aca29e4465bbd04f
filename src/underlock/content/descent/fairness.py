"""Telling an author of floors that cannot be dealt as the pack says.

Such a floor is still dealt fairly, but only because its monsters give up their habits or their numbers, or because
the floor has a lower grade.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations, islice, product

from msgspec.structs import replace

from underlock.content.descent.heroes import heard_by, heroes_of
from underlock.content.descent.library import Library
from underlock.content.pack import Pack
from underlock.content.reading.entries import Entry
from underlock.core.dice import stream
from underlock.core.floors import build_level
from underlock.core.floors.choices import cast_of, dweller_of, fair_stages, voices_of
from underlock.core.floors.fair import draw_floor
from underlock.core.floors.fair_layout import Plot, facts_for, lay_out_fair
from underlock.core.model.level import Dweller
from underlock.core.model.ruleset import FairRecipe, Ruleset
from underlock.core.puzzle.facts import Facts, Habit
from underlock.core.puzzle.grade import Site, can_cross, crossing
from underlock.core.puzzle.grid import BOSS, bit
from underlock.core.puzzle.placing import place_monsters
from underlock.core.puzzle.repair import is_sound
from underlock.text import listed

MOST_CASTS = 3000  # for one floor. The built-in habits alone cannot make so many.
_LAYOUTS, _PLACINGS = 40, 20  # a cast that has found no place in so many tries has none
_QUICK_LAYOUTS, _QUICK_PLACINGS, _FEW_FIGHTS = 8, 5, 2
_SEEDS = 3  # for a cast that is not quickly shown to be fair
_ORDERS = 30  # draws of the same three kinds, which is enough to meet every choice of whose habits hold
_MISSES = 2  # a floor seldom reaches its grade if it falls short so often before it has reached it so often

Cast = tuple[Dweller, ...]


def report_unfair_floors(pack: Pack, rules: Ruleset, proved: set[object]) -> None:
    """A floor whose makings are among those `proved` already is not tried again."""
    library = Library(pack)
    own = {entry.name: entry for entry in pack.own_entries("descent bestiary")}
    for stage, entry in zip(fair_stages(rules), library.floors, strict=True):
        if fair_stages(rules)[stage].sketch:  # it was proved as it was read
            continue
        trials = {whom: each for whom, each in _as_heard(library, rules, stage) if _makings(each, stage) not in proved}
        if not all(report_unfair(entry, each, stage, whom, own) for whom, each in trials.items()):
            if not library.is_own(entry):  # the same monster would be blamed again for each built-in floor
                return
            continue
        recipe = fair_stages(rules)[stage]
        # Reading the floor has warned already of a grade that its hearing does not have.
        expected = not recipe.hearing or recipe.grade in recipe.hearing.grades
        advice = "Try fewer habits, more monsters, another hearing or a lower grade."
        for each in list(trials.values())[:expected]:
            hardest = replace(fair_stages(each)[stage], grade=max(recipe.grades, default=recipe.grade), grades=())
            alone = replace(each, stages=(*each.stages[:stage], hardest, *each.stages[stage + 1 :]), grades=())
            if library.is_own(entry):
                report_short_grade(entry, "grade", alone, stage, advice)


def makings_of_floors(pack: Pack, rules: Ruleset) -> set[object]:
    library = Library(pack)
    return {_makings(each, stage) for stage in fair_stages(rules) for _, each in _as_heard(library, rules, stage)}


def _as_heard(library: Library, rules: Ruleset, stage: int) -> list[tuple[str, Ruleset]]:
    """The rules for each hero who hears the floor in another way, after words that say so.

    A floor's own hearing is the same for all.
    """
    heroes = heroes_of(library, rules)[: 1 if fair_stages(rules)[stage].hearing else None]
    ways = {(hero.hearing, hero.hears): hero for hero in reversed(heroes)}
    return [
        (
            f" for the {hero.kind.name}, whose hearing is {hero.hears.name if hero.hears else hero.hearing},"
            * (len(ways) > 1),
            heard_by(rules, hero),
        )
        for hero in ways.values()
    ]


def _makings(rules: Ruleset, stage: int) -> object:
    """All that decides whether a floor can be dealt. Its words, colours, rooms and rewards do not."""
    recipe = fair_stages(rules)[stage]
    bare = replace(recipe, title="", colour="", intro="", prize="", oil=0, force=0, kinds=(), ranks=(), items=())
    return bare, rules.options.hearing, frozenset(_casts(rules, recipe))


def report_unfair(entry: Entry, rules: Ruleset, stage: int, whom: str = "", own: Mapping[str, Entry] = {}) -> bool:
    """Try every cast that the floor can have, and report the first that is unfair. True if there is none.

    The fault of a built-in floor is reported at one of the pack's `own` monsters, since the author can mend only those.
    """
    recipe, trial = fair_stages(rules)[stage], _Trial(rules, stage)
    casts = list(_casts(rules, recipe).values())
    if len(casts) > MOST_CASTS:
        limit = f"more than {MOST_CASTS:,} different sets of habits and voices, and only so many are tried"
        entry.warn("monsters", f'{recipe.title} can have {limit}. Share its monsters out with "floors:".')
    for cast in casts[:MOST_CASTS]:
        if not trial.is_fair(cast) and _can_be_drawn(rules, stage, cast):
            names = listed([f"{each.count} {rules.monsters[each.monster].name}" for each in cast]) or "no monsters"
            fault = f"{recipe.title} cannot be made fair{whom} with {names}."
            kinds = [rules.monsters[each.monster].name for each in sorted(cast, key=lambda each: each.roams)]
            if not entry.source.built_in and (lack := _lack(rules, recipe, cast)):
                entry.error(*lack)
            elif entry.source.built_in and (blamed := next((own[name] for name in kinds if name in own), None)):
                blamed.error("habit", f'{fault} Give {blamed.name} another habit or voice, or other "floors".')
            else:
                more = "fewer monsters, more rooms" + ', a "hearing" of its own' * bool(whom)
                entry.error("monsters", f"{fault} Give it {more} or a Bestiary with other habits.")
            return False
    return True


def _lack(rules: Ruleset, recipe: FairRecipe, cast: Cast) -> tuple[str, str] | None:
    """The key at fault and the message, if a habit needs something that the floor does not have."""
    lacking = {"landmark": "landmarks"} if not recipe.landmarks else {}
    lacking |= {"threat 3": "monsters"} if 3 not in recipe.threats else {}
    for monster in [rules.monsters[each.monster] for each in cast if not each.roams]:
        if (habit := monster.habit) and habit.always and habit.target in lacking:
            cause = f"{recipe.title} has no {habit.target}, but the habit of {monster.name} needs one."
            other = f'name it under "floors:" of a monster of threat {monster.threat} with another habit'
            return lacking[habit.target], f"{cause} Give the floor one, or {other}."
    return None


def report_short_grade(entry: Entry, key: str, rules: Ruleset, stage: int, advice: str) -> None:
    """Deal the floor a few times, as play would."""
    recipe, reached, short = fair_stages(rules)[stage], 0, list[str]()
    while recipe.grade and reached < _MISSES:
        grade = build_level(rules, f"check {reached + len(short)}", recipe.depths[0], stage).floor.grade
        reached += grade >= recipe.grade
        short += [str(grade)] if grade < recipe.grade else []
        if len(short) == _MISSES:
            trials = f"Of {reached + len(short)} floors dealt, {len(short)} fell short, at grades {listed(short)}."
            entry.warn(key, f"{recipe.title} seldom reaches grade {recipe.grade}. {trials} {advice}")
            return


class _Trial:
    """One floor's layouts. They do not depend on the kinds of monster, so every cast is tried on the same ones."""

    def __init__(self, rules: Ruleset, stage: int) -> None:
        self.rules, self.stage, self.recipe = rules, stage, fair_stages(rules)[stage]
        # A boss takes a room and changes the far side, so floors with and without one are both tried.
        self.depths = {depth in dict(self.recipe.bosses): depth for depth in self.recipe.depths}
        self.dice, self.plot = stream("check", "places"), cache(self._plot)
        self.fair_without_habits: dict[object, dict[int, list[int]]] = {}

    def _plot(self, number: int, boss: bool, count: int) -> Plot:
        """The number of monsters decides whether the start can be left in silence, and nothing else."""
        dice, crowd = stream("check", "layout", number), (Dweller(self.recipe.ranks[0].monsters[0], count),)
        return lay_out_fair(self.rules, dice, self.depths[boss], self.stage, crowd, boss, pieces=False)

    def is_fair(self, cast: Cast) -> bool:
        if not all(self._can_be_placed(cast, boss) for boss in self.depths):
            return False
        # A floor that is repaired needs only a placing.
        if self.recipe.is_wholly_provable or all(self._is_soon_crossed(cast, boss) for boss in self.depths):
            return True
        depths = list(self.depths.items())
        seeds = ((stream(str(seed), "check"), *depths[seed % len(depths)]) for seed in range(_SEEDS))
        return all(
            draw_floor(self.rules, dice, depth, self.stage, cast, boss, choosy=False).fair
            for dice, boss, depth in seeds
        )

    def _can_be_placed(self, cast: Cast, boss: bool) -> bool:
        placings = self._placings(cast, boss, _LAYOUTS, _PLACINGS)
        return any(is_sound(plot.site, placing) for _, plot, placing in placings)

    def _is_soon_crossed(self, cast: Cast, boss: bool) -> bool:
        """Play draws many times as many floors as this, so it would find a fair one too."""
        numbers = tuple([replace(each, roams=True) for each in cast])
        sounds = boss, voices_of(self.rules, self.recipe, cast), tuple([each.count for each in cast])
        # A habit only ever tells the player more. So a floor that is fair without habits is fair for any cast that
        # could live on it as it stands, and the walk, which is the slow part, need not be made again.
        known = self.fair_without_habits.setdefault(sounds, {})
        crowd = sum(each.count for each in cast)
        for number, placings in known.items():
            facts = self._facts(self.plot(number, boss, crowd), cast)
            if not all(map(facts.out_of_place, placings)):
                return True
        for number, plot, placing in self._placings(cast, boss, _QUICK_LAYOUTS, _QUICK_PLACINGS):
            if can_cross(plot.site, placing, _FEW_FIGHTS):
                if crossing(self._site(plot, numbers), placing, plot.shown).fair:
                    known.setdefault(number, []).append(placing)
                    return True
                if crossing(self._site(plot, cast), placing, plot.shown).fair:
                    return True
        return False

    def _placings(self, cast: Cast, boss: bool, layouts: int, tries: int) -> Iterator[tuple[int, Plot, int]]:
        """Each is the number of a layout, the layout, and a placing of the cast on it."""
        for number in range(layouts):
            plot = self.plot(number, boss, sum(each.count for each in cast))
            facts = self._facts(plot, cast)
            placings = (place_monsters(facts, self.dice, plot.free, plot.fixed) for _ in range(tries))
            yield from ((number, plot, placing) for placing in placings if placing)

    def _facts(self, plot: Plot, cast: Cast) -> Facts:
        empty = plot.site.facts
        lair = bit(plot.site.goal) if BOSS in empty.kinds else 0
        return facts_for(self.rules, self.recipe, cast, empty.landmarks, empty.way_on, lair)

    def _site(self, plot: Plot, cast: Cast) -> Site:
        site = plot.site
        return Site(self._facts(plot, cast), site.hearing, site.floor, site.start, site.goal, site.shut, site.leans)


def _can_be_drawn(rules: Ruleset, stage: int, cast: Cast) -> bool:
    """Whether play ever lets just these monsters keep their habits. A graded floor avoids some."""
    recipe, kept = fair_stages(rules)[stage], {each for each in cast if not each.roams}
    if len(kept) == len(cast):
        return True
    own = {rules.monsters[each.monster].threat: (each.monster,) for each in kept}
    others = [{(rules.monsters[i].habit, rules.monsters[i].voice): i for i in rank.monsters} for rank in recipe.ranks]
    for kinds in product(*(own.get(threat) or rank.values() for threat, rank in enumerate(others, 1))):
        ranks = tuple(replace(rank, monsters=(kind,)) for rank, kind in zip(recipe.ranks, kinds, strict=True))
        narrowed = replace(rules, stages=(replace(recipe, ranks=ranks),))
        if any(kept <= set(cast_of(narrowed, str(seed), 1, 0)) for seed in range(_ORDERS)):
            return True
    return False


def _casts(rules: Ruleset, recipe: FairRecipe) -> dict[object, Cast]:
    """One cast for each different set of habits and voices that the floor can have, up to one past the limit."""

    def nature(dweller: Dweller) -> tuple[Habit | None, int, int]:
        monster = rules.monsters[dweller.monster]
        habit = monster.habit and not dweller.roams and replace(monster.habit, text="", brief="")
        return habit or None, voices_of(rules, recipe, [dweller])[monster.threat], dweller.count

    def kinds(threat: int, roams: bool) -> list[Dweller]:
        dwellers = (dweller_of(rules, recipe, index, roams) for index in recipe.ranks[threat - 1].monsters)
        return list({nature(dweller): dweller for dweller in dwellers}.values())

    threats = sorted(set(recipe.threats))
    casts = (
        cast
        for keeping in combinations(threats, min(recipe.habits, len(threats)))
        for cast in product(*(kinds(threat, threat not in keeping) for threat in threats))
    )
    return {tuple(map(nature, cast)): cast for cast in islice(casts, MOST_CASTS + 1)}
