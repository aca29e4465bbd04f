"""Reading all that a pack holds, for its author."""

import os
from pathlib import Path

from msgspec import Struct

from underlock.content.choices import PUZZLE
from underlock.content.descent.fairness import (
    makings_of_floors,
    report_short_grade,
    report_unfair,
    report_unfair_floors,
)
from underlock.content.descent.hearings import Listed, read_hearings
from underlock.content.descent.lessons import read_lessons
from underlock.content.descent.library import Library
from underlock.content.descent.ruleset import descent
from underlock.content.descent.turning_up import report_never_met
from underlock.content.discover import DELVE_ROLES, DESCENT, Role
from underlock.content.enemies import read_enemies
from underlock.content.games import assemble
from underlock.content.grids import read_grid
from underlock.content.items import read_items
from underlock.content.loose_ends import (
    report_missing_floors,
    report_replaced_floors,
    report_unknown_attacks,
    report_unread_files,
    report_unused_pictures,
)
from underlock.content.misplaced import blame_misplaced_files
from underlock.content.pack import Pack
from underlock.content.puzzle import puzzle_rules
from underlock.content.reading.entries import Entry, folded
from underlock.content.reading.report import Problem, in_order
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.things import Item, Monster
from underlock.core.puzzle.hearing import Hearing
from underlock.text import excerpt

_PARTS: dict[str, tuple[Role, ...]] = {
    "dungeon": ("maps", "items", "enemies", "chambers"),
    "maze": ("maze",),
    "escape": ("escape",),
    "delve": DELVE_ROLES,
}
_REPLACED_WHOLE = ("heroes", "bestiary", "relics", "tools", "instruments", "floors", "sentences", "rooms", "loot")


class Inspection(Struct):
    files: dict[Role, list[str]]
    maps: list[tuple[str, tuple[str, ...]]]
    items: tuple[Item, ...]
    enemies: tuple[Monster, ...]
    games: dict[str, Ruleset]  # those that the pack changes, and that can be played
    authored: dict[str, dict[str, list[str]]]  # for each of those, the names of the pack's own entries, by their sort
    replaced: dict[str, list[str]]  # for each of those, the sorts whose built-in entries are left out
    unplayable: list[str]
    hearings: list[Hearing]  # those that the pack adds or changes, if the puzzle can be played
    pictures: int
    warnings: tuple[Problem, ...]
    errors: tuple[Problem, ...]


def inspect(path: str) -> Inspection:
    pack = _open(path)
    own, numbers, report = pack.own, pack.numbers, pack.report
    files = {role: [source.name for source in sources] for role, sources in sorted(own.items())}
    maps = [(source.name, rows) for source in own.get("maps", ()) if (rows := read_grid(source))]
    items = read_items(own["items"][0], numbers.game("dungeon").number("potion price")) if "items" in own else ()
    enemies = read_enemies(own["enemies"][0]) if "enemies" in own else ()
    changed = [game for game, roles in _PARTS.items() if any(role in own for role in roles) or numbers.changes(game)]
    changed += [DESCENT] if any(role.startswith(DESCENT) for role in own) else []
    changed += [PUZZLE] if f"{DESCENT} hearings" in own else []
    games = {}
    for game in changed:
        # Each game reads the pack for itself, as it would in play, to show whose the errors are.
        alone = _open(path)
        rules = _read_all_of(game, alone)
        report.warnings |= alone.report.warnings
        report.errors |= alone.report.errors
        if not alone.report.errors:
            games[game] = rules
    if pack.gallery.own_count and not report.errors:
        report_unused_pictures(pack, _open(path))
    report_unread_files(pack, Path(path))
    blame_misplaced_files(path, report)
    return Inspection(
        files,
        maps,
        items,
        enemies,
        games,
        {game: _authored(game, pack) for game in games},
        {game: _replaced(game, pack) for game in games},
        [game for game in changed if game not in games],
        [each.hearing for _, each in changed_hearings(_open(path))] if PUZZLE in games else [],
        pack.gallery.own_count,
        in_order(report.warnings),
        in_order(report.errors),
    )


def _roles(game: str, pack: Pack) -> list[Role]:
    roles = [role for role in pack.own if role in _PARTS.get(game, ()) or role.startswith(f"{game} ")]
    return sorted(roles) if game in ("delve", DESCENT) else []


def _replaced(game: str, pack: Pack) -> list[str]:
    """A copy of a table that has been edited is plainly meant to replace it, and is not listed."""

    def names(entries: list[Entry]) -> set[str]:
        return {folded(entry.name) for entry in entries}

    return [
        sort
        for role in _roles(game, pack)
        if (sort := role.removeprefix(f"{game} ")) in _REPLACED_WHOLE
        and not names(pack.entries(role)) & names(pack.built_in_entries(role))
    ]


def _authored(game: str, pack: Pack) -> dict[str, list[str]]:
    return {
        role.removeprefix(f"{game} "): [source.name for source in pack.own[role]]
        if role.endswith("pieces")
        else [entry.name for entry in pack.own_entries(role)]
        for role in _roles(game, pack)
    }


def _open(path: str) -> Pack:
    pack = Pack(path)
    pack.tell_of_gaps &= os.path.isdir(path)
    return pack


def _read_all_of(game: str, pack: Pack) -> Ruleset:
    """Read a game's ruleset, and also make the checks that are too slow or too minor to make before each run."""
    rules = assemble(game, pack)
    if game == DESCENT and not pack.report.errors:
        # The tests prove the built-in floors, so an author need not wait for those that the pack leaves as they are.
        built_in = Pack(None)
        report_unfair_floors(pack, rules, makings_of_floors(built_in, assemble(DESCENT, built_in)))
        report_never_met(Library(pack), rules)
        report_replaced_floors(pack, rules)
    if game == PUZZLE and not pack.report.errors:
        report_on_hearings(pack)
    if game == DESCENT and "descent lessons" in pack.own:
        read_lessons(pack)
    if not pack.report.errors:
        report_unknown_attacks(pack, rules)
    if game == "delve" and not pack.report.errors:
        report_missing_floors(pack, rules)
    return rules


def changed_hearings(pack: Pack) -> list[tuple[Entry, Listed]]:
    """Those that are not as they are built in."""
    library, usual = Library(pack), read_hearings(Library(Pack(None)))
    entries = library.merged("hearings")
    return [(entries[name], each) for name, each in read_hearings(library).items() if each != usual.get(name)]


def report_on_hearings(pack: Pack) -> None:
    base, library = descent(pack), Library(pack)
    for entry, listed in changed_hearings(pack):
        if listed.rooms_of and folded(listed.rooms_of) not in [folded(floor.name) for floor in library.floors]:
            lacking = f"The descent has no floor called {excerpt(listed.rooms_of)}"
            entry.warn("rooms of", f"{lacking}, so the puzzle has the rooms of {library.floors[0].name}.")
        # The lowest grade may have a smaller floor, and the highest is the hardest to reach.
        lowest, highest = (puzzle_rules(base, library, listed, end(listed.hearing.grades)) for end in (min, max))
        if not any(listed.monsters):
            entry.error("monsters", f"The puzzle of [{entry.name}] needs a monster.")
        elif report_unfair(entry, lowest, 0) and report_unfair(entry, highest, 0):
            report_short_grade(entry, "grades", highest, 0, 'Offer lower "grades", or try other "monsters".')
