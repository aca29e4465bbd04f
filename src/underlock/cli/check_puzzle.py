"""`underlock check` on a drawn puzzle: how it was read, and its grade or the reason why it cannot be proved."""

import json

import msgspec

from underlock.cli.json_view import Json
from underlock.cli.output import complain, report
from underlock.content.choices import PUZZLE
from underlock.content.drawn.reader import Proved
from underlock.content.drawn.writer import rows_of
from underlock.content.drawn_puzzle import prove_puzzle
from underlock.content.reading.report import in_order
from underlock.text import plural


def check_puzzle(path: str, as_json: bool, pack: str | None) -> int:
    proved, problems = prove_puzzle(path, pack)
    warnings, errors = in_order(problems.warnings), in_order(problems.errors)
    puzzle = _puzzle_json(proved) if proved else None
    lines = _account(puzzle) if puzzle else []
    if as_json:
        found = {
            "ok": not errors,
            "maps": [],
            "items": [],
            "enemies": [],
            "games": {PUZZLE: lines} if puzzle else {},
            "playable": [PUZZLE] if puzzle else [],
            "puzzle": puzzle,
            "warnings": msgspec.to_builtins(warnings),
            "errors": msgspec.to_builtins(errors),
        }
        report(json.dumps(found))
        return int(bool(errors))
    report(*lines, *(f"Warning: {warning}" for warning in warnings), "")
    for error in errors:
        complain(str(error))
    verdict = "The puzzle cannot be played" if errors else "The puzzle is OK"
    report(f"{verdict}: {plural(len(errors), 'error')}, {plural(len(warnings), 'warning')}.")
    return int(bool(errors))


def _puzzle_json(proved: Proved) -> Json:
    rules, level = proved.rules, proved.rules.dealt[0].level
    kinds = [(rules.monsters[dweller.monster], dweller.count) for dweller in level.cast]
    return {
        "title": level.floor.title,
        "intro": level.intro,
        "hearing": level.floor.hearing,
        "width": level.floor.width,
        "height": level.floor.height,
        "rows": rows_of(rules, level),
        "census": [
            {"name": m.name, "threat": m.threat, "total": count, "habit": m.habit.text if m.habit else "anywhere"}
            for m, count in kinds
        ],
        "grade": proved.grade,
        "shown_grade": level.floor.grade,
        "sticking_points": list(proved.points),
    }


def _account(puzzle: Json) -> list[str]:
    points, grade, shown = puzzle["sticking_points"], puzzle["grade"], puzzle["shown_grade"]
    sticks = f"The easiest walk sticks {plural(len(points), 'time')}" if points else "The easiest walk never sticks"
    sticks += f", and needs three clues together for {points.count(3)}" if 3 in points else ""
    return [
        f"{puzzle['title']}, {puzzle['width']} by {puzzle['height']}, with the hearing {puzzle['hearing']}",
        "",
        *(f"  {number}  {row}" for number, row in enumerate(puzzle["rows"], 1)),
        "",
        *(f"Threat {kind['threat']}: {kind['total']} {kind['name']}, {kind['habit']}" for kind in puzzle["census"]),
        f"Every room can be proved. {sticks}.",
        f"Grade {grade}" + (f", shown as {shown}." if shown != grade else "."),
    ]
