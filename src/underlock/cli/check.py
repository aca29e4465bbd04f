"""`underlock check`: what was understood of a pack, and what is wrong with it."""

import json
from pathlib import Path

import msgspec

from underlock.cli.check_puzzle import check_puzzle
from underlock.cli.json_view import Json, item_json
from underlock.cli.output import complain, report
from underlock.content.choices import PUZZLE
from underlock.content.descent.turning_up import SEEDS, seeds_offering
from underlock.content.drawn.writer import hearing_keys, pattern_rows
from underlock.content.drawn_puzzle import is_drawn_puzzle
from underlock.content.inspection import Inspection, inspect
from underlock.core.chart import uncover
from underlock.core.engine import new_game, reopen
from underlock.core.model.ruleset import FairRecipe, Plan, Recipe, Ruleset
from underlock.core.model.things import Offer
from underlock.core.puzzle.hearing import Hearing
from underlock.narration.sketch import ladders, sketch
from underlock.narration.things import goods
from underlock.text import listed, plural

_BY_FLOOR = ("floors", "bestiary", "pieces")  # these are listed under the floors on which they appear
_FEW_FLOORS = 6  # a monster that is on more of the built-in floors gets one line for them all


def check(path: str, as_json: bool, pack: str | None = None) -> int:
    """Only a drawn puzzle is read with a `pack` behind it."""
    if pack is not None or is_drawn_puzzle(Path(path)):
        return check_puzzle(path, as_json, pack)
    found = inspect(path)
    if as_json:
        report(json.dumps(_report(found)))
        return int(bool(found.errors))
    report(*_account(found), *(f"Warning: {warning}" for warning in found.warnings), "")
    for error in found.errors:
        complain(str(error))
    verdict = (
        "The pack is OK" if not found.errors else "The pack has faults" if found.games else "The pack cannot be played"
    )
    report(f"{verdict}: {plural(len(found.errors), 'error')}, {plural(len(found.warnings), 'warning')}.")
    for label, games in (("Can be played", list(found.games)), ("Cannot be played", found.unplayable)):
        if games and found.games:
            report(f"{label}: {listed(games)}.")
    return int(bool(found.errors))


def _report(found: Inspection) -> Json:
    return {
        "ok": not found.errors,
        "maps": [{"file": name, "rows": rows} for name, rows in found.maps],
        "items": [item_json(item) for item in found.items],
        "enemies": [{"name": e.name, "quip": e.quip, "hp": e.hp, "kind": e.kind} for e in found.enemies],
        "games": {game: _game_lines(found, game) for game in found.games},
        "playable": list(found.games),
        "warnings": msgspec.to_builtins(found.warnings),
        "errors": msgspec.to_builtins(found.errors),
    }


def _account(found: Inspection) -> list[str]:
    lines = [f"{role.title()}: {listed(names)}" for role, names in found.files.items()]
    for name, rows in found.maps:
        lines += ["", f"{name}, {len(rows[0])} by {len(rows)}:", *(f"  {' '.join(row)}" for row in rows)]
    if found.items:
        lines += [
            "",
            f"{plural(len(found.items), 'item')}:",
            *(f"  {i.name}: {i.kind}, {i.value}" for i in found.items),
        ]
    if found.enemies:
        lines += ["", f"{plural(len(found.enemies), 'enemy', 'enemies')}:"]
        lines += [f"  {e.name}: {e.kind}, {e.hp} HP" + (f', "{e.quip}"' if e.quip else "") for e in found.enemies]
    lines += ["", plural(found.pictures, "picture")] if found.pictures else []
    for game in found.games:
        described = _game_lines(found, game) + [
            f"{sort.title()} takes the place of the built-in file. To add to that, call it More {sort.title()}."
            for sort in found.replaced[game]
        ]
        if described:
            lines += ["", f"The {game}:", *(f"  {line}".rstrip() for line in described)]
    return [*lines, ""] if found.warnings else lines


def _game_lines(found: Inspection, game: str) -> list[str]:
    if game == PUZZLE:
        return [line for hearing in found.hearings for line in _hearing_lines(hearing)]
    rules, authored = found.games[game], found.authored[game]
    stage = rules.stages[0]
    if isinstance(stage, Plan):
        return _plan_lines(rules, stage)
    lists = [f"{sort.title()}: {listed(names)}" for sort, names in authored.items() if sort not in _BY_FLOOR]
    return [*_floor_lines(rules, authored), *lists]


def _hearing_lines(hearing: Hearing) -> list[str]:
    grades = f"grade{'s' * bool(hearing.grades[1:])} {listed(list(map(str, hearing.grades)))}"
    notes = [f"{key}: {value}" for key, value in hearing_keys(hearing).items() if key != "grades"]
    return [f"Hearing {hearing.name}, at {grades}", *(f"  {line}" for line in (*notes, *pattern_rows(hearing)))]


def _plan_lines(rules: Ruleset, plan: Plan) -> list[str]:
    rooms = uncover(reopen(rules, new_game(rules, "check")[0].world))
    numbers = {room.at: number for number, room in enumerate(rooms, 1)}
    lines = [
        f"{plan.title}, {plural(len(rooms), 'room')}",
        "",
        *sketch(rooms, lambda room: f"{numbers[room.at]}{ladders(room)}"),
        "",
    ]
    for number, kind in enumerate(rules.kinds, 1):
        notes = (["start"] if number == plan.start + 1 else []) + (
            ["exit"] if kind.place in ("exit", "outside") else []
        )
        notes += [_offer(verb, offer) for verb, offer in (("loot", kind.loot), ("interact", kind.interact)) if offer]
        notes += [f"{barrier.way} needs {listed(barrier.needs)}" for barrier in kind.barriers]
        lines.append(f"{number:>2} {kind.name}" + (f" ({'; '.join(notes)})" if notes else ""))
    for passage in plan.passages:
        if passage.locks:
            kinds = listed([lock.kind for lock in passage.locks], "or")
            lines.append(f"Door between {passage.a + 1} and {passage.b + 1}: {kinds}")
    return [*lines, "It can be finished, and every room and every needed thing can be reached."]


def _offer(verb: str, offer: Offer) -> str:
    return f"{verb}: {goods(offer.gives) or 'text'}" + (f", needs {listed(offer.needs)}" if offer.needs else "")


def _floor_lines(rules: Ruleset, authored: dict[str, list[str]]) -> list[str]:
    """Each floor that is the author's, or that has a monster or a set piece of theirs."""
    lines, floors, named = [], authored.get("floors", []), authored.get("bestiary", [])
    seeds = seeds_offering(rules) if floors and rules.options.chooses_floors else {}
    recipes = {index: stage for index, stage in enumerate(rules.stages) if isinstance(stage, Recipe)}
    met = {index: _monsters_on(rules, stage) for index, stage in recipes.items()}
    others = [index for index, stage in recipes.items() if stage.title not in floors]
    spread = {name: count for name in named if (count := sum(name in met[index] for index in others)) > _FEW_FLOORS}
    for index, stage in recipes.items():
        own = {
            "Monsters": [name for name in met[index] if index not in others or (name in named and name not in spread)],
            "Set pieces": [piece.title for piece in stage.pieces if "pieces" in authored],
        }
        if any(own.values()):
            fair = stage if isinstance(stage, FairRecipe) else None
            where = listed([str(each) for each in fair.depths], "or") if fair else index + 1
            drawn = ", drawn" if fair and fair.sketch else ""
            lines.append(f"Floor {where}, {stage.title}, {stage.width} by {stage.height}{drawn}")
            lines += _puzzle_lines(fair) if fair and fair.is_wholly_provable else []
            if index not in others and (offered := seeds.get(index)):
                lines.append(f"  Offered in {len(offered)} of {SEEDS} runs, as with --seed {offered[0]}")
            lines += [f"  {label}: {listed(each)}" for label, each in own.items() if each]
    return [*lines, *(f"{name} is on {count} built-in floors" for name, count in spread.items())]


def _monsters_on(rules: Ruleset, stage: Recipe) -> list[str]:
    met = [index for rank in stage.ranks for index in rank.monsters]
    met += [stage.boss] if stage.boss is not None else []
    met += [boss for _, bosses in stage.bosses for boss in bosses] if isinstance(stage, FairRecipe) else []
    return list(dict.fromkeys(rules.monsters[index].name for index in met))


def _puzzle_lines(floor: FairRecipe) -> list[str]:
    hearing = f"Hearing {floor.hearing.name}" if floor.hearing else "The hero's hearing"
    catches = f"catches up to threat {floor.catches}" if floor.catches else "no catching"
    grade = f"grades {floor.grades[0]} to {floor.grades[-1]}" if floor.grades else f"grade {floor.grade}"
    return [f"  {hearing}, {grade}, {plural(floor.wards, 'ward')}, {plural(floor.habits, 'habit')}, {catches}"]
