"""The room in front of the hero, or the shop in it, or any room that is being looked at."""

from underlock.core.model.commands import Go
from underlock.core.model.space import Pos
from underlock.core.model.view import RoomView, View
from underlock.narration import choices, describe
from underlock.narration.doors import door_title
from underlock.narration.things import item_label
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, flow, paragraph, spread
from underlock.ui.keys import Bindings, action_of
from underlock.ui.panels.hero import item_style
from underlock.ui.panels.menu import offer_rows
from underlock.ui.panels.parts import FLAVOUR, GAP, PICTURE, USEFUL, VITAL, Block, margin, picture_rows, stack


def _frame(canvas: Canvas, rect: Rect, view: View, room: RoomView, foot: Row = ()) -> Rect:
    noise: Row = (
        [(f"noise {room.noise}", "fire bold")] if room.noise else ([("quiet", "good")] if room.noise == 0 else [])
    )
    return canvas.box(rect, f"{view.floor.colour} dim", [(room.name, "bold")], noise, foot)


def draw_room(canvas: Canvas, rect: Rect, view: View, keys: Bindings) -> None:
    room = view.room
    either = room.either and room.loot and room.interact
    inner = _frame(canvas, rect, view, room, [("one or the other", "quiet")] if either else ())
    offers = [
        row
        for choice in choices.room_choices(view)
        if not (isinstance(choice.command, Go) and room.way(choice.command.direction))  # ladders are among the ways
        for row in offer_rows(keys.key(action_of(choice.command)), choice, inner.w)
    ]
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
    canvas.rows(inner, stack(inner.h, blocks, offers + _wares(view, keys, inner.w)))


def _wares(view: View, keys: Bindings, most: int) -> list[Row]:
    if not view.shop:
        return []
    rows: list[Row] = [[(f"{keys.key('shop')} ", "key"), ("Shop: buy and sell", "bold")]]
    for ware in view.shop[:4]:
        name = (
            "  " + item_label(ware.item) + (" HP" if ware.item.kind == "armor" else ""),
            item_style(ware.item),
        )
        rows.append(spread([name], [(f"{view.stats.price(ware)} gold", "note")], most))
    return rows


def draw_look(canvas: Canvas, rect: Rect, view: View, at: Pos, trip: str, scroll: int) -> None:
    room = next((room for room in view.rooms if room.at == at), None)
    foot = [(trip, "note")] if trip else []
    if room is None:
        inner = canvas.box(rect, f"{view.floor.colour} dim", [("Unexplored", "bold")], (), foot)
        canvas.rows(inner, [(), *paragraph(describe.unknown_room(view, at), "", inner.w)])
        return
    inner = _frame(canvas, rect, view, room, foot)
    facts = [*describe.contents(view, room), room.text, describe.ways_out(room)]
    facts += [describe.noise(view, room) if room.visited else describe.unknown_room(view, at)]
    rows = [row for number, fact in enumerate(facts) for row in paragraph(fact, "quiet" * (number % 2), inner.w)]
    picture = picture_rows(room.foe.picture if room.foe else room.picture, inner.w)
    if len(rows) > inner.h:
        first = scroll * (inner.h - 1) % (-(-len(rows) // (inner.h - 1)) * (inner.h - 1))
        canvas.rows(inner, stack(inner.h, [(rows[first:][: inner.h - 1], VITAL)], [[("PgDn more", "key")]]))
    else:
        canvas.rows(inner, stack(inner.h, [(picture, PICTURE), GAP, (rows, VITAL)]))
