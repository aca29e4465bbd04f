"""The choice at the stair: the floors side by side, over the whole window, since the old floor no longer matters."""

from itertools import zip_longest

from underlock.core.model.view import Card, CensusLine, ChoiceView, View
from underlock.narration.cards import choice_title
from underlock.narration.floor import foe_summary
from underlock.narration.hunt import losses_sentence
from underlock.narration.things import move_label
from underlock.narration.words import reworded
from underlock.ui.board.signs import token
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, centred, flow, paragraph, row_width, spread, width
from underlock.ui.mouse import Target, linked
from underlock.ui.panels import hunt
from underlock.ui.panels.cards import card_title
from underlock.ui.panels.census import beside_pattern, pattern_rows
from underlock.ui.panels.hero import grade_pips
from underlock.ui.panels.menu import menu_row
from underlock.ui.panels.parts import FLAVOUR, GAP, USEFUL, VITAL, Block, picture_rows, stack

_WIDEST_CARD = 62
# How much is said of each monster: all of its fight, the names of its traits, or only what the noise turns on.
FULL, NAMED, BARE = range(3)
_PICTURE = 30  # columns for a boss's picture


def count_of(line: CensusLine) -> str:
    return f"×{'?' if line.left is None else line.left}"


def draw_floor_cards(canvas: Canvas, view: View, choice: ChoiceView, selected: int | None) -> None:
    *cards, decline = choice.options
    whole = Rect(0, 1, canvas.width, canvas.height - 2)
    canvas.rows(whole, [[(" " * whole.w, "")]] * whole.h)
    canvas.targets.append((whole, Target()))
    size = min(_WIDEST_CARD, whole.w // len(cards))
    span = max(size * len(cards), min(whole.w, 80))
    # A boss that waits on either floor is told once, under both.
    bosses = {line.name: line for card in cards for line in card.census if line.is_boss}
    shared = list(bosses.values()) if len(bosses) == 1 and all(card.census[-1].is_boss for card in cards) else []
    label = f"{decline.name}. {reworded(decline.text, view.stats.options)}"
    last = menu_row(str(len(cards) + 1), label, "", 36, selected=selected == len(cards))
    uncalled = [("  The roll here is still uncalled.", "bad")] if view.wards and not view.sheet.called else []
    ending: list[Row] = [[*linked(last, "pick", len(cards)), *uncalled]]
    for detail in (FULL, NAMED, BARE):
        foot = [*(row for line in shared for row in _boss_rows(view, line, span - 2, detail)), *ending]
        room = whole.h - len(foot) - 3
        contents = _level([_blocks(view, card, size - 4, shared, detail) for card in cards])
        if all(
            _height([block for block in blocks if detail == FULL or block[1] >= USEFUL]) <= room for blocks in contents
        ):
            break
    height = min(room, max(map(_height, contents)))
    top = whole.y + (room - height) // 3
    canvas.row(0, top, centred([(choice_title(view, choice), "gold bold")], whole.w))
    for index, (card, blocks) in enumerate(zip(cards, contents, strict=True)):
        place = Rect((whole.w - size * len(cards)) // 2 + index * size, top + 1, size, height + 2)
        grade = [(f"Grade {card.grade} ", "quiet"), *grade_pips(card.grade)] if card.grade else []
        prize = [(text, "gold")] if 0 < width(text := _prize(view, card)) <= size - 4 else []
        title = card_title(card, index, "bone", chosen=index == selected)
        inner = canvas.box(place, "gold" if index == selected else "bone dim", title, grade, prize)
        canvas.rows(inner, stack(inner.h, blocks))
        canvas.targets.append((place, Target("pick", str(index))))
    canvas.rows(Rect((whole.w - span) // 2 + 1, top + height + 3, span - 2, len(foot)), foot)


def _prize(view: View, card: Card) -> str:
    return reworded(f"Vault: {card.prize}", view.stats.options) if card.prize else ""


def _height(blocks: list[Block]) -> int:
    return sum(len(rows) for rows, _ in blocks)


def _level(cards: list[list[Block]]) -> list[list[Block]]:
    """Each part of a card is followed by enough space to put the next one level with the other card's."""
    heights = [max(len(rows) for rows, _ in parts) for parts in zip(*cards, strict=True)]
    return [
        [
            block
            for part, tallest in zip(blocks, heights, strict=True)
            for block in (part, *[GAP] * (tallest - len(part[0])))
        ]
        for blocks in cards
    ]


def _blocks(view: View, card: Card, most: int, shared: list[CensusLine], detail: int) -> list[Block]:
    hearing, lines = card.hearing, [line for line in card.census if not (shared and line.is_boss)]
    roomy = detail == FULL
    heard = beside_pattern(pattern_rows(hearing), hearing.text, "tip bold", most) if hearing else []
    harder: tuple[Span, ...] = (
        ("Stronger monsters.", "bad bold"),
        ("Open its wards at the first try for a relic, and room to wear it.", "good bold"),
    )
    usual = paragraph("The usual grade for this depth." if card.grade else "", "quiet", most)
    return [
        (paragraph(card.text if roomy else "", "quiet", most), FLAVOUR),
        GAP if roomy else ([], FLAVOUR),
        (heard, VITAL),
        GAP,
        (flow(harder, most) if card.pays else usual, VITAL if card.pays else FLAVOUR),
        GAP,
        ([row for line in lines for row in _kind_rows(view, line, most, detail)], USEFUL),
        (paragraph(prize if width(prize := _prize(view, card)) > most else "", "gold", most), VITAL),
    ]


def _habit(line: CensusLine, *, roomy: bool) -> tuple[Span, ...]:
    voice = f"sounds like {line.voice}," if line.voice != line.threat else ""
    return (voice, "note bold"), (line.rule.brief if line.rule and not roomy else line.habit, "tip")


def _kind_rows(view: View, line: CensusLine, most: int, detail: int) -> list[Row]:
    figures, roomy = [(f"{line.foe.hp} HP ", "quiet"), (count_of(line), "bold")], detail == FULL
    traits = ", ".join(trait.name for trait in line.foe.traits) if detail == NAMED else ""
    is_plain = detail == BARE and not line.rule and line.voice == line.threat
    rows = (
        []
        if is_plain
        else list(flow((*_habit(line, roomy=roomy), (f"({traits})" if traits else "", "note")), most - 3))
    )
    if roomy:
        rows += paragraph(reworded(foe_summary(line.foe), view.stats.options), "quiet", most - 3)
        figures = figures[1:]
    head = spread([token(line.threat), (f" {line.name}", "bold")], figures, most)
    return [head, *([("   ", ""), *row] for row in rows)]


def _boss_rows(view: View, line: CensusLine, most: int, detail: int) -> list[Row]:
    """Short of room, its traits are only named, and can be asked about."""
    foe = line.foe
    *voice, (habit, style) = _habit(line, roomy=detail == FULL)
    who = token(line.threat), (f"{line.name}, the boss:", f"{hunt.INK} bold"), *voice, (f"{habit}.", style)
    if detail == FULL:
        fight = paragraph(reworded(foe_summary(foe), view.stats.options), "", most - _PICTURE)
        words = [*flow(who, most - _PICTURE), *paragraph(foe.text, "quiet", most - _PICTURE), *fight]
        pairs = zip_longest(picture_rows(foe.picture, _PICTURE), words, fillvalue=())
        return [(), *([*drawn, (" " * (_PICTURE - row_width(drawn)), ""), *said] for drawn, said in pairs), ()]
    spans: tuple[Span, ...] = (
        *who,
        (f"{foe.hp} HP: {', '.join(map(move_label, foe.moves))}.", ""),
        *((f"{trait.name}.", "note") for trait in foe.traits),
        (losses_sentence(foe), "quiet"),
    )
    return list(flow(spans, most))
