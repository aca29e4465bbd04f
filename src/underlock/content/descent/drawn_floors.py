"""Floors of the descent whose entries have a map."""

from msgspec.structs import replace

from underlock.content.descent.habits import Habits
from underlock.content.descent.library import Library
from underlock.content.descent.monsters import Listing
from underlock.content.reading.entries import Entry, folded
from underlock.content.sketches.floor_map import read_map
from underlock.content.sketches.proving import graded
from underlock.content.sketches.sketch import read_sketch
from underlock.core.dice import stream
from underlock.core.floors.choices import cast_of, fair_stages
from underlock.core.floors.sketched import drawing_of
from underlock.core.model.ruleset import FairRecipe, Ruleset

_SETTLED_BY_THE_MAP = ("size", "monsters", "wards", "landmarks", "loops", "habits", "set piece")
_OF_THE_VAULT = ("vault door", "vault holds", "prize")


def as_drawn(entry: Entry, recipe: FairRecipe, library: Library, listings: list[Listing]) -> FairRecipe:
    """The recipe with the entry's map in it. Its grade is not known until it has been proved."""
    assert recipe.hearing
    for key in filter(entry.field, (*_SETTLED_BY_THE_MAP, *_OF_THE_VAULT)):
        why = "has no vault" if key in _OF_THE_VAULT else "is just as its map shows"
        entry.error(key, f'A drawn floor {why}. Remove "{key}:".')
    for depth, bosses in recipe.bosses[:1]:
        boss = listings[bosses[0]].monster.name
        entry.error("depths", f"A drawn floor has no room for a boss, and {boss} is met at depth {depth}.")
    for key in ("grade", "way on", "leans high"):
        entry.field(key)
    habits = Habits(library)
    kinds = [_kinds(entry, threat, rank.monsters, listings, habits) for threat, rank in enumerate(recipe.ranks, 1)]
    if not (floor := read_map(entry)) or not (sketch := read_sketch(entry, floor, recipe.hearing)):
        entry.faulty = True
        return recipe
    keeping = tuple(
        threat for threat in (1, 2, 3) if threat in sketch.threats and habits.read(entry, f"habit {threat}")
    )
    return replace(
        recipe,
        width=floor.width,
        height=floor.height,
        threats=tuple(sorted(filter(None, sketch.threats))),
        ranks=tuple(replace(rank, monsters=each) for rank, each in zip(recipe.ranks, kinds, strict=True)),
        landmarks=len(sketch.landmarks),
        wards=len(sketch.wards),
        habits=len(keeping),
        sketch=replace(sketch, keeping=keeping),
    )


def _kinds(
    entry: Entry, threat: int, usual: tuple[int, ...], listings: list[Listing], habits: Habits
) -> tuple[int, ...]:
    """The monsters that can stand for a threat. They give the same clues, so one proof does for all."""
    monsters = {index: each.monster for index, each in enumerate(listings) if each.monster.threat == threat}
    fitting, who = list(monsters), f"No monster of threat {threat} has"
    if name := entry.text(f"name {threat}"):
        named = {folded(monster.name): index for index, monster in monsters.items()}
        fitting = [named[entry.named(f"name {threat}", folded(name), named, f"monster of threat {threat}")]]
        who = f"{monsters[fitting[0]].name} does not have"
    if (habit := habits.read(entry, f"habit {threat}")) and not entry.faulty:
        fitting = [index for index in fitting if monsters[index].habit == habit]
        if not fitting:
            entry.error(f"habit {threat}", f"{who} this habit. In a run, a monster's habit is that of the bestiary.")
            return usual
    fitting = [index for index in fitting if monsters[index].voice is None] or fitting[:1]
    return tuple([index for index in fitting if index in usual] or fitting)


def with_proved_drawings(rules: Ruleset, library: Library) -> Ruleset:
    """Give each drawn floor its grade, or report where it would need a guess."""
    stages = fair_stages(rules)
    for (stage, recipe), entry in zip(list(stages.items()), library.floors, strict=True):
        if recipe.sketch and (floor := read_map(entry)):
            drawing = drawing_of(rules, recipe, recipe.sketch, cast_of(rules, "", 1, stage), stream("drawn", "proof"))
            if found := graded(entry, floor, drawing):
                stages[stage] = replace(recipe, grade=found[1])
    return replace(rules, stages=tuple(stages.values()))
