"""The room in front of the hero, or the shop in it, or any room that is being looked at."""

from collections.abc import Mapping

from underlock.core.knowledge.forecast import forecast
from underlock.core.knowledge.pencil import Reckoning, homes, reckon
from underlock.core.model.commands import Ambush, Go
from underlock.core.model.things import Picture
from underlock.core.model.view import RoomView, View, WayView
from underlock.core.puzzle.grid import room_name
from underlock.core.space import Pos
from underlock.narration import choices, describe
from underlock.narration.doors import door_title
from underlock.narration.floor import foe_summary, noise_sentence, standing, turnkey_sentence
from underlock.narration.things import item_label
from underlock.narration.words import reworded
from underlock.text import listed
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, flow, paragraph, spread
from underlock.ui.keys import Bindings, action_of
from underlock.ui.mouse import linked, room_target
from underlock.ui.panels.hero import item_style
from underlock.ui.panels.menu import offer_rows
from underlock.ui.panels.parts import FLAVOUR, GAP, PICTURE, USEFUL, VITAL, Block, margin, picture_rows, stack

_ARROWS = {"north": "↑", "south": "↓", "east": "→", "west": "←"}


def _frame(canvas: Canvas, rect: Rect, view: View, room: RoomView, foot: Row = ()) -> Rect:
    noise: Row = (
        [(f"noise {room.noise}", "fire bold")] if room.noise else ([("quiet", "good")] if room.noise == 0 else [])
    )
    return canvas.box(
        rect,
        f"{view.floor.colour} dim",
        [*([(f"{room_name(room.at)} ", "quiet")] if view.census else []), (room.name, "bold")],
        noise,
        foot,
    )


def draw_room(canvas: Canvas, rect: Rect, view: View, keys: Bindings, marks: Mapping[Pos, int]) -> None:
    room = view.room
    either = room.either and room.loot and room.interact
    inner = _frame(canvas, rect, view, room, [("one or the other", "quiet")] if either else ())
    offers = [
        row
        for choice in choices.room_choices(view)
        if not (isinstance(choice.command, Go) and room.way(choice.command.direction))  # ladders are among the ways
        for row in offer_rows(keys.key(action_of(choice.command)) or " ", choice, inner.w)
    ]
    lying = [(item_label(item) + ".", item_style(item)) for item in room.items]
    if view.census:
        canvas.rows(inner, stack(inner.h, _reasoning(view, marks, inner, lying), offers + _wares(view, keys, inner.w)))
        return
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


def _reasoning(view: View, marks: Mapping[Pos, int], inner: Rect, lying: list[Span]) -> list[Block]:
    room, reckoning = view.room, reckon(view, marks)
    faults = [fault for at, fault in reckoning.faults.items() if at != room.at]
    noise = paragraph(noise_sentence(view, reckoning, room), "bad" if room.at in reckoning.faults else "fire", inner.w)
    return [
        margin(inner.h),
        (picture_rows(room.picture, inner.w, "dim" if view.hero.oil == 0 else ""), PICTURE),
        GAP,
        (paragraph(room.text, "", inner.w), FLAVOUR),
        GAP,
        (noise if room.noise or room.at in reckoning.faults else [], USEFUL),
        (paragraph(faults[0] if faults else "", "bad", inner.w), USEFUL),
        (paragraph(turnkey_sentence(view), "bad bold", inner.w), USEFUL),
        (
            [
                linked(row, *room_target(way.to))
                for way in room.ways
                for row in _way_rows(view, reckoning, marks, way, inner.w)
            ],
            VITAL,
        ),
        (flow((("Lying here:", "quiet"), *lying), inner.w) if lying else (), USEFUL),
    ]


def _way_rows(view: View, reckoning: Reckoning, marks: Mapping[Pos, int], way: WayView, most: int) -> list[Row]:
    """A way is listed if there is anything to know before taking it."""
    command = choices.step_for(view, marks, way.direction)
    ahead, name = forecast(view, command), room_name(way.to)
    lead = f"{_ARROWS[way.direction]} ", "key"
    if way.door:
        return [[lead, (door_title(way.door).capitalize(), "violet")]]
    harm = [(f"{'DEATH' if ahead.fatal else f'{ahead.hp} HP'}", "bad bold")] if ahead.hp else []
    if isinstance(command, Ambush):
        wrong = (
            []
            if way.to in reckoning.known
            else [(reworded(f"{ahead.wrong_oil} oil if wrong", view.stats.options), "note")]
        )
        return [spread([lead, (f"{name} ambush a {command.threat}", "bold")], wrong, most)]
    if not harm and any(room.at == way.to and room.visited and not room.foe for room in view.rooms):
        return []
    return [spread([lead, (f"{name} {standing(view, reckoning, way.to)}", "quiet")], harm, most)]


def _wares(view: View, keys: Bindings, most: int) -> list[Row]:
    if not view.shop:
        return []
    rows: list[Row] = [[(f"{keys.key('shop')} ", "key"), ("Shop: buy and sell", "bold")]]
    # Where the room has more to say, the wares are left to the shop's own menu.
    for ware in () if view.census else view.shop[:4]:
        name = (
            "  " + item_label(ware.item) + (" HP" if ware.item.kind == "armor" else ""),
            item_style(ware.item),
        )
        rows.append(spread([name], [(reworded(f"{view.stats.price(ware)} gold", view.stats.options), "note")], most))
    return [linked(row, "open", "shop") for row in rows]


def draw_look(
    canvas: Canvas, rect: Rect, view: View, at: Pos, trip: str, scroll: int, marks: Mapping[Pos, int]
) -> None:
    room = next((room for room in view.rooms if room.at == at), None)
    foot = [(trip, "note")] if trip else []
    if view.census and not (room and room.visited):
        _draw_unvisited(canvas, rect, view, at, marks)
        return
    if room is None:
        inner = canvas.box(rect, f"{view.floor.colour} dim", [("Unexplored", "bold")], (), foot)
        canvas.rows(inner, [(), *paragraph(describe.unknown_room(view, at), "", inner.w)])
        return
    inner = _frame(canvas, rect, view, room, foot)
    facts = [*describe.contents(view, room), room.text, describe.ways_out(room)]
    if view.census:
        slain = f"A {room.slain} was slain here." if room.slain else ""
        facts = [" ".join([noise_sentence(view, reckon(view, marks), room), slain]), *facts]
    else:
        facts += [describe.noise(view, room) if room.visited else describe.unknown_room(view, at)]
    rows = [row for number, fact in enumerate(facts) for row in paragraph(fact, "quiet" * (number % 2), inner.w)]
    picture = picture_rows(room.foe.picture if room.foe else room.picture, inner.w)
    if len(rows) > inner.h:
        first = scroll * (inner.h - 1) % (-(-len(rows) // (inner.h - 1)) * (inner.h - 1))
        canvas.rows(inner, stack(inner.h, [(rows[first:][: inner.h - 1], VITAL)], [[("PgDn more", "key")]]))
    else:
        canvas.rows(inner, stack(inner.h, [(picture, PICTURE), GAP, (rows, VITAL)]))


def _draw_unvisited(canvas: Canvas, rect: Rect, view: View, at: Pos, marks: Mapping[Pos, int]) -> None:
    reckoning, room = reckon(view, marks), next((room for room in view.rooms if room.at == at), None)
    title = [(f"{room_name(at)} ", "quiet"), (standing(view, reckoning, at).capitalize(), "bold")]
    inner = canvas.box(rect, f"{view.floor.colour} dim", title)
    threat = reckoning.known.get(at, reckoning.marks.get(at))
    lair = bool(room and room.place == "lair")
    kinds = [line for line in view.census if line.threat == threat and line.is_boss == lair]
    facts = [(reckoning.faults.get(at, ""), "bad"), ("It holds no monster." if room and room.threat == 0 else "", "")]
    facts += [(reworded(f"{line.name}, {foe_summary(line.foe)}", view.stats.options), "") for line in kinds]
    if at not in reckoning.known:
        possible = [line for line in view.census if not line.is_boss and at in homes(view, line)]
        allowed = listed([f"a {line.threat}" for line in possible], "or") or "no monster"
        facts.append((f"By their habits, {allowed} could live here.", "tip"))
    for way in (way for other in view.rooms for way in other.ways if way.door and other.at != way.to):
        if way.door and way.door.note == at:
            facts.append((f"The note for the {door_title(way.door)} is here.", "violet"))
    facts += [(line, "quiet") for line in describe.contents(view, room)[:2]] if room else []
    picture = kinds[0].foe.picture if kinds else room.picture if room else Picture()
    rows = [row for text, style in dict.fromkeys(facts) for row in paragraph(text, style, inner.w)]
    canvas.rows(inner, stack(inner.h, [(picture_rows(picture, inner.w), PICTURE), GAP, (rows, VITAL)]))
