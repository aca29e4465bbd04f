"""The room in front of the hero, or the shop in it, or any room that is being looked at."""

from underlock.core.model.commands import Go
from underlock.core.model.view import RoomView, View
from underlock.narration import choices, describe
from underlock.narration.doors import door_title
from underlock.narration.things import item_label
from underlock.narration.words import reworded
from underlock.ui.board.overlay import Overlay
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, flow, paragraph, spread
from underlock.ui.keys import Bindings, action_of
from underlock.ui.mouse import linked
from underlock.ui.panels.hero import item_style
from underlock.ui.panels.instruments import instrument_keys
from underlock.ui.panels.menu import offer_rows
from underlock.ui.panels.parts import FLAVOUR, GAP, PICTURE, USEFUL, VITAL, Block, margin, picture_rows, stack
from underlock.ui.panels.reasoning import draw_reasoning


def _frame(canvas: Canvas, rect: Rect, view: View, room: RoomView, foot: Row = ()) -> Rect:
    noise: Row = (
        [(f"noise {room.noise}", "fire bold")] if room.noise else ([("quiet", "good")] if room.noise == 0 else [])
    )
    return canvas.box(rect, f"{view.floor.colour} dim", [(room.name, "bold")], noise, foot)


def draw_room(canvas: Canvas, rect: Rect, view: View, keys: Bindings, overlay: Overlay, *, alone: bool) -> None:
    room, most = view.room, rect.w - 4
    foot = [("one or the other", "quiet")] if room.either and room.loot and room.interact else []
    offers = [
        row
        for choice in choices.room_choices(view)
        if not (isinstance(choice.command, Go) and room.way(choice.command.direction))  # ladders are among the ways
        for row in offer_rows(keys.key(action_of(choice.command)) or " ", choice, most)
    ]
    if view.stats.options.has_pencil:
        actions = [] if overlay.cursor else offers + _wares(view, keys, most, 0)
        held = instrument_keys(view, keys, most)
        actions = [*([foot] if foot and held else []), *actions]
        next_clue = keys.key("finish").title()
        draw_reasoning(
            canvas, rect, view, overlay, alone=alone, foot=held or foot, actions=actions, next_clue=next_clue
        )
        return
    inner = _frame(canvas, rect, view, room, foot)
    lying = [(item_label(item) + ".", item_style(item)) for item in room.items]
    shut = [(f"{way.direction.capitalize()}: {door_title(way.door)}.", "violet") for way in room.ways if way.door]
    blocks: list[Block] = [
        margin(inner.h),
        (picture_rows(room.picture, inner.w, "dim" if view.hero.oil == 0 else ""), PICTURE),
        GAP,
        (paragraph(room.text, "", inner.w), FLAVOUR if view.stats.options.has_fights else VITAL),
        GAP,
        (paragraph(describe.ways_out(room), "quiet", inner.w), VITAL),
        (flow(tuple(shut), inner.w), FLAVOUR),
        (paragraph(describe.noise(view, room) if inner.h > 17 else "", "fire", inner.w), FLAVOUR),
        (flow((("Lying here:", "quiet"), *lying), inner.w) if lying else (), USEFUL),
    ]
    canvas.rows(inner, stack(inner.h, blocks, offers + _wares(view, keys, inner.w, 4)))


def _wares(view: View, keys: Bindings, most: int, count: int) -> list[Row]:
    """The way into the shop, and the first of its wares."""
    if not view.shop:
        return []
    rows: list[Row] = [[(f"{keys.key('shop')} ", "key"), ("Shop: buy and sell", "bold")]]
    for ware in view.shop[:count]:
        name = (
            "  " + item_label(ware.item) + (" HP" if ware.item.kind == "armor" else ""),
            item_style(ware.item),
        )
        rows.append(spread([name], [(reworded(f"{view.stats.price(ware)} gold", view.stats.options), "note")], most))
    return [linked(row, "open", "shop") for row in rows]


def draw_look(canvas: Canvas, rect: Rect, view: View, overlay: Overlay, trip: str, scroll: int, *, alone: bool) -> None:
    at = overlay.cursor or view.at
    room, foot = next((room for room in view.rooms if room.at == at), None), [(trip, "note")] if trip else []
    # The first page of a room on a floor that is reasoned out is its sum, and the pages after it are the room itself.
    if view.stats.options.has_pencil and not (scroll and room and room.visited):
        more = [[("PgDn", "key"), (" the room itself", "quiet")]] if room and room.visited else []
        foot, more = ([], []) if overlay.hidden else (foot, more)
        draw_reasoning(canvas, rect, view, overlay, alone=alone, foot=foot, actions=more)
        return
    if room is None:
        inner = canvas.box(rect, f"{view.floor.colour} dim", [("Unexplored", "bold")], (), foot)
        canvas.rows(inner, [(), *paragraph(describe.unknown_room(view, at), "", inner.w)])
        return
    inner = _frame(canvas, rect, view, room, foot)
    facts = [*describe.contents(view, room), room.text, describe.ways_out(room)]
    if view.stats.options.has_pencil:
        scroll -= 1
    else:
        facts += [describe.noise(view, room) if room.visited else describe.unknown_room(view, at)]
    rows = [row for number, fact in enumerate(facts) for row in paragraph(fact, "quiet" * (number % 2), inner.w)]
    picture = picture_rows(room.foe.picture if room.foe else room.picture, inner.w)
    if len(rows) > inner.h:
        first = scroll * (inner.h - 1) % (-(-len(rows) // (inner.h - 1)) * (inner.h - 1))
        canvas.rows(inner, stack(inner.h, [(rows[first:][: inner.h - 1], VITAL)], [[("PgDn more", "key")]]))
    else:
        canvas.rows(inner, stack(inner.h, [(picture, PICTURE), GAP, (rows, VITAL)]))
