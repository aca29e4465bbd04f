"""The hero's status line, and the pack as a line or as a panel."""

from collections import Counter
from functools import lru_cache

from underlock.core.knowledge.stair_oil import stair_oil
from underlock.core.model.things import Item
from underlock.core.model.view import View
from underlock.core.puzzle.grade import GRADES
from underlock.narration.describe import depth, pack_name
from underlock.narration.floor import way_out
from underlock.narration.things import item_label, item_text
from underlock.narration.words import reworded
from underlock.text import plural
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, clip, flow, row_width, spread, width
from underlock.ui.mouse import linked
from underlock.ui.panels.parts import bar
from underlock.ui.per_view import per_view

_ITEM_STYLES = {
    "relic": "violet",
    "potion": "blood",
    "armor": "iron",
    "flask": "fire",
    "oil": "fire",
    "tool": "ice",
    "instrument": "water",
}
_FULL_LAMP = 32
OIL_NEEDED = "Oil for the walk"


def item_style(item: Item) -> str:
    return _ITEM_STYLES.get(item.kind, "gold")


def grade_pips(grade: int) -> Row:
    return [("◆" * grade, "gold"), ("◇" * (max(GRADES) - grade), "quiet")]


def _puzzle_status(view: View, most: int) -> Row:
    floor, slips, known = view.floor, len(view.sheet.slips), view.known
    grade = [(f"  Grade {floor.grade} ", "quiet"), *grade_pips(floor.grade)] if floor.grade else []
    opened = any(room.place == "stair" and room.visited for room in view.rooms)
    goal = "Mark every monster, then take the stair" if opened else "Work out the wards, then go to the stair"
    goal = "" if view.over or all(at in known for at in view.wards) != opened else goal
    tally = [(f"  {plural(slips, 'slip')}", "bad bold" if slips else "quiet")]
    return spread([("Puzzle", "bold"), *grade, (f"   {goal}", "tip")], tally, most)


def _oil_needed(view: View) -> Row:
    """The oil for the walk to the stair, with a plus while walls that are not known yet may make it more."""
    needed = stair_oil(view) if view.wards else None
    if not needed or not needed.least:
        return []
    is_short = (view.hero.oil or 0) + view.stats.spare_oil < needed.least
    text = f" ({way_out(view)} {needed.least}{'+' * (needed.sure != needed.least)}{'!' * is_short})"
    return linked([(text, "bad bold" if is_short else "quiet")], "ask", reworded(OIL_NEEDED, view.stats.options))


def oil_sentence(view: View) -> str:
    needed = stair_oil(view) if view.wards and view.hero.oil is not None else None
    if not needed or not needed.least:
        return ""
    walk, spare = f"The walk to the {way_out(view)} burns", view.stats.spare_oil
    have = f"You have {view.hero.oil}" + (f", and {spare} more in reserve." if spare else ".")
    if needed.sure == needed.least:
        return f"{walk} {needed.least} oil. {have}"
    known = "" if needed.sure is None else f" Through rooms that you have entered, it burns {needed.sure}."
    return f"{walk} at least {needed.least} oil, and more if walls or monsters are in the way.{known} {have}"


def status_row(view: View, most: int, hidden: frozenset[str] = frozenset()) -> Row:
    return _status_row(view, most, hidden)


@per_view
def _status_row(view: View, most: int, hidden: frozenset[str]) -> Row:
    hero, options = view.hero, view.stats.options
    size = 20 if most >= 110 else 4 if options.words or view.floor.grade else 8  # a pack's own words may be longer
    parts: list[Row] = []
    if options.walks_freely:
        return _puzzle_status(view, most)
    if view.stats.options.has_fights:
        danger = hero.hp * 3 <= hero.max_hp
        figure = f" {hero.hp}/{hero.max_hp}" + ("!" if danger else ""), "bad bold" if danger else "bold"
        grade = [(" ", ""), *grade_pips(view.floor.grade)] if view.floor.grade else []
        parts.append([(view.floor.title if hidden else depth(view), "bold"), *grade])
        if "health" not in hidden:
            parts.append([("HP ", "quiet"), *bar(hero.hp, hero.max_hp, size, "bad" if danger else "good"), figure])
        if hero.oil is not None and "oil" not in hidden:
            figure = (f" {hero.oil}", "bold") if hero.oil else (" 0 dark", "bad bold")
            parts.append(
                [
                    (reworded("Oil ", options), "quiet"),
                    *bar(hero.oil, _FULL_LAMP, size, "fire"),
                    figure,
                    *(() if hidden else _oil_needed(view)),
                ]
            )
        if hidden:
            return [span for part in parts for span in (*part, ("   ", ""))]
        parts.append([(reworded("Gold ", options), "quiet"), (str(hero.gold), "gold bold")])
    elif not view.stats.options.has_inventory:
        doors = view.floor.width - 1
        parts.append([(f"Door {min(doors, view.at[0] + 1)} of {doors}", "bold")])
    else:
        parts.append([("Rooms seen ", "quiet"), (str(len(view.rooms)), "bold")])
    gap = " " * (2 if most < 100 else 4), ""
    if hero.name and most >= 100:
        parts.append([(hero.name, "bone")])
    score = [("Score ", "quiet"), (str(hero.score), "bold")]
    row = [span for part in parts for span in (*part, gap)]
    return spread(row, score if row_width([*row, *score]) <= most or not view.wards else [], most)


def pack_row(view: View, most: int) -> Row:
    if view.stats.options.builds:
        return _build_row(view, most)
    return linked(
        _pack_row(view.hero.pack, pack_name(view) + (" full" if view.stats.full else ""), most), "open", "inventory"
    )


@lru_cache(maxsize=4)
def _pack_row(pack: tuple[Item, ...], name: str, most: int) -> Row:
    if not pack:
        return [(name, "bold"), (" (empty)", "quiet")]
    counts = Counter((item_label(item), item_style(item)) for item in pack)
    head = f"{name} ", "bold"
    shown = list(counts.items())[-5:]
    tail = f" +{len(counts) - len(shown)} more" if len(counts) > len(shown) else "", "quiet"
    for longest in range(min(most, max(width(label) for (label, _), _ in shown)), 3, -1):
        row: list[Span] = [head]
        for (label, style), count in shown:
            row += [(clip(label, longest) + (f" ×{count}" if count > 1 else ""), style), (" · ", "quiet")]
        row[-1] = tail
        if row_width(row) <= most:
            return row
    return [head]


def _tool_names(view: View) -> list[Span]:
    waits = view.hero.cooling[len(view.hero.cooling) - len(view.hero.tools) :]
    pairs = zip(view.hero.tools, waits, strict=True)
    return [
        (f"{tool.name} ({wait})" if wait else tool.name, f"{'quiet' if wait else 'ice'} @ask:{tool.name}")
        for tool, wait in pairs
    ]


def _relic_count(view: View) -> str:
    worn, slots = len(view.hero.relics), view.hero.relic_slots
    return f"{worn} of {plural(slots, 'relic')}" if slots else plural(worn, "relic")


def _build_row(view: View, most: int) -> Row:
    stats, hero = view.stats, view.hero
    counts = (
        (stats.potions, "potion", "blood @open:inventory"),
        (stats.flasks, "flask", "fire @open:inventory"),
    )
    held = [(_relic_count(view), "violet @open:about")] if hero.relics else []
    held += [(plural(count, noun), style) for count, noun, style in counts if count]
    held += [(f"stored {hero.stored}", f"note @ask:stored {hero.stored}")] if hero.stored else []
    parts = [*_tool_names(view), *held]
    while parts and row_width(parts) + 3 * (len(parts) - 1) > most:
        parts.pop(0)
    return [span for part in parts for span in (part, (" · ", "quiet"))][:-1]


def _draw_build(canvas: Canvas, rect: Rect, view: View) -> None:
    hero = view.hero
    supplies = Counter(item.name for item in hero.pack)
    foot = [(", ".join(f"{name} ×{count}" for name, count in supplies.items()), "blood")] if supplies else []
    inner = canvas.box(rect, f"{view.floor.colour} dim", [("What you carry", "bold")], (), foot)
    tools = [
        row
        for name, tool in zip(_tool_names(view), hero.tools, strict=True)
        for row in flow((name, (reworded(tool.text, view.stats.options), "quiet")), inner.w)
    ]
    tools += [
        row
        for each in hero.instruments
        for row in flow(((each.name, f"water @ask:{each.name}"), (each.text, "quiet")), inner.w)
    ]
    relics = [
        row
        for relic in hero.relics
        for row in flow(((relic.name, "violet"), (reworded(relic.text, view.stats.options), "quiet")), inner.w)
    ]
    if len(tools) + len(relics) > inner.h:
        relics = list(flow(tuple([(f"{relic.name} ·", f"violet @ask:{relic.name}") for relic in hero.relics]), inner.w))
    if len(tools) + len(relics) > inner.h:
        names = [*_tool_names(view), *((each.name, f"water @ask:{each.name}") for each in hero.instruments)]
        tools = list(flow(tuple([(f"{name} ·", style) for name, style in names]), inner.w))
    canvas.rows(inner, [*tools, *relics])


def draw_pack(canvas: Canvas, rect: Rect, view: View) -> None:
    if view.stats.options.builds:
        _draw_build(canvas, rect, view)
        return
    pack, slots = view.hero.pack, view.stats.options.slots
    aside = [(f"{len(pack)} of {slots}", "quiet")] if slots else []
    inner = canvas.box(rect, f"{view.floor.colour} dim", [(pack_name(view), "bold")], aside)
    rows: list[Row] = []
    for wordy in (True, False):
        rows = []
        for item in pack:
            name, about = (
                (item_label(item), item_style(item)),
                (item_text(item, view.stats), "quiet"),
            )
            rows += flow((name, about), inner.w) if wordy else [[(clip(name[0], inner.w), name[1])]]
        if len(rows) <= inner.h:
            break
    rows += [[("(empty)", "quiet dim")]] * ((slots or 1) - len(pack))
    canvas.rows(inner, rows[-inner.h :] if not slots else rows)
