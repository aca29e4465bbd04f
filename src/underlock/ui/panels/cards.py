"""A choice as cards side by side, over what the hero has now."""

from itertools import accumulate

from underlock.core.model.view import Card, ChoiceView, View
from underlock.narration.builds import glossary, tool_text
from underlock.narration.cards import card_synergy, choice_title
from underlock.narration.things import tool_terms
from underlock.narration.words import reworded
from underlock.text import listed
from underlock.ui.board.signs import token
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, flow, paragraph, spread
from underlock.ui.mouse import Target, linked
from underlock.ui.panels.hero import grade_pips
from underlock.ui.panels.menu import menu_row
from underlock.ui.places import Layout


def draw_cards(canvas: Canvas, layout: Layout, view: View, choice: ChoiceView, selected: int | None) -> None:
    """Beside the board, one card under another, if they fit there. Otherwise they lie side by side over all of it."""
    *cards, decline = choice.options
    board, ledges = layout.map, [layout.scene.h, layout.scene.h + (layout.census.h if layout.census else 0)]
    beside = Rect(board.x + board.w, board.y, canvas.width - board.w, board.h)
    contents = [_card_rows(view, card, beside.w - 6) for card in cards]
    if sum(len(rows) + 2 for rows in contents) + 3 + min(6, len(_footing(view, choice, beside.w - 4))) <= beside.h:
        needed = sum(len(rows) + 2 for rows in contents) + 4 + len(_footing(view, choice, beside.w - 4))
        # The panels below stay in sight if the cards end above them.
        inner = canvas.box(
            beside._replace(h=next(h for h in (*ledges, beside.h) if h >= min(needed, beside.h))),
            "gold dim",
            [(choice_title(choice), "gold bold")],
        )
        tops = list(accumulate((len(rows) + 2 for rows in contents), initial=inner.y))
        places = [Rect(inner.x - 1, top, inner.w + 2, len(rows) + 2) for top, rows in zip(tops, contents, strict=False)]
    else:
        inner = canvas.box(board._replace(w=canvas.width), "gold dim", [(choice_title(choice), "gold bold")])
        size = (inner.w + 2) // len(cards)
        contents = [_card_rows(view, card, size - 4) for card in cards]
        height = min(inner.h - 1, 2 + max(map(len, contents)))
        places = [Rect(inner.x - 1 + index * size, inner.y, size, height) for index in range(len(cards))]
    for index, (card, rows, place) in enumerate(zip(cards, contents, places, strict=True)):
        chosen, ink = index == selected, {"tool": "ice", "relic": "violet"}.get(card.kind, "bone")
        title = (
            [(f"> {card.name}", "gold bold reverse")]
            if chosen
            else [(f"{index + 1} ", "key"), (card.name, f"{ink} bold")]
        )
        foot = [] if card.kind == "floor" else [(card.kind, "quiet")]
        canvas.rows(canvas.box(place, "gold" if chosen else f"{ink} dim", title, (), foot), rows)
        canvas.targets.append((place, Target("pick", str(index))))
    label = f"{decline.name}. {reworded(decline.text, view.stats.options)}"
    last = menu_row(str(len(cards) + 1), label, "", min(inner.w, 40), selected=selected == len(cards))
    below, footing = places[-1].y + places[-1].h, _footing(view, choice, inner.w)
    rest = Rect(inner.x, below, inner.w, inner.y + inner.h - below)
    canvas.rows(rest, [linked(last, "pick", len(cards)), *([()] if len(footing) + 1 < rest.h else []), *footing])


def _card_rows(view: View, card: Card, most: int) -> list[Row]:
    return _floor_rows(view, card, most) if card.kind == "floor" else _item_rows(view, card, most)


def _item_rows(view: View, card: Card, most: int) -> list[Row]:
    tool = card.item.tool if card.item else None
    terms = paragraph(reworded(tool_terms(tool), view.stats.options), "fire", most) if tool else []
    return [
        *paragraph(reworded(card.text, view.stats.options), "", most),
        *terms,
        *paragraph(card_synergy(view, card), "good", most),
    ]


def _floor_rows(view: View, card: Card, most: int) -> list[Row]:
    rows = paragraph(card.hearing.text if card.hearing else "", "tip bold", most)
    rows += [[(f"Grade {card.grade} ", "quiet"), *grade_pips(card.grade)]] if card.grade else []
    for line in card.census:
        traits = ", ".join(trait.name for trait in line.foe.traits)
        habit = line.rule.brief if line.rule else line.habit
        rows.append(spread([token(line.threat), (f" {line.name}", "bold")], [(f"×{line.left}", "bold")], most))
        rows += [
            [("   ", ""), *row]
            for row in flow(
                ((f"{habit},", "tip"), (f"{line.foe.hp} HP" + ("," if traits else ""), "quiet"), (traits, "note")),
                most - 3,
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
