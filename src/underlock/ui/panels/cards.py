"""A choice as cards side by side, over what the hero has now."""

from underlock.core.model.view import Card, ChoiceView, View
from underlock.narration.builds import card_synergy, choice_title, glossary, tool_text
from underlock.narration.things import tool_terms
from underlock.narration.words import reworded
from underlock.text import listed
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, flow, paragraph, spread
from underlock.ui.mouse import Target, linked
from underlock.ui.panels.menu import menu_row


def draw_cards(canvas: Canvas, rect: Rect, view: View, choice: ChoiceView, selected: int | None) -> None:
    inner = canvas.box(rect, "gold dim", [(choice_title(choice), "gold bold")])
    *cards, decline = choice.options
    footing = _footing(view, choice, inner.w)
    size = min(60, (inner.w + 2) // len(cards))
    contents = [
        _floor_rows(view, card, size - 4) if card.kind == "floor" else _item_rows(view, card, size - 4)
        for card in cards
    ]
    height = min(inner.h - 1, 2 + max(map(len, contents)))
    for index, (card, rows) in enumerate(zip(cards, contents, strict=True)):
        chosen, ink = index == selected, {"tool": "ice", "relic": "violet"}.get(card.kind, "bone")
        title = (
            [(f"> {card.name}", "gold bold reverse")]
            if chosen
            else [(f"{index + 1} ", "key"), (card.name, f"{ink} bold")]
        )
        place = Rect(inner.x - 1 + index * size, inner.y, size, height)
        foot = [] if card.kind == "floor" else [(card.kind, "quiet")]
        canvas.rows(canvas.box(place, "gold" if chosen else f"{ink} dim", title, (), foot), rows)
        canvas.targets.append((place, Target("pick", str(index))))
    last = menu_row(
        str(len(cards) + 1),
        f"{decline.name}. {reworded(decline.text, view.stats.options)}",
        "",
        min(inner.w, 40),
        selected=selected == len(cards),
    )
    canvas.rows(
        Rect(inner.x, inner.y + height, inner.w, inner.h - height), [linked(last, "pick", len(cards)), *footing]
    )


def _item_rows(view: View, card: Card, most: int) -> list[Row]:
    tool = card.item.tool if card.item else None
    terms = paragraph(reworded(tool_terms(tool), view.stats.options), "fire", most) if tool else []
    return [
        *paragraph(reworded(card.text, view.stats.options), "", most),
        *terms,
        *paragraph(card_synergy(view, card), "good", most),
    ]


def _floor_rows(view: View, card: Card, most: int) -> list[Row]:
    rows: list[Row] = []
    for line in card.census:
        traits = ", ".join(trait.name for trait in line.foe.traits)
        habit = line.rule.brief if line.rule else line.habit
        rows.append(spread([(f"{line.threat} ", "bad bold"), (line.name, "bold")], [(f"×{line.left}", "bold")], most))
        rows += [
            [("  ", ""), *row]
            for row in flow(
                ((f"{habit},", "tip"), (f"{line.foe.hp} HP" + ("," if traits else ""), "quiet"), (traits, "note")),
                most - 2,
            )
        ]
    return [
        *rows,
        *paragraph(reworded(f"Vault: {card.prize}.", view.stats.options) if card.prize else "", "gold", most),
    ]


def _footing(view: View, choice: ChoiceView, most: int) -> list[Row]:
    """What the choice is to be weighed against."""
    if choice.kind == "floor":
        return []
    if choice.gained and choice.gained.tool:
        return [
            (),
            *flow(
                ((f"{choice.gained.name}:", "ice bold"), (tool_text(choice.gained.tool, view.stats.options), "")), most
            ),
        ]
    held = [((tool.name + ":", "ice"), (tool_text(tool, view.stats.options), "quiet")) for tool in view.hero.tools]
    foes = [
        f"{line.name} ({', '.join(t.name for t in line.foe.traits)})"
        for line in view.census
        if line.left and line.foe.traits
    ]
    words = glossary(card.text for card in choice.options)
    paragraphs = [
        *([((" ".join(words), "tip"),)] if words else []),
        *held,
        *([(("Here:", "bad"), (f"{listed(foes)}.", "quiet"))] if foes else []),
    ]
    return [row for spans in paragraphs for row in flow(spans, most)]
