"""Which relic to give up for a new one. There are too many for cards, so each has a row."""

from underlock.core.knowledge.forecast import forecast
from underlock.core.model.commands import Choose
from underlock.core.model.view import ChoiceView, View
from underlock.narration.cards import choice_title
from underlock.narration.words import reworded
from underlock.ui.canvas import Canvas
from underlock.ui.cells import Row, clip, flow, width, wrap
from underlock.ui.mouse import linked
from underlock.ui.panels.menu import menu_row, window
from underlock.ui.places import Layout


def draw_relic_swap(canvas: Canvas, layout: Layout, view: View, choice: ChoiceView, selected: int | None) -> None:
    assert choice.gained
    options, new = view.stats.options, choice.gained
    inner = canvas.box(layout.map._replace(w=canvas.width), "gold dim", [(choice_title(view, choice), "gold bold")])
    head = [*flow(((f"New: {new.name}.", "violet bold"), (reworded(new.text, options), "")), inner.w), ()]
    names = min(inner.w // 3, 6 + max(width(card.name) for card in choice.options))
    most, height = inner.w - names - 1, inner.h - len(head)
    costs = [forecast(view, Choose(number)).hp for number in range(1, len(choice.options) + 1)]
    texts = [
        f"(You would lose {cost} HP.) " * bool(cost) + reworded(card.text, options)
        for card, cost in zip(choice.options, costs, strict=True)
    ]
    # Where they cannot all be whole, the selected one is.
    has_room = sum(len(wrap(text, most)) for text in texts) <= height
    rows: list[Row] = []
    first = 0
    for index, (card, text) in enumerate(zip(choice.options, texts, strict=True)):
        chosen = index == selected
        first = len(rows) if chosen else first
        lead = menu_row(str(index + 1), card.name, "", names, selected=chosen)
        for line in (wrap(text, most) if has_room or chosen else ()) or (clip(text, most),):
            rows.append(linked([*lead, (f" {line}", "" if chosen else "quiet")], "pick", index))
            lead = [(" " * names, "")]
    canvas.rows(inner, [*head, *window(rows, first, height)])
