"""A choice as cards side by side, over what the hero has now."""

from itertools import accumulate

from underlock.core.effects.standing import as_carried
from underlock.core.model.things import Instrument
from underlock.core.model.view import Card, ChoiceView, View
from underlock.narration.builds import glossary, tool_text
from underlock.narration.cards import card_crowding, card_synergy, choice_title
from underlock.narration.things import is_upgrade, tool_terms
from underlock.narration.words import reworded
from underlock.text import listed
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, centred, flow, paragraph, row_width, width
from underlock.ui.mouse import Target, linked
from underlock.ui.panels.census import beside_pattern
from underlock.ui.panels.instruments import instrument_pattern, oil_words
from underlock.ui.panels.menu import menu_row
from underlock.ui.panels.parts import picture_rows
from underlock.ui.panels.relic_swap import draw_relic_swap
from underlock.ui.places import Layout

_INKS = {"tool": "ice", "upgrade": "ice", "instrument": "water", "relic": "violet", "rare": "gold", "bargain": "fire"}
_DECKS = {"rare": "rare relic", "bargain": "relic with a price"}


def card_title(card: Card, index: int, ink: str, *, chosen: bool) -> Row:
    return (
        [(f"> {card.name}", "gold bold reverse")] if chosen else [(f"{index + 1} ", "key"), (card.name, f"{ink} bold")]
    )


def draw_cards(canvas: Canvas, layout: Layout, view: View, choice: ChoiceView, selected: int | None) -> None:
    """Beside the board, one card under another, if they fit there. Otherwise they lie side by side over all of it."""
    if choice.gained and choice.gained.kind == "relic":
        draw_relic_swap(canvas, layout, view, choice, selected)
        return
    *cards, decline = choice.options
    board, ledges = layout.map, [layout.scene.h, layout.scene.h + (layout.census.h if layout.census else 0)]
    beside, heading = Rect(board.x + board.w, board.y, canvas.width - board.w, board.h), choice_title(view, choice)
    contents = [_card_rows(view, card, beside.w - 6, beside.h) for card in cards]
    if choice.gained and width(heading) > beside.w - 4:  # the thing's name is whole below the cards
        heading = f"Give up which {choice.gained.kind}?"
    if sum(len(rows) + 2 for rows in contents) + 3 + min(6, len(_footing(view, choice, beside.w - 4))) <= beside.h:
        needed = sum(len(rows) + 2 for rows in contents) + 4 + len(_footing(view, choice, beside.w - 4))
        # The panels below stay in sight if the cards end above them.
        height = next(h for h in (*ledges, beside.h) if h >= min(needed, beside.h))
        inner = canvas.box(beside._replace(h=height), "gold dim", [(heading, "gold bold")])
        tops = list(accumulate((len(rows) + 2 for rows in contents), initial=inner.y))
        places = [Rect(inner.x - 1, top, inner.w + 2, len(rows) + 2) for top, rows in zip(tops, contents, strict=False)]
    else:
        inner = canvas.box(board._replace(w=canvas.width), "gold dim", [(heading, "gold bold")])
        size = (inner.w + 2) // len(cards)
        # In a swap the new thing must be read, so the pictures leave it room.
        spare = inner.h - 3 - (len(_footing(view, choice, inner.w)) if choice.gained else 0)
        contents = [_card_rows(view, card, size - 4, spare) for card in cards]
        height = min(inner.h - 1, 2 + max(map(len, contents)))
        places = [Rect(inner.x - 1 + index * size, inner.y, size, height) for index in range(len(cards))]
    for index, (card, rows, place) in enumerate(zip(cards, contents, places, strict=True)):
        deck = (card.item and card.item.deck) or card.kind
        if deck == "upgrade" and not (card.item and is_upgrade(card.item, view.stats)):
            deck = card.kind
        chosen, ink = index == selected, _INKS[deck]
        foot = [(_DECKS.get(deck, deck), "quiet" if deck == card.kind else ink)]
        title = card_title(card, index, ink, chosen=chosen)
        canvas.rows(canvas.box(place, "gold" if chosen else f"{ink} dim", title, (), foot), rows)
        canvas.targets.append((place, Target("pick", str(index))))
    label = f"{decline.name}. {reworded(decline.text, view.stats.options)}"
    last = menu_row(
        str(len(cards) + 1), label, "", min(inner.w, max(40, width(label) + 4)), selected=selected == len(cards)
    )
    below = places[-1].y + places[-1].h
    rest = Rect(inner.x, below, inner.w, inner.y + inner.h - below)
    footing = _footing(view, choice, inner.w, rest.h - 1)
    canvas.rows(rest, [linked(last, "pick", len(cards)), *([()] if len(footing) + 1 < rest.h else []), *footing])


def _card_rows(view: View, card: Card, most: int, tallest: int) -> list[Row]:
    options, item = view.stats.options, card.item and as_carried(card.item, view.stats)
    tool = item.tool if item else None
    notes = [*paragraph(card_crowding(view, card), "note", most), *paragraph(card_synergy(view, card), "good", most)]
    if item and item.instrument:
        return [*_instrument_rows(view, item.instrument, most, tallest - len(notes)), *notes]
    rows = paragraph(reworded(card.text, options), "", most)
    rows += paragraph(reworded(tool_terms(tool), options), "fire", most) if tool else []
    if old := next((each for each in view.hero.tools if card.item and each.name == card.item.replaces), None):
        was = (f"Replaces {old.name}:", "ice"), (tool_text(old, options), "quiet")
        rows += flow(was, most)
    return [*rows, *notes]


def _instrument_rows(view: View, instrument: Instrument, most: int, tallest: int) -> list[Row]:
    terms = f"{oil_words(view, instrument.oil)} a use" + ", aimed" * instrument.aimed
    pattern, picture = instrument_pattern(instrument), picture_rows(instrument.picture, most)
    if pattern and most - row_width(pattern[0]) > 16:
        rows = beside_pattern(pattern, instrument.text, "", most)
    else:
        rows = [*paragraph(instrument.text, "", most), *(centred(row, most) for row in pattern)]
    rows += paragraph(terms, "fire", most)
    fits = len(rows) + len(picture) <= tallest and all(row_width(row) <= most for row in picture)
    return [*picture, *rows] if fits else rows


def _footing(view: View, choice: ChoiceView, most: int, tallest: int = 99) -> list[Row]:
    """What the choice is to be weighed against."""
    gained = choice.gained and as_carried(choice.gained, view.stats)
    if gained and (new := gained.instrument):
        text = f"New: {new.name}. {new.text} ({oil_words(view, new.oil)} a use)"
        return beside_pattern(instrument_pattern(new), text, "water bold", most)
    if gained and gained.tool:
        return [
            (),
            *flow(
                ((f"New: {gained.name}.", "ice bold"), (tool_text(gained.tool, view.stats.options), "")),
                most,
            ),
        ]
    held = [((tool.name + ":", "ice"), (tool_text(tool, view.stats.options), "quiet")) for tool in view.hero.tools]
    if any(card.kind == "instrument" for card in choice.options):
        own = [((f"{each.name}:", "water"), (each.text, "quiet")) for each in view.hero.instruments]
        held = [*own, *held]
    if view.stats.relics_full and any(card.kind == "relic" for card in choice.options):
        held = [(("You wear:", "violet"), (f"{listed([relic.name for relic in view.hero.relics])}.", "quiet")), *held]
    foes = [
        (
            (f"Here, {line.name}:", "bad"),
            (reworded(" ".join(t.text for t in line.foe.traits), view.stats.options), "quiet"),
        )
        for line in view.census
        if line.left and line.foe.traits and not view.sheet.called
    ]
    words = glossary((card.text for card in choice.options), view.stats.options)
    paragraphs = [
        *([((" ".join(words), "tip"),)] if words else []),
        *held,
        *foes,
    ]
    rows: list[Row] = []
    for more in (flow(spans, most) for spans in paragraphs):
        rows += more if len(rows) + len(more) <= tallest else ()
    return rows
