"""The monster, what it will do next, and what each answer would cost."""

from collections.abc import Sequence

from underlock.core.model.commands import FLEE, attack_commands
from underlock.core.model.things import FALTER
from underlock.core.model.view import FoeView, View
from underlock.core.puzzle.grid import BOSS
from underlock.narration.builds import announced_notes, coming_moves, foe_rules, statuses, tool_text
from underlock.narration.choices import Choice, terms
from underlock.narration.things import move_label, pattern
from underlock.narration.words import reworded
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, centred, flow, paragraph, row_width, spread, width
from underlock.ui.keys import Bindings, action_of
from underlock.ui.mouse import linked
from underlock.ui.panels.menu import menu_row
from underlock.ui.panels.parts import FLAVOUR, GAP, PICTURE, VITAL, Block, bar, margin, picture_rows, stack

_PICTURE_WIDTH = 36  # a plan's timeline can leave the panel less than this


def draw_fight(
    canvas: Canvas,
    rect: Rect,
    view: View,
    foe: FoeView,
    choices: Sequence[Choice],
    selected: int,
    keys: Bindings,
    ahead: int = 0,
) -> None:
    """`ahead` is how many rounds of a plan have led to this view. One that has ended leaves no choices."""
    health = [*bar(foe.hp, foe.max_hp, 6 if rect.w < 48 else 14, "bad"), (f" {foe.hp}/{foe.max_hp}", "bold")]
    if view.stats.options.exact_fights:
        inner = canvas.box(
            rect,
            f"{view.floor.colour} dim",
            [(foe.name, "bad bold")],
            health,
            [(f"after round {ahead} of your plan", "gold") if ahead else (f"{foe.kind}, threat {foe.threat}", "quiet")],
        )
        table = _table(view, choices, selected, keys, inner.w) if choices else []
        canvas.rows(inner, stack(inner.h, _planned(view, foe, inner, inner.h - len(table)), table))
        return
    then = pattern(foe.moves)
    about = f"then {then}" if then else f"{foe.kind}, threat {foe.threat}" if view.stats.options.hearing else foe.kind
    inner = canvas.box(rect, f"{view.floor.colour} dim", [(foe.name, "bad bold")], health, [(about, "quiet")])
    notes = reworded(announced_notes(view, foe), view.stats.options)
    edge = f"Off guard: you deal ×{view.stats.options.off_guard_multiplier}." if foe.off_guard else ""
    intent = (
        ("Next:", "bold"),
        (move_label(foe.moves[0]) + ("," if notes else "."), "bad bold" if foe.moves[0].high else "note bold"),
        (f"{notes}." if notes else "", "note"),
        (edge, "good bold"),
    )
    blocks: list[Block] = [
        margin(inner.h),
        (picture_rows(foe.picture, inner.w), PICTURE),
        GAP,
        (paragraph(foe.text, "quiet", inner.w), FLAVOUR),
        *([GAP] if foe.text else []),
        (flow(intent, inner.w), VITAL),
    ]
    canvas.rows(inner, stack(inner.h, blocks, _table(view, choices, selected, keys, inner.w)))


def draw_plan_key(canvas: Canvas, rect: Rect, key: str) -> None:
    """On the lower edge of the fight's panel."""
    row = linked([(f" {key}", "key"), (" line up ", "gold")], "key", key)
    canvas.row(rect.x + rect.w - 2 - row_width(row), rect.y + rect.h - 1, row)


def _planned(view: View, foe: FoeView, inner: Rect, height: int) -> list[Block]:
    """The coming moves as a row, and what effects have done so far."""
    is_roomy = inner.w >= _PICTURE_WIDTH
    if not foe.hp:
        return [
            GAP,
            (picture_rows(foe.picture, inner.w, "dim") * is_roomy, PICTURE),
            GAP,
            ([centred([("It falls.", "good bold")], inner.w)], VITAL),
        ]
    rows: list[list[Span]] = [[]]
    for number, label in enumerate(coming_moves(foe)):
        style = (
            "good"
            if foe.moves[number].name == FALTER
            else (
                ""
                if number
                else "good bold"
                if foe.status.stunned
                else "bad bold"
                if foe.moves[0].high
                else "note bold"
            )
        )
        step = [
            (" → " if number else "Next: ", "quiet" if number else "bold"),
            (label, f"{style} @ask:{foe.moves[number].name}"),
        ]
        if row_width([*rows[-1], *step]) > inner.w:
            rows.append([("   ", "")])
        rows[-1] += step
    states = [label for label, _ in statuses(view) if label != "stunned"]
    own = foe_rules(view, foe, moves=False)
    meanings = [rule for rule in foe_rules(view, foe) if rule not in own]
    # What the announced move does bears on this very choice, so it outlasts the picture.
    announced = [rule for rule in meanings if rule[0] == foe.moves[0].name.capitalize() and not foe.status.stunned]
    later = [rule for rule in meanings if rule not in announced]
    if foe.threat == BOSS:  # a boss must be planned for from its first move
        announced, later = announced + later, []
    ups = foe.status.tumblers[0] if foe.status.tumblers else ()
    tumblers = [(f" {number}{'▲' if up else '▼'} ", "good bold" if up else "bad") for number, up in enumerate(ups, 1)]
    status = flow(tuple([(state, f"note @ask:{state}") for state in states]), inner.w)
    room = height - len(rows) - bool(tumblers) - len(status)
    return [
        margin(inner.h),
        ([linked(row, "ask", foe.name) for row in picture_rows(foe.picture, inner.w) if is_roomy], PICTURE),
        GAP,
        (paragraph(foe.text, "quiet", inner.w) * is_roomy, FLAVOUR),
        margin(inner.h),
        (rows, VITAL),
        ([[("Tumblers:", "bold"), *tumblers]] if tumblers else [], VITAL),
        (status, VITAL),
        (_whole_rules([*own, *announced], inner.w, room), VITAL),
        (_rule_rows(later, inner.w), FLAVOUR),
    ]


def _whole_rules(rules: list[tuple[str, str]], most: int, height: int) -> list[Row]:
    """Half a rule misleads, so those that do not fit are only named."""
    for count in range(len(rules), -1, -1):
        rows, rest = _rule_rows(rules[:count], most), [name for name, _ in rules[count:]]
        rows += [[("Tab: ", "key"), (_as_many_as_fit(rest, most - 5), "note")]] if rest else []
        if len(rows) <= height:
            break
    return rows


def _as_many_as_fit(names: list[str], most: int) -> str:
    shorter = (f"{', '.join(names[:count])} and {len(names) - count} more" for count in range(len(names) - 1, 0, -1))
    return next((text for text in (", ".join(names), *shorter) if width(text) <= most), "its rules")


def _rule_rows(rules: list[tuple[str, str]], most: int) -> list[Row]:
    return [row for name, text in rules for row in flow(((f"{name}:", "note bold"), (text, "")), most)]


def preview_of(view: View, choice: Choice) -> Row:
    """The selected choice's rule, and exactly what the round will do."""
    if not view.stats.options.exact_fights:
        return ()
    tool = dict(zip(attack_commands(view.stats.attacks), view.stats.attacks, strict=True)).get(choice.command)
    rule = tool_text(tool, view.stats.options) if tool else "It heals when you leave." if choice.command == FLEE else ""
    outcome = choice.about if choice.legal else terms(choice) if choice.wait else "Not now."
    return [(f"{choice.label}:", "gold bold"), (rule, "tip"), (outcome, "bad bold" if choice.fatal else "bold")]


def _table(view: View, choices: Sequence[Choice], selected: int, keys: Bindings, most: int) -> list[Row]:
    heads = reworded("oil", view.stats.options)[:5] * any(choice.cost for choice in choices), "deals", "lose"
    cells = [
        (choice.cost.partition(" ")[0], choice.effect, "DEATH" if choice.fatal else choice.risk.replace(" or ", "|"))
        if choice.legal
        else (choice.cost.partition(" ")[0], *((f"wait {choice.wait}", "") if choice.wait else ("-", "-")))
        for choice in choices
    ]
    sizes = [max(len(row[column]) for row in (heads, *cells)) + (3 if most > 44 else 1) for column in range(3)]

    def columns(row: tuple[str, str, str]) -> str:
        return "".join(cell.rjust(size) for cell, size in zip(row, sizes, strict=True))[1:]

    rows = [spread([("", "")], [(columns(heads), "quiet")], most)]
    for index, (choice, row) in enumerate(zip(choices, cells, strict=True)):
        figures = columns(row)
        if width(choice.label) + len(figures) + 5 > most:  # the label has the room of an empty column
            figures = figures.lstrip()
        drawn = menu_row(
            keys.key(action_of(choice.command)),
            choice.label,
            figures,
            most,
            selected=index == selected,
            enabled=choice.legal,
        )
        if choice.legal and index != selected:
            drawn = [
                *drawn[:-1],
                (figures[: -sizes[2]], ""),
                (figures[-sizes[2] :], "good" if row[2] == "0" else "bad"),
            ]
        rows.append(linked(drawn, "pick", index))
    return rows
