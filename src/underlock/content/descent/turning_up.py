"""Whether a pack's floors and monsters turn up in runs."""

from underlock.content.descent.library import Library
from underlock.content.reading.entries import folded
from underlock.core.floors.choices import fair_stages, floors_offered, last_depth, usual_grade
from underlock.core.model.ruleset import Ruleset
from underlock.core.puzzle.grid import BOSS

SEEDS = 100


def seeds_offering(rules: Ruleset) -> dict[int, list[int]]:
    """For each floor, those of the first seeds that offer it to a player who always takes a stair's first floor."""
    seeds: dict[int, list[int]] = {stage: [] for stage in fair_stages(rules)}
    for seed in range(1, SEEDS + 1):
        route = floors_offered(rules, str(seed), 1, ())[:1]
        offered = set(route)
        for depth in range(2, last_depth(rules) + 1):
            choice = floors_offered(rules, str(seed), depth, route)
            route, offered = route + choice[:1], offered | set(choice)
        for stage in offered:
            seeds[stage].append(seed)
    return seeds


def report_never_met(library: Library, rules: Ruleset) -> None:
    stages = fair_stages(rules)
    seeds = seeds_offering(rules) if "descent floors" in library.pack.own else {}
    for stage, entry in enumerate(library.floors):
        if library.is_own(entry) and not seeds[stage]:
            depth = stages[stage].depths[0]
            usual = usual_grade(rules, depth)
            why = f" The stair to depth {depth} wants grade {usual} or {usual + 1}." if usual and depth > 1 else ""
            entry.warn("grade", f"None of {SEEDS} runs was offered {entry.name}.{why}")
    met = {
        folded(rules.monsters[index].name)
        for recipe in stages.values()
        for threat in set(recipe.threats)
        for index in recipe.ranks[threat - 1].monsters
    }
    common = {folded(monster.name) for monster in rules.monsters if monster.threat != BOSS} - met
    for entry in library.pack.own_entries("descent bestiary"):
        if folded(entry.name) in common and not entry.field("boss on floor"):
            why = "its floors have no monsters of its threat, lack what its habit needs, or are drawn for others"
            entry.warn("floors", f"{entry.name} is never met: {why}.")
