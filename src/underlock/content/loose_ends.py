"""What a pack holds that no game would ever use. Each is most likely a slip, and only `check` looks for them."""

import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import get_args

from underlock.content.choices import GAMES
from underlock.content.descent.heroes import heroes_of
from underlock.content.descent.library import Library
from underlock.content.discover import DESCENT, SUFFIXES, adds, files_in, role_of
from underlock.content.drawn_puzzle import is_drawn_puzzle
from underlock.content.effects import is_shorthand, read_effects
from underlock.content.games import assemble
from underlock.content.pack import Pack
from underlock.content.reading.entries import folded
from underlock.content.reading.report import Report
from underlock.content.reading.source import Source
from underlock.core.effects.conditions import CONDITIONS
from underlock.core.effects.suggestions import unknown_phrase
from underlock.core.floors.choices import fair_stages
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.things import AttackWord
from underlock.text import excerpt, plural

_MOST_FILES = 500  # the most files that `report_unread_files` examines


def report_unused_pictures(pack: Pack, others: Pack) -> None:
    """A picture is given out by its name, so a slip in the name would leave it unseen.

    `others` is the same pack, opened again so that reading every game adds nothing to the report.
    """
    rulesets = [assemble(game, others) for game in GAMES]
    shown = {thing.picture for rules in rulesets for things in (rules.kinds, rules.monsters) for thing in things}
    shown |= {hero.kind.picture for hero in heroes_of(Library(others), rulesets[0])}
    usual = {folded(entry.name) for entry in pack.built_in_entries("pictures")}
    for entry in pack.own_entries("pictures"):
        if folded(entry.name) not in usual and pack.gallery.named(folded(entry.name)) not in shown:
            entry.warn("", f"No room or monster has the picture [{entry.name}], so it is never seen.")


def report_missing_floors(pack: Pack, delve: Ruleset) -> None:
    """Warn of entries that name only floors deeper than the delve goes.

    A pack with its own floors is not warned, since an author who shortens the delve expects to lose its deeper content.
    """
    for role in () if pack.replaces("floors") else ("bestiary", "rooms", "loot"):
        for entry in pack.own_entries(role):
            if min(entry.floors(), default=1) > len(delve.stages):
                entry.warn("floors", f"The delve has only {plural(len(delve.stages), 'floor')}.")


def report_unknown_attacks(pack: Pack, rules: Ruleset) -> None:
    """Any words can follow "it is", since a tool can have any name. So a misspelt condition would pass as a tool."""
    in_descent = rules.game == DESCENT
    names = [*get_args(AttackWord), *(tool.name for tools in (rules.options.attacks, rules.tools) for tool in tools)]
    names += [hero.weapon.name for hero in heroes_of(Library(pack), rules)] if in_descent else []
    roles = [f"{DESCENT} {role}" for role in ("relics", "tools", "traits", "heroes", "sentences")]
    for role in roles if in_descent else ["relics"] * (rules.game == "delve"):
        for entry in [entry for entry in pack.own_entries(role) if in_descent or not is_shorthand(entry)]:
            for condition in [
                c
                for e in read_effects(entry, "tool" if "tools" in role else "relic", required=False)
                for c in e.conditions
            ]:
                if condition.word and folded(condition.word) not in map(folded, names):
                    phrases = [test.phrase for test in CONDITIONS.values() if "{word}" not in test.phrase]
                    phrases += [f"it is {name}" for name in names]
                    entry.error("effect", unknown_phrase("condition", f"it is {condition.word}", phrases))


def report_replaced_floors(pack: Pack, rules: Ruleset) -> None:
    """Floors with no grade are a whole descent of the older sort, so this needs a sign that they were meant to add."""
    role, floors = f"{DESCENT} floors", list(fair_stages(rules).values())
    if not pack.replaces(role) or any(floor.grade or floor.sketch for floor in floors):
        return
    others_add = any(adds(source) for sources in pack.own.named.values() for source in sources)
    if others_add or any(floor.favoured for floor in floors):
        left = f"This file takes the place of the built-in floors, so the descent has {plural(len(floors), 'floor')}"
        source = next(source for source in pack.own[role] if not adds(source))
        source.warn(None, f'{left}, with no grade. To add to them, call it "More {source.path.name}".')


def _may_be_meant(path: Path) -> bool:
    """With another ending, only a file that is named as a table, and that is not an editor's copy of one."""
    if path.suffix.lower() == ".txt":
        return True
    is_copy = path.name.endswith("~") or any(path.with_name(name).exists() for name in (path.stem, f"{path.stem}.txt"))
    return bool(role_of(path.name, [DESCENT])) and not is_copy


def report_unread_files(pack: Pack, root: Path) -> None:
    """Report each file of entries that is not read, because its name or folder does not say what it holds."""
    read = {source.path for sources in pack.own.named.values() for source in sources}
    for path in islice(filter(_may_be_meant, files_in(root, Report())), _MOST_FILES):
        source = Source(path, path.relative_to(root).as_posix(), pack.report)
        if path in read or not path.is_file():
            continue
        with suppress(OSError, ValueError):
            if not re.search(r"(?m)^\[.+\]\s*\n\s*[\w ]+:", source.decoded()[0][:4000]):
                continue
            if path.suffix.lower() not in SUFFIXES:
                source.warn(None, f'It is not read: it ends in {excerpt(path.suffix)}. Rename it to end in ".txt".')
            elif is_drawn_puzzle(path):
                source.warn(None, "It is not read: a drawn puzzle is no part of a pack. Check the file by itself.")
            else:
                misplaced = role_of(path.name, [DESCENT])
                why = "it belongs in a folder called descent" if misplaced else "its name does not say what it holds"
                source.warn(None, f"It is not read: {why}. The packs page of the manual lists the names.")
