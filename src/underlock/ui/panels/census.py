"""What stands under the map: the census or, in a fight, the rules that the fight turns on."""

from underlock.core.model.view import CensusLine, View
from underlock.narration.builds import foe_rules
from underlock.narration.floor import foe_summary
from underlock.narration.words import reworded
from underlock.ui.cells import Row, clip, flow, width
from underlock.ui.mouse import linked


def facts_rows(view: View, most: int, height: int) -> list[Row]:
    lines = [line for line in view.census if not line.is_boss]
    if view.foe:
        rows = _rule_rows(foe_rules(view, view.foe), most)
        # To leave room for the map, the meanings of moves are dropped, but traits are kept.
        if len(rows) > height - 2 * view.floor.height:
            rows = _rule_rows(foe_rules(view, view.foe, moves=False), most) or rows
        if rows:
            return rows[: height - 2]
    if most >= 70 and height >= 26:
        return [
            linked(row, "ask", f"{line.threat} {line.name}") for line in lines for row in _in_full(view, line, most)
        ]
    longest = max((width(line.name) for line in lines), default=0)
    return [linked(_in_brief(line, longest, most), "ask", f"{line.threat} {line.name}") for line in lines]


def _rule_rows(rules: list[tuple[str, str]], most: int) -> list[Row]:
    rows = (row for name, text in rules for row in flow(((f"{name}:", "note bold"), (text, "")), most - 2))
    return [[(" ", ""), *row] for row in rows]


def _in_brief(line: CensusLine, longest: int, most: int) -> Row:
    habit = line.rule.brief if line.rule else line.habit
    shade, spare = "" if line.left else "quiet dim", most - 6 - width(habit)
    name = clip(line.name, spare)
    name += " " * (min(longest, spare) - width(name))
    return [
        (" " if spare > longest else "", ""),
        (f"{line.threat} ", shade or "bad bold"),
        (name, shade),
        (f" ×{line.left} ", shade or "bold"),
        (habit, shade or "tip"),
    ]


def _in_full(view: View, line: CensusLine, most: int) -> list[Row]:
    shade = "" if line.left else "quiet dim"
    head = (
        (f"{{{line.threat}}}", shade or "bad bold"),
        (f"{line.name} ×{line.left}", shade or "bold"),
        (line.habit, shade or "tip"),
    )
    summary = flow(((reworded(foe_summary(line.foe), view.stats.options), "quiet"),), most - 6)
    return [*([(" ", ""), *row] for row in flow(head, most - 2)), *([("     ", ""), *row] for row in summary[:2])]
