"""Reading all that a pack holds, for its author."""

import os

from msgspec import Struct

from underlock.content.descent.fairness import report_unfair_floors
from underlock.content.descent.lessons import read_lessons
from underlock.content.discover import DESCENT, Role
from underlock.content.enemies import read_enemies
from underlock.content.games import assemble
from underlock.content.grids import read_grid
from underlock.content.items import read_items
from underlock.content.pack import Pack
from underlock.content.reading.report import Problem, in_order
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.things import Item, Monster

_PARTS: dict[str, tuple[Role, ...]] = {
    "dungeon": ("maps", "items", "enemies", "chambers"),
    "maze": ("maze",),
    "escape": ("escape",),
    "delve": ("bestiary", "rooms", "relics", "loot", "floors", "pieces"),
}


class Inspection(Struct):
    files: dict[Role, list[str]]
    maps: list[tuple[str, tuple[str, ...]]]
    items: tuple[Item, ...]
    enemies: tuple[Monster, ...]
    games: dict[str, Ruleset]  # those that the pack changes; none if it has errors
    pictures: int
    warnings: tuple[Problem, ...]
    errors: tuple[Problem, ...]


def inspect(path: str) -> Inspection:
    pack = Pack(path)
    pack.tell_of_gaps &= os.path.isdir(path)
    own, numbers = pack.own, pack.numbers
    maps = [(source.name, rows) for source in own.get("maps", ()) if (rows := read_grid(source))]
    items = read_items(own["items"][0], numbers.game("dungeon").number("potion price")) if "items" in own else ()
    enemies = read_enemies(own["enemies"][0]) if "enemies" in own else ()
    changed = [game for game, roles in _PARTS.items() if any(role in own for role in roles) or numbers.changes(game)]
    games = {game: assemble(game, pack) for game in changed}
    if any(role.startswith(DESCENT) for role in own):
        games[DESCENT] = assemble(DESCENT, pack)
        if not pack.report.errors:
            report_unfair_floors(pack, games[DESCENT])
        if "descent lessons" in own:
            read_lessons(pack)
    files = {role: [source.name for source in sources] for role, sources in sorted(own.items())}
    pictures, report = pack.gallery.own_count, pack.report
    return Inspection(
        files,
        maps,
        items,
        enemies,
        {} if report.errors else games,
        pictures,
        in_order(report.warnings),
        in_order(report.errors),
    )
